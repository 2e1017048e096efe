"""Gaussian elimination and its relatives, over a batch of matrices: one iteration for each column."""

from __future__ import annotations

import numpy as np

from ..graph import Builder, Value
from ..graph.control import Step, loop
from ..helpers.arithmetic import min
from ..helpers.shapes import expand, move_axis, reshape, size, sizes, swap_axes, unsqueeze
from ..helpers.values import iota


def lu(g: Builder, x: Value) -> list[Value]:
    """Return L and U in one matrix, and the row that each step swapped in."""
    return list(_factor(g, x)[:2])


def solve(g: Builder, x: Value, y: Value) -> Value:
    """Solve `x @ result = y` for matrices whose batch axes broadcast."""
    if (a := x.constant()) is not None and (b := y.constant()) is not None and np.all(np.linalg.slogdet(a)[0]):
        return g.constant(np.linalg.solve(a, b), x.dtype)
    factors, _, order = _factor(g, x)
    reordered = _take_rows(g, _with_batch_of(g, y, x), order)
    lower = substitute(g, factors, reordered, upper=False, unitriangular=True)
    return substitute(g, factors, lower, upper=True, unitriangular=False)


def substitute(g: Builder, x: Value, y: Value, upper: bool, unitriangular: bool) -> Value:
    """Solve a triangular system. The other triangle is never read."""
    count = size(x, -1)
    rows = unsqueeze(iota(g, count), [1])

    def one_row(iteration: Value, rest: Value) -> Step:
        step = (count - 1) - iteration if upper else iteration
        column, solved = _line(g, x, step, -1), _line(g, rest, step, -2)
        if not unitriangular:
            solved = solved / _line(g, column, step, -2)
        reduced = g.Where(rows < step if upper else rows > step, rest - column * solved, rest)
        return Step([reshape(g.Where(g.Equal(rows, step), solved, reduced), sizes(rest))])

    return loop(g, one_row, [_with_batch_of(g, y, x)], trips=count)[0]


def cholesky(g: Builder, x: Value) -> Value:
    """Return the lower factor, from the lower triangle alone."""
    columns = iota(g, size(x, -1))
    rows = unsqueeze(columns, [1])

    def one_column(step: Value, rest: Value) -> Step:
        column = _line(g, rest, step, -1)
        column = g.Where(rows < step, 0, column / g.Sqrt(_line(g, column, step, -2)))
        reduced = g.Where(g.Equal(columns, step), column, rest - column * swap_axes(column, -1, -2))
        return Step([reshape(reduced, sizes(rest))])

    return loop(g, one_column, [x], trips=size(x, -1))[0]


def row_order(g: Builder, pivots: Value, rows: Value) -> Value:
    """Apply LAPACK's row swaps to the vector of row numbers."""
    targets = g.cast(pivots, "int64") - 1

    def one_swap(step: Value, order: Value) -> Step:
        swap = _swap(g, rows, step, _line(g, targets, step, -1))
        return Step([reshape(g.GatherElements(order, swap, axis=-1), sizes(order))])

    return loop(g, one_swap, [expand(rows, [*sizes(pivots)[:-1], size(rows, 0)])], trips=size(pivots, -1))[0]


def _take_rows(g: Builder, x: Value, order: Value) -> Value:
    return g.GatherElements(x, expand(unsqueeze(order, [-1]), sizes(x)), axis=-2)


def _factor(g: Builder, x: Value) -> tuple[Value, Value, Value]:
    """Return the factors, each step's pivot row, and the order that the rows end in."""
    numbers, columns, count = iota(g, size(x, -2)), iota(g, size(x, -1)), min(sizes(x)[-2:])
    rows = unsqueeze(numbers, [1])

    def one_column(step: Value, rest: Value, order: Value) -> Step:
        candidates = g.Where(numbers < step, -1, g.Abs(g.Gather(rest, step, axis=-1)))
        best = g.ArgMax(candidates, axis=x.rank - 2)
        swap = _swap(g, numbers, step, best)
        swapped = _take_rows(g, rest, swap)
        row = _line(g, swapped, step, -2)
        pivot = _line(g, row, step, -1)
        ratios = _line(g, swapped, step, -1) / g.Where(g.Equal(pivot, 0), 1, pivot)
        reduced = g.Where(g.Equal(columns, step), ratios, swapped - ratios * row)
        rest_after = g.Where((rows > step) & (columns >= step), reduced, swapped)
        order_after = g.GatherElements(order, swap, axis=-1)
        return Step([reshape(rest_after, sizes(rest)), reshape(order_after, sizes(order))], collected=[best])

    factors, order, pivots = loop(g, one_column, [x, expand(numbers, sizes(x)[:-1])], trips=count)
    return factors, reshape(move_axis(pivots, 0, -1), [*sizes(x)[:-2], count]), order


def _swap(g: Builder, numbers: Value, first: Value, second: Value) -> Value:
    return g.Where(g.Equal(numbers, first), second, g.Where(g.Equal(numbers, second), first, numbers))


def _line(g: Builder, x: Value, index: Value, axis: int) -> Value:
    """One row or column, keeping the rank."""
    return g.Gather(x, [index], axis=axis)


def _with_batch_of(g: Builder, y: Value, x: Value) -> Value:
    return y if x.shape[:-2] in ((), y.shape[:-2]) else g.Expand(y, [*sizes(x)[:-2], 1, 1])
