"""The stages of a conversion, in order."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from ..base.errors import Finding, Origin, Remark, UnsupportedModel, summarize
from ..base.progress import Progress, no_progress
from ..calibrate.outcome import Precision
from ..fit import fit
from ..fit.errors import UnsupportedOpset
from ..graph import Builder, Graph
from ..lower.driver import lower
from ..paddle.normalize import normalize
from ..paddle.program import Program
from ..paddle.rules.settings import Settings
from ..passes import optimize
from ..passes.dead_code import remove_dead_nodes
from ..write.layers import layer_prefixes
from ..write.model import EncodedModel, encode_model
from ..write.unnamed_sizes import unname_computed_sizes, unname_sizes_from_data
from .advice import ways_out
from .options import Options
from .tables import Tables

if TYPE_CHECKING:
    from ..processing.wrapping import Wrapping


class Conversion(NamedTuple):
    model: EncodedModel
    opset: int
    warnings: list[str]
    precision: Precision | None = None
    steps: Sequence[str] = ()


def build_graph(
    program: Program,
    tables: Tables,
    options: Options,
    has_control_flow: bool,
    progress: Progress = no_progress,
    *,
    has_data_sizes: bool = True,
    has_open_ranks: bool = True,
    steps: Wrapping | None = None,
) -> Builder:
    """Run the stages that know next to nothing of the target, on a normalized program."""
    settings = Settings(options.nms == "fixed", has_control_flow, has_data_sizes, has_open_ranks)
    g = lower(program, tables.ops, progress, settings, steps.feed if steps else None)
    if options.nms == "fixed":
        from ..fit.fixed_detector import fix_detector

        fix_detector(g, program.output_names)
    if steps:
        steps.finish(g, may_fold=options.optimize, may_rescale=not (options.fp16 or options.int8))
    remove_dead_nodes(g.graph)
    is_normalized = options.fp16 and any(node.op == "BatchNormalization" for node in g.graph.walk())
    if options.optimize:
        optimize(g, tables.rewrites.tidying(), tables.rewrites.fusions(), progress)
    if options.fp16 and options.calibrate is None:
        from ..passes.half_precision import use_half_precision

        use_half_precision(g, is_normalized)
        remove_dead_nodes(g.graph)
    return g


def convert_program(program: Program, tables: Tables, options: Options, progress: Progress = no_progress) -> Conversion:
    target = tables.target(options)
    settings, workarounds = target.engine.settings, target.engine.workarounds
    steps = _wrapping(program, tables, options) if options.has_steps else None
    normalize(program, tables.ops, (steps or options).interface)
    g = build_graph(
        program,
        tables,
        options,
        settings.has_control_flow,
        progress,
        has_data_sizes=settings.data_sizes,
        has_open_ranks=target.has_open_ranks,
        steps=steps,
    )
    precision = None
    if options.int8 or options.calibrate is not None:
        from .precision import reduce_precision

        precision = reduce_precision(g, program.output_names, tables, options, progress)
    try:
        fit(g, target, options.optimize)
    except UnsupportedOpset as refusal:
        if target.is_chosen:
            refusal.advice = ways_out(refusal, g.graph, options, target.engine)
        raise
    if "some_node" not in workarounds or any(node.op != "Identity" for node in g.graph.nodes):
        _return_inputs_directly(g.graph, program.output_names)
    if "unnamed_sizes" in workarounds:
        unname_computed_sizes(g.graph)
    elif options.nms == "fixed":
        unname_sizes_from_data(g.graph)
    model = encode_model(
        g.graph,
        program.output_names,
        target.opset,
        (steps or options).metadata,
        settings.ir_version,
        "no_inner_shapes" not in workarounds,
        layers=layer_prefixes(program),
    )
    losses = g.losses + [
        Finding(Origin("fetch", wanted), f"the output is called '{output.name}', since its own name is taken")
        for wanted, output in zip(program.output_names, model.outputs, strict=True)
        if output.name != wanted
    ]
    if options.strict and (refused := [loss for loss in losses if not isinstance(loss, Remark)]):
        raise UnsupportedModel(refused, "Without --strict, these are warnings.")
    return Conversion(model, target.opset, summarize(losses), precision, steps.chain.taken if steps else ())


def _wrapping(program: Program, tables: Tables, options: Options) -> Wrapping:
    from ..processing.wrapping import Wishes, Wrapping

    wishes = Wishes(options.preprocess, options.postprocess, options.interface, options.metadata)
    return Wrapping(program, wishes, tables.load_steps())


def _return_inputs_directly(graph: Graph, names: Sequence[str]) -> None:
    """An output can keep an input's name only by being that input."""
    inputs = {value.name: value for value in graph.inputs}
    for index, (output, name) in enumerate(zip(graph.outputs, names, strict=True)):
        if output.node and output.node.op == "Identity" and output.node.inputs[0] is inputs.get(name):
            graph.outputs[index] = inputs.pop(name)
            graph.nodes.remove(output.node)
