"""A compiled rewrite, and the place in a graph where one is tried."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from ..onnx_ops import KERNELS
from .builder import Builder
from .ir import Node, Operand, Value
from .readers import Readers

CONSTANT = "no op"  # the maker of a constant, as of an input


class Site:
    __slots__ = ("g", "node", "opset", "readers")

    def __init__(self, g: Builder, node: Node, readers: Readers, opset: int) -> None:
        self.g, self.node, self.readers, self.opset = g, node, readers, opset

    def sole(self, value: Value | None) -> bool:
        """Whether nothing else reads a value."""
        return value is None or self.readers.is_unshared(value)

    def is_read(self, index: int) -> bool:
        """Whether a result of the node had a reader when this sweep began. That of a new node had none."""
        return self.readers.counts[self.node.outputs[index]] > 0

    def model_has(self, op: str) -> bool:
        """Whether the model had such a node anywhere when this sweep began."""
        return any(
            value is not None and value.node is not None and value.node.op == op for value in self.readers.counts
        )

    def again(self, *inputs: Operand | None, **changes: Any) -> Any:
        """Emit the node's own op with other inputs, and with its attributes but for the changes."""
        node = self.node
        attrs = {"outputs": len(node.outputs), **node.attrs, **changes}
        results = self.g.several(node.op, *inputs, **attrs)
        return results if len(results) > 1 or KERNELS[node.op].schema.gives_several else results[0]


class Rewrite(NamedTuple):
    apply: Callable[[Builder, Any], Any]  # takes a `Site`; gives the node's new results, or None to leave it
    source: str  # file:line of the spec, or an algorithm's name
    because: str = ""
    below: int = 0  # an expansion is needed below this opset even where the op exists
    makers: tuple[str, ...] = ()  # it applies only where each of these ops, or `CONSTANT`, gives an input


Rewrites = Mapping[str, Sequence[Rewrite]]  # by the root op, in the order in which they are tried


def joined(tables: Iterable[Rewrites]) -> Rewrites:
    by_op: dict[str, list[Rewrite]] = {}
    for table in tables:
        for op, rewrites in table.items():
            by_op.setdefault(op, []).extend(rewrites)
    return by_op


def as_results(results: Value | Sequence[Value]) -> Sequence[Value]:
    return [results] if isinstance(results, Value) else results
