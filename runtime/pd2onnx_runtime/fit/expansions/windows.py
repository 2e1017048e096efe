"""A transposed convolution as a plain one, and the largest of each window without `MaxPool`."""

from __future__ import annotations

import itertools
from typing import Any

from ...graph import Value
from ...graph.sizes import reshape_to, size_of, sizes_of
from ...helpers.positions import count_of
from ...helpers.shapes import flip, swap_axes, unsqueeze
from ...helpers.values import iota, lowest
from ...helpers.windows import pad_spatial, take_spatial
from ..site import FitSite
from . import Results


def conv_transpose(
    site: FitSite, x: Value, w: Value, bias: Value | None = None, *, group: int, **attrs: Any
) -> Results:
    """Convolve the input, with zeros between its cells, with the mirrored kernel."""
    if attrs["auto_pad"] != "NOTSET" or attrs["output_shape"]:
        return None
    g, rank, (inputs, outputs, *kernel) = site.g, x.rank - 2, sizes_of(w)
    strides, dilations, pads = placement(attrs, rank)
    for axis, stride in enumerate(strides, 2):
        x = _spread(x, axis, stride)
    reaches = [(size - 1) * dilation for size, dilation in zip(kernel, dilations, strict=True)]
    extra = attrs["output_padding"] or [0] * rank
    before = [reaches[n] - pads[n] for n in range(rank)]
    after = [reaches[n] - pads[rank + n] + extra[n] - (strides[n] - 1) for n in range(rank)]
    grouped = reshape_to(flip(w, list(range(2, w.rank))), [group, inputs // group, outputs, *kernel])
    mirrored = reshape_to(swap_axes(grouped, 1, 2), [group * outputs, inputs // group, *kernel])
    return g.Conv(pad_spatial(x, before, after), mirrored, bias, group=group, dilations=dilations)


def max_pool(site: FitSite, x: Value, *, kernel_shape: list[int], **attrs: Any) -> Results:
    """Compare the cells of all windows at once, one place of the kernel after another."""
    if attrs["auto_pad"] != "NOTSET" or attrs["storage_order"]:
        return None
    g, rank, pooled = site.g, x.rank - 2, []
    strides, dilations, pads = placement(attrs, rank)
    for n, size in enumerate(sizes_of(x)[2:]):
        reach = (kernel_shape[n] - 1) * dilations[n] + 1
        behind = min(pads[rank + n] + strides[n], reach) - 1 if attrs["ceil_mode"] else pads[rank + n]
        pooled.append((size + pads[n] + behind - reach) // strides[n] + 1)
    after = [pads[rank + n] + strides[n] * attrs["ceil_mode"] for n in range(rank)]
    sources = [pad_spatial(x, pads[:rank], after, lowest(x))]
    if len(site.node.outputs) > 1:
        sources.append(pad_spatial(reshape_to(iota(g, count_of(sizes_of(x))), sizes_of(x)), pads[:rank], after, -1))
    best: list[Value] = []
    for place in itertools.product(*map(range, kernel_shape)):
        cells = [iota(g, pooled[n]) * strides[n] + place[n] * dilations[n] for n in range(rank)]
        found = [take_spatial(source, cells) for source in sources]
        if len(best) == 2:
            is_better = (found[0] > best[0]) | (best[1] < 0)
            found = [g.Where(is_better, new, old) for new, old in zip(found, best, strict=True)]
        best = [g.Max(best[0], found[0])] if len(best) == 1 else found
    return best


def placement(attrs: dict[str, Any], rank: int) -> tuple[list[int], list[int], list[int]]:
    ones = [1] * rank
    return list(attrs["strides"] or ones), list(attrs["dilations"] or ones), list(attrs["pads"] or [0] * 2 * rank)


def _spread(x: Value, axis: int, stride: int) -> Value:
    """Put `stride - 1` zeros behind each cell."""
    if stride == 1:
        return x
    sizes, amounts = sizes_of(x), [0] * (2 * x.rank + 2)
    amounts[x.rank + axis + 2] = stride - 1
    spaced = x.builder.Pad(unsqueeze(x, [axis + 1]), amounts)
    return reshape_to(spaced, [*sizes[:axis], size_of(x, axis) * stride, *sizes[axis + 1 :]])
