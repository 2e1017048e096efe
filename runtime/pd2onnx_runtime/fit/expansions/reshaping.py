"""`Reshape` without `allowzero`, where a zero in the target copies the input's size."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from ...base.dims import Dim, Symbolic, exact_quotient, is_made_of_sizes
from ...graph import Value
from ...helpers.values import iota
from ...onnx_ops.axes import vector
from ..site import FitSite


def without_zeros(site: FitSite, x: Value, shape: Value, **_: Any) -> Value | None:
    """A -1 is the one way to a new empty axis."""
    g, sizes, moved = site.g, vector(shape, "the target shape"), _moved_sizes(x, shape)
    if any(size == 0 or _depends_on_data(size) for size in moved):
        is_least = g.Equal(iota(g, len(sizes)), g.ArgMin(shape))
        thin = g.Reshape(x, g.Where(is_least, -1, g.Where(g.Equal(shape, 0), 1, shape)))
        return g.Expand(thin, g.Abs(shape))
    batch = x.shape[0] if x.rank else 1
    if -1 not in sizes and not isinstance(batch, int) and any(exact_quotient(size, batch) for size in moved):
        return g.Reshape(x, g.Where(g.Equal(shape, 0), -1, shape))
    return None


def hidden_target(site: FitSite, x: Value, shape: Value, **_: Any) -> Value | None:
    """Hide a target in which one dynamic size moves, so that no optimizer writes -1 for it."""
    sizes = vector(shape, "the target shape")
    is_guessable = len(set(_moved_sizes(x, shape))) == 1 and -1 not in sizes and all(map(is_made_of_sizes, sizes))
    return site.g.Reshape(x, site.g.Abs(shape)) if is_guessable else None


def _moved_sizes(x: Value, shape: Value) -> list[Dim]:
    """The sizes that may be zero, and are not the input's own at their place."""
    sizes = enumerate(vector(shape, "the target shape"))
    return [n for axis, n in sizes if (n == 0 or not isinstance(n, int)) and x.shape[axis : axis + 1] != (n,)]


def _depends_on_data(size: Dim) -> bool:
    return "fresh" in _kinds(size)


def _kinds(part: object) -> Iterator[str]:
    if isinstance(part, Symbolic):
        for atom in {atom for monomial in part.terms for atom, _ in monomial}:
            yield atom.kind
            if atom.depth < 4 and atom.kind != "fresh":
                yield from _kinds(atom.args)
    elif isinstance(part, tuple | frozenset):
        for member in part:
            yield from _kinds(member)
