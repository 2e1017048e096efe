"""Save a layer or a function that lives in this process, so that it can be converted."""

from __future__ import annotations

import gc
import inspect
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from ..base.errors import ConversionError
from ..paddle.read.pir import parse_pir

_SAVING = threading.RLock()  # Paddle traces into one program for the whole process, and layers share their modes


@contextmanager
def saved(target: Any, input_spec: Sequence[Any] | None, **configs: Any) -> Iterator[Path]:
    """Yield the folder of a model that Paddle has saved in evaluation mode. `configs` are `paddle.jit.save`'s."""
    try:
        import paddle
    except ImportError as error:
        raise ConversionError("exporting a layer needs Paddle: pip install paddlepaddle") from error

    if not callable(target):
        raise ConversionError(f"expected a paddle.nn.Layer or a function, not {type(target).__name__}")
    with TemporaryDirectory(prefix="pd2onnx-") as folder:
        with _SAVING:
            _save(paddle, target, None if input_spec is None else list(input_spec), Path(folder, "model"), configs)
        yield Path(folder)


def _save(paddle: Any, target: Any, specs: list[Any] | None, prefix: Path, configs: dict[str, Any]) -> None:
    is_layer = isinstance(target, paddle.nn.Layer)
    # Nothing tells which layers a function will call, so all of them evaluate for the moment.
    candidates = target.sublayers(include_self=True) if is_layer else gc.get_objects()
    layers = [each for each in candidates if issubclass(type(each), paddle.nn.Layer) and "training" in vars(each)]
    modes = [layer.training for layer in layers]
    try:
        if not is_layer:
            for layer in layers:
                layer.training = False
            specs = [_named(paddle, target, specs)]
            target = _as_layer(paddle, target, specs)
        target.eval()
        paddle.jit.save(target, str(prefix), input_spec=specs, **configs)
        if is_layer and _may_have_lost_a_sum(prefix.with_suffix(".json")):
            specs = [_named(paddle, target.forward, specs)]
            paddle.jit.save(_as_layer(paddle, target, specs), str(prefix), specs, **configs)
    except Exception as error:  # Paddle re-raises whatever the layer's own code raised
        raise ConversionError(f"Paddle cannot export the layer: {error}") from error
    finally:
        for layer, training in zip(layers, modes, strict=True):
            layer.training = training


def _may_have_lost_a_sum(graph: Path) -> bool:
    """Paddle 3 takes an output such as `x + 1` for a copy of `x`, and saves `x` in its place."""
    if not graph.exists():
        return False
    body = parse_pir(graph.read_bytes()).body
    return any(op.name == "scale" and op.attrs.get("bias") and op.operands[0] in body.yields for op in body.ops)


def _named(paddle: Any, function: Any, specs: list[Any] | None) -> list[Any]:
    """Call an input that has no name after the function's parameter."""
    specs = list(specs or getattr(function, "_input_spec", None) or ())
    with suppress(ValueError):  # it has no signature
        parameters = inspect.signature(getattr(function, "dygraph_function", function)).parameters
        for index, (spec, name) in enumerate(zip(specs, parameters, strict=False)):
            if isinstance(spec, paddle.static.InputSpec) and not spec.name:
                specs[index] = paddle.static.InputSpec(spec.shape, spec.dtype, name)
    return specs


def _as_layer(paddle: Any, function: Any, specs: list[Any]) -> Any:
    """Paddle saves only the weights that a layer owns, and a trace shows which ones the function reads."""

    def copied(output: Any) -> Any:  # see `_may_have_lost_a_sum`
        return paddle.assign(output) if hasattr(output, "stop_gradient") else output

    def forward(inputs: list[Any]) -> Any:
        return paddle.utils.map_structure(copied, function(*inputs))

    holder = paddle.nn.Layer()
    holder.forward = paddle.jit.to_static(forward, specs, full_graph=True)
    weights = holder.forward.concrete_program.parameters
    for index, weight in enumerate(weights[0] if isinstance(weights, tuple) else weights):  # a pair since Paddle 3
        setattr(holder, f"weight{index}", weight)
    return holder
