"""Dtypes, constants and complex parts."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from ..base.dtypes import FLOATS, INTEGERS, PART_OF_COMPLEX, DType
from ..base.errors import Refusal
from ..graph import Emitter, Operand, Size, Value
from ..graph.complex import Complex
from ..graph.sizes import sizes_of
from ..onnx_ops.info import TensorInfo

_BFLOAT16_MAX = float.fromhex("0x1.fep127")


def _dtype(x: Value | Complex | DType) -> DType:
    return x if isinstance(x, str) else x.dtype


def is_float(x: Value | Complex | DType) -> bool:
    """Whether a tensor, or a dtype, is real floating point."""
    return _dtype(x) in FLOATS


def is_integer(x: Value | Complex | DType) -> bool:
    """Whether a tensor, or a dtype, is an integer type; bool is not."""
    return _dtype(x) in INTEGERS


def is_complex(x: Value | Complex | DType) -> bool:
    """Whether a tensor, or a dtype, is complex."""
    return _dtype(x) in PART_OF_COMPLEX


def part_dtype(x: Value | Complex | DType) -> DType:
    """The dtype of a complex type's parts; a real type's own."""
    return PART_OF_COMPLEX.get(_dtype(x), _dtype(x))


def cast(g: Emitter, x: Operand, dtype: DType) -> Value:
    """Convert a tensor, a size, a number or a list to a tensor of a dtype. Floats are truncated to integers."""
    if isinstance(x, Value) or (isinstance(x, list | tuple) and any(isinstance(item, Value) for item in x)):
        return g.cast(g.tensor(x, dtype), dtype)
    if isinstance(x, Complex):
        raise Refusal("a real tensor is needed, not a complex one")
    numbers = np.asarray(x)
    if dtype == "int64" and numbers.dtype.kind == "f":
        # Files hold every fill value as a double, so the largest int64 comes back as 2^63.
        beyond = numbers >= 2.0**63
        with np.errstate(invalid="ignore"):
            numbers = np.where(beyond, np.int64(2**63 - 1), numbers.astype(np.int64))
    return g.constant(numbers, dtype)


def like(g: Emitter, x: Operand, model: Value) -> Value:
    """`cast` to another tensor's dtype."""
    return cast(g, x, model.dtype)


def floating(x: Value) -> Value:
    """Promote integers and bools to float32, as Paddle's mathematical functions do."""
    return x if x.dtype in FLOATS else x.builder.cast(x, "float32")


def full(g: Emitter, shape: Sequence[Size], value: Operand, dtype: DType) -> Value:
    """A tensor filled with a number or a scalar. A large one stays a `ConstantOfShape`."""
    fill = cast(g, value, dtype)
    if not shape and not fill.rank:
        return fill
    if (known := fill.constant()) is None:
        return g.Expand(fill, list(shape))
    return g.ConstantOfShape(list(shape), value=TensorInfo(dtype, (1,), known.reshape(1)))


def full_like(g: Emitter, x: Value, value: Operand, dtype: DType | None = None) -> Value:
    """`full`, with a tensor's shape and, by default, its dtype."""
    return full(g, sizes_of(x), value, dtype or x.dtype)


def iota(g: Emitter, count: Size) -> Value:
    """The int64 vector 0, 1, ..., count - 1."""
    return g.Range(0, count, 1)


def known(x: Value | None) -> Any:
    """A small constant's contents as Python numbers, or None if they are not known at conversion time."""
    data = None if x is None else x.constant()
    return None if data is None else data.tolist()


def lowest(x: Value | DType) -> Any:
    """The least value of a dtype; for floats, minus infinity."""
    dtype = _dtype(x)
    return -math.inf if dtype in FLOATS else False if dtype == "bool" else int(np.iinfo(dtype).min)


def highest(x: Value | DType) -> Any:
    """The greatest value of a dtype; for floats, infinity."""
    dtype = _dtype(x)
    return math.inf if dtype in FLOATS else True if dtype == "bool" else int(np.iinfo(dtype).max)


def largest_finite(x: Value | DType) -> float:
    """The greatest finite value of a floating-point dtype."""
    if (dtype := _dtype(x)) not in FLOATS:
        raise Refusal(f"a floating-point tensor is needed, not {dtype}")
    return _BFLOAT16_MAX if dtype == "bfloat16" else float(np.finfo(dtype).max)


def real(x: Value | Complex) -> Value:
    """The real part; a real tensor itself."""
    return x.real if isinstance(x, Complex) else x


def imag(g: Emitter, x: Value | Complex) -> Value:
    """The imaginary part; zeros for a real tensor."""
    return x.imag if isinstance(x, Complex) else full_like(g, x, 0)


def complex_of(real_part: Value, imag_part: Value) -> Complex:
    """A complex tensor from two real ones of the same shape."""
    return Complex.from_parts(real_part, imag_part)


def packed(x: Value | Complex) -> Value:
    """A complex tensor as a real one with a last axis of 2."""
    if not isinstance(x, Complex):
        raise Refusal(f"a complex tensor is needed, not {x.dtype}")
    return x.packed


def unpacked(x: Value) -> Complex:
    """Undo `packed`."""
    return Complex.from_packed(x)
