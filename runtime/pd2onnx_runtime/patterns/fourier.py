"""Fourier transforms over several axes, from ONNX's `DFT` over one.

An inverse is a forward transform between two conjugations: `DFT`'s own cannot be one-sided, and fixes the scale.
"""

from __future__ import annotations

from collections.abc import Sequence

from ..graph import Builder, Size, Value
from ..graph.complex import Complex
from ..helpers.arithmetic import prod
from ..helpers.shapes import along, axes_in, narrow, size, unsqueeze
from ..helpers.values import iota, like, packed


def complex_to_complex(g: Builder, x: Complex, *, axes: list[int], normalization: str, forward: bool) -> Complex:
    axes = axes_in(x.rank, axes)
    spectrum = _directed(_transform(g, _directed(packed(x), forward), axes), forward)
    return Complex.from_packed(_normalize(g, spectrum, [size(x.real, axis) for axis in axes], normalization, forward))


def real_to_complex(
    g: Builder, x: Value, *, axes: list[int], normalization: str, forward: bool, onesided: bool
) -> Complex:
    axes = axes_in(x, axes)
    spectrum = _transform(g, _transform(g, unsqueeze(x, [-1]), axes[-1:], onesided), axes[:-1])
    lengths = [size(x, axis) for axis in axes]
    return Complex.from_packed(_normalize(g, _directed(spectrum, forward), lengths, normalization, forward))


def complex_to_real(
    g: Builder, x: Complex, *, axes: list[int], normalization: str, forward: bool, last_dim_size: int
) -> Value:
    """Each bin that has a mirror image counts twice, and the mirrored half is left zero."""
    *others, last = axes_in(x.rank, axes)
    length = last_dim_size or (size(x.real, last) - 1) * 2
    half = narrow(_transform(g, _directed(packed(x), forward), others), last, 0, length // 2 + 1)
    bins = iota(g, size(half, last))
    counts = like(g, (bins > 0) & (bins * 2 < length), half) + 1
    after = [length - size(half, last) if axis == last else 0 for axis in range(half.rank)]
    whole = g.Pad(half * along(counts, last, half.rank), [0] * half.rank + after)
    signal = g.Gather(_transform(g, whole, [last]), 0, axis=x.rank)
    return _normalize(g, signal, [length, *(size(x.real, axis) for axis in others)], normalization, forward)


def _directed(x: Value, forward: bool) -> Value:
    return x if forward else x * [1.0, -1.0]


def _transform(g: Builder, x: Value, axes: Sequence[int], onesided: bool = False) -> Value:
    # Engines reach lengths other than powers of two through a chirp, which costs float32 two of its digits.
    is_radix_two = all(isinstance(length := x.shape[axis], int) and length.bit_count() == 1 for axis in axes)
    is_flat, dtype = x.rank == 2 and bool(axes), x.dtype  # `DFT` needs a batch axis
    x = g.cast(unsqueeze(x, [0]) if is_flat else x, dtype if is_radix_two else "float64")
    for axis in axes:
        x = g.DFT(x, None, axis + is_flat, onesided=onesided)
    return g.cast(g.Squeeze(x, [0]) if is_flat else x, dtype)


def _normalize(g: Builder, x: Value, lengths: list[Size], normalization: str, forward: bool) -> Value:
    if normalization == ("backward" if forward else "forward"):
        return x
    count = like(g, prod(lengths), x)
    return x / (g.Sqrt(count) if normalization == "ortho" else count)
