"""A convolution as one product of matrices."""

from __future__ import annotations

from typing import Any

from ...graph import Value
from ...graph.sizes import reshape_to, size_of, sizes_of
from ...helpers.positions import count_of
from ...helpers.shapes import along, transpose
from ...helpers.values import iota
from ...helpers.windows import pad_spatial, take_spatial, window_pads
from ..site import FitSite
from . import Results
from .windows import placement


def conv(site: FitSite, x: Value, w: Value, bias: Value | None = None, *, group: int, **attrs: Any) -> Results:
    if site.plan or attrs["auto_pad"] == "SAME_LOWER":  # a kernel in a narrower dtype is far cheaper
        return None
    g, rank, batch, (channels, depth, *kernel) = site.g, x.rank - 2, size_of(x, 0), sizes_of(w)
    strides, dilations, pads = placement(attrs, rank)
    reaches = [(kernel[n] - 1) * dilations[n] + 1 for n in range(rank)]
    algorithm = "SAME" if attrs["auto_pad"] == "SAME_UPPER" else "EXPLICIT"
    sides = [pads[n + side] for n in range(rank) for side in (0, rank)]
    windows = pad_spatial(x, *window_pads(x, reaches, strides, sides, algorithm))
    image = sizes_of(windows)[2:]
    if any(size != 1 for size in (*w.shape[2:], *strides)):
        image = [(image[n] - reaches[n]) // strides[n] + 1 for n in range(rank)]
        cells = [along(iota(g, kernel[n]) * dilations[n], 0, 2) + iota(g, image[n]) * strides[n] for n in range(rank)]
        windows = transpose(
            take_spatial(windows, cells), [0, 1, *range(2, 2 * x.rank - 2, 2), *range(3, 2 * x.rank - 2, 2)]
        )
    length = count_of([depth, *kernel])
    rows = reshape_to(w, [1, group, channels // group, length])
    y = reshape_to(rows @ reshape_to(windows, [batch, group, length, count_of(image)]), [batch, channels, *image])
    return y if bias is None else y + along(bias, 1, y.rank)
