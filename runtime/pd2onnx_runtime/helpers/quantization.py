"""Paddle keeps quantised values in floats, while engines look for int8."""

from __future__ import annotations

import numpy as np

from ..base.dtypes import from_bytes
from ..graph import Emitter, Value


def held_int8(g: Emitter, x: Value) -> Value | None:
    """The same numbers as an int8 tensor, or None unless they are known to fit."""
    source = x
    while source.dtype != "int8" and source.node and source.node.op == "Cast" and source.dtype.startswith("float"):
        (source,) = (value for value in source.node.inputs if value is not None)
    if source.dtype == "int8":
        return source
    if x.blob is not None:
        chunks = (from_bytes(chunk, x.dtype) for chunk in x.blob.chunks())
    elif x.data is not None:
        chunks = (data for data in [x.data])
    else:
        return None
    fits = all(np.array_equal(chunk, np.clip(np.rint(chunk), -128, 127)) for chunk in chunks)
    return g.cast(x, "int8") if fits else None
