"""Compute in another dtype where ONNX or the engine has no kernel for the one that Paddle uses."""

from __future__ import annotations

import itertools
from collections.abc import Hashable
from typing import NamedTuple

from ..base.dtypes import DType
from ..base.errors import Refusal
from ..graph import Builder, Node, Value
from ..onnx_ops.schemas import find_schema
from .errors import Unfit
from .target import Target

HALVES = ("float16", "bfloat16")

_EXACT: dict[DType, tuple[DType, ...]] = {
    "bool": ("uint8", "int32", "int64", "float32"),
    "int8": ("int32", "int64", "float32"),
    "uint8": ("int32", "int64", "float32"),
    "int16": ("int32", "int64", "float32"),
    "uint16": ("int32", "int64", "float32"),
    "int32": ("int64", "float64"),
    "uint32": ("int64", "float64"),
    "float16": ("float32",),
    "bfloat16": ("float32",),
}
_LOSSY: dict[DType, tuple[DType, ...]] = {
    "int32": ("float32",),
    "uint32": ("float32",),
    "int64": ("float64", "float32"),
    "uint64": ("float64", "float32"),
    "float64": ("float32",),
}
# These give the same bits for uint64 as for int64.
_SIGN_BLIND_OPS = ("Add", "CumSum", "Equal", "Mul", "Neg", "Sub", "Where")


class Plan(NamedTuple):
    """How a node comes to run."""

    casts: tuple[DType | None, ...] = ()  # the dtype of each input; empty if the node runs as it is
    losses: tuple[str, ...] = ()


class Planner:
    def __init__(self, target: Target) -> None:
        self.target = target
        self._plans: dict[Hashable, Plan | None] = {}

    def plan(self, node: Node) -> Plan | None:
        """Find the nearest dtypes in which the node runs."""
        if node.graphs:
            return Plan()
        inputs = tuple([None if value is None else value.dtype for value in node.inputs])
        key = (node.op, inputs, tuple([value.dtype for value in node.outputs]))
        if key not in self._plans:
            self._plans[key] = _plan(self.target, *key)
        return self._plans[key]


def recompute(g: Builder, node: Node, plan: Plan) -> list[Value]:
    if any(value is not None and value.is_sequence for value in [*node.inputs, *node.outputs]):
        raise Refusal(f"there is no {node.op} for a list of {node.outputs[0].dtype} tensors")
    for loss in plan.losses:
        g.warn(loss)
    inputs = [g.cast(v, d) if v is not None and d else None for v, d in zip(node.inputs, plan.casts, strict=True)]
    return g.several(node.op, *inputs, outputs=len(node.outputs), **node.attrs)


def _plan(target: Target, op: str, inputs: tuple[DType | None, ...], outputs: tuple[DType, ...]) -> Plan | None:
    schema = find_schema(op)
    if schema is None:
        return None
    if target.opset < 13 and "bfloat16" in inputs + outputs:
        raise Unfit("below opset 13, there is no bfloat16")
    variables = [schema.input_slot(index).type for index in range(len(inputs))]
    given = {name: dtype for name, dtype in zip(variables, inputs, strict=True) if dtype}
    made = {schema.output_slot(index).type: dtype for index, dtype in enumerate(outputs)}
    fixed = tuple(item for item in made.items() if item[0] not in given)
    lossy = {dtype: _LOSSY.get(dtype, ()) for dtype in target.engine.settings.may_round.split()}
    options = [
        [(name, other) for other in (dtype, *_exact(op, dtype), *lossy.get(dtype, ()))] for name, dtype in given.items()
    ]
    if op == "Cast":  # the step to the wider dtype is a cast too
        options = [[(name, other) for name, other in options[0] if _can_cast(target, given[name], other)]]
    chosen = next((dict(binding) for binding in itertools.product(*options) if target.runs(op, binding + fixed)), None)
    if chosen is None:
        return None
    if chosen == given:
        return Plan()
    losses = [
        f"{dtype} is computed in {chosen[name]}, since {target.engine.settings.title} has no {op} for it"
        for name, dtype in given.items()
        if chosen[name] in _LOSSY.get(dtype, ())
    ]
    return Plan(tuple(chosen.get(name) for name in variables), tuple(losses))


def _can_cast(target: Target, source: DType, result: DType) -> bool:
    return source == result or target.runs("Cast", (("T1", source), ("T2", result)))


def _exact(op: str, dtype: DType) -> tuple[DType, ...]:
    return ("int64",) if dtype == "uint64" and op in _SIGN_BLIND_OPS else _EXACT.get(dtype, ())
