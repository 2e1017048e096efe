"""Sequences that lie end to end, given their lengths. Those known to be equally long only need reshaping."""

from __future__ import annotations

from collections.abc import Sequence

from ..graph import Emitter, Operand, Size, Value
from ..graph.sizes import settle
from .shapes import along, entries, expand, flatten, narrow, reshape, same_size, size, sizes, swap_axes, unsqueeze
from .values import cast, iota


def equal_lengths(g: Emitter, count: Size, length: Size) -> Value:
    """The lengths of a number of equally long sequences."""
    return g.tensor([length], "int64") if same_size(count, 1) else g.Expand(g.tensor(length, "int64"), [count])


def common_length(lengths: Value) -> Size | None:
    """The length of every sequence, if they are known to have the same."""
    if lengths.node and lengths.node.op == "Expand" and lengths.node.given(0).rank == 0:
        return settle(lengths.node.given(0))
    if lengths.shape == (1,):
        return entries(lengths)[0]
    known = lengths.constant()
    return int(known[0]) if known is not None and len(set(known.tolist())) == 1 else None


def longest(g: Emitter, lengths: Value, least: int = 0) -> Size:
    """The greatest of the lengths. If they may differ, it is no less than `least`."""
    common = common_length(lengths)
    return settle(g.ReduceMax(g.Concat(lengths, [least], axis=0), keepdims=0)) if common is None else common


def row_total(g: Emitter, lengths: Value) -> Size:
    """The sum of the lengths."""
    common = common_length(lengths)
    return settle(g.ReduceSum(lengths, keepdims=0)) if common is None else _times(size(lengths, 0), common)


def first_rows(g: Emitter, lengths: Value) -> Value:
    """The row at which each sequence starts."""
    common = common_length(lengths)
    return g.CumSum(lengths, 0, exclusive=1) if common is None else iota(g, size(lengths, 0)) * common


def row_places(g: Emitter, lengths: Value, rows: Size | None = None) -> list[Value]:
    """For each row, its sequence and its place in that. `rows` is their number, if that is at hand."""
    count, steps = size(lengths, 0), longest(g, lengths, 1)
    if common_length(lengths) is not None:
        grids = unsqueeze(iota(g, count), [1]), iota(g, steps)
        return [unpadded(g, expand(grid, [count, steps]), lengths, rows) for grid in grids]
    pairs = g.NonZero(iota(g, steps) < unsqueeze(lengths, [1]))
    if rows is not None:
        pairs = g.Reshape(pairs, [2, rows], allowzero=1)
    return [g.Gather(pairs, 0), g.Gather(pairs, 1)]


def rows_from(g: Emitter, starts: Value, lengths: Value) -> Value:
    """The numbers of the rows in runs of these lengths, each from its own start."""
    owners, places = row_places(g, lengths)
    return g.Gather(starts, owners) + places


def repeated_rows(g: Emitter, x: Value, counts: Value, rows: Size | None = None) -> Value:
    """Each row as often as its count says."""
    if (common := common_length(counts)) is None:
        return g.Gather(x, row_places(g, counts, rows)[0])
    return unpadded(g, expand(unsqueeze(x, [1]), [size(x, 0), common, *sizes(x)[1:]]), counts, rows)


def with_spare_row(g: Emitter, x: Value, fill: Operand) -> Value:
    """A tensor with one more row, of `fill`."""
    return g.Concat(x, expand(cast(g, fill, x.dtype), [1, *sizes(x)[1:]]), axis=0)


def padded(
    g: Emitter, x: Value, lengths: Value, fill: Operand = 0, steps: Size | None = None, time_first: bool = False
) -> Value:
    """Sequences as [batch, steps, ...]. By default there are as many steps as `longest(lengths, 1)`."""
    count, common = size(lengths, 0), common_length(lengths)
    if common is not None and (steps is None or same_size(steps, common)):
        if time_first and same_size(count, 1):
            return reshape(x, [common, 1, *sizes(x)[1:]])
        whole = reshape(x, [count, common, *sizes(x)[1:]])
        return swap_axes(whole, 0, 1) if time_first else whole
    places = along(iota(g, longest(g, lengths, 1) if steps is None else steps), int(not time_first), 2)
    starts, ends = (along(vector, int(time_first), 2) for vector in (first_rows(g, lengths), lengths))
    return g.Gather(with_spare_row(g, x, fill), g.Where(places < ends, starts + places, size(x, 0)))


def unpadded(g: Emitter, x: Value, lengths: Value, rows: Size | None = None, time_first: bool = False) -> Value:
    """Undo `padded`."""
    count, steps = sizes(x)[:2][:: -1 if time_first else 1]
    if (common := common_length(lengths)) is None:
        owners, places = row_places(g, lengths, rows)
        flat = reshape(x, [_times(count, steps), *sizes(x)[2:]])
        return g.Gather(flat, places * count + owners if time_first else owners * steps + places)
    if not same_size(steps, common):
        x = narrow(x, int(not time_first), 0, common)
    if time_first and not same_size(count, 1):
        x = swap_axes(x, 0, 1)
    return reshape(x, [_times(count, common) if rows is None else rows, *sizes(x)[2:]])


def neighbours(g: Emitter, x: Value, lengths: Value, first: int, count: int, fill: Operand = 0) -> Value:
    """For each row, `count` rows of its sequence from the offset `first`, side by side. `fill` lies beyond its ends."""
    rows, offsets = size(x, 0), range(first, first + count)
    if common_length(lengths) is not None:
        before, after = max(-first, 0), max(offsets[-1], 0)
        wide = g.Pad(padded(g, x, lengths), [0, before, 0, 0, after, 0], cast(g, fill, x.dtype))
        shifts = [narrow(wide, 1, before + offset, offset - after or None) for offset in offsets]
        return reshape(g.Concat(*shifts, axis=2), [rows, _times(count, size(x, 1))])
    owners, places = row_places(g, lengths, rows)
    wanted = unsqueeze(places, [1]) + list(offsets)
    is_inside = (wanted >= 0) & (wanted < unsqueeze(g.Gather(lengths, owners), [1]))
    sources = g.Where(is_inside, unsqueeze(iota(g, rows), [1]) + list(offsets), rows)
    return reshape(g.Gather(with_spare_row(g, x, fill), sources), [rows, _times(count, size(x, 1))])


def kept_rows(g: Emitter, x: Value, is_kept: Value) -> Value:
    """The rows that a mask keeps."""
    return g.Gather(x, g.Gather(g.NonZero(flatten(is_kept)), 0))


def kept_counts(g: Emitter, is_kept: Value, lengths: Value) -> Value:
    """How many rows of each sequence a mask keeps."""
    return g.ReduceSum(padded(g, g.cast(flatten(is_kept), "int64"), lengths), [1], keepdims=0)


def chosen_items(g: Emitter, x: Value, levels: Sequence[Value], items: Value) -> tuple[Value, list[Value]]:
    """The rows and levels of some sequences of the outermost level, or of some rows if there is no level."""
    chosen = []
    for level in levels:
        common, starts = common_length(level), g.Gather(first_rows(g, level), items)
        chosen.append(g.Gather(level, items) if common is None else equal_lengths(g, size(items, 0), common))
        items = rows_from(g, starts, chosen[-1])
    return g.Gather(x, items), chosen


def _times(a: Size, b: Size) -> Size:
    return b if same_size(a, 1) else a if same_size(b, 1) else settle(a * b)
