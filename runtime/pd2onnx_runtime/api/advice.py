"""What a user can do about a model that the chosen engine cannot take."""

from __future__ import annotations

from ..fit.engine import Engine
from ..fit.errors import UnsupportedOpset
from ..graph import Graph
from .options import Options


def ways_out(refusal: UnsupportedOpset, graph: Graph, options: Options, engine: Engine) -> str:
    ways = [refusal.advice] if refusal.opsets else []
    if any(value.count is None for value in graph.inputs):
        ways.append("With fixed sizes much is computed in advance, and loops may unroll: try --input-shape.")
    if options.nms != "none" and any("nms" in node.origin.op for node in graph.walk()):
        can_pad = options.nms == "exact" and engine.ops.get("NonMaxSuppression")
        ways.append("--nms none ends the model before its NMS" + (", and --nms fixed pads it." if can_pad else "."))
    at_fault = {finding.origin.op for finding in refusal.findings}
    if "FilterBoxes" in at_fault and options.nms == "exact":
        ways.append("--nms fixed gives the rows of --postprocess a static size.")
    if options.has_steps:
        ways.append("Without --preprocess or --postprocess, `pd2onnx run` takes those steps beside the engine.")
    ways.append("--outputs and --inputs cut an op off; `pd2onnx inspect --values` lists the places.")
    return "\n".join(ways)
