"""The sizes and steps of Paddle's resizes, rounded as Paddle rounds them."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

import numpy as np

from ..base.dims import exact_quotient
from ..base.errors import Refusal
from ..graph import Builder, Size, Value
from ..graph.sizes import symbol_of
from ..helpers.arithmetic import abs, choose, equal, max, min, sum
from ..helpers.shapes import expand, flatten, is_static, sizes
from ..helpers.values import cast, known

Scale: TypeAlias = float | Value

_PROBED_CELLS = 1 << 16  # stands for any dynamic size
_EXACT_CELLS = 1 << 24  # past this, float32 cannot even count them


class Axis(NamedTuple):
    """One spatial axis. Its scale is None if the sizes set the step."""

    old: Size
    new: Size
    scale: Scale | None

    @property
    def factor(self) -> float | None:
        """A factor with which `Resize` has Paddle's step and gives the new size on every run, or None."""
        old, new, scale = self
        if scale is None:
            whole = exact_quotient(symbol_of(new), symbol_of(old))
            return float(whole) if isinstance(whole, int) else None
        if isinstance(scale, Value):
            return None
        if isinstance(old, int):
            rounded = np.float32(scale)  # engines multiply in either precision
            return float(scale) if int(np.float32(old) * rounded) == int(old * float(rounded)) == new else None
        return float(scale) if (scale * 64.0).is_integer() else None  # so short a fraction multiplies exactly

    @property
    def is_sized(self) -> bool:
        """Whether the step is sure to be the quotient of the sizes."""
        return self.scale is None or (is_static(self.old, self.scale) and self.old * self.scale == self.new)

    @property
    def is_growing(self) -> bool:
        """Whether the axis is sure not to shrink."""
        if isinstance(self.old, int) and isinstance(self.new, int):
            return self.new >= self.old
        return (self.factor or 0) >= 1

    def is_nearest_exact(self, factor: float | None) -> bool:
        """Whether Paddle's float32 product finds the same nearest cells as a quotient does, rounded or exact."""
        old, new, _ = self
        if isinstance(new, int) and new > _EXACT_CELLS:
            return False
        if factor is not None:
            cells = np.arange(new if isinstance(new, int) else _PROBED_CELLS)
            step, rounded, exact = np.float32(1 / factor), np.float32(factor), np.floor(cells / factor)
        elif isinstance(old, int) and isinstance(new, int) and old > 0 and new > 0:
            cells = np.arange(new)
            step, rounded, exact = np.float32(old / new), np.float32(new / old), cells * old // new
        else:
            return False
        floats = cells.astype(np.float32)
        return np.array_equal(np.floor(floats * step), exact) and np.array_equal(np.floor(floats / rounded), exact)


def spatial_axes(
    g: Builder,
    x: Value,
    out_size: list[Size] | None,
    size_tensor: list[Size] | None,
    scale_tensor: Value | None,
    fixed: list[int],
    scale: list[float],
) -> list[Axis]:
    """Choose among the five ways in which the op may say its new sizes. `fixed` is [depth, height, width]."""
    olds = sizes(x)[2:]
    given = scale if scale_tensor is None else _scales_in(g, flatten(scale_tensor), len(olds))
    is_scaled = not size_tensor and bool(given) and not (is_static(given) and min(given) <= 0)
    scales = [given[0]] * len(olds) if len(given) == 1 else given
    lengths = {len(olds), len(size_tensor or out_size or olds), len(scales if is_scaled else olds)}
    if x.rank not in (3, 4, 5) or len(lengths) > 1:
        raise Refusal("the sizes or scales do not fit the rank of the input")
    if is_scaled and not out_size:
        axes = [Axis(old, _scaled_size(g, old, each), each) for old, each in zip(olds, scales, strict=True)]
    else:
        news = size_tensor or out_size or fixed[-len(olds) :]
        axes = [Axis(old, new, None) for old, new in zip(olds, news, strict=True)]
    if any(isinstance(axis.new, int) and axis.new < 1 for axis in axes):
        raise Refusal("the output sizes must be positive")
    if is_scaled and out_size:
        raise Refusal("both a size and a scale")
    return axes


def _scales_in(g: Builder, vector: Value, count: int) -> Sequence[Scale]:
    return known(vector) or [g.Gather(expand(vector, [count]), index) for index in range(count)]


def _scaled_size(g: Builder, old: Size, scale: Scale) -> Size:
    if not isinstance(scale, Value):
        if not scale < 1e9:
            raise Refusal("it is malformed: expected scale < 1e9")
        if isinstance(old, int):
            return int(old * scale)
        if scale == int(scale):
            return old * int(scale)
    return g.cast(cast(g, old, "float64") * cast(g, scale, "float64"), "int64")


def steps(g: Builder, axes: Sequence[Axis], align_corners: bool) -> list[Value]:
    """How far apart the new cells of each axis lie in the old image, in float32."""
    change = sum(abs(axis.new - axis.old) for axis in axes)
    plain = [_step(g, axis, align_corners) for axis in axes]
    if axes[0].scale is None:
        return plain
    # Paddle copies an image whose sizes stay, whatever the scale.
    return [choose(g, equal(g, change, 0), cast(g, 1, "float32"), step) for step in plain]


def _step(g: Builder, axis: Axis, align_corners: bool) -> Value:
    old, new, scale = axis
    if align_corners:
        return cast(g, (old - 1) * min(new - 1, 1), "float32") / cast(g, max(new - 1, 1), "float32")
    if scale is None:
        return cast(g, old, "float32") / cast(g, new, "float32")
    return g.cast(1 / cast(g, scale, "float64"), "float32")
