"""Paddle keeps quantised values in floats, while engines look for int8. These read a weight of any size."""

from __future__ import annotations

import numpy as np

from ..base.dims import static_shape
from ..base.dtypes import Array, from_bytes
from ..graph import Emitter, Value


def _contents(weight: Value) -> Array:
    if weight.data is not None:
        return weight.data
    assert weight.blob is not None
    return from_bytes(b"".join(weight.blob.chunks()), weight.dtype).reshape(static_shape(weight.shape) or ())


def held_int8(g: Emitter, x: Value) -> Value | None:
    """The same numbers as an int8 tensor, or None unless they are known to fit."""
    source = x
    while source.dtype != "int8" and source.node and source.node.op == "Cast" and source.dtype.startswith("float"):
        (source,) = (value for value in source.node.inputs if value is not None)
    if source.dtype == "int8":
        return source
    if not x.is_constant:
        return None
    data = _contents(x)
    return g.constant(data, "int8") if np.array_equal(data, np.clip(np.rint(data), -128, 127)) else None


def weight_magnitude(g: Emitter, weight: Value, axis: int | None) -> Value:
    """A vector of a weight's largest magnitude at each position along an axis, or of the one of all."""
    others = tuple(other for other in range(weight.rank) if other != axis)
    return g.constant(np.abs(_contents(weight)).max(others, initial=0).reshape(-1), weight.dtype)


def weight_levels(g: Emitter, weight: Value, reach: Value, top: int, round_type: int) -> Value:
    """A float32 weight as int8, with the constant `reach` at the level `top`, rounded as Paddle does."""
    x, scale = _contents(weight), _contents(reach)
    factor = 1 / np.where(scale <= np.float32(1e-30), scale + np.float32(1e-6), scale) * np.float32(top)
    if round_type == 0:
        return g.constant(np.rint(x * factor).clip(-top - 1, top), "int8")
    exact = x.clip(-scale, scale) * factor
    whole = np.floor(np.abs(exact))
    return g.constant(np.sign(exact) * (whole + (np.abs(exact) - whole >= 0.5)), "int8")
