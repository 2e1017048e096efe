"""Sums of products, through `MatMul`."""

from __future__ import annotations

import math
from typing import Any

from ...base.errors import Refusal
from ...graph import Value
from ...graph.sizes import as_scalar, reshape_to, settle, size_of, sizes_of
from ...helpers.shapes import along, move_axis, narrow, transpose, unsqueeze
from ...helpers.values import cast, iota
from ...onnx_ops.axes import known_vector
from ..fitter import Site
from . import Results
from .gathering import count_of

_Term = tuple[Value, list[str]]  # a tensor, and a label for each of its axes


def recurrence(site: Site, x: Value, *rest: Value | None, layout: int, **_: Any) -> Results:
    """ONNX Runtime has no kernel that takes the batch first."""
    if not layout:
        return None
    states = [None if state is None else move_axis(state, 0, 1) for state in rest[4:6]]
    steps, *finals = site.native(move_axis(x, 0, 1), *rest[:4], *states, *rest[6:], layout=0)
    return [move_axis(steps, 2, 0), *(move_axis(final, 1, 0) for final in finals)]


def dft(
    site: Site, x: Value, length: Value | None = None, axis: Value | None = None, *, inverse: int, onesided: int
) -> Value | None:
    g = site.g
    if site.has_kernel and (onesided or not (inverse and x.dtype == "float64")):
        return None
    if inverse and onesided:
        raise Refusal("a one-sided inverse DFT cannot be spelled out")
    position = (-2 if axis is None else known_vector(axis, "the axis")[0]) % x.rank
    if site.has_kernel:  # ONNX Runtime's inverse scales by a float32
        (forward,) = site.native(x if x.shape[-1] == 1 else x * [1, -1], length, axis, inverse=0)
        return forward * [1, -1] / cast(g, size_of(forward, position), x.dtype)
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


def einsum(site: Site, *operands: Value, equation: str) -> Value:
    left, arrow, right = equation.replace(" ", "").replace("...", ".").partition("->")
    texts = left.split(",")
    widths = [x.rank - len(text.replace(".", "")) for x, text in zip(operands, texts, strict=True)]
    if not arrow:
        right = "." + "".join(sorted(label for label in set(left) - {".", ","} if left.count(label) == 1))
    wanted = _labels(right, max(widths))
    terms = [_diagonal((x, _labels(text, width))) for x, text, width in zip(operands, texts, widths, strict=True)]
    result = terms.pop(0)
    while terms:
        other = terms.pop(0)
        result = _contract(result, other, {*wanted, *(label for _, labels in terms for label in labels)})
    return _arrange(_sum_except(result, set(wanted)), wanted)


def _labels(text: str, width: int) -> list[str]:
    """Number the axes of an ellipsis from the back, as broadcasting aligns them."""
    return [label for letter in text for label in (map(str, range(width, 0, -1)) if letter == "." else letter)]


def _arrange(term: _Term, labels: list[str]) -> Value:
    return transpose(term[0], [term[1].index(label) for label in labels])


def _diagonal(term: _Term) -> _Term:
    x, labels = term
    repeated = next((label for label in labels if labels.count(label) > 1), None)
    if repeated is None:
        return term
    pair = [axis for axis, label in enumerate(labels) if label == repeated][:2]
    others = [axis for axis in range(x.rank) if axis not in pair]
    size, g = size_of(x, pair[0]), x.builder
    flat = reshape_to(transpose(x, pair + others), [size * size, *(size_of(x, axis) for axis in others)])
    return _diagonal((g.Gather(flat, iota(g, size) * (size + 1)), [repeated, *(labels[axis] for axis in others)]))


def _sum_except(term: _Term, kept: set[str]) -> _Term:
    x, labels = term
    axes = [axis for axis, label in enumerate(labels) if label not in kept]
    return (x.builder.ReduceSum(x, axes, keepdims=0), [label for label in labels if label in kept]) if axes else term


def _contract(a: _Term, b: _Term, kept: set[str]) -> _Term:
    # An axis of size 1 broadcasts, so the other operand is summed along it by itself.
    flat = {label for x, labels in (a, b) for label, size in zip(labels, x.shape, strict=True) if size == 1}
    shared = set(a[1]) & set(b[1]) - flat
    a, b = _sum_except(a, kept | shared), _sum_except(b, kept | shared)
    batch = [label for label in a[1] if label in b[1] and label in kept]
    inner = [label for label in a[1] if label not in kept]
    rows, columns = [label for label in a[1] if label not in b[1]], [label for label in b[1] if label not in a[1]]
    left, right = _arrange(a, batch + rows + inner), _arrange(b, batch + inner + columns)
    lefts, rights, start = sizes_of(left), sizes_of(right), len(batch)
    heights, depths, breadths = (
        lefts[start : start + len(rows)],
        lefts[start + len(rows) :],
        rights[start + len(inner) :],
    )
    left = reshape_to(left, [*lefts[:start], count_of(heights), count_of(depths)])
    right = reshape_to(right, [*rights[:start], count_of(rights[start : start + len(inner)]), count_of(breadths)])
    product = left @ right
    return reshape_to(product, [*sizes_of(product)[:start], *heights, *breadths]), batch + rows + columns
