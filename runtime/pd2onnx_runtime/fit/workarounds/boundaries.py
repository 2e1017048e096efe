"""For engines that lose an output or an input which has no node of its own."""

from __future__ import annotations

from ...base.dtypes import DType
from ...graph import Builder, Node, Value


def separate_outputs(g: Builder) -> None:
    """Give each output a node that depends on an input, that nothing else reads, and that is no mere `Identity`."""
    graph = g.graph
    varying, read = set(graph.inputs), {*graph.inputs}
    for node in graph.walk():
        read.update(value for value in node.inputs if value is not None)
        if not varying.isdisjoint(node.inputs):
            varying.update(node.outputs)
    shared = read | {value for value in graph.outputs if graph.outputs.count(value) > 1}
    copies: dict[Value, Value] = {}
    for index, value in enumerate(graph.outputs):
        if (value in shared or value not in varying) and not (value.is_constant and value.count == 0):
            # A second copy is made of the first, since equal nodes would be merged.
            source = copies.get(value, value if value in varying else _tied_to_input(g, value))
            graph.outputs[index] = copies[value] = copy_of(g, source)


def copy_of(g: Builder, x: Value) -> Value:
    """The same values from a new node, which engines do not take for an `Identity`."""
    return g.add(Node("And" if x.dtype == "bool" else "Max", [x, x], {}, g.origin), [x])[0]


def _tied_to_input(g: Builder, constant: Value) -> Value:
    fed = next((x for x in g.graph.inputs if x.count), None)
    if fed is None:
        return constant
    first = g.Slice(g.Reshape(fed, [-1]), [0], [1], [0])
    zero = g.Min(g.cast(g.cast(first, "bool"), "int64"), 0)
    wide: DType = "float32" if "float" in constant.dtype else "int64"
    tied = g.cast(g.cast(constant, wide) + g.cast(zero, wide), constant.dtype)
    return tied if constant.rank else g.Squeeze(tied, [0])


def read_all_inputs(g: Builder) -> None:
    """Give each unread input a node, whose result goes nowhere."""
    read = {value for node in g.graph.walk() for value in node.inputs}
    for value in g.graph.inputs:
        if value not in read:
            g.add(Node("Identity", [value], {}, g.origin), [value])
