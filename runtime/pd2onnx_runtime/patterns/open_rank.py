"""An output whose rank differs from run to run. No other value may: every rule relies on ranks."""

from __future__ import annotations

from ..base.dims import fresh_size
from ..graph import Builder, Node, Value
from ..helpers.shapes import axes_in, is_static, sizes
from ..onnx_ops.info import TensorInfo
from ..paddle.rules.builder import RuleBuilder
from .squeezing import drop_ones

_HIGHER = "this output keeps each squeezed axis whose size is not 1, and then has a higher rank than it declares"
_LOWER = "this output drops each dynamic axis whose size is 1, and then has a lower rank than it declares"


def squeeze_or_wait(g: RuleBuilder, x: Value, axis: list[int], *, is_bare: bool) -> Value:
    return x if _waits(g, x, axis, is_bare) else drop_ones(g, x, axis)


def softmax(g: RuleBuilder, y: Value, x: Value, axes: list[int], *, axis: int, is_log: bool) -> Value:
    """Normalize along what will be this axis once `y` is squeezed."""
    op = "log_softmax" if is_log else "softmax"
    if not _waits(g, x, axes, False):
        result: Value = g.paddle(op, y, axis=axis)
        return result
    shape = _squeezed_shape(g, y, axes)
    before = g.ReduceProd(g.Slice(shape, [0], [axis]), keepdims=False)
    rest = g.ReduceProd(g.Slice(shape, [axis + 1 or y.rank], [y.rank]), keepdims=False)
    rows = g.Reshape(y, [before, g.Gather(shape, axis), rest], allowzero=1)
    return g.Reshape(g.paddle(op, rows, axis=1), sizes(y), allowzero=1)


def squeeze_output(g: RuleBuilder, y: Value, x: Value, axis: list[int], *, is_bare: bool) -> Value:
    if not _waits(g, x, axis, is_bare):
        return y
    if is_bare or not axis:
        g.warn(_HIGHER if axis else _LOWER)
    else:
        g.remark(f"{_HIGHER}; --input-shape settles it")
    return squeeze(g, y, axis)


def _waits(g: RuleBuilder, x: Value, axis: list[int], is_bare: bool) -> bool:
    """A legacy file that returns a bare `squeeze` is rather refused than given a fixed rank: MTCNN needs the others."""
    is_dynamic = x.rank > 0 and not is_static([x.shape[a] for a in axes_in(x, axis) or range(x.rank)])
    return is_dynamic and (is_bare or g.settings.has_open_ranks)


def squeeze(g: Builder, x: Value, axis: list[int]) -> Value:
    """Drop those of the axes whose size is 1 on this run. The declared shape has no dynamic one that is named."""
    named = axes_in(x, axis)
    rank = sum(
        size != 1 if not named else index not in named or (isinstance(size, int) and size != 1)
        for index, size in enumerate(x.shape)
    )
    return with_open_rank(g, x, _squeezed_shape(g, x, axis), rank)


def with_open_rank(g: Builder, x: Value, shape: Value, rank: int) -> Value:
    """Reshape to a shape of any length, and declare this rank."""
    declared = TensorInfo(x.dtype, tuple(fresh_size() for _ in range(rank)))
    return g.add(Node("Reshape", [x, shape], {}, g.origin), [declared])[0]


def _squeezed_shape(g: Builder, x: Value, axis: list[int]) -> Value:
    is_named = [not axis or a in axis or a - x.rank in axis for a in range(x.rank)]
    is_kept = ~(g.tensor(is_named, "bool") & g.Equal(g.Shape(x), 1))
    return g.Compress(g.Shape(x), is_kept, axis=0)
