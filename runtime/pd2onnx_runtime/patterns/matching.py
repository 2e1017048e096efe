"""Greedy bipartite matching of a matrix's columns to its rows."""

from __future__ import annotations

from ..graph import Builder, Value
from ..graph.control import Step, loop
from ..helpers.arithmetic import min
from ..helpers.shapes import flatten, sizes, swap_axes, unsqueeze
from ..helpers.values import full, iota

_LEAST_SIMILARITY = 1e-6


def bipartite(g: Builder, dist_mat: Value, *, match_type: str, dist_threshold: float) -> tuple[Value, Value]:
    """Return each column's row, or -1, and the similarity of the two. The most similar pair is matched first."""
    rows, columns = sizes(dist_mat)
    by_column = swap_axes(g.Where(dist_mat >= _LEAST_SIMILARITY, dist_mat, 0), 0, 1)

    def match_best(_: Value, free: Value, matches: Value) -> Step:
        place = g.ArgMax(flatten(free), keepdims=0)
        is_found = g.Gather(flatten(free), place) > 0
        is_column, is_row = g.Equal(iota(g, columns), place / rows), g.Equal(iota(g, rows), place % rows)
        rest = g.Where(unsqueeze(is_column, [1]) | is_row, 0, free)
        return Step([rest, g.Where(is_column & is_found, place % rows, matches)], is_found)

    matches = loop(g, match_best, [by_column, full(g, [columns], -1, "int64")], trips=min(rows, columns))[1]
    if match_type == "per_prediction":
        is_close = g.ReduceMax(by_column, [1], keepdims=0) >= max(dist_threshold, _LEAST_SIMILARITY)
        matches = g.Where((matches < 0) & is_close, g.ArgMax(by_column, axis=1, keepdims=0), matches)
    matches = unsqueeze(matches, [0])
    return g.cast(matches, "int32"), g.Where(matches < 0, 0, g.GatherElements(dist_mat, matches))
