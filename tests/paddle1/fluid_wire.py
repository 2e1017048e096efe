"""Arrays and their LoD as JSON, for both sides of the pipe."""

import base64
from typing import NamedTuple

import numpy as np


class Lod(NamedTuple):
    """A batch of sequences: their rows end to end, and a list of lengths for each level."""

    array: np.ndarray
    lengths: list


def pack(tensor):
    array, lengths = tensor if isinstance(tensor, Lod) else (np.asarray(tensor), [])
    levels = [[int(length) for length in level] for level in lengths]
    return [array.dtype.name, array.shape, base64.b64encode(array.tobytes()).decode(), levels]


def unpack(packed):
    dtype, shape, content, lengths = packed
    array = np.frombuffer(base64.b64decode(content), dtype).reshape(shape).copy()
    return Lod(array, lengths) if lengths else array


def plain(tensor):
    return tensor.array if isinstance(tensor, Lod) else tensor
