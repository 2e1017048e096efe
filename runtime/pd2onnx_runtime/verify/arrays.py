"""NumPy files that users name on the command line."""

from __future__ import annotations

import io
import zipfile
import zlib
from collections.abc import Mapping
from pathlib import Path

import numpy as np

from ..base.dtypes import Array
from ..base.errors import ConversionError, printable
from ..write.atomic import write_atomically


def load_arrays(path: Path) -> list[Array]:
    """Read the array of a .npy file, or those of a .npz file in order. Pickles are never loaded."""
    loaded = load_stored(path)
    return list(loaded.values()) if isinstance(loaded, dict) else [loaded]


def load_named_arrays(path: Path) -> dict[str, Array]:
    if not isinstance(loaded := load_stored(path), dict):
        raise ConversionError(printable(f"{path} holds one array without a name: save it with numpy.savez"))
    return loaded


def load_stored(path: Path) -> Array | dict[str, Array]:
    try:
        loaded = np.load(path, allow_pickle=False)
        if isinstance(loaded, np.ndarray):
            return loaded
        with loaded:
            arrays = {name: loaded[name] for name in loaded.files}
        if not all(isinstance(array, np.ndarray) for array in arrays.values()):
            raise ValueError("NumPy gives a zip's other files as bytes")
        return arrays
    except OSError as error:
        raise ConversionError(printable(f"cannot read {path}: {error.strerror or error}")) from error
    except (ValueError, EOFError, RuntimeError, zipfile.BadZipFile, zlib.error) as error:
        raise ConversionError(printable(f"{path} is not a whole NumPy file of numbers")) from error


def load_array(path: Path) -> Array:
    arrays = load_arrays(path)
    if len(arrays) != 1:
        raise ConversionError(printable(f"{path} holds {len(arrays)} arrays, not one"))
    return arrays[0]


def save_arrays(path: Path, arrays: Mapping[str, Array]) -> None:
    """Write a .npz file. `np.savez` would take an array called `file` for its own argument."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, array in arrays.items():
            with archive.open(f"{name}.npy", "w", force_zip64=True) as member:
                np.save(member, array, allow_pickle=False)
    write_atomically(path, [buffer.getvalue()])


def as_real(array: Array) -> Array:
    """Complex tensors cross a graph's boundary as real ones with a last axis of 2."""
    return np.stack([array.real, array.imag], -1) if array.dtype.kind == "c" else array
