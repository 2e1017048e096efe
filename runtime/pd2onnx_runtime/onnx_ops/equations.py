"""The equations of Einstein summation."""

from __future__ import annotations

from collections.abc import Sequence

from ..base.errors import InvalidNode


def parse_equation(equation: str, ranks: Sequence[int]) -> tuple[list[list[str]], list[str]]:
    """Give the labels of each operand and of the result. The axes under an ellipsis align from the right."""
    left, arrow, right = equation.replace(" ", "").replace("...", ".").partition("->")
    terms = left.split(",")
    if len(terms) != len(ranks):
        raise InvalidNode(f"'{equation}' does not have {len(ranks)} operands")
    if not arrow:
        right = "." + "".join(sorted(label for label in set(left) - {".", ","} if left.count(label) == 1))
    spreads = [rank - len(term.replace(".", "")) for term, rank in zip(terms, ranks, strict=True)]
    inputs, output = list(map(_labels, terms, spreads)), _labels(right, max(spreads))
    if list(map(len, inputs)) != list(ranks) or any(term.count(".") > 1 for term in terms):
        raise InvalidNode(f"'{equation}' does not fit operands of rank {list(ranks)}")
    if not set(output) <= {label for labels in inputs for label in labels}:
        raise InvalidNode(f"the result of '{equation}' has a label that no operand has")
    if len(set(output)) < len(output):
        raise InvalidNode(f"the result of '{equation}' repeats a label")
    return inputs, output


def _labels(term: str, spread: int) -> list[str]:
    return [name for label in term for name in (map(str, range(-spread, 0)) if label == "." else label)]
