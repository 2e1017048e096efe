"""Paddle runs the whole model, so its arrays are translated for one that is cut or padded."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

import numpy as np

from ..base.dtypes import Array
from ..base.errors import ConversionError, printable
from ..paddle.program import CANDIDATES, Var
from .arrays import as_real
from .dataflow import Dataflow
from .feeds import Feed
from .given import fits
from .paddle_process import PaddleProcess


class Misfit(ConversionError):
    """On this feed, a value at the cut has another shape than the input that stands for it."""


def paddle_outputs(paddle: PaddleProcess, flow: Dataflow, feed: Feed, nudge: tuple[int, float] | None) -> list[Array]:
    program, own = flow.program, flow.own_outputs
    laying_out = [op for op in program.body.ops if op.name == CANDIDATES]
    made = {var for op in laying_out for var in op.results}
    wanted = [var for var in program.body.yields if var not in made]
    wanted += [var for op in laying_out for var in op.operands if var is not None]
    arrays = _fetch(paddle, flow, feed, [var for var in wanted if var not in own], nudge)
    if not set(wanted).isdisjoint(own):
        if len(fetched := paddle.run(feed, None, nudge)) != len(own):
            raise ConversionError(f"cannot verify: Paddle returns {len(fetched)} of the model's {len(own)} outputs")
        arrays |= {var: array for var, array in zip(own, fetched, strict=True) if array is not None}
    for op in laying_out:
        if all(var is None or var in arrays for var in op.operands):
            boxes, scores, counts = (None if var is None else arrays[var] for var in op.operands)
            assert boxes is not None
            results = zip(op.results, _candidates(boxes, scores, counts), strict=True)
            arrays |= {var: array for var, array in results if var is not None}
    return [
        as_real(_found(arrays, var, name)) for name, var in zip(program.output_names, program.body.yields, strict=True)
    ]


def with_cut_inputs(paddle: PaddleProcess, flow: Dataflow, feed: Feed) -> Feed:
    """Add the inner values that the converted model starts at, as Paddle computes them from the feed."""
    entries = [entry for entry in flow.program.inputs if entry.name not in feed]
    arrays, added = _fetch(paddle, flow, feed, [entry.var for entry in entries], None), {}
    for entry in entries:
        array = _found(arrays, entry.var, entry.name)
        if array.size == 1 and entry.shape in ((), (1,)):  # a legacy scalar may have either rank
            array = array.reshape((1,) * len(entry.shape))
        if not fits(entry, array):
            raise Misfit(printable(f"Paddle gives '{entry.name}' the shape {list(array.shape)}, which it cannot have"))
        added[entry.name] = array.astype(entry.dtype)
    return feed | added


def without_padding(actual: Sequence[Array], expected: Sequence[Array]) -> list[Array]:
    """Drop the rows beyond the expected ones, where all of them are padding."""
    arrays = []
    for ours, theirs in zip(actual, expected, strict=True):
        fill = 0 if ours.dtype.kind in "bu" else -1
        if theirs.shape == (1, 1) and theirs.item() == -1 and ours.ndim == 2 and (ours == fill).all():
            arrays.append(ours[:1, :1])  # how the oldest NMS op says that it found nothing
        elif ours.ndim and theirs.ndim and (ours[len(theirs) :] == fill).all():
            arrays.append(ours[: len(theirs)])
        else:
            arrays.append(ours)
    return arrays


def _fetch(
    paddle: PaddleProcess, flow: Dataflow, feed: Feed, values: Sequence[Var], nudge: tuple[int, float] | None
) -> dict[Var, Array]:
    known = [var for var in dict.fromkeys(values) if var in flow.probes]
    fetched = paddle.run(feed, [flow.probes[var] for var in known], nudge) if known else []
    return {var: array for var, array in zip(known, fetched, strict=True) if array is not None}


def _found(arrays: Mapping[Var, Array], var: Var, name: str) -> Array:
    if var not in arrays:
        raise ConversionError(printable(f"cannot verify: Paddle has no tensor to fetch for '{name}'"))
    return arrays[var]


def _candidates(boxes: Array, scores: Array | None, counts: Array | None) -> tuple[Array, Array]:
    """Lay out what an NMS op reads as `--nms none` promises."""
    if scores is None:
        scores = (np.arange(len(boxes), 0, -1) / max(len(boxes), 1)).astype(boxes.dtype)
    if scores.ndim == 1:
        return boxes[None], scores[None, None]
    if scores.ndim == 3 or counts is None:
        return boxes, scores
    regions, classes = scores.shape
    spread = np.zeros((len(counts), classes, regions, classes), scores.dtype)
    for region, image in enumerate(np.repeat(np.arange(len(counts)), counts)[:regions]):
        spread[image, :, region] = np.diag(scores[region])
    listed = np.tile(boxes.reshape(1, regions * classes, 4), (len(counts), 1, 1))
    return listed, spread.reshape(len(counts), classes, regions * classes)
