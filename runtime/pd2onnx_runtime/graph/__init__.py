"""The ONNX graph, and the builder that infers and folds as it emits."""

from .builder import Builder
from .ir import Emitter, Graph, Node, Operand, Size, Value

__all__ = ["Builder", "Emitter", "Graph", "Node", "Operand", "Size", "Value"]
