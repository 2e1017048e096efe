"""How a probe of one op is described."""

from __future__ import annotations

import itertools
import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from pd2onnx_runtime.base.dtypes import Array
from pd2onnx_runtime.onnx_ops.schemas import Schema, find_schema

DTYPES = ("float32", "int64", "int32", "float16", "float64", "int8", "uint8", "bool")  # the most ordinary first
Point = dict[str, Any]  # a dtype for each probed type variable, and a value for each probed attribute


class Data(NamedTuple):
    """A tensor operand. Its dtype is that of its slot, unless it has its own."""

    values: Array
    is_fed: bool = True  # an input of the graph, which no engine can fold
    dtype: str | None = None
    is_dynamic: bool = False  # its last size is a symbol, so that not even its shape can be folded

    def array(self, dtype: str) -> Array:
        if dtype.startswith("float"):
            return self.values.astype(dtype)
        if dtype == "bool":
            return np.asarray(self.values > 0)
        return np.asarray(np.round(np.abs(self.values) if dtype == "uint8" else self.values)).astype(dtype)


def spread(*shape: int, low: float = -4, high: float = 4, step: float = 0, seed: int = 0) -> Data:
    """Shuffle evenly spaced values, which float16 holds exactly. A step rounds them, and so makes ties."""
    values = np.random.default_rng([seed, *shape]).permutation(np.linspace(low, high, math.prod(shape)))
    values = np.round(values / step) * step + 0.0 if step else values  # adding 0 turns -0 into 0
    return Data(values.astype("float16").astype("float64").reshape(shape))


def weight(*shape: int, low: float = -1, high: float = 1, seed: int = 1) -> Data:
    return spread(*shape, low=low, high=high, seed=seed)._replace(is_fed=False)


def fed(values: Any, dtype: str | None = None) -> Data:
    return Data(np.array(values, "float64"), dtype=dtype)


def stored(values: Any) -> Data:
    return fed(values)._replace(is_fed=False)


class Call(NamedTuple):
    """One use of an op. `emit(g, *operands)` builds it where it needs other nodes around it."""

    operands: Sequence[Any]
    attrs: Mapping[str, Any] = {}
    emit: Callable[..., Any] | None = None
    outputs: int | None = None


@dataclass(frozen=True, eq=False)
class Form:
    """An op in its ordinary form, and what is varied in it. The first value of each choice is the most ordinary."""

    op: str
    call: Callable[[Point], Call]
    choices: Mapping[str, Sequence[Any]] = field(default_factory=dict)
    variables: Sequence[str] = ()  # by default that of the first input
    is_joint: bool = False  # try every combination, not dtypes and attributes apart

    @property
    def schema(self) -> Schema:
        schema = find_schema(self.op)
        assert schema
        return schema

    @property
    def first_variable(self) -> str:
        return (self.schema.inputs or self.schema.outputs)[0].type

    @property
    def types(self) -> dict[str, list[str]]:
        names = self.variables or [self.first_variable]
        return {name: [dtype for dtype in DTYPES if dtype in self.schema.types[name]] for name in names}


def points(axes: Mapping[str, Sequence[Any]]) -> list[Point]:
    return [dict(zip(axes, values, strict=True)) for values in itertools.product(*axes.values())]


def plain(op: str, *operands: Any, variables: Sequence[str] = (), outputs: int | None = None, **attrs: Any) -> Form:
    """Describe an op whose operands are the same at every point. An attribute given as a tuple is a choice."""
    choices = {name: values for name, values in attrs.items() if isinstance(values, tuple)}

    def call(point: Point) -> Call:
        return Call(operands, attrs | {name: point[name] for name in choices}, outputs=outputs)

    return Form(op, call, choices, variables)
