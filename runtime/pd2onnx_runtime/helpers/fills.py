"""Conversions and fills that may give complex tensors."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from ..base.dtypes import DType
from ..graph import Emitter, Size, Value
from ..graph.complex import Complex
from .values import cast, full, full_like, is_complex, part_dtype


def converted(g: Emitter, x: Any, dtype: DType) -> Value | Complex:
    """`cast`, where the source or the dtype may be complex. A real dtype other than bool takes the real part."""
    if not isinstance(x, Value | Complex) and np.iscomplexobj(x):
        x = Complex.from_parts(g.constant(np.real(x), "float64"), g.constant(np.imag(x), "float64"))
    if not isinstance(x, Complex):
        real = cast(g, x, part_dtype(dtype))
        return Complex.from_parts(real, full_like(g, real, 0)) if is_complex(dtype) else real
    if is_complex(dtype):
        return Complex(*(g.cast(form, part_dtype(dtype)) for form in (x.packed, x.real, x.imag)))
    return g.cast(x.real, dtype) | g.cast(x.imag, dtype) if dtype == "bool" else g.cast(x.real, dtype)


def full_of(g: Emitter, shape: Sequence[Size], value: Any, dtype: DType) -> Value | Complex:
    """`full`, where the value or the dtype may be complex."""
    fill = converted(g, value, dtype)
    if isinstance(fill, Complex):
        return Complex.from_parts(*(full(g, shape, part, part.dtype) for part in (fill.real, fill.imag)))
    return full(g, shape, fill, dtype)
