"""Reshaping, splitting and masking."""

from __future__ import annotations

import itertools
from collections.abc import Iterator

from ...base.dims import Dim, Symbolic, exact_quotient, is_made_of_sizes
from ...graph import Size, Value
from ...graph.sizes import as_scalar, as_sizes, reshape_to, size_of, sizes_of
from ...helpers.shapes import along, narrow
from ...helpers.values import full, iota
from ...onnx_ops.axes import vector
from ..fitter import Site
from . import Results


def reshape(site: Site, x: Value, shape: Value, *, allowzero: int) -> Results:
    """Below opset 14, a zero in the target copies the input's size. A -1 is the one way to a new empty axis."""
    if not allowzero:
        return None
    g, sizes = site.g, vector(shape, "the target shape")
    moved = [
        size
        for axis, size in enumerate(sizes)
        if (size == 0 or not isinstance(size, int)) and x.shape[axis : axis + 1] != (size,)
    ]
    if any(size == 0 or _depends_on_data(size) for size in moved):
        is_least = g.Equal(iota(g, len(sizes)), g.ArgMin(shape))
        thin = g.Reshape(x, g.Where(is_least, -1, g.Where(g.Equal(shape, 0), 1, shape)))
        return g.Expand(thin, g.Abs(shape))
    batch = x.shape[0] if x.rank else 1
    if not moved or -1 in sizes:
        return None
    if not isinstance(batch, int) and any(exact_quotient(size, batch) for size in moved):
        return g.Reshape(x, g.Where(g.Equal(shape, 0), -1, shape))
    # Hidden behind Abs, or ONNX Runtime makes it [0, -1], which fails on an empty batch.
    return g.Reshape(x, g.Abs(shape)) if len(set(moved)) == 1 and all(map(is_made_of_sizes, sizes)) else None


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


def expand(site: Site, x: Value, shape: Value) -> Value | None:
    """ONNX Runtime's optimizer drops an `Expand` that only takes a size from 1 to 0."""
    result = site.node.outputs[0]
    if 0 not in result.shape or x.dtype == "bfloat16":
        return None
    g = site.g
    own, asked = (g.tensor([*[1] * (result.rank - len(sizes)), *sizes]) for sizes in (sizes_of(x), as_sizes(shape)))
    return full(g, as_sizes(g.Where(g.Equal(own, 1), asked, own)), 0, x.dtype)


def split(site: Site, x: Value, sections: Value | None = None, *, axis: int, num_outputs: int | None) -> Results:
    if num_outputs is not None:
        if exact_quotient(x.shape[axis], num_outputs) is not None and x.shape[axis] != 0:
            return None
        size = size_of(x, axis)
        most = (size + (num_outputs - 1)) // num_outputs
        return site.g.several("Split", x, [*[most] * (num_outputs - 1), size - most * (num_outputs - 1)], axis=axis)
    if sections is None or sections.is_constant or site.opset >= 13:
        return None
    ends: list[Size] = [0, *itertools.accumulate(as_sizes(sections))]
    return [narrow(x, axis, start, end) for start, end in itertools.pairwise(ends)]


def trilu(site: Site, x: Value, k: Value | None = None, *, upper: int) -> Value:
    g = site.g
    rows, columns = along(iota(g, size_of(x, -2)), 0, 2), iota(g, size_of(x, -1))
    diagonal = rows if k is None else rows + as_scalar(k)
    return g.Where(columns < diagonal if upper else columns > diagonal, g.constant(0, x.dtype), x)


def depth_to_space(site: Site, x: Value, *, blocksize: int, mode: str) -> Value | None:
    if mode == "DCR" and site.has_kernel:
        return None
    batch, channels, height, width = sizes_of(x)
    depth, block = channels // blocksize**2, [blocksize, blocksize]
    parts, order = ([*block, depth], [0, 3, 4, 1, 5, 2]) if mode == "DCR" else ([depth, *block], [0, 1, 4, 2, 5, 3])
    spread = site.g.Transpose(reshape_to(x, [batch, *parts, height, width]), perm=order)
    return reshape_to(spread, [batch, depth, height * blocksize, width * blocksize])
