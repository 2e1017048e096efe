"""`--int8` and `--calibrate`, as a stage of the pipeline."""

from __future__ import annotations

import os
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from ..base.dtypes import DType
from ..base.errors import ConversionError, Finding, Origin, printable
from ..base.progress import Progress
from ..calibrate.outcome import Precision, counted
from ..fit.target import Target
from ..graph import Builder
from ..quantize.layers import Layer, find_layers, safe_to_store
from ..quantize.pairs import quantize
from ..quantize.plan import Plan
from .options import DEFAULT_OPSET, Options
from .tables import Tables

_PER_CHANNEL_OPSET = 13
_MODEL = Origin("int8", "the model")


def reduce_precision(
    g: Builder, names: Sequence[str], tables: Tables, options: Options, progress: Progress
) -> Precision:
    """`names` are those of the outputs."""
    target = tables.target(options)
    if options.int8 and not target.engine.settings.int8:
        raise ConversionError(
            printable(
                f"{target.engine.settings.title} cannot take --int8: convert without it, and use its own quantizer"
            )
        )
    if options.calibrate is None:
        layers = find_layers(g.graph)
        return _apply(g, Plan(safe_to_store(g.graph, layers)), layers)
    from ..calibrate.half import calibrate_half
    from ..calibrate.int8 import TOLERANCE, choose_int8
    from ..calibrate.samples import input_specs, is_flat, load_samples
    from ..calibrate.trials import Trials

    dtype = _activation_dtype(target) if options.int8 else "float16"
    source, inputs = options.calibrate, input_specs(g.graph)
    if isinstance(source, str | os.PathLike) and os.path.isdir(source):
        from .pictures import picture_samples

        source = picture_samples(Path(source), inputs, [value.shape for value in g.graph.outputs], tables, options)
    samples = load_samples(source, inputs, options.rename)
    if options.int8 and all(is_flat([feed[value.name] for feed in samples]) for value in g.graph.inputs):
        raise ConversionError("the samples hold one value throughout, which gives no ranges: use real inputs")
    usual = tables.target(Options(max(target.opset, DEFAULT_OPSET)))
    with TemporaryDirectory(prefix="pd2onnx-", ignore_cleanup_errors=True) as folder:
        trials = Trials(g, usual, samples, Path(folder), progress)
        if options.int8:
            plan, errors = choose_int8(trials, dtype)
            found = _apply(g, plan, trials.layers)
            if errors.watched > TOLERANCE:
                loss = f"the error is {errors.watched:.1%}, not {TOLERANCE:.0%}: less needs many weights in float"
                g.losses.append(Finding(_MODEL, loss))
        else:
            found, errors = calibrate_half(trials)
    return found._replace(
        samples=len(trials.checked),
        errors={name: errors.outputs.get(index) for index, name in enumerate(names)},
        inner_error=errors.inner,
    )


def _activation_dtype(target: Target) -> DType:
    settings = target.engine.settings
    if settings.int8 == "weights":
        raise ConversionError(printable(f"{settings.title} takes --int8 for weights only: leave out --calibrate"))
    if target.opset < _PER_CHANNEL_OPSET:
        raise ConversionError(
            f"--int8 --calibrate needs opset {_PER_CHANNEL_OPSET}, for a scale per channel: raise --opset, "
            "or leave out --calibrate to quantize weights only"
        )
    return "uint8" if "asymmetric" in settings.int8 else "int8"


def _apply(g: Builder, plan: Plan, layers: Sequence[Layer]) -> Precision:
    changed = {*plan.stored, *plan.computed}
    if not changed:
        cause = (
            "every layer is too sensitive for int8" if plan.spans else "no float32 weight is large enough to quantize"
        )
        g.losses.append(Finding(_MODEL, f"{cause}, so nothing has changed"))
    quantize(g, plan, layers)
    nodes = [layer.node for layer in layers]
    return counted("int8", nodes, {nodes[index] for index in plan.computed}, {nodes[index] for index in changed})
