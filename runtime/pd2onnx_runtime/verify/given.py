"""The inputs and outputs that a user supplies, as arrays or as files."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from ..base.dtypes import Array
from ..base.errors import ConversionError, printable, unknown
from ..paddle.program import Input
from .arrays import as_real, load_array, load_stored
from .compare import described


def given_inputs(declared: Sequence[Input], inputs: Mapping[str, Any], rename: Mapping[str, str]) -> dict[str, Array]:
    """Return the arrays under Paddle's names. A renamed input answers to both of its names."""
    entries = {entry.name: entry for entry in declared}
    entries |= {rename.get(entry.name, entry.name): entry for entry in declared}
    arrays: dict[str, Array] = {}
    for name, source in inputs.items():
        if name not in entries:
            raise ConversionError(printable(unknown("input", name, entries)))
        entry = entries[name]
        if entry.name in arrays:
            raise ConversionError(printable(f"the input '{name}' is given twice"))
        array = load_array(Path(source)) if isinstance(source, str | os.PathLike) else np.asarray(source)
        if entry.dtype.startswith("complex") and array.dtype.kind == "f" and array.shape[-1:] == (2,):
            array = array[..., 0] + 1j * array[..., 1]
        if array.dtype.name != entry.dtype or not fits(entry, array):
            shape = ", ".join("?" if size is None else str(size) for size in entry.shape)
            raise ConversionError(
                printable(f"the input '{name}' must be {entry.dtype}[{shape}], not {described(array)}")
            )
        arrays[entry.name] = np.array(array, entry.dtype, order="C")
    return arrays


def stored_outputs(expected: Any) -> list[tuple[str | None, Array]]:
    """Return each array with its name, if it has one."""
    if isinstance(expected, str | os.PathLike):
        expected = load_stored(Path(expected))
        expected = expected if isinstance(expected, dict) else [expected]
    if not isinstance(expected, list | tuple | Mapping):
        raise ConversionError("expected must be a .npz file, a dictionary or a list of arrays, one for each output")
    named = expected.items() if isinstance(expected, Mapping) else [(None, array) for array in expected]
    return [(name, as_real(np.asarray(array))) for name, array in named]


def in_order_of(
    outputs: Sequence[str], stored: list[tuple[str | None, Array]], rename: Mapping[str, str]
) -> list[Array]:
    """An array goes to the output of its name, new or old. The others fill the remaining places in order."""
    if not set(outputs) <= {name for name, _ in stored}:
        stored = [(name and rename.get(name, name), array) for name, array in stored]
    named = {name: array for name, array in stored if name in outputs}
    others = [array for name, array in stored if name not in outputs]
    missing = [name for name in outputs if name not in named]
    if missing and len(missing) != len(others):
        cause = f"the model has {len(outputs)} outputs, but {len(stored)} are expected"
        raise ConversionError(printable(f"{cause}, and none of them is called '{missing[0]}'"))
    named.update(zip(missing, others, strict=False))
    return [named[name] for name in outputs]


def fits(entry: Input, array: Array) -> bool:
    sizes = zip(entry.shape, array.shape, strict=False)
    return array.ndim == len(entry.shape) and all(not isinstance(size, int) or size == own for size, own in sizes)
