"""What a user can do about a model that the chosen engine cannot take."""

from __future__ import annotations

from ..fit.errors import UnsupportedOpset
from ..graph import Graph
from .options import Options


def ways_out(refusal: UnsupportedOpset, graph: Graph, options: Options) -> str:
    ways = [refusal.advice] if refusal.opsets else []
    if any(value.count is None for value in graph.inputs):
        ways.append("With fixed sizes much is computed in advance, and loops may unroll: try --input-shape.")
    if options.nms != "none" and any("nms" in node.origin.op for node in graph.walk()):
        ways.append(
            "--nms none ends the model before its NMS" + (options.nms == "exact") * ", and --nms fixed pads it" + "."
        )
    ways.append("--outputs and --inputs cut an op off; `pd2onnx inspect --values` lists the places.")
    return "\n".join(ways)
