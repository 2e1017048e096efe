"""`recurrent`, the loop over time steps that StaticRNN and nn.RNN write before Paddle 2.5."""

from __future__ import annotations

from collections.abc import Callable

from ....base.errors import ConversionError
from ...program import WHILE, Op, Var
from .desc import OpDesc
from .scope import Scope


def translate_recurrent(op: OpDesc, scope: Scope, body: Scope, run: Callable[[Scope], None]) -> None:
    """Inside the block, the names of the op's inputs and outputs stand for one step of each."""
    inputs, starts = (op.inputs.get(slot, ()) for slot in ("inputs", "initial_states"))
    previous, states = (op.attrs.get(name, []) for name in ("ex_states", "states"))
    if not inputs or not all(isinstance(names, list) and len(names) == len(starts) for names in (previous, states)):
        raise ConversionError(f"{scope.origin}: its inputs and states do not match in number")
    outputs = op.outputs.get("outputs", ())
    is_reversed = bool(op.attrs.get("reverse"))

    def in_order(var: Var) -> Var:
        return scope.emit("flip", [var], axis=[0]) if is_reversed else var

    series = [in_order(scope.read(name)) for name in inputs]
    zero = scope.emit("full", shape=[], value=0.0, dtype="int64")
    count = scope.emit("gather", [scope.emit("shape64", series[:1]), zero, zero])
    initial = [zero, *map(scope.read, starts), *(scope.emit("create_array", dtype=None) for _ in outputs)]

    step, arrays = Var("step"), [Var(name) for name in outputs]
    body.block.args = [step, *map(body.write, previous), *arrays]
    body.latest |= {name: body.emit("gather", [var, step, zero]) for name, var in zip(inputs, series, strict=True)}
    run(body)
    body.origin = scope.origin
    following = body.emit("increment", [step], value=1.0)
    filled = [body.emit("legacy.write_to_array", [array, body.read(array.name), step]) for array in arrays]
    body.block.yields = [body.emit("less_than", [following, count]), following, *map(body.read, states), *filled]

    results = [Var(var.name) for var in body.block.args]
    proceed = scope.emit("less_than", [zero, count])
    scope.block.ops.append(Op(WHILE, [proceed, *initial], list(results), {}, scope.origin, [body.block]))
    for name, array in zip(outputs, results[1 + len(starts) :], strict=True):
        scope.latest[name] = in_order(scope.emit("array_to_tensor", [array], axis=0, use_stack=True))
