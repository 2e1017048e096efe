"""Symbolic sizes must never claim an equality that some run breaks."""

import itertools
import operator
import random

from pd2onnx_runtime.base.dims import ceil_divide, exact_quotient, maximum, minimum, named_size, never_negative

A, B = named_size("a"), named_size("b")
POINTS = list(itertools.product([0, 1, 2, 5, 12], repeat=2))
OPERATIONS = [(op, op) for op in (operator.add, operator.sub, operator.mul)] + [(minimum, min), (maximum, max)]


def random_size(rng, depth):
    """Return a dim and its value at each point."""
    if not depth:
        number = rng.randint(-2, 4)
        return rng.choice([(A, [a for a, _ in POINTS]), (B, [b for _, b in POINTS]), (number, [number] * len(POINTS))])
    left, values = random_size(rng, depth - 1)
    if rng.random() < 0.35:
        divisor = rng.randint(1, 4)
        return left // divisor, [value // divisor for value in values]
    right, others = random_size(rng, rng.randrange(depth))
    symbolic, concrete = rng.choice(OPERATIONS)
    return symbolic(left, right), list(map(concrete, values, others))


def test_equal_dims_have_equal_values():
    rng, seen = random.Random(0), {}
    for _ in range(4000):
        dim, values = random_size(rng, rng.randint(1, 4))
        assert seen.setdefault(dim, values) == values
        assert not isinstance(dim, int) or set(values) == {dim}
        assert not never_negative(dim) or min(values) >= 0
    assert len(seen) < 3000, "many of the expressions should coincide"


def test_strided_windows_agree_on_their_sizes():
    assert (A + 2 - 3) // 2 + 1 == (A - 1) // 2 + 1 == ceil_divide(A, 2)
    assert ceil_divide(ceil_divide(A, 2), 2) == ceil_divide(A, 4)
    assert A // 2 * 2 != A


def test_exact_quotient():
    assert exact_quotient(A * B * 12, B * 4) == A * 3
    assert exact_quotient(A * 6, 4) is None
    assert exact_quotient(A, B) is None
