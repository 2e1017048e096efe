"""For engines whose `Loop` is right only if it runs at least once: put it in an `If`."""

from __future__ import annotations

import numpy as np

from ...graph import Builder, Graph, Node, Value
from ...graph.sizes import as_scalar


def guard_loops(g: Builder, graph: Graph) -> None:
    nodes, graph.nodes = graph.nodes, []
    g.forget_computed()
    with g.inside(graph):
        for node in nodes:
            for inner in node.graphs.values():
                guard_loops(g, inner)
            g.origin = node.origin
            graph.nodes.append(_guarded(g, node) if node.op == "Loop" else node)


def _guarded(g: Builder, loop: Node) -> Node:
    trips, proceed = loop.input(0), loop.input(1)
    tests = [as_scalar(test) for test in (None if trips is None else trips > 0, proceed) if test is not None]
    tests = [test for test in tests if (known := test.constant()) is None or not known]
    if not tests:
        return loop
    then, otherwise = Graph(), Graph()
    choice = Node("If", [tests[0] if len(tests) == 1 else g.And(*tests)], {}, loop.origin)
    choice.graphs = {"then_branch": then, "else_branch": otherwise}
    # Its readers keep their values, which now come from the If.
    choice.outputs, loop.outputs = loop.outputs, [Value(g, value, loop) for value in loop.outputs]
    for value in choice.outputs:
        value.node = choice
    then.nodes, then.outputs = [loop], list(loop.outputs)
    otherwise.outputs = [value for value in loop.inputs[2:] if value is not None]
    for rows in loop.outputs[len(otherwise.outputs) :]:
        sizes = [size if isinstance(size, int) else 0 for size in rows.shape[1:]]
        otherwise.outputs.append(g.constant(np.zeros([0, *sizes]), rows.dtype))
    return choice
