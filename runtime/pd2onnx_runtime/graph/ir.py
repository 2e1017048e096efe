"""Values, nodes and graphs. Nodes are in opset 23's signatures until the file is written."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import Any, Protocol, TypeAlias

from ..base.dims import never_negative
from ..base.dtypes import FLOATS, Array, DType
from ..base.errors import Origin, Refusal
from ..onnx_ops.info import TensorInfo
from ..onnx_ops.schemas import find_schema


class Emitter(Protocol):
    """The part of the builder that a value hands on: enough for any formula without control flow."""

    def emit(self, op: str, *inputs: Operand | None, **attrs: Any) -> Value: ...

    def several(self, op: str, *inputs: Operand | None, outputs: int | None = None, **attrs: Any) -> list[Value]: ...

    def tensor(self, operand: Operand, dtype: DType | None = None) -> Value: ...

    def constant(self, data: Any, dtype: DType) -> Value: ...

    def cast(self, x: Value, dtype: DType) -> Value: ...

    def __getattr__(self, op: str) -> Callable[..., Value]: ...


class Value(TensorInfo):
    """A tensor of the graph. Its operators emit nodes, except `==`, which stays identity: use `Equal`.

    A constant has no node and belongs to no graph; the writer stores those that are used.
    """

    __slots__ = ("builder", "name", "node")
    __array_ufunc__ = None  # so that `array * value` comes here

    def __init__(self, builder: Emitter, info: TensorInfo, node: Node | None = None, name: str = "") -> None:
        self.dtype, self.shape, self.data, self.blob = info.dtype, info.shape, info.data, info.blob
        self.entries, self.is_sequence, self.is_vacant = info.entries, info.is_sequence, info.is_vacant
        self.builder = builder
        self.node = node
        self.name = name

    def __bool__(self) -> bool:
        raise Refusal("the lowering depends on a value that is not known until the model runs")

    def __add__(self, other: Operand) -> Value:
        return self.builder.emit("Add", self, other)

    def __radd__(self, other: Operand) -> Value:
        return self.builder.emit("Add", self, other)

    def __sub__(self, other: Operand) -> Value:
        return self.builder.emit("Sub", self, other)

    def __rsub__(self, other: Operand) -> Value:
        return self.builder.emit("Sub", other, self)

    def __mul__(self, other: Operand) -> Value:
        return self.builder.emit("Mul", self, other)

    def __rmul__(self, other: Operand) -> Value:
        return self.builder.emit("Mul", self, other)

    def __truediv__(self, other: Operand) -> Value:
        return self.builder.emit("Div", self, other)

    def __rtruediv__(self, other: Operand) -> Value:
        return self.builder.emit("Div", other, self)

    def __floordiv__(self, other: Operand) -> Value:
        return _floor_divide(self, self.builder.tensor(other, self.dtype))

    def __rfloordiv__(self, other: Operand) -> Value:
        return _floor_divide(self.builder.tensor(other, self.dtype), self)

    def __mod__(self, other: Operand) -> Value:
        return _remainder(self, self.builder.tensor(other, self.dtype))

    def __rmod__(self, other: Operand) -> Value:
        return _remainder(self.builder.tensor(other, self.dtype), self)

    def __pow__(self, other: Operand) -> Value:
        return self.builder.emit("Pow", self, self.builder.tensor(other, self.dtype))

    def __rpow__(self, other: Operand) -> Value:
        return self.builder.emit("Pow", self.builder.tensor(other, self.dtype), self)

    def __matmul__(self, other: Operand) -> Value:
        return self.builder.emit("MatMul", self, other)

    def __rmatmul__(self, other: Operand) -> Value:
        return self.builder.emit("MatMul", other, self)

    def __neg__(self) -> Value:
        return self.builder.emit("Neg", self)

    def __lt__(self, other: Operand) -> Value:
        return self.builder.emit("Less", self, other)

    def __le__(self, other: Operand) -> Value:
        return self.builder.emit("LessOrEqual", self, other)

    def __gt__(self, other: Operand) -> Value:
        return self.builder.emit("Greater", self, other)

    def __ge__(self, other: Operand) -> Value:
        return self.builder.emit("GreaterOrEqual", self, other)

    def __and__(self, other: Operand) -> Value:
        return self.builder.emit("And" if self.dtype == "bool" else "BitwiseAnd", self, other)

    def __or__(self, other: Operand) -> Value:
        return self.builder.emit("Or" if self.dtype == "bool" else "BitwiseOr", self, other)

    def __xor__(self, other: Operand) -> Value:
        return self.builder.emit("Xor" if self.dtype == "bool" else "BitwiseXor", self, other)

    __rand__, __ror__, __rxor__ = __and__, __or__, __xor__

    def __invert__(self) -> Value:
        return self.builder.emit("Not" if self.dtype == "bool" else "BitwiseNot", self)


Size: TypeAlias = int | Value  # a Python int where known, else an int64 scalar
Operand: TypeAlias = "Value | bool | int | float | Array | Sequence[Operand]"


class Node:
    __slots__ = ("attrs", "graphs", "inputs", "op", "origin", "outputs")

    def __init__(
        self,
        op: str,
        inputs: list[Value | None],
        attrs: dict[str, Any],
        origin: Origin,
        graphs: dict[str, Graph] | None = None,
    ) -> None:
        self.op = op
        self.inputs = inputs
        self.attrs = attrs  # without those that have their default value
        self.origin = origin
        self.graphs = graphs or {}
        self.outputs: list[Value] = []

    def input(self, index: int) -> Value | None:
        return self.inputs[index] if index < len(self.inputs) else None

    def given(self, index: int) -> Value:
        """Return an input that the op cannot do without."""
        value = self.inputs[index]
        assert value is not None
        return value

    def attr(self, name: str) -> Any:
        """Return an attribute, or its default."""
        schema = find_schema(self.op)
        return self.attrs.get(name, schema.defaults[name] if schema else None)


class Graph:
    """Nodes in an order that defines each value before its use. A subgraph reads outer values directly."""

    __slots__ = ("inputs", "nodes", "outputs")

    def __init__(self) -> None:
        self.inputs: list[Value] = []
        self.nodes: list[Node] = []
        self.outputs: list[Value] = []

    def walk(self) -> Iterator[Node]:
        for node in self.nodes:
            yield node
            if node.graphs:
                for graph in node.graphs.values():
                    yield from graph.walk()


def _is_natural(value: Value) -> bool:
    entries = value.integers()
    return entries is not None and all(map(never_negative, entries))


def _floor_divide(a: Value, b: Value) -> Value:
    if a.dtype in FLOATS:
        return a.builder.emit("Floor", a / b)
    if _is_natural(a) and _is_natural(b):
        return a / b
    return (a - a % b) / b


def _remainder(a: Value, b: Value) -> Value:
    """Give the result the divisor's sign, as Python does."""
    g = a.builder
    if a.dtype not in FLOATS:
        return g.emit("Mod", a, b)
    rest = g.emit("Mod", a, b, fmod=1)
    return g.emit("Where", ((rest < 0) & (b > 0)) | ((rest > 0) & (b < 0)), rest + b, rest)
