"""Emit nodes, inferring each result's dtype, shape and, where it has one, its constant value."""

from __future__ import annotations

import functools
import math
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import numpy as np

from ..base.dims import Shape, static_shape
from ..base.dtypes import ONNX_CODES, DType, as_dtype, keeps_values
from ..base.errors import Finding, InvalidNode, Origin, Refusal, Remark
from ..base.limits import MAX_ELEMENTS, MAX_RANK
from ..onnx_ops import KERNELS
from ..onnx_ops.creation import RANDOM_OPS
from ..onnx_ops.info import FOLD_LIMIT, TensorInfo
from ..onnx_ops.kernel import Kernel
from ..onnx_ops.schemas import Schema
from .ir import Graph, Node, Operand, Value
from .literals import canonical_attributes, default_dtype, literal_array

Rewriter = Callable[[Node], Sequence[Value] | None]

_GROWTH_BYTES = 16 << 10  # past this a fold must not be larger than its inputs
_QUANTIZED_BYTES = 4000  # the same, for a weight that is meant to be small
_INTERNED_BYTES = 512
_RESHAPING_OPS = ("Flatten", "Identity", "Reshape", "Squeeze", "Unsqueeze")


class Builder:
    """Appends to one graph at a time. `g.Relu(x)` is short for `g.emit("Relu", x)`."""

    def __init__(self) -> None:
        self.graph = Graph()
        self.origin = Origin("", "model")
        self.losses: list[Finding] = []
        self.rewriter: Rewriter | None = None  # may replace each node before it joins the graph
        self._constants: dict[Hashable, Value] = {}
        # What has been computed already, in the current graph and those around it.
        self._computed: dict[Hashable, list[Value]] = {}

    def __getattr__(self, op: str) -> Callable[..., Value]:
        if not op[0].isupper():
            raise AttributeError(op)
        return functools.partial(self.emit, op)

    def emit(self, op: str, *inputs: Operand | None, **attrs: Any) -> Value:
        return self.several(op, *inputs, outputs=1, **attrs)[0]

    def several(self, op: str, *inputs: Operand | None, outputs: int | None = None, **attrs: Any) -> list[Value]:
        """Emit an op with several results: all that it must give, or the first `outputs` of its optional ones."""
        kernel = KERNELS.get(op)
        if kernel is None:
            raise InvalidNode(f"the builder cannot infer the result of {op}")
        schema = kernel.schema
        values = self._inputs(schema, inputs)
        attrs = canonical_attributes(schema, attrs)
        key = _key(op, outputs, values, attrs)
        if op not in RANDOM_OPS and (known := self._computed.get(key)):
            return list(known)
        kernel.check_signature(values, attrs)
        infos = kernel.infer(values, attrs)
        _check_limits(infos[0].shape)
        if schema.outputs[0].option != "variadic":
            infos = infos[: max(outputs or 0, schema.least_outputs)]
        results = self.fold(kernel, values, attrs, infos) or self._compute(Node(op, values, attrs, self.origin), infos)
        self._computed[key] = results
        return list(results)

    def tensor(self, operand: Operand, dtype: DType | None = None) -> Value:
        """Make a value of a number, an array, or a list that may hold one-element values. A value stays as it is."""
        if isinstance(operand, Value):
            return operand
        if isinstance(operand, list | tuple) and any(isinstance(item, Value) for item in operand):
            return self._vector(operand, dtype)
        array, dtype = literal_array(operand, dtype)
        return self.constant(array, dtype)

    def constant(self, data: Any, dtype: DType) -> Value:
        """Make a constant, converting as a cast does."""
        if dtype not in ONNX_CODES:
            raise Refusal(f"the dtype {dtype} is not supported")
        array = as_dtype(data, dtype)
        if array.nbytes > _INTERNED_BYTES:
            return Value(self, TensorInfo(dtype, array.shape, array), name=f"{self.origin.label}/constant")
        key = (dtype, array.shape, array.tobytes())
        if key not in self._constants:
            info = TensorInfo(dtype, array.shape, array)
            self._constants[key] = Value(self, info, name=f"{self.origin.label}/constant")
        return self._constants[key]

    def placeholder(self, dtype: DType, shape: Shape, name: str = "") -> Value:
        """Make a value that no node computes, such as an input of a graph."""
        return Value(self, TensorInfo(dtype, shape), name=name)

    def cast(self, x: Value, dtype: DType) -> Value:
        # A round trip is no use, and an engine that drops one itself may forget the subgraphs that read its result.
        source = x.node.given(0) if x.node and x.node.op == "Cast" else x
        if source.dtype == dtype and keeps_values(dtype, x.dtype):
            return source
        return x if x.dtype == dtype else self.emit("Cast", x, to=dtype)

    def add(self, node: Node, infos: Sequence[TensorInfo]) -> list[Value]:
        """Append a node whose results the caller has described."""
        node.outputs = [Value(self, info, node) for info in infos]
        return self.admit(node)

    def admit(self, node: Node) -> list[Value]:
        """Append a finished node, or what the rewriter puts in its place."""
        if self.rewriter and (replacement := self.rewriter(node)) is not None:
            return list(replacement)
        self.graph.nodes.append(node)
        return node.outputs

    def recall(self, node: Node) -> list[Value] | None:
        """Return the results of an equal node that is in scope, or else remember this one's."""
        if node.op not in KERNELS or node.op in RANDOM_OPS:
            return None
        known = self._computed.setdefault(_key(node.op, len(node.outputs), node.inputs, node.attrs), node.outputs)
        return None if known is node.outputs else known

    def warn(self, loss: str) -> None:
        """Record that the result is less precise than Paddle's, or behaves differently."""
        self.losses.append(Finding(self.origin, loss))

    def remark(self, assumption: str) -> None:
        self.losses.append(Remark(self.origin, assumption))

    @contextmanager
    def inside(self, graph: Graph) -> Iterator[None]:
        """Emit into another graph. What it computes is forgotten afterwards, being out of scope."""
        outer, count = self.graph, len(self._computed)
        self.graph = graph
        try:
            yield
        finally:
            self.graph = outer
            while len(self._computed) > count:
                self._computed.popitem()

    def forget_computed(self) -> None:
        """Stop reusing earlier results, which a pass is about to move or remove."""
        self._computed.clear()

    def _inputs(self, schema: Schema, operands: Sequence[Operand | None]) -> list[Value | None]:
        values = [operand if isinstance(operand, Value) else None for operand in operands]
        for index, operand in enumerate(operands):
            if values[index] is None and operand is not None:
                variable = schema.input_slot(index).type
                beside = (
                    v.dtype for i, v in enumerate(values) if v is not None and schema.input_slot(i).type == variable
                )
                values[index] = self.tensor(
                    operand, next(beside, None) or default_dtype(schema.types[variable], operand)
                )
        while values and values[-1] is None:
            values.pop()
        return values

    def _vector(self, items: Sequence[Operand], dtype: DType | None) -> Value:
        dtype = dtype or next(item.dtype for item in items if isinstance(item, Value))
        parts: list[Value] = []
        numbers: list[Operand] = []
        for item in items:
            if not isinstance(item, Value):
                numbers.append(item)
                continue
            if numbers:
                parts.append(self.tensor(numbers, dtype))
                numbers = []
            item = self.cast(item, dtype)
            parts.append(self.emit("Unsqueeze", item, [0]) if item.rank == 0 else item)
        if numbers:
            parts.append(self.tensor(numbers, dtype))
        return parts[0] if len(parts) == 1 else self.emit("Concat", *parts, axis=0)

    def fold(
        self, kernel: Kernel, inputs: list[Value | None], attrs: dict[str, Any], infos: list[TensorInfo]
    ) -> list[Value] | None:
        """Return the results as constants, if they are known and would swell neither the file nor memory."""
        given = [value for value in inputs if value is not None]
        if kernel.compute and all(value.is_constant for value in given):
            if kernel.op in _RESHAPING_OPS and given[0].blob is not None:
                info = TensorInfo(given[0].dtype, infos[0].shape, blob=given[0].blob)
                return [Value(self, info, name=given[0].name)]
            is_quantized = kernel.op == "Cast" and given[0].dtype == "int8"
            room = max(_QUANTIZED_BYTES if is_quantized else _GROWTH_BYTES, sum(value.byte_count for value in given))
            is_small = all(info.count is not None and info.count <= FOLD_LIMIT for info in infos)
            if is_small and all(v.is_foldable for v in given) and sum(info.byte_count for info in infos) <= room:
                arrays = kernel.evaluate(inputs, attrs, infos)
                return [self.constant(array, info.dtype) for array, info in zip(arrays, infos, strict=True)]
        if infos[0].entries is not None and (entries := static_shape(infos[0].entries)) is not None:
            if all(abs(entry) < 1 << 63 for entry in entries):
                return [self.constant(np.array(entries, np.int64).reshape((-1,) * infos[0].rank), infos[0].dtype)]
            infos[0].entries = None
        return None

    def _compute(self, node: Node, infos: list[TensorInfo]) -> list[Value]:
        """Append the node, unless some value is known to hold the same integers."""
        first = infos[0]
        if first.entries is None:
            return self.add(node, infos)
        for value in node.inputs:
            if value is not None and (value.entries, value.dtype, value.rank) == (
                first.entries,
                first.dtype,
                first.rank,
            ):
                return [value]
        key = (first.dtype, first.rank, first.entries)
        if key not in self._computed:
            self._computed[key] = self.add(node, infos)
        return self._computed[key]


def _check_limits(shape: Shape) -> None:
    if len(shape) > MAX_RANK:
        raise Refusal(f"it needs a tensor of rank {len(shape)}; the limit is {MAX_RANK}")
    if math.prod(size for size in shape if isinstance(size, int) and size) > MAX_ELEMENTS:
        raise Refusal(f"it needs a tensor of shape {list(shape)}, which no machine can hold")


def _key(op: str, outputs: int | None, inputs: Sequence[Value | None], attrs: dict[str, Any]) -> Hashable:
    return (op, outputs, *inputs, *sorted(attrs.items())) if attrs else (op, outputs, *inputs)
