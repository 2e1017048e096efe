"""Runs under Paddle 2: answers one JSON request per line, for `Paddle2` in client.py."""

import functools
import importlib.util
import json
import os
import sys
import traceback
from unittest import mock

import numpy as np
import paddle
from paddle.base import core, framework

from tests.support import real_paddle
from tests.support.example import Example

_DTYPES = {"Index": "int32", "NmsRoisNum": "int32", "Indices": "int64"}


def op(kind, outputs=("Out",), **arguments):
    """Append an op that has no Python function. Tensors fill input slots, and the rest are attributes."""
    block = paddle.static.default_main_program().current_block()
    inputs = {name: value for name, value in arguments.items() if _holds_tensors(value)}
    attrs = {name: value for name, value in arguments.items() if name not in inputs}
    results = {slot: block.create_var(dtype=_DTYPES.get(slot, "float32")) for slot in outputs}
    appended = block.append_op(type=kind, inputs=inputs, outputs=results, attrs=attrs)
    for name, value in attrs.items():  # Paddle leaves out the ones that it has stopped reading
        appended.desc._set_attr(name, value)
    return list(results.values()) if len(results) > 1 else results[outputs[0]]


def _holds_tensors(value):
    return isinstance(value[0] if isinstance(value, list) and value else value, framework.Variable)


def export(entry, prefix, dynamic):
    """Save an example, and beside it the outputs for each of its feeds. Return their counts."""
    example = Example.parse(entry | {"call": f"from {__name__} import op\n{entry['call'].strip()}"})
    # Releases before 2.4 keep the backend's attributes in the file.
    save = functools.partial(paddle.static.save_inference_model, clip_extra=False)
    with mock.patch.object(paddle.static, "save_inference_model", save):
        real_paddle.export_example(example, prefix, dynamic)
    feeds = example.feeds(dynamic)
    if "expect" in entry:
        runs = [real_paddle.evaluate(entry["expect"], feed | example.weights()) for feed in feeds]
    else:
        runs = _run_saved(prefix, feeds)
    return _store(prefix, runs)


def export_program(path, name, prefix, feeds):
    """Save a function or layer of a source file through jit.save. It takes rows `x` and a count `n`."""
    spec = importlib.util.spec_from_file_location(f"program_{name}", path)
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    paddle.seed(1)
    program = getattr(module, name)
    function = program() if isinstance(program, type) else program
    real_paddle.export_function(function, prefix, x=("float32", [-1, 3]), n=("int64", []))
    return _store(prefix, _run_saved(prefix, [{"x": np.float32(x), "n": np.array(n)} for x, n in feeds]))


def export_sequences(call, prefix, inputs, feeds):
    """Save an expression over inputs with a LoD. Each input is (dtype, shape), and each feed has (values, lengths)."""
    paddle.seed(1)
    with real_paddle.static_mode(), paddle.static.program_guard(paddle.static.Program(), paddle.static.Program()):
        tensors = {name: paddle.static.data(name, shape, dtype, 1) for name, (dtype, shape) in inputs.items()}
        with paddle.utils.unique_name.guard():
            outputs = eval(call, {"paddle": paddle, "S": paddle.static.nn, **tensors})
        executor = paddle.static.Executor(paddle.CPUPlace())
        executor.run(paddle.static.default_startup_program())
        paddle.static.save_inference_model(prefix, list(tensors.values()), list(outputs), executor)
    arrays = [
        {
            name: paddle.base.create_lod_tensor(np.array(rows, inputs[name][0]), [lengths], paddle.CPUPlace())
            for name, (rows, lengths) in feed.items()
        }
        for feed in feeds
    ]
    return _store(prefix, _run_saved(prefix, arrays))


def run(prefix, feeds):
    """Run a file that Paddle did not write. Each input is (dtype, values)."""
    arrays = [{name: np.array(values, dtype) for name, (dtype, values) in feed.items()} for feed in feeds]
    return _store(prefix, _run_saved(prefix, arrays))


def _store(prefix, runs):
    np.savez(f"{prefix}.npz", **{f"{i}_{j}": array for i, arrays in enumerate(runs) for j, array in enumerate(arrays)})
    return [len(arrays) for arrays in runs]


def _run_saved(prefix, feeds):
    """Run as `real_paddle.run_saved` does, but accept outputs that have a LoD."""
    with real_paddle.static_mode():
        executor = paddle.static.Executor(paddle.CPUPlace())
        program, names, fetches = paddle.static.load_inference_model(prefix, executor)
        runs = (executor.run(program, {n: _own(feed[n]) for n in names}, fetches, return_numpy=False) for feed in feeds)
        return [[np.array(tensor) for tensor in tensors] for tensors in runs]


def _own(tensor):
    return tensor.copy() if isinstance(tensor, np.ndarray) else tensor


def registry():
    """Return each op's input slots, output slots, attributes and their defaults."""
    return {
        name: {
            "inputs": [slot.name for slot in proto.inputs],
            "lists": [slot.name for slot in proto.inputs if slot.duplicable],
            "outputs": [slot.name for slot in proto.outputs],
            "attrs": [attr.name for attr in proto.attrs],
            "defaults": core.get_op_extra_attrs(name) | core.get_op_attrs_default_value(name.encode()),
        }
        for name, proto in framework.OpProtoHolder.instance().op_proto_map.items()
    }


def serve():
    answers = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)  # Paddle prints
    for line in sys.stdin:
        name, *arguments = json.loads(line)
        try:
            answer = {"result": globals()[name](*arguments)}
        except Exception:
            answer = {"error": traceback.format_exc()[-1500:]}
        print(json.dumps(answer, default=str), file=answers, flush=True)


if __name__ == "__main__":
    serve()
