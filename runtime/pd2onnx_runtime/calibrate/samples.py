"""The inputs that a model is calibrated on."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np

from ..base.dtypes import Array
from ..base.errors import ConversionError, printable, unknown
from ..graph import Graph
from ..verify.arrays import as_real, load_named_arrays
from ..write.model import TensorSpec

Feed = dict[str, Array]


def load_samples(source: object, inputs: Sequence[TensorSpec], rename: Mapping[str, str]) -> list[Feed]:
    """Return one feed for each sample, under the converted model's names. Feeds may differ in size.

    `source` is a .npz file or a mapping, with samples along the first axis of each array; or a list of whole feeds.
    A renamed input answers to both of its names.
    """
    if isinstance(source, str | os.PathLike):
        source = load_named_arrays(Path(source))
    if isinstance(source, Mapping):
        feeds = _unstacked(_by_input(source, inputs, rename), inputs)
    elif isinstance(source, list | tuple) and all(isinstance(feed, Mapping) for feed in source):
        feeds = [_by_input(feed, inputs, rename) for feed in source]
    else:
        raise ConversionError("calibrate must be a .npz file, a mapping of names to arrays, or a list of such mappings")
    if not feeds:
        raise ConversionError("there are no samples to calibrate on")
    return [{entry.name: _checked(feed[entry.name], entry, n) for entry in inputs} for n, feed in enumerate(feeds)]


def input_specs(graph: Graph) -> list[TensorSpec]:
    return [
        TensorSpec(value.name, value.dtype, tuple(size if isinstance(size, int) else "?" for size in value.shape))
        for value in graph.inputs
    ]


def is_flat(arrays: Sequence[Array]) -> bool:
    return len({bound for array in arrays if array.size for bound in (array.min(), array.max())}) < 2


def _by_input(arrays: Mapping[str, object], inputs: Sequence[TensorSpec], rename: Mapping[str, str]) -> Feed:
    names = [entry.name for entry in inputs]
    feed: Feed = {}
    for given, array in arrays.items():
        name = given if given in names else rename.get(given, given)
        if name not in names:
            complaint = unknown("input", str(given), names)
            raise ConversionError(printable(f"the samples hold an {complaint} (the model takes {', '.join(names)})"))
        if name in feed:
            raise ConversionError(printable(f"the samples hold the input '{name}' twice"))
        if not isinstance(array, np.ndarray):
            raise ConversionError(printable(f"the samples of '{name}' must be a NumPy array"))
        feed[name] = as_real(array)
    if missing := [name for name in names if name not in feed]:
        raise ConversionError(printable(f"the samples lack the input '{missing[0]}'"))
    return feed


def _unstacked(arrays: Feed, inputs: Sequence[TensorSpec]) -> list[Feed]:
    columns = {entry.name: _split(arrays[entry.name], entry) for entry in inputs}
    if len({len(column) for column in columns.values()}) > 1:
        counts = ", ".join(f"{len(column)} of '{name}'" for name, column in columns.items())
        raise ConversionError(printable(f"every input needs the same number of samples, but there are {counts}"))
    return [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]


def _split(array: Array, entry: TensorSpec) -> list[Array]:
    """The first axis is either one more than the input has, or its batch."""
    if array.ndim == len(entry.shape) + 1:
        return [array[index, ...] for index in range(len(array))]
    if array.ndim != len(entry.shape) or not array.ndim:
        raise _misfit(array, entry, "samples of", ", with samples along the first axis")
    batch = max(entry.shape[0], 1) if isinstance(entry.shape[0], int) else 1
    if 0 < len(array) < batch:
        raise _misfit(array, entry, "samples of", ", with at least one whole batch")
    starts = range(0, len(array), batch)
    return [array[min(start, len(array) - batch) :][:batch] for start in starts]  # the last batch may overlap


def _checked(array: Array, entry: TensorSpec, number: int) -> Array:
    sizes = zip(entry.shape, array.shape, strict=False)
    fits = array.ndim == len(entry.shape) and all(isinstance(size, str) or size == own for size, own in sizes)
    if array.dtype.name != entry.dtype or not fits:
        raise _misfit(array, entry, "each sample of")
    if array.dtype.kind == "f" and not np.isfinite(array).all():
        raise ConversionError(printable(f"sample {number} of '{entry.name}' holds NaN or infinity"))
    return np.asarray(array, entry.dtype, order="C")


def _misfit(array: Array, entry: TensorSpec, what: str, how: str = "") -> ConversionError:
    wanted = f"{entry.dtype}[{', '.join(map(str, entry.shape))}]"
    return ConversionError(
        printable(f"{what} '{entry.name}' must be {wanted}{how}, not {array.dtype}{list(array.shape)}")
    )
