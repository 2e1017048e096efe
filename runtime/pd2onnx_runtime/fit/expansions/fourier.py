"""`DFT` as a matrix product."""

from __future__ import annotations

import math

from ...base.errors import Refusal
from ...graph import Value
from ...graph.sizes import as_scalar, settle, size_of
from ...helpers.shapes import along, move_axis, narrow, unsqueeze
from ...helpers.values import iota
from ...onnx_ops.axes import known_vector
from ..site import FitSite


def dft(
    site: FitSite, x: Value, length: Value | None = None, axis: Value | None = None, *, inverse: int, onesided: int
) -> Value:
    g = site.g
    if inverse and onesided:
        raise Refusal("a one-sided inverse DFT cannot be spelled out")
    position = (-2 if axis is None else known_vector(axis, "the axis")[0]) % x.rank
    count = size_of(x, position) if length is None else settle(as_scalar(g.cast(length, "int64")))
    if length is not None:
        x = narrow(x, position, 0, count)
    frequencies = iota(g, count // 2 + 1 if onesided else count)
    # Whole turns are removed in integers, which keeps the angles exact.
    phases = along(iota(g, size_of(x, position)), 0, 2) * frequencies % count
    divisor = g.cast(g.tensor(count), "float64")
    angles = g.cast(iota(g, count), "float64") * (2 * math.pi if inverse else -2 * math.pi) / divisor
    cosine, sine = (g.Gather(g.cast(wave, x.dtype), phases) for wave in (g.Cos(angles), g.Sin(angles)))
    signal, last = move_axis(x, position, -2), x.rank - 1
    real = g.Gather(signal, 0, axis=last)
    parts = [real @ cosine, real @ sine]
    if x.shape[-1] != 1:
        imag = g.Gather(signal, 1, axis=last)
        parts = [parts[0] - imag @ sine, parts[1] + imag @ cosine]
    spectrum = move_axis(g.Concat(*(unsqueeze(part, [last]) for part in parts), axis=last), -2, position)
    return spectrum / g.cast(divisor, x.dtype) if inverse else spectrum
