"""Say the resizes of older releases in the current op's terms.

Up to 3.2, Paddle multiplies sizes by scales in float32, where 10 * 1.3 is 13; with float64, the current op gets 12.
"""

from __future__ import annotations

from ..graph import Builder, Size, Value
from ..helpers.shapes import entries, flatten, is_channels_last, sizes
from ..helpers.values import cast, known


def sizes_or_scales(
    g: Builder,
    x: Value,
    layout: str,
    given: list[Size] | None,
    scale_tensor: Value | None,
    fixed: list[Size],
    scale: float,
) -> tuple[list[Size] | None, list[float]]:
    """The first version's one scale only sets the output's size. A whole one sets the same step too, so it stays."""
    olds = _spatial_sizes(x, layout)
    factor = cast(g, scale, "float32") if scale_tensor is None else scale_tensor
    if given:
        return given, []
    if scale_tensor is None and scale <= 0:
        return fixed[-len(olds) :], []
    if scale_tensor is None and scale == int(scale):
        return None, [scale] * len(olds)
    return entries(_new_sizes(g, olds, factor)), []


def raised_scales(
    g: Builder, x: Value, layout: str, given: list[Size] | None, scale_tensor: Value | None, scale: list[float]
) -> Value | None:
    """A tensor of scales that are just large enough to give the second version's sizes, where the two can differ."""
    numbers = scale if scale_tensor is None else known(flatten(scale_tensor))
    olds = _spatial_sizes(x, layout)
    if given or (numbers is not None and all(number <= 0 or number * 256 % 1 == 0 for number in numbers)):
        return scale_tensor
    scales = cast(g, scale if scale_tensor is None else flatten(scale_tensor), "float64")
    return g.Max(scales, (g.cast(_new_sizes(g, olds, scales), "float64") + 1e-9) / cast(g, olds, "float64"))


def _spatial_sizes(x: Value, layout: str) -> list[Size]:
    return sizes(x)[1:-1] if is_channels_last(layout) else sizes(x)[2:]


def _new_sizes(g: Builder, olds: list[Size], scales: Value) -> Value:
    return g.cast(cast(g, olds, "float32") * g.cast(scales, "float32"), "int64")
