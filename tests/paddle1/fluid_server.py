"""Runs under Paddle 1.8.5 and Python 3.7: answers one JSON request per line, for `Paddle1` in client.py."""

import ast
import json
import os
import sys
import traceback

import numpy as np
from paddle import fluid
from paddle.fluid.proto import framework_pb2

from tests.paddle1.fluid_ageing import STEPS
from tests.paddle1.fluid_wire import Lod, pack, unpack

PLACE = fluid.CPUPlace()


def op(kind, outputs=("Out",), dtypes=None, **arguments):
    """Append an op that has no Python function. Tensors fill input slots, and the rest are attributes."""
    block = fluid.default_main_program().current_block()
    inputs = {name: value for name, value in arguments.items() if _holds_tensors(value)}
    attrs = {name: value for name, value in arguments.items() if name not in inputs}
    results = {slot: block.create_var(dtype=(dtypes or {}).get(slot, "float32")) for slot in outputs}
    block.append_op(type=kind, inputs=inputs, outputs=results, attrs=attrs)
    return list(results.values()) if len(results) > 1 else results[outputs[0]]


def _holds_tensors(value):
    return isinstance(value[0] if isinstance(value, list) and value else value, fluid.Variable)


def export(call, folder, inputs, weights, params):
    """Save what the last line of `call` gives. Each input is (dtype, shape, LoD levels)."""
    main, startup = fluid.Program(), fluid.Program()
    main.random_seed = startup.random_seed = 1
    with fluid.scope_guard(fluid.Scope()), fluid.unique_name.guard(), fluid.program_guard(main, startup):
        names = {"fluid": fluid, "L": fluid.layers, "np": np, "op": op, "inf": np.inf, "nan": np.nan}
        for name, (dtype, shape, levels) in inputs.items():
            names[name] = fluid.data(name, shape, dtype, levels)
        given = {name: unpack(packed) for name, packed in weights.items()}
        for name, array in given.items():
            names[name] = fluid.layers.create_parameter(list(array.shape), array.dtype.name, attr=fluid.ParamAttr(name))
        outputs = _flat(_evaluate(call, names))
        executor = fluid.Executor(PLACE)
        executor.run(startup)
        _set_weights(main, given)
        fluid.io.save_inference_model(folder, list(inputs), outputs, executor, main, params_filename=params)


def _evaluate(source, names):
    *statements, last = ast.parse(source.strip()).body
    exec(compile(ast.Module(statements), "<example>", "exec"), names)
    return eval(compile(ast.Expression(last.value), "<example>", "eval"), names)


def _flat(results):
    if isinstance(results, (list, tuple)):
        return [tensor for result in results for tensor in _flat(result)]
    return [] if results is None else [results]


def _set_weights(program, given):
    """Biases and statistics start as 0 or 1, which would hide a mistake in their use."""
    rng = np.random.RandomState(0)
    for parameter in program.all_parameters():
        tensor = fluid.global_scope().find_var(parameter.name).get_tensor()
        array = np.array(tensor)
        if parameter.name in given:
            tensor.set(given[parameter.name], PLACE)
        elif array.dtype.kind == "f" and array.min() == array.max():
            tensor.set(array + rng.uniform(-0.2, 0.2, array.shape).astype(array.dtype), PLACE)


def run(folder, feeds, params):
    """Return the reloaded model's outputs for each feed."""
    with fluid.scope_guard(fluid.Scope()):
        executor = fluid.Executor(PLACE)
        params = params if params and os.path.exists(os.path.join(folder, params)) else None
        program, names, fetches = fluid.io.load_inference_model(folder, executor, params_filename=params)
        runs = (
            executor.run(program, {name: _tensor(unpack(feed[name])) for name in names}, fetches, return_numpy=False)
            for feed in feeds
        )
        return [[pack(Lod(_array(t), t.recursive_sequence_lengths())) for t in tensors] for tensors in runs]


def _array(tensor):
    """A tensor without elements has no memory, and so no dtype."""
    return np.zeros(tensor.shape(), "float32") if 0 in tensor.shape() else np.array(tensor)


def _tensor(given):
    if not isinstance(given, Lod):
        return given
    tensor = fluid.LoDTensor()
    tensor.set(given.array, PLACE)
    tensor.set_recursive_sequence_lengths(given.lengths)
    return tensor


def trace(source, folder, feed):
    """Save the dygraph layer that the last line of `source` gives, by running it once."""
    with fluid.dygraph.guard(PLACE), fluid.unique_name.guard():
        layer = _evaluate(source, {"fluid": fluid, "L": fluid.layers, "D": fluid.dygraph})
        layer.eval()
        _, traced = fluid.dygraph.TracedLayer.trace(layer, [fluid.dygraph.to_variable(unpack(feed))])
        traced.save_inference_model(folder)


def age(folder, how):
    """Rewrite a saved model by one of the steps of fluid_ageing.py."""
    with open(os.path.join(folder, "__model__"), "r+b") as file:
        program = framework_pb2.ProgramDesc.FromString(file.read())
        STEPS[how](program)
        file.seek(0)
        file.write(program.SerializeToString())
        file.truncate()


def overwrite(folder, name, packed):
    """Store another array for a weight, as importers from Caffe did."""
    with fluid.scope_guard(fluid.Scope()):
        array, program = unpack(packed), fluid.Program()
        weight = program.global_block().create_var(name=name, shape=array.shape, dtype=array.dtype, persistable=True)
        fluid.global_scope().var(name).get_tensor().set(array, PLACE)
        fluid.io.save_vars(fluid.Executor(PLACE), folder, program, [weight])


def registry():
    """Return each op's input slots, output slots, attributes and their defaults."""
    return {
        name: {
            "inputs": [slot.name for slot in proto.inputs],
            "outputs": [slot.name for slot in proto.outputs],
            "attrs": [attr.name for attr in proto.attrs],
            "defaults": fluid.core.get_op_attrs_default_value(name.encode()),
        }
        for name, proto in fluid.framework.OpProtoHolder.instance().op_proto_map.items()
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
