"""Decompositions by orthogonal transformations, over a batch of real matrices."""

from __future__ import annotations

from ..graph import Builder, Size, Value
from ..graph.control import Step, loop
from ..helpers.arithmetic import max, min
from ..helpers.shapes import expand, narrow, reshape, size, sizes, swap_axes, unsqueeze
from ..helpers.values import full_like, iota, like

_MOST_SWEEPS = 60  # about ten are needed
_ROUNDING = 2e-15


def rotate_columns(g: Builder, x: Value, track: bool) -> list[Value]:
    """Find a rotation V that makes the columns of x @ V orthogonal, by Jacobi's method in float64.

    Return x @ V, and V if `track` is set. In round r, column i turns with column r - i, so a sweep of n rounds meets
    every pair.
    """
    x = g.cast(x, "float64")
    width = size(x, -1)
    columns, period = iota(g, width), max(width, 1)
    negligible = g.ReduceSum(x * x, [x.rank - 2, x.rank - 1]) * _ROUNDING**2 / 100

    def one_round(round_: Value, quiet_rounds: Value, *matrices: Value) -> Step:
        partners = (round_ + period - columns) % period

        def of_partner(values: Value) -> Value:
            return g.Gather(values, partners, axis=x.rank - 1)

        own = _dot_columns(g, matrices[0], matrices[0])
        other, shared = of_partner(own), _dot_columns(g, matrices[0], of_partner(matrices[0]))
        twice_shared = shared + of_partner(shared)  # the same for both columns, to the last bit
        is_skew = g.Abs(twice_shared) > g.Sqrt(own) * g.Sqrt(other) * _ROUNDING
        is_turning = is_skew & (min(own, other) > negligible) & ~g.Equal(partners, columns)
        gap = other - own
        steepness = twice_shared / (g.Abs(gap) + g.Sqrt(gap * gap + twice_shared * twice_shared))
        is_leading = (gap > 0) | (g.Equal(gap, 0) & (columns < partners))
        tangent = g.Where(is_turning, g.Where(is_leading, steepness, -steepness), 0)
        secant = g.Sqrt(tangent * tangent + 1)
        turned = [reshape((matrix - of_partner(matrix) * tangent) / secant, sizes(matrix)) for matrix in matrices]
        quiet_rounds = g.Where(g.ReduceSum(like(g, is_turning, x), keepdims=0) > 0, 0, quiet_rounds + 1)
        return Step([quiet_rounds, *turned], proceed=quiet_rounds < width)

    matrices = [x, _identity(g, x, width, width)] if track else [x]
    return loop(g, one_round, [g.tensor(0), *matrices], trips=width * _MOST_SWEEPS)[1:]


def reflect_columns(g: Builder, x: Value, is_complete: bool) -> list[Value]:
    """Return Q and R, by Householder's reflections with the signs that LAPACK chooses."""
    height, width = sizes(x)[-2:]
    count = min(height, width)
    kept = height if is_complete else count
    rows, columns = unsqueeze(iota(g, height), [1]), iota(g, width)

    def one_column(step: Value, rest: Value, normals: Value) -> Step:
        column = g.Gather(rest, [step], axis=-1)
        head, tail = g.Gather(column, [step], axis=-2), g.Where(rows > step, column, 0)
        tail_square = _dot_columns(g, tail, tail)
        length = g.Sqrt(head * head + tail_square)
        normal = g.Where(g.Equal(rows, step), head + g.Where(head < 0, -length, length), tail)
        # A column that is zero below the diagonal is left as it is.
        normal = g.Where(g.Equal(tail_square, 0), 0, normal / g.Sqrt(length * (length + g.Abs(head))))
        normals_after = g.Where(g.Equal(columns, step), normal, normals)
        return Step([_reflect(rest, normal), reshape(normals_after, sizes(normals))])

    r, normals = loop(g, one_column, [x, full_like(g, x, 0)], trips=count)

    def one_reflection(step: Value, q: Value) -> Step:
        return Step([_reflect(q, g.Gather(normals, [count - 1 - step], axis=-1))])

    (q,) = loop(g, one_reflection, [_identity(g, x, height, kept)], trips=count)
    return [q, narrow(g.Where(rows > columns, 0, r), -2, 0, kept)]


def _reflect(x: Value, normal: Value) -> Value:
    """The normal's length is the square root of 2, or 0."""
    return reshape(x - normal * (swap_axes(normal, -1, -2) @ x), sizes(x))


def _dot_columns(g: Builder, a: Value, b: Value) -> Value:
    return g.ReduceSum(a * b, [a.rank - 2])


def _identity(g: Builder, batch: Value, height: Size, width: Size) -> Value:
    is_diagonal = g.Equal(unsqueeze(iota(g, height), [1]), iota(g, width))
    return expand(like(g, is_diagonal, batch), [*sizes(batch)[:-2], height, width])
