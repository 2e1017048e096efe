"""The beam search of Paddle 1. A step's outer lengths count each source's prefixes, and its inner ones their heirs."""

from __future__ import annotations

from ..base.errors import Refusal
from ..graph import Builder, Value
from ..graph.control import Step, loop
from ..helpers.lengths import agree, lengths_of, levels_of, provided, with_lengths
from ..helpers.ragged import equal_lengths, first_rows, kept_rows, padded, row_places, unpadded, with_spare_row
from ..helpers.shapes import expand, flatten, flip, narrow, reshape, size, sizes, transpose, unsqueeze
from ..helpers.values import full, iota, largest_finite, like, lowest
from ..paddle.rules.builder import RuleBuilder
from . import tensor_arrays


def step(
    g: RuleBuilder,
    pre_ids: Value,
    pre_scores: Value,
    ids: Value | None,
    scores: Value,
    *,
    level: int,
    beam_size: int,
    end_id: int,
    is_accumulated: bool,
) -> tuple[Value, Value, Value]:
    """Keep each source's best candidates, in the order of their prefixes. Return their ids, scores and prefixes."""
    prefixes, levels = lengths_of(g, scores), levels_of(g, scores)
    if not 0 <= level < len(levels):
        raise Refusal(f"it searches at level {level}, and its scores have {len(levels)}")
    for outer in reversed(levels[level:-1]):
        prefixes = _totals(g, prefixes, outer)
    scores = g.Flatten(scores, axis=1)
    (rows, width), sources = sizes(scores), size(prefixes, 0)
    before, has_ended = reshape(pre_scores, [rows, 1]), g.Equal(reshape(pre_ids, [rows, 1]), end_id)
    # A prefix that has ended has one candidate, which ends it again.
    scores = g.Where(has_ended, before, scores if is_accumulated else before + g.Log(scores))
    ids = g.Where(has_ended, end_id, expand(iota(g, width), sizes(scores)) if ids is None else g.Flatten(ids, axis=1))
    ranking = g.Where(has_ended & (iota(g, width) > 0), lowest(scores), g.Max(scores, -largest_finite(scores)))

    # Of equal scores, the later prefix wins.
    options = g.Flatten(flip(padded(g, ranking, prefixes, lowest(scores)), [1]), axis=1)
    spare = full(g, [sources, beam_size], lowest(scores), scores.dtype)
    best, places = g.several("TopK", g.Concat(options, spare, axis=1), [beam_size])
    is_real = best > lowest(scores)
    slots = size(options, 1) // width - 1 - places / width
    parents = g.Where(is_real, unsqueeze(first_rows(g, prefixes), [1]) + slots, rows)
    is_open = g.Gather(with_spare_row(g, flatten(g.cast(~has_ended, "int64")), 0), parents)
    is_kept = is_real & (g.ReduceSum(is_open, [1]) > 0)

    keys = g.Where(is_kept, parents, rows) * beam_size + iota(g, beam_size)
    order = g.several("TopK", keys, [beam_size], largest=0)[1]
    chosen = g.GatherElements(parents * width + places % width, order, axis=1)
    chosen = kept_rows(g, flatten(chosen), g.GatherElements(keys, order, axis=1) < rows * beam_size)
    is_heir = g.Equal(unsqueeze(iota(g, size(options, 1) // width), [1]), unsqueeze(g.Where(is_kept, slots, -1), [1]))
    heirs = unpadded(g, g.ReduceSum(g.cast(is_heir, "int64"), [2], keepdims=0), prefixes, rows)
    selected = [with_lengths(g, unsqueeze(g.Gather(flatten(x), chosen), [1]), [prefixes, heirs]) for x in (ids, scores)]
    return selected[0], selected[1], g.cast(chosen / width, "int32")


def decode(g: RuleBuilder, ids: Value, scores: Value, *, beam_size: int, end_id: int) -> tuple[Value, Value]:
    """Trace each source's last candidates back through the steps, and return them from the best to the worst."""
    if not (ids.is_sequence and scores.is_sequence and len(levels_of(g, ids)) == 2):
        raise Refusal("it needs arrays of the steps' results, with their two levels of LoD")
    steps = g.SequenceLength(ids)
    prefixes, heirs, ids, scores = (
        flatten(tensor_arrays.join(g, array, axis=0, use_stack=False)[0]) for array in (*levels_of(g, ids), ids, scores)
    )
    sources = size(prefixes, 0) // steps
    counts = _totals(g, heirs, prefixes)
    starts, counts = (reshape(vector, [steps, sources]) for vector in (first_rows(g, counts), counts))
    last = g.ReduceMax(g.Where(counts > 0, unsqueeze(iota(g, steps), [1]), 0), [0])
    first, count = (transpose(g.GatherElements(table, last, axis=0), [1, 0]) for table in (starts, counts))
    count = provided(g, count, count <= beam_size, "no source may have more candidates than beam_size")

    # All steps' rows are numbered in one run, as are their prefixes: the first step's own, and then those rows.
    own = g.ReduceSum(narrow(prefixes, 0, 0, sources), keepdims=0)
    earlier = size(ids, 0) - g.ReduceSum(g.Gather(counts, -1), keepdims=0)
    parents = g.Max(row_places(g, heirs, size(ids, 0))[0] - own, -1)
    parents = provided(g, parents, agree(g, size(heirs, 0) - own, earlier), "each step must extend the one before")
    parents, ids, scores = (with_spare_row(g, *pair) for pair in ((parents, -1), (ids, 0), (scores, lowest(scores))))
    ends = g.Where(iota(g, beam_size) < count, first + iota(g, beam_size), -1)
    ends = flatten(g.GatherElements(ends, g.several("TopK", g.Gather(scores, ends), [beam_size])[1], axis=1))

    traced = loop(g, lambda _, rows: Step([g.Gather(parents, rows)], collected=[rows]), [ends], trips=steps)[1]
    paths = transpose(flip(reshape(traced, [steps, size(ends, 0)]), [0]), [1, 0])
    is_kept = (paths >= 0) & (~g.Equal(g.Gather(ids, paths), like(g, end_id, ids)) | g.Equal(iota(g, steps), steps - 1))
    rows = kept_rows(g, flatten(paths), is_kept)
    levels = [equal_lengths(g, sources, beam_size), g.ReduceSum(g.cast(is_kept, "int64"), [1], keepdims=0)]
    return with_lengths(g, g.Gather(ids, rows), levels), with_lengths(g, g.Gather(scores, rows), levels)


def _totals(g: Builder, counts: Value, groups: Value) -> Value:
    return g.ReduceSum(padded(g, counts, groups), [1], keepdims=0)
