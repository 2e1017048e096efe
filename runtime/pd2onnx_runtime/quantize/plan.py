"""What is to become of each layer."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from types import MappingProxyType
from typing import NamedTuple

from ..base.dtypes import Array, DType


class Span(NamedTuple):
    """The values that a tensor must be able to hold, and their mean, for each channel."""

    low: Array
    high: Array
    mean: Array
    factors: Array | None  # with each channel divided by its own, the quiet ones get more levels


class Plan(NamedTuple):
    """Layers are given by their position in `find_layers`."""

    stored: Collection[int]  # their weights are int8
    computed: Collection[int] = ()  # so are their activations
    spans: Mapping[int, tuple[Span, Span | None]] = MappingProxyType({})  # of the input, and of a convolution's result
    evens_channels: bool = False  # whether activations get the spans' factors
    dtype: DType = "uint8"  # of activations; int8 has no zero point
