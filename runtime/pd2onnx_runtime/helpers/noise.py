"""Random numbers."""

from __future__ import annotations

from collections.abc import Sequence

from ..base.dtypes import DType
from ..graph import Emitter, Size, Value
from .shapes import is_static
from .values import full

_EXACT_SEEDS = 1 << 24  # ONNX holds a seed as a float32


def uniform_noise(g: Emitter, shape: Sequence[Size], dtype: DType, seed: int = 0) -> Value:
    """Samples from [0, 1): float64 if that is the dtype, else float32. A seed other than 0 is fixed, with a warning."""
    return _noise(g, "RandomUniform", shape, dtype, seed)


def normal_noise(g: Emitter, shape: Sequence[Size], dtype: DType, seed: int = 0) -> Value:
    """The same from the standard normal distribution."""
    return _noise(g, "RandomNormal", shape, dtype, seed)


def _noise(g: Emitter, op: str, shape: Sequence[Size], dtype: DType, seed: int) -> Value:
    if seed:
        g.warn("the numbers that Paddle draws from a fixed seed cannot be reproduced, only their distribution")
    drawn, fixed = "float64" if dtype == "float64" else "float32", float(seed % _EXACT_SEEDS) if seed else None
    if shape and is_static(shape):
        return g.emit(op, shape=list(shape), dtype=drawn, seed=fixed)
    return g.emit(f"{op}Like", full(g, shape, 0, drawn), seed=fixed)
