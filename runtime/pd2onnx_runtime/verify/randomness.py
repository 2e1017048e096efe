"""Find the outputs of an ONNX graph that depend on random numbers."""

from __future__ import annotations

from collections.abc import Iterator

import onnx


def random_outputs(graph: onnx.GraphProto) -> list[bool]:
    tainted: set[str] = set()
    for node in graph.node:
        if node.op_type != "Shape" and any(_draws(inner) or tainted & _reads(inner) for inner in _walk(node)):
            tainted.update(filter(None, node.output))
    return [output.name in tainted for output in graph.output]


def _draws(node: onnx.NodeProto) -> bool:
    is_training_dropout = node.op_type == "Dropout" and len(node.input) > 2
    return is_training_dropout or node.op_type.startswith(("Random", "Bernoulli", "Multinomial"))


def _reads(node: onnx.NodeProto) -> set[str]:
    return {*node.input, *(output.name for attribute in node.attribute for output in attribute.g.output)}


def _walk(node: onnx.NodeProto) -> Iterator[onnx.NodeProto]:
    yield node
    for attribute in node.attribute:
        for inner in attribute.g.node:
            yield from _walk(inner)
