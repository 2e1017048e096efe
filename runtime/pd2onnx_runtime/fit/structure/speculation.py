"""Make a node safe to run even where the model would not have run it."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Sequence

from ...base.dims import Dim, is_from_data, never_negative, product
from ...base.dtypes import INTEGERS
from ...graph import Builder, Node, Value
from ...graph.sizes import size_of
from ...onnx_ops import KERNELS, elementwise
from ...onnx_ops.axes import known_vector
from .ranges import Ranges


class Stuck(Exception):
    """The control flow at hand cannot be removed."""


class OutOfRange(Stuck):
    """A node fails whenever it runs, so no valid run gets this far."""


_LARGEST_RESULT = 1 << 28  # elements; a loop may have been meant to end long before its values grew so
_INDEXING_OPS = ("Gather", "GatherElements", "GatherND", "ScatterElements", "ScatterND")
_BROADCASTING_OPS = frozenset(kernel.op for kernel in elementwise.KERNELS)
_NEVER_FAILING_OPS = (
    *("Flatten", "Identity", "LogSoftmax", "RandomNormalLike", "RandomUniformLike", "ReduceL1", "ReduceL2"),
    *("ReduceMax", "ReduceMean", "ReduceMin", "ReduceProd", "ReduceSum", "ReduceSumSquare", "Shape", "Size"),
    *("CumSum", "Gather", "Softmax", "Transpose", "Trilu", "Unsqueeze"),
)
_PER_SAMPLE_OPS = (
    *("AveragePool", "BatchNormalization", "Conv", "ConvTranspose", "GlobalAveragePool", "InstanceNormalization"),
    *("MaxPool", "Multinomial"),
)
# The inputs whose contents can make an op fail, beside those that decide the shape of its result.
_CHECKED_INPUTS = {"CumSum": 1, "GRU": 4, "LSTM": 4, "RNN": 4, "ReverseSequence": 1, "RoiAlign": 2, "MaxRoiPool": 1}


def make_harmless(g: Builder, node: Node, inputs: list[Value | None], runs: Value, ranges: Ranges) -> None:
    """Unless `runs` holds, an index becomes 0 and a divisor 1. A count is held to the size of its axis."""
    if node.op not in (*_INDEXING_OPS, "Div", "Mod", "TopK"):
        return
    x, operand = (value for value in inputs[:2] if value is not None)
    if node.op == "TopK":
        if not _is_within_axis(node, x, operand):
            inputs[1] = g.Min(operand, [size_of(x, node.attr("axis"))])
    elif node.op in _INDEXING_OPS:
        axes = _indexed_axes(node, operand)
        if _are_valid_indices(x, axes, operand, ranges):
            return
        if not all(ranges.of_size(x.shape[axis])[0] for axis in axes):
            if node.op != "Gather":
                raise Stuck
            # An axis that may be empty gets one more element.
            inputs[0] = g.Pad(x, [0, 1], None, axes)
            operand = g.cast(operand, "int64")
            operand = g.Where(operand < 0, operand + size_of(x, axes[0]), operand)
        inputs[1] = g.Where(runs, operand, 0)
    elif x.dtype in INTEGERS and ranges.of(operand)[0] <= 0:
        inputs[1] = g.Where(runs, operand, 1)


def _are_valid_indices(x: Value, axes: list[int], indices: Value, ranges: Ranges) -> bool:
    maker, sizes = indices.node, {x.shape[axis] for axis in axes}
    if indices.count == 0 or not axes:
        return True
    if maker and maker.op == "TopK" and indices is maker.outputs[1]:
        return sizes == {maker.given(0).shape[maker.attr("axis")]}
    least, most = min(ranges.of_size(size)[0] for size in sizes), max(ranges.longest(x, axis) for axis in axes)
    if indices.is_constant and not ranges.is_within(indices, -most, most - 1):
        raise OutOfRange
    return ranges.is_within(indices, -least, least - 1)


def _indexed_axes(node: Node, indices: Value) -> list[int]:
    if not node.op.endswith("ND"):
        return [node.attr("axis")]
    first, depth = node.attrs.get("batch_dims", 0), indices.shape[-1]
    if not isinstance(depth, int):
        raise Stuck
    return list(range(first, first + depth))


def cannot_fail(node: Node) -> bool:
    """Say whether the shapes prove that a node runs, given valid indices and divisors."""
    if node.op not in KERNELS:
        return False
    if any(value is not None and value.is_sequence for value in (*node.inputs, *node.outputs)):
        return node.op == "SequenceLength"
    checked = node.input(_CHECKED_INPUTS[node.op]) if node.op in _CHECKED_INPUTS else None
    if checked is not None and not checked.is_constant:
        return False
    given = [value for value in node.inputs if value is not None]
    if (node.outputs[0].count or 0) > _LARGEST_RESULT:
        return False
    if node.op in _BROADCASTING_OPS:
        return _broadcasts(*(value.shape for value in given))
    if node.op in _CONDITIONS:
        return _CONDITIONS[node.op](node, *given)
    if node.op in _PER_SAMPLE_OPS and all(value.count is not None for value in given[1:]):
        return all(map(_is_positive, (*given[0].shape[1:], *node.outputs[0].shape[1:])))
    return node.op in _NEVER_FAILING_OPS or all(value.count for value in (*given, *node.outputs))


def _is_positive(size: Dim) -> bool:
    return never_negative(size - 1)


def _broadcasts(*shapes: Sequence[Dim]) -> bool:
    columns = itertools.zip_longest(*map(reversed, shapes), fillvalue=1)
    return all(len({*sizes} - {1}) <= 1 for sizes in columns)


def _are_sizes(value: Value) -> bool:
    entries = value.integers()
    return entries is not None and all(map(never_negative, entries))


def _reshapes(node: Node, x: Value, target: Value) -> bool:
    entries, shape = target.integers() or (), node.outputs[0].shape
    if not all(isinstance(size, int) or (node.attr("allowzero") and never_negative(size)) for size in entries):
        return False
    is_ambiguous = -1 in entries and not all(_is_positive(b) for a, b in zip(entries, shape, strict=True) if a != -1)
    return product(x.shape) == product(shape) and not is_ambiguous


def _multiplies(node: Node, a: Value, b: Value) -> bool:
    return a.shape[-1] == b.shape[-min(b.rank, 2)] and _broadcasts(a.shape[:-2], b.shape[:-2])


def _multiplies_and_adds(node: Node, a: Value, b: Value, c: Value | None = None) -> bool:
    adds = c is None or _broadcasts(node.outputs[0].shape, c.shape)
    return adds and a.shape[1 - node.attr("transA")] == b.shape[node.attr("transB")]


def _joins(node: Node, *parts: Value) -> bool:
    axis = node.attr("axis") % parts[0].rank
    return len({(*part.shape[:axis], *part.shape[axis + 1 :]) for part in parts}) == 1


def _has_static_axis(node: Node, x: Value, *rest: Value) -> bool:
    size = x.shape[node.attr("axis")]
    return isinstance(size, int) and size > 0 and all(value.is_constant for value in rest)


def _picks_elements(node: Node, x: Value, indices: Value) -> bool:
    pairs = enumerate(zip(x.shape, indices.shape, strict=True))
    return all(never_negative(a - b) for axis, (a, b) in pairs if axis != node.attr("axis") % x.rank)


def _is_within_axis(node: Node, x: Value, count: Value) -> bool:
    size = x.shape[node.attr("axis")]
    limits = count.node.inputs if count.node and count.node.op == "Min" else []
    entries = (entry for limit in (count, *limits) if limit is not None for entry in limit.integers() or ())
    return any(never_negative(size - entry) for entry in entries)


def _squeezes(node: Node, x: Value, axes: Value | None = None) -> bool:
    return axes is None or all(x.shape[axis] == 1 for axis in known_vector(axes, "the axes"))


def _normalizes(node: Node, x: Value, *factors: Value) -> bool:
    is_filled = all(map(_is_positive, x.shape[node.attr("axis") :]))
    return is_filled and _broadcasts(x.shape, *(factor.shape for factor in factors))


def _counts(node: Node, start: Value, limit: Value, step: Value) -> bool:
    """A length that contents decide could be more than memory holds."""
    return step.is_constant and not is_from_data(node.outputs[0].shape[0])


def _slices(node: Node, *inputs: Value) -> bool:
    return node.input(4) is None or node.given(4).is_constant


def _expands(node: Node, x: Value, shape: Value) -> bool:
    return _are_sizes(shape) and _broadcasts(x.shape, shape.integers() or ())


def _pads(node: Node, x: Value, amounts: Value, *rest: Value) -> bool:
    return (node.attr("mode") == "constant" and _are_sizes(amounts)) or bool(x.count and node.outputs[0].count)


def _repeats(node: Node, *inputs: Value) -> bool:
    return _are_sizes(inputs[-1])


def _ranks(node: Node, x: Value, count: Value) -> bool:
    return _are_sizes(count) and _is_within_axis(node, x, count)


_CONDITIONS: dict[str, Callable[..., bool]] = {
    **dict.fromkeys(("ArgMax", "ArgMin", "Split"), _has_static_axis),
    **dict.fromkeys(("ConstantOfShape", "Tile"), _repeats),
    "Concat": _joins,
    "Expand": _expands,
    "GatherElements": _picks_elements,
    "Gemm": _multiplies_and_adds,
    "LayerNormalization": _normalizes,
    "MatMul": _multiplies,
    "Pad": _pads,
    "Range": _counts,
    "Reshape": _reshapes,
    "Slice": _slices,
    "Squeeze": _squeezes,
    "TopK": _ranks,
}
