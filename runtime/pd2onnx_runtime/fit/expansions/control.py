"""Lists of tensors where an op does not take them."""

from __future__ import annotations

import numpy as np

from ...graph import Value
from ..site import FitSite


def identity(site: FitSite, x: Value) -> Value:
    g = site.g
    filler = g.constant(np.zeros([size if isinstance(size, int) else 1 for size in x.shape]), x.dtype)
    g.forget_computed()  # the result has to be a new value
    copy = g.SequenceErase(g.SequenceInsert(x, filler))
    copy.shape, copy.is_vacant = x.shape, x.is_vacant
    return copy
