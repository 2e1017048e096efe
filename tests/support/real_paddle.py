"""Export programs with real Paddle, and run what it saved."""

import ast
import contextlib
import json
import math
from pathlib import Path

import numpy as np
import paddle

from .raw_op import raw_op

paddle.disable_signal_handler()


@contextlib.contextmanager
def static_mode():
    paddle.enable_static()
    try:
        with paddle.static.scope_guard(paddle.static.Scope()), paddle.utils.unique_name.guard():
            yield
    finally:
        paddle.disable_static()


def evaluate(call, tensors):
    """Run statements, and return the tensors that the last one, an expression, gives."""
    names = {"paddle": paddle, "F": paddle.nn.functional, "nn": paddle.nn, "np": np, "inf": math.inf, "nan": math.nan}
    names |= {"raw_op": raw_op, **tensors}
    *statements, last = ast.parse(call.strip()).body
    exec(compile(ast.Module(statements, []), "<example>", "exec"), names)
    return _flat(eval(compile(ast.Expression(last.value), "<example>", "eval"), names))


def _flat(results):
    if isinstance(results, list | tuple):
        return [tensor for result in results for tensor in _flat(result)]
    return [] if results is None else [results]


def _export_static(build, prefix):
    """`build` runs in static mode, and returns the inputs and the outputs."""
    main, startup = paddle.static.Program(), paddle.static.Program()
    with static_mode(), paddle.static.program_guard(main, startup):
        inputs, outputs = build()
        executor = paddle.static.Executor(paddle.CPUPlace())
        executor.run(startup)
        paddle.static.save_inference_model(str(prefix), inputs, outputs, executor, program=main)


def export_example(example, prefix, dynamic):
    def build():
        tensors = {source.name: _declare(source, dynamic) for source in example.tensors}
        inputs = [tensors[source.name] for source in example.tensors if not source.is_weight]
        return inputs, evaluate(example.call, tensors)

    paddle.seed(0)
    _export_static(build, prefix)
    if example.options.get("training"):
        _turn_training_on(Path(f"{prefix}.json"))


def _turn_training_on(path):
    """Paddle's exporter has turned it off."""
    saved = json.loads(path.read_text())
    for op in saved["program"]["regions"][0]["blocks"][0]["ops"]:
        for attribute in op["A"] if op["#"] != "p" else ():
            if attribute["N"] in ("is_test", "use_global_stats"):
                attribute["AT"]["D"] = False
    path.write_text(json.dumps(saved))


def _declare(source, dynamic):
    if not source.is_weight:
        return paddle.static.data(source.name, source.declared_shape(dynamic), source.dtype)
    initializer = paddle.nn.initializer.Assign(source.draw(0))
    return paddle.create_parameter(source.shape(0), source.dtype, source.name, default_initializer=initializer)


def export_function(function, prefix, **inputs):
    """Save a layer or function through jit.save. Each input is (dtype, shape), with -1 for a dynamic size."""
    specs = [paddle.static.InputSpec(shape, dtype, name) for name, (dtype, shape) in inputs.items()]
    paddle.jit.save(paddle.jit.to_static(function, input_spec=specs, full_graph=True), str(prefix))


def export_program(function, prefix, **shapes):
    """Save what a function builds in static mode from float32 inputs."""

    def build():
        inputs = {name: paddle.static.data(name, shape, "float32") for name, shape in shapes.items()}
        return list(inputs.values()), function(**inputs)

    _export_static(build, prefix)


def run_saved(prefix, feeds):
    """Return the reloaded model's outputs for each feed."""
    with static_mode():
        executor = paddle.static.Executor(paddle.CPUPlace())
        program, names, fetches = paddle.static.load_inference_model(str(prefix), executor)
        # Copies, since an in-place op may write to a feed.
        return [executor.run(program, {name: feed[name].copy() for name in names}, fetches) for feed in feeds]


def run_eagerly(example, feeds):
    weights = example.weights()
    tensors = ({name: paddle.to_tensor(array) for name, array in (feed | weights).items()} for feed in feeds)
    return [[output.numpy() for output in evaluate(example.call, named)] for named in tensors]


def operand_names(prefix):
    """Return Paddle's own names for the operands of each op in a saved program."""
    with static_mode():
        program = paddle.static.Program()
        paddle.base.core.deserialize_pir_program(f"{prefix}.json", program)
        blocks, names = [program.global_block()], {}
        for block in blocks:
            for op in block.ops:
                blocks += op.blocks()
                if op.name().startswith("pd_op.") and not list(op.blocks()):
                    names[op.name().removeprefix("pd_op.")] = op.get_input_names
        return {name: _names_or_none(get) for name, get in names.items()}


def _names_or_none(get_names):
    try:
        return list(get_names())
    except (ValueError, RuntimeError):  # a few hand-written ops have no signature
        return None
