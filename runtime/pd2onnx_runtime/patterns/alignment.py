"""Losses that sum over every alignment of a label sequence to time: forward passes over log-probabilities."""

from __future__ import annotations

import functools
import operator

from ..graph import Builder, Value
from ..graph.control import Step, loop
from ..helpers.shapes import expand, flatten, narrow, reshape, size, sizes, squeeze, unsqueeze
from ..helpers.values import iota, like

_IMPOSSIBLE = -1e30  # stands for the logarithm of 0, and unlike an infinity can be subtracted from itself


def ctc(g: Builder, logits: Value, label: Value, logits_length: Value, labels_length: Value, *, blank: int) -> Value:
    """The states are the labels with a blank before, between and after them."""
    frames, count = _column(g, logits_length), _column(g, labels_length)
    states = iota(g, size(label, 1) * 2 + 1)
    spread = g.Gather(g.Pad(g.cast(label, "int64"), [0, 0, 0, 1]), states / 2, axis=1)
    is_label = g.Equal(states % 2, 1) & (states < count * 2)
    symbols = g.Where(is_label, spread, blank)
    can_skip = is_label & ~g.Equal(symbols, _shifted(g, symbols, 2, -1))
    scores = g.LogSoftmax(logits)

    def one_frame(time: Value, paths: Value) -> Step:
        skipping = g.Where(can_skip, _shifted(g, paths, 2, _IMPOSSIBLE), _IMPOSSIBLE)
        arriving = _add_logs(g, paths, _shifted(g, paths, 1, _IMPOSSIBLE), skipping)
        emitted = g.Max(arriving + g.GatherElements(g.Gather(scores, time), symbols, axis=1), _IMPOSSIBLE)
        return Step([reshape(g.Where(time < frames, emitted, paths), sizes(paths))])

    (paths,) = loop(g, one_frame, [_start(g, states, symbols, logits)], trips=size(logits, 0))
    loss = -g.GatherElements(_add_logs(g, paths, _shifted(g, paths, 1, _IMPOSSIBLE)), count * 2, axis=1)
    return g.Where(loss > -_IMPOSSIBLE / 2, 0, loss)  # Paddle's answer for labels that do not fit into the frames


def transducer(g: Builder, scores: Value, label: Value, frames: Value, count: Value, *, blank: int) -> Value:
    """Sweep the lattice of frames and labels one anti-diagonal at a time. As on Paddle's CPU, no softmax is applied."""
    frames, count = _column(g, frames), _column(g, count)
    batch, length, width, _ = sizes(scores)
    states = iota(g, width)
    symbols = g.Where(states < count, narrow(g.Pad(g.cast(label, "int64"), [0, 0, 0, 1]), 1, 0, width), blank)
    choice = expand(unsqueeze(symbols, [1, 3]), [batch, length, width, 1])
    waits, emits = g.Gather(scores, blank, axis=3), squeeze(g.GatherElements(scores, choice, axis=3), [3])

    def one_diagonal(diagonal: Value, paths: Value) -> Step:
        times = diagonal - states
        is_inside = (times >= 0) & (times < frames)
        rows = unsqueeze(g.Where(is_inside, times, 0), [1])
        waiting, emitting = (
            g.Where(is_inside, paths + squeeze(g.GatherElements(moves, rows, axis=1), [1]), _IMPOSSIBLE)
            for moves in (waits, emits)
        )
        arriving = _add_logs(g, waiting, _shifted(g, emitting, 1, _IMPOSSIBLE))
        return Step([reshape(g.Where(diagonal < frames + count, arriving, paths), sizes(paths))])

    (paths,) = loop(g, one_diagonal, [_start(g, states, symbols, scores)], trips=length + width - 1)
    return -flatten(g.GatherElements(paths, count, axis=1))


def _column(g: Builder, lengths: Value) -> Value:
    return unsqueeze(flatten(g.cast(lengths, "int64")), [1])


def _start(g: Builder, states: Value, symbols: Value, scores: Value) -> Value:
    return expand(like(g, states > 0, scores) * _IMPOSSIBLE, sizes(symbols))


def _shifted(g: Builder, x: Value, steps: int, fill: float) -> Value:
    return narrow(g.Pad(x, [0, steps, 0, 0], fill), 1, 0, size(x, 1))


def _add_logs(g: Builder, *terms: Value) -> Value:
    greatest = functools.reduce(g.Max, terms, g.tensor(_IMPOSSIBLE, terms[0].dtype))
    return greatest + g.Log(functools.reduce(operator.add, (g.Exp(term - greatest) for term in terms)))
