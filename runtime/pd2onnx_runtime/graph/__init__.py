"""The ONNX graph, and the builder that infers and folds as it emits."""

from .builder import Builder
from .ir import Graph, Node, Operand, Size, Value

__all__ = ["Builder", "Graph", "Node", "Operand", "Size", "Value"]
