"""The stages of a conversion, in order."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from .errors import ConversionError, Finding, Origin, UnsupportedModel, summarize
from .evaluate.schemas import OPSETS
from .graph import Graph
from .lower.driver import lower
from .normalize import normalize
from .program import Program
from .simplify.dead_code import remove_dead_nodes
from .table import OpTable
from .target import retarget
from .write.model import EncodedModel, encode_model

DEFAULT_OPSET = 17


@dataclass(frozen=True)
class Options:
    opset: int = DEFAULT_OPSET
    strict: bool = False

    def __post_init__(self) -> None:
        if not isinstance(self.opset, int) or self.opset not in OPSETS:
            raise ConversionError(f"opset {self.opset!r} is not supported: choose one from {OPSETS[0]} to {OPSETS[-1]}")


class Conversion(NamedTuple):
    model: EncodedModel
    warnings: list[str]


def convert_program(program: Program, table: OpTable, options: Options) -> Conversion:
    normalize(program, table)
    g = lower(program, table)
    remove_dead_nodes(g.graph)
    retarget(g, options.opset)
    _return_inputs_directly(g.graph, program.output_names)
    remove_dead_nodes(g.graph)
    model = encode_model(g.graph, program.output_names, options.opset)
    losses = g.losses + [
        Finding(Origin("fetch", wanted), f"the output is called '{output.name}', since its own name is taken")
        for wanted, output in zip(program.output_names, model.outputs, strict=True)
        if output.name != wanted
    ]
    if losses and options.strict:
        raise UnsupportedModel(losses, "Without --strict, these are warnings.")
    return Conversion(model, summarize(losses))


def _return_inputs_directly(graph: Graph, names: Sequence[str]) -> None:
    """An output can keep an input's name only by being that input."""
    inputs = {value.name: value for value in graph.inputs}
    for index, (output, name) in enumerate(zip(graph.outputs, names, strict=True)):
        if output.node and output.node.op == "Identity" and output.node.inputs[0] is inputs.get(name):
            graph.outputs[index] = inputs.pop(name)
