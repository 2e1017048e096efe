"""Decoders that follow back-pointers: Viterbi's algorithm, and the last step of a beam search."""

from __future__ import annotations

from ..base.errors import Refusal
from ..graph import Builder, Size, Value
from ..graph.control import Step, loop
from ..helpers.shapes import expand, flatten, flip, narrow, reshape, size, sizes, squeeze, swap_axes, unsqueeze
from ..helpers.values import iota
from ..paddle.rules.builder import RuleBuilder

_LEAST_LEAD = -1e3  # any finite number will do


def gather_tree(g: Builder, ids: Value, parents: Value) -> Value:
    """Return each beam's whole sequence. Both operands are [steps, batch, beams]."""
    steps, batch, beams = sizes(ids)
    last = expand(iota(g, beams), [batch, beams])
    return g.GatherElements(ids, _trace(g, g.cast(parents, "int64"), last, steps), axis=2)


def viterbi(
    g: RuleBuilder, potentials: Value, transition_params: Value, lengths: Value, *, include_bos_eos_tag: bool
) -> tuple[Value, Value]:
    """Return the best score and tags of each sequence, as long as the longest one."""
    ends = [g.Gather(transition_params, row) for row in (-1, -2)] if include_bos_eos_tag else None
    lengths = unsqueeze(flatten(g.cast(lengths, "int64")), [1])
    longest = g.ReduceMax(lengths, keepdims=0)
    if g.settings.has_data_sizes:
        return _decode(g, potentials, transition_params, ends, lengths, longest)
    scores, uncut = _decode(g, potentials, transition_params, ends, lengths, size(potentials, 1))
    paths = narrow(uncut, 1, 0, longest)
    if paths.count is None:
        g.uncut_paths[paths] = uncut
    return scores, paths


def leave_outputs_uncut(g: RuleBuilder) -> None:
    """Only outputs: an op that reads the paths could tell the difference."""
    for index, output in enumerate(g.graph.outputs):
        while output.node and output.node.op == "Identity":
            output = output.node.given(0)
        if output.node and output in g.uncut_paths:
            g.origin = output.node.origin
            g.warn("the target needs fixed sizes, so zeros fill the paths up to the input's length, not the longest's")
            g.graph.outputs[index] = g.uncut_paths[output]


def crf(g: RuleBuilder, emission: Value, transition: Value, label: Value | None, length: Value | None) -> Value:
    """Return the best tags or, given labels, 1 where the two agree. The first two transition rows start and stop."""
    if length is None:
        raise Refusal("without lengths it reads the sequences' LoD, which only the legacy format declares")
    lengths, steps = unsqueeze(flatten(length), [1]), size(emission, 1)
    ends = [g.Gather(transition, row) for row in (0, 1)]
    path = _decode(g, emission, narrow(transition, 0, 2), ends, lengths, steps)[1]
    if label is None:
        return path
    return g.cast(g.Equal(path, reshape(label, sizes(path))) & (iota(g, steps) < lengths), "int64")


def _decode(
    g: RuleBuilder, emissions: Value, transitions: Value, ends: list[Value] | None, lengths: Value, steps: Size
) -> tuple[Value, Value]:
    """`ends` scores the first and the last tag. Past a sequence's length, its tags are 0."""
    tags = iota(g, size(emissions, 2))
    if g.settings.avoids_control_flow and lengths.shape[0] != emissions.shape[0]:
        lengths = g.Gather(lengths, iota(g, size(emissions, 0)))  # so that the loop is seen to keep its sizes

    def advance(step: Value, best: Value) -> Step:
        options = unsqueeze(best, [2]) + transitions
        is_active = (step > 0) & (step < lengths)
        extended = g.ReduceMax(options, [1], keepdims=0) + g.Gather(emissions, step, axis=1)
        pointers = g.Where(is_active, g.ArgMax(options, axis=1, keepdims=0), tags)
        best = g.Where(is_active, extended, best)
        if g.settings.has_data_sizes:
            return Step([best], collected=[pointers])
        # Such a target may compute in float16, where a growing score would drown the differences between tags.
        lead = g.Max(g.ReduceMax(best, [1]), _LEAST_LEAD)
        return Step([best - lead], collected=[pointers, lead])

    first = g.Gather(emissions, 0, axis=1)
    best, pointers, *leads = loop(g, advance, [first + ends[0] if ends else first], trips=steps)
    if ends:
        best = g.Where(lengths > 0, best + ends[1], best)
    path = swap_axes(squeeze(_trace(g, pointers, g.ArgMax(best, axis=1), steps), [2]), 0, 1)
    scores = g.ReduceMax(best, [1], keepdims=0)
    for lead in leads:
        scores += g.ReduceSum(lead, [0, 2], keepdims=0)
    return scores, g.Where(iota(g, steps) < lengths, path, 0)


def _trace(g: Builder, pointers: Value, last: Value, steps: Size) -> Value:
    """Return the places at every step of the paths that end at `last`. A step's pointers lead to the one before."""

    def retreat(step: Value, places: Value) -> Step:
        return Step([g.GatherElements(g.Gather(pointers, -1 - step), places, axis=1)], collected=[places])

    return flip(reshape(loop(g, retreat, [last], trips=steps)[1], [steps, *sizes(last)]), [0])
