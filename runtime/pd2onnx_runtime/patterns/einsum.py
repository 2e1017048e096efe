"""Einstein summation as transposes and matrix products, which every engine runs, at every opset."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from ..base.errors import Refusal
from ..graph import Builder, Size, Value
from ..graph.complex import Complex
from ..helpers.arithmetic import prod, sum
from ..helpers.shapes import reshape, same_size, size, sizes, transpose, unsqueeze
from ..helpers.values import imag, iota, real
from ..onnx_ops.equations import parse_equation


class _Term(NamedTuple):
    """A tensor with a label for each axis."""

    x: Value
    labels: list[str]

    def sizes(self, labels: Sequence[str]) -> list[Size]:
        return [size(self.x, self.labels.index(label)) for label in labels]

    def arranged(self, labels: Sequence[str]) -> Value:
        """Put the axes in this order. A label that the term lacks gets an axis of size 1."""
        ordered = transpose(self.x, [self.labels.index(label) for label in labels if label in self.labels])
        return unsqueeze(ordered, [axis for axis, label in enumerate(labels) if label not in self.labels])


def contract(g: Builder, x: Sequence[Value | Complex], *, equation: str) -> Value | Complex:
    if "->" not in equation or len(x) > 2:
        raise Refusal(f"'{equation}' must name its result and its one or two operands")
    inputs, output = parse_equation(equation, [operand.rank for operand in x])

    def evaluate(*operands: Value) -> Value:
        return summed(g, operands, inputs, output)

    if not any(isinstance(operand, Complex) for operand in x):
        return evaluate(*map(real, x))
    if len(x) == 1:
        return Complex.from_parts(evaluate(real(x[0])), evaluate(imag(g, x[0])))
    (a, b), (c, d) = ((real(operand), imag(g, operand)) for operand in x)
    return Complex.from_parts(evaluate(a, c) - evaluate(b, d), evaluate(a, d) + evaluate(b, c))


def summed(g: Builder, operands: Sequence[Value], inputs: list[list[str]], output: list[str]) -> Value:
    """Multiply from the left, keeping at each step the labels that are still needed."""
    result, *others = [_diagonals(g, _Term(*pair)) for pair in zip(operands, inputs, strict=True)]
    if not others:
        return _sum_others(g, result, output).arranged(output)
    while others:
        factor, *others = others
        needed = dict.fromkeys([*output, *(label for term in others for label in term.labels)])
        labels = [label for label in needed if label in result.labels or label in factor.labels]
        result = _Term(_multiply(g, result, factor, labels), labels)
    return result.x


def _diagonals(g: Builder, term: _Term) -> _Term:
    """Leave one axis for each label."""
    for label in dict.fromkeys(term.labels):
        repeats = [axis for axis, other in enumerate(term.labels) if other == label]
        if len(repeats) > 1:
            others = [axis for axis in range(term.x.rank) if axis not in repeats]
            x, length = transpose(term.x, others + repeats), size(term.x, repeats[0])
            merged = reshape(x, [*sizes(x)[: len(others)], prod(sizes(x)[len(others) :])])
            stride = sum(prod([length] * power) for power in range(len(repeats)))
            diagonal = g.Gather(merged, iota(g, length) * stride, axis=len(others))
            term = _Term(diagonal, [*(term.labels[axis] for axis in others), label])
    return term


def _sum_others(g: Builder, term: _Term, needed: Sequence[str]) -> _Term:
    axes = [axis for axis, label in enumerate(term.labels) if label not in needed]
    if not axes:
        return term
    return _Term(g.ReduceSum(term.x, axes, keepdims=0), [label for label in term.labels if label in needed])


def _multiply(g: Builder, a: _Term, b: _Term, output: list[str]) -> Value:
    a, b = _sum_others(g, a, output + b.labels), _sum_others(g, b, output + a.labels)
    inner = [label for label in a.labels if label not in output]
    if not inner:
        return a.arranged(output) * b.arranged(output)
    a, b = _stretch(g, a, b, inner), _stretch(g, b, a, inner)
    batch = [label for label in output if label in a.labels and label in b.labels]
    rows = [label for label in output if label not in b.labels]
    columns = [label for label in output if label not in a.labels]
    left = reshape(a.arranged(batch + rows + inner), [*a.sizes(batch), prod(a.sizes(rows)), prod(a.sizes(inner))])
    right = reshape(
        b.arranged(batch + inner + columns), [*b.sizes(batch), prod(b.sizes(inner)), prod(b.sizes(columns))]
    )
    product = left @ right
    product = reshape(product, [*sizes(product)[:-2], *a.sizes(rows), *b.sizes(columns)])
    return _Term(product, batch + rows + columns).arranged(output)


def _stretch(g: Builder, term: _Term, other: _Term, inner: list[str]) -> _Term:
    """Broadcast the summed axes, which `MatMul` does not do by itself."""
    target: dict[str, Size] = {
        label: theirs
        for label, own, theirs in zip(inner, term.sizes(inner), other.sizes(inner), strict=True)
        if (isinstance(own, Value) or own == 1) and not same_size(own, theirs) and theirs != 1
    }
    return _Term(g.Expand(term.x, [target.get(label, 1) for label in term.labels]), term.labels) if target else term
