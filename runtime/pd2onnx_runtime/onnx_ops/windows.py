"""Shapes of the ops that slide a window over an image or resample it. None of them is folded."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from ..base.dims import Dim, Shape, ceil_divide, derived, fresh_size, minimum, product
from ..base.errors import CannotRun, InvalidNode
from .axes import agree, check_axes, check_rank, known_vector, vector
from .info import TensorInfo
from .kernel import Kernel


def _geometry(x: TensorInfo, kernel: Sequence[Dim], attrs: dict[str, Any]) -> list[tuple[Dim, Dim, int, int, int]]:
    """Return each spatial axis' size, dilated window, stride and two pads."""
    count = len(kernel)
    check_rank(x, count + 2, count + 2)
    strides, dilations = attrs.get("strides") or [1] * count, attrs.get("dilations") or [1] * count
    pads = attrs.get("pads") or [0] * 2 * count
    if not len(strides) == len(dilations) == count or len(pads) != 2 * count:
        raise InvalidNode(f"the strides, dilations or pads do not fit {count} spatial axes")
    if min([*strides, *dilations], default=0) < 1 or min(pads) < 0:
        raise InvalidNode("strides and dilations must be positive, and pads must not be negative")
    reaches = [(size - 1) * dilation + 1 for size, dilation in zip(kernel, dilations, strict=True)]
    return list(zip(x.shape[2:], reaches, strides, pads[:count], pads[count:], strict=True))


def _window_counts(x: TensorInfo, kernel: Sequence[Dim], attrs: dict[str, Any]) -> list[Dim]:
    counts = []
    for size, reach, stride, before, after in _geometry(x, kernel, attrs):
        room = size + before + after - reach
        if attrs["auto_pad"].startswith("SAME"):
            counts.append(ceil_divide(size, stride))
        elif attrs.get("ceil_mode"):  # a window that would start in the trailing pad is dropped
            counts.append(minimum(ceil_divide(room, stride) + 1, ceil_divide(size + before, stride)))
        else:
            counts.append(room // stride + 1)
    if any(isinstance(count, int) and count < 0 for count in counts):
        raise CannotRun(f"the window {list(kernel)} does not fit into {list(x.shape[2:])}")
    return counts


def _conv_shape(x: TensorInfo, w: TensorInfo, *_: Any, **attrs: Any) -> Shape:
    check_rank(w, 3)
    counts = _window_counts(x, w.shape[2:], attrs)
    agree(x.shape[1], w.shape[1] * attrs["group"])
    return (x.shape[0], w.shape[0], *counts)


def _conv_transpose_shape(x: TensorInfo, w: TensorInfo, *_: Any, **attrs: Any) -> Shape:
    check_rank(w, 3)
    geometry = _geometry(x, w.shape[2:], attrs)
    extras = attrs["output_padding"] or [0] * len(geometry)
    if len(extras) != len(geometry):
        raise InvalidNode(f"the output padding does not fit {len(geometry)} spatial axes")
    sizes = attrs["output_shape"] or [
        size * stride if attrs["auto_pad"].startswith("SAME") else (size - 1) * stride + reach - before - after + extra
        for (size, reach, stride, before, after), extra in zip(geometry, extras, strict=True)
    ]
    return (x.shape[0], w.shape[1] * attrs["group"], *sizes)


def _pool_shapes(x: TensorInfo, **attrs: Any) -> list[Shape]:
    counts = _window_counts(x, attrs["kernel_shape"], attrs)
    return [(*x.shape[:2], *counts)] * 2


def _global_pool_shape(x: TensorInfo, **_: Any) -> Shape:
    check_rank(x, 3)
    return (*x.shape[:2], *[1] * (x.rank - 2))


def _resize_shape(
    x: TensorInfo,
    roi: TensorInfo | None = None,
    scales: TensorInfo | None = None,
    sizes: TensorInfo | None = None,
    *,
    axes: Sequence[int] | None,
    keep_aspect_ratio_policy: str,
    **_: Any,
) -> Shape:
    resized = range(x.rank) if axes is None else check_axes(axes, x.rank)
    factors = None if scales is None else scales.constant()
    new: Sequence[Dim]
    if sizes is not None and keep_aspect_ratio_policy == "stretch":
        new = vector(sizes, "the sizes")
    elif sizes is None and roi is None and factors is not None and factors.shape == (len(resized),):
        new = [_scaled(x.shape[axis], float(factor)) for axis, factor in zip(resized, factors, strict=True)]
    else:
        new = [fresh_size() for _ in resized]
    if len(new) != len(resized):
        raise InvalidNode(f"{len(new)} sizes do not fit {len(resized)} axes")
    changed = dict(zip(resized, new, strict=True))
    return tuple(changed.get(axis, size) for axis, size in enumerate(x.shape))


def _scaled(size: Dim, factor: float) -> Dim:
    if not 0 < factor < np.inf:
        raise InvalidNode(f"{factor} is not a valid scale")
    if isinstance(size, int):
        return int(np.float32(size) * np.float32(factor))
    return size * int(factor) if factor.is_integer() else derived("scaled", size, factor)


def _grid_sample_shape(x: TensorInfo, grid: TensorInfo, **_: Any) -> Shape:
    check_rank(x, 3)
    check_rank(grid, x.rank, x.rank)
    return (agree(x.shape[0], grid.shape[0]), x.shape[1], *grid.shape[1:-1])


def _affine_grid_shape(theta: TensorInfo, size: TensorInfo, **_: Any) -> Shape:
    sizes = vector(size, "the size")
    return (sizes[0], *sizes[2:], len(sizes) - 2)


def _roi_align_shape(x: TensorInfo, rois: TensorInfo, *_: Any, **attrs: Any) -> Shape:
    check_rank(x, 4, 4)
    check_rank(rois, 2, 2)
    return rois.shape[0], x.shape[1], attrs["output_height"], attrs["output_width"]


def _deform_conv_shape(x: TensorInfo, w: TensorInfo, offset: TensorInfo, *_: Any, **attrs: Any) -> Shape:
    return _conv_shape(x, w, auto_pad="NOTSET", **attrs)


def _col2im_shape(x: TensorInfo, image: TensorInfo, block: TensorInfo, **_: Any) -> Shape:
    check_rank(x, 3, 3)
    return (x.shape[0], x.shape[1] // product(known_vector(block, "the block")), *vector(image, "the image shape"))


KERNELS = [
    Kernel("Conv", _conv_shape),
    Kernel("ConvTranspose", _conv_transpose_shape),
    Kernel("DeformConv", _deform_conv_shape),
    *(Kernel(op, _pool_shapes) for op in ("AveragePool", "LpPool", "MaxPool")),
    *(Kernel(op, _global_pool_shape) for op in ("GlobalAveragePool", "GlobalLpPool", "GlobalMaxPool")),
    Kernel("Resize", _resize_shape),
    Kernel("GridSample", _grid_sample_shape),
    Kernel("AffineGrid", _affine_grid_shape),
    Kernel("RoiAlign", _roi_align_shape),
    Kernel("MaxRoiPool", lambda x, rois, *, pooled_shape, **_: (rois.shape[0], x.shape[1], *pooled_shape)),
    Kernel("Col2Im", _col2im_shape),
]
