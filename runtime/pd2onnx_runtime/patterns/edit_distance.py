"""The Levenshtein distance of padded sequences, one row of its table per iteration."""

from __future__ import annotations

import math

from ..base.errors import Refusal
from ..graph import Builder, Value
from ..graph.control import Step, loop
from ..helpers.shapes import expand, flatten, narrow, size, unsqueeze
from ..helpers.values import iota


def measure(
    g: Builder, hyps: Value, refs: Value, hypslength: Value | None, refslength: Value | None, *, normalized: bool
) -> tuple[Value, Value]:
    """Return the number of pairs and a column of their distances."""
    if hypslength is None or refslength is None:
        raise Refusal("without lengths it reads the sequences' LoD, which only the legacy format declares")
    hyp_lengths, ref_lengths = (unsqueeze(flatten(lengths), [1]) for lengths in (hypslength, refslength))
    batch, width = size(refs, 0), size(refs, 1) + 1
    columns = g.cast(iota(g, width), "float32")
    gaps = unsqueeze(columns, [1]) - columns
    insertions = g.Where(gaps < 0, math.inf, gaps)

    def next_row(index: Value, row: Value) -> Step:
        differs = ~g.Equal(unsqueeze(g.Gather(hyps, index, axis=1), [1]), refs)
        replaced = g.Min(narrow(row, 1, 0, -1) + g.cast(differs, "float32"), narrow(row, 1, 1) + 1)
        direct = g.Concat(narrow(row, 1, 0, 1) + 1, replaced, axis=1)
        best = g.ReduceMin(unsqueeze(direct, [1]) + insertions, [2], keepdims=0)
        return Step([g.Where(index < hyp_lengths, best, row)])

    (last,) = loop(g, next_row, [expand(columns, [batch, width])], trips=size(hyps, 1))
    distances = g.GatherElements(last, ref_lengths, axis=1)
    return g.tensor([batch]), distances / g.cast(ref_lengths, "float32") if normalized else distances
