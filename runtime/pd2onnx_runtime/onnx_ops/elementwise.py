"""Ops that work element by element, with broadcasting."""

from __future__ import annotations

import functools
import math
import operator
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from ..base.dims import Dim, Shape, is_made_of_sizes, maximum, minimum, never_negative
from ..base.dtypes import Array
from ..base.errors import InvalidNode
from .axes import broadcast, same_shape
from .info import TensorInfo
from .kernel import Kernel, dtype_from_code


def _broadcast_shape(*inputs: TensorInfo, **_: Any) -> Shape:
    return broadcast(*(value.shape for value in inputs))


def _pairwise(combine: Callable[[Dim, Dim], Dim | None]) -> Callable[..., Sequence[Dim] | None]:
    def track(*inputs: TensorInfo, **_: Any) -> Sequence[Dim] | None:
        if len(inputs) != 2 or (a := inputs[0].integers()) is None or (b := inputs[1].integers()) is None:
            return None
        # Symbols do not wrap around as int32 does, and any other integer may be near the end of its range.
        if inputs[0].dtype != "int64" and not all(map(is_made_of_sizes, a + b)):
            return None
        a, b = (a * len(b), b) if len(a) == 1 else (a, b * len(a) if len(b) == 1 else b)
        entries = [entry for pair in zip(a, b, strict=True) if (entry := combine(*pair)) is not None]
        return entries if len(entries) == len(a) else None

    return track


def _natural_quotient(a: Dim, b: Dim) -> Dim | None:
    return a // b if b != 0 and never_negative(a) and never_negative(b) else None


def _natural_remainder(a: Dim, b: Dim) -> Dim | None:
    quotient = _natural_quotient(a, b)
    return None if quotient is None else a - quotient * b


def _track_cast(x: TensorInfo, **_: Any) -> Sequence[Dim] | None:
    entries = x.integers()
    return entries if entries is not None and not x.is_constant and all(map(is_made_of_sizes, entries)) else None


def _check_divisor(b: Array) -> None:
    if b.dtype.kind != "f" and not b.all():
        raise InvalidNode("integer division by zero")


def _divide(a: Array, b: Array) -> Any:
    _check_divisor(b)
    return a / b if a.dtype.kind == "f" else (a - np.fmod(a, b)) // b


def _modulo(a: Array, b: Array, *, fmod: int) -> Any:
    _check_divisor(b)
    return np.fmod(a, b) if fmod else np.mod(a, b)


def _power(base: Array, exponent: Array) -> Any:
    if base.dtype.kind == "f" or exponent.dtype.kind == "f" or (exponent < 0).any():
        return np.power(base.astype(np.float64), exponent)
    return np.power(base, exponent.astype(base.dtype))


def _clip(x: Array, low: Array | None = None, high: Array | None = None) -> Array:
    x = x if low is None else np.maximum(x, low)
    return x if high is None else np.minimum(x, high)


def _is_infinite(x: Array, *, detect_negative: int, detect_positive: int) -> Any:
    return np.isinf(x) & np.where(x < 0, bool(detect_negative), bool(detect_positive))


def _shift(x: Array, bits: Array, *, direction: str) -> Any:
    if direction not in ("LEFT", "RIGHT"):
        raise InvalidNode(f"'{direction}' is not a direction")
    return x << bits if direction == "LEFT" else x >> bits


def _chain(function: Callable[[Array, Array], Any]) -> Callable[..., Any]:
    return lambda *arrays: functools.reduce(function, arrays)


_UNARY: dict[str, Callable[..., Any]] = {
    "Abs": np.abs,
    "Acos": np.arccos,
    "Acosh": np.arccosh,
    "Asin": np.arcsin,
    "Asinh": np.arcsinh,
    "Atan": np.arctan,
    "Atanh": np.arctanh,
    "BitwiseNot": np.invert,
    "Ceil": lambda x: np.ceil(x) if x.dtype.kind == "f" else x,
    "Clip": _clip,
    "Cos": np.cos,
    "Cosh": np.cosh,
    "Erf": np.vectorize(math.erf, otypes=[np.float64]),
    "Exp": np.exp,
    "Floor": lambda x: np.floor(x) if x.dtype.kind == "f" else x,
    "IsInf": _is_infinite,
    "IsNaN": np.isnan,
    "Log": np.log,
    "Neg": np.negative,
    "Not": np.logical_not,
    "Reciprocal": lambda x: 1 / x,
    "Relu": lambda x: np.maximum(x, 0),
    "Round": np.round,
    "Sigmoid": lambda x: 1 / (1 + np.exp(-x.astype(np.float64))),
    "Sign": np.sign,
    "Sin": np.sin,
    "Sinh": np.sinh,
    "Sqrt": np.sqrt,
    "Tan": np.tan,
    "Tanh": np.tanh,
}
_BROADCASTING: dict[str, Callable[..., Any]] = {
    "And": np.logical_and,
    "BitShift": _shift,
    "BitwiseAnd": np.bitwise_and,
    "BitwiseOr": np.bitwise_or,
    "BitwiseXor": np.bitwise_xor,
    "Equal": np.equal,
    "Greater": np.greater,
    "GreaterOrEqual": np.greater_equal,
    "Less": np.less,
    "LessOrEqual": np.less_equal,
    "Mean": lambda *arrays: functools.reduce(np.add, arrays) / len(arrays),
    "Or": np.logical_or,
    "Pow": _power,
    "Sum": _chain(np.add),
    "Where": np.where,
    "Xor": np.logical_xor,
}
_NEVER_FOLDED = (
    *("Celu", "Elu", "Gelu", "HardSigmoid", "HardSwish", "LeakyRelu", "Mish", "PRelu", "Selu", "Shrink"),
    *("Softplus", "Softsign", "ThresholdedRelu"),
)

KERNELS = [
    *(Kernel(op, same_shape, compute) for op, compute in _UNARY.items()),
    *(Kernel(op, _broadcast_shape, compute) for op, compute in _BROADCASTING.items()),
    *(Kernel(op, same_shape) for op in _NEVER_FOLDED),
    Kernel("Add", _broadcast_shape, np.add, track=_pairwise(operator.add)),
    Kernel("Sub", _broadcast_shape, np.subtract, track=_pairwise(operator.sub)),
    Kernel("Mul", _broadcast_shape, np.multiply, track=_pairwise(operator.mul)),
    Kernel("Div", _broadcast_shape, _divide, track=_pairwise(_natural_quotient)),
    Kernel("Mod", _broadcast_shape, _modulo, track=_pairwise(_natural_remainder)),
    Kernel("Max", _broadcast_shape, _chain(np.maximum), track=_pairwise(maximum)),
    Kernel("Min", _broadcast_shape, _chain(np.minimum), track=_pairwise(minimum)),
    Kernel("Cast", same_shape, lambda x, **_: x, lambda x, *, to, **_: dtype_from_code(to), _track_cast),
    Kernel("CastLike", same_shape, lambda x, like, **_: x),
    # Never folded: engines look for these pairs.
    Kernel(
        "QuantizeLinear",
        same_shape,
        dtype=lambda x, scale, zero=None, *, output_dtype, **_: (
            zero.dtype if zero is not None else dtype_from_code(output_dtype or 2)
        ),
    ),
    Kernel("DequantizeLinear", same_shape, dtype=lambda x, scale, zero=None, **_: scale.dtype),
]
