"""Where `Resize`, which rounds in its own way, picks the very cells that Paddle picks."""

from __future__ import annotations

import numpy as np

from ..base.dims import exact_quotient
from ..graph import Size
from ..graph.sizes import symbol_of

_PROBED_CELLS = 1 << 16  # stands for any dynamic size
_EXACT_CELLS = 1 << 24  # past this, float32 cannot even count them


def resize_factor(old: Size, new: Size, scale: object) -> float | None:
    """A factor with which `Resize` has Paddle's step and turns `old` cells into `new` on every run, or None."""
    if scale is None:
        whole = exact_quotient(symbol_of(new), symbol_of(old))
        return float(whole) if isinstance(whole, int) else None
    if not isinstance(scale, int | float):
        return None
    if isinstance(old, int):
        rounded = np.float32(scale)  # engines multiply in either precision
        return float(scale) if int(np.float32(old) * rounded) == int(old * float(rounded)) == new else None
    return float(scale) if (scale * 64.0).is_integer() else None  # so short a fraction multiplies exactly


def is_nearest_exact(old: Size, new: Size, factor: float | None) -> bool:
    """Whether Paddle's float32 product finds the same nearest cells as a quotient does, rounded or exact."""
    if isinstance(new, int) and new > _EXACT_CELLS:
        return False
    if factor is not None:
        cells = np.arange(new if isinstance(new, int) else _PROBED_CELLS)
        step, rounded_factor, exact = np.float32(1 / factor), np.float32(factor), np.floor(cells / factor)
    elif isinstance(old, int) and isinstance(new, int) and old > 0 and new > 0:
        cells = np.arange(new)
        step, rounded_factor, exact = np.float32(old / new), np.float32(new / old), cells * old // new
    else:
        return False
    floats = cells.astype(np.float32)
    return np.array_equal(np.floor(floats * step), exact) and np.array_equal(np.floor(floats / rounded_factor), exact)
