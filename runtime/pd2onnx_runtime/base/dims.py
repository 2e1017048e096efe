"""Integers that are known only when the model runs.

A `Dim` is an int or a polynomial over atoms. Two dims that compare equal are equal on every run; two that
don't may still be. What a polynomial cannot say (a quotient, a minimum) becomes an atom keyed by its
arguments, so the same operation on the same sizes gives the same dim.
"""

from __future__ import annotations

import math
from collections.abc import Hashable, Iterable
from typing import NamedTuple, TypeAlias

# Past these an expression is traded for a fresh symbol, which keeps the cost of each op constant.
_MAX_TERMS = 16
_MAX_DEPTH = 12
_MAX_INT32_FACTOR = 1 << 12


class _Atom(NamedTuple):
    kind: str
    args: tuple[Hashable, ...]
    is_size: bool  # never negative
    depth: int = 0
    is_from_data: bool = True  # false if the sizes of the inputs alone decide it


_Monomial: TypeAlias = frozenset[tuple[_Atom, int]]
_Terms: TypeAlias = dict[_Monomial, int]
_ONE: _Monomial = frozenset()


class Symbolic:
    __slots__ = ("_hash", "terms")

    def __init__(self, terms: _Terms) -> None:
        self.terms = terms
        self._hash = hash(frozenset(terms.items()))

    def __hash__(self) -> int:
        return self._hash

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Symbolic) and self._hash == other._hash and self.terms == other.terms

    def __repr__(self) -> str:
        return name_of(self) or "?"

    def __add__(self, other: Dim) -> Dim:
        terms = dict(self.terms)
        for monomial, factor in _terms(other).items():
            terms[monomial] = terms.get(monomial, 0) + factor
        return _from_terms(terms)

    def __mul__(self, other: Dim) -> Dim:
        terms: _Terms = {}
        for left, a in self.terms.items():
            for right, b in _terms(other).items():
                monomial = _merge(left, right, 1)
                terms[monomial] = terms.get(monomial, 0) + a * b
        return _from_terms(terms)

    __radd__ = __add__
    __rmul__ = __mul__

    def __neg__(self) -> Dim:
        return self * -1

    def __sub__(self, other: Dim) -> Dim:
        return self + -other

    def __rsub__(self, other: Dim) -> Dim:
        return -self + other

    def __floordiv__(self, other: Dim) -> Dim:
        return _floor_divide(self, other)

    def __rfloordiv__(self, other: Dim) -> Dim:
        return _floor_divide(other, self)


Dim: TypeAlias = int | Symbolic
Shape: TypeAlias = tuple[Dim, ...]


def fresh_size() -> Symbolic:
    """Return a size that is not known to equal any other."""
    return _symbol(_Atom("fresh", (object(),), True))


def fresh_integer() -> Symbolic:
    """Return an unknown that may be negative."""
    return _symbol(_Atom("fresh", (object(),), False))


def named_size(name: str) -> Symbolic:
    return _symbol(_Atom("named", (name,), True, is_from_data=False))


def name_of(dim: Dim) -> str | None:
    atom = _sole_atom(dim)
    return str(atom.args[0]) if atom and atom.kind == "named" else None


def derived(kind: str, *args: Hashable, is_size: bool = True) -> Symbolic:
    """Return the unknown result of a function, named by `kind`, of `args`."""
    depth = 1 + max((atom.depth for arg in args if isinstance(arg, Symbolic) for atom in _atoms(arg)), default=0)
    if depth > _MAX_DEPTH:
        return fresh_size() if is_size else fresh_integer()
    return _symbol(_Atom(kind, args, is_size, depth, any(isinstance(a, Symbolic) and is_from_data(a) for a in args)))


def is_made_of_sizes(dim: Dim) -> bool:
    return all(atom.is_size for atom in _atoms(dim))


def as_size(dim: Dim) -> Dim:
    """Return an integer as the size of a tensor that it has shaped, which proves that it is not negative."""
    return dim if is_made_of_sizes(dim) else derived("size", dim)


def is_from_data(dim: Dim) -> bool:
    """Say whether contents decide a size, as they do a count of detections. Such a size is often zero."""
    return any(atom.is_from_data for atom in _atoms(dim))


def never_negative(dim: Dim) -> bool:
    if isinstance(dim, int):
        return dim >= 0
    return all(factor > 0 for factor in dim.terms.values()) and is_made_of_sizes(dim)


def fits_int32(dim: Dim) -> bool:
    """Take a modest multiple of sizes to fit, since it counts a tensor's elements. A square or a hash need not."""
    if isinstance(dim, int):
        return -(1 << 31) <= dim < 1 << 31
    return all(
        abs(factor) <= (_MAX_INT32_FACTOR if monomial else 1 << 30) and all(power == 1 for _, power in monomial)
        for monomial, factor in dim.terms.items()
    )


def product(dims: Iterable[Dim]) -> Dim:
    factor = 1
    result: Dim | None = None
    for dim in dims:  # numbers first, since each product of a polynomial is costly
        if isinstance(dim, int):
            factor *= dim
        else:
            result = dim if result is None else result * dim
    return factor if result is None else result if factor == 1 else result * factor


def total(dims: Iterable[Dim]) -> Dim:
    result: Dim = 0
    for dim in dims:
        result = result + dim
    return result


def ceil_divide(a: Dim, b: Dim) -> Dim:
    return (a + b - 1) // b


def minimum(a: Dim, b: Dim) -> Dim:
    if never_negative(b - a):
        return a
    if never_negative(a - b):
        return b
    return derived("min", a, b, is_size=never_negative(a) and never_negative(b))


def maximum(a: Dim, b: Dim) -> Dim:
    if never_negative(a - b):
        return a
    if never_negative(b - a):
        return b
    return derived("max", a, b, is_size=never_negative(a) or never_negative(b))


def broadcast_symbols(a: Symbolic, b: Symbolic) -> Symbolic:
    """Return the size that broadcasting gives. Either may be 1, so neither can stand for the other."""
    members = _broadcast_members(a) | _broadcast_members(b)
    if len(members) > _MAX_TERMS:
        return fresh_size()
    depth = max(atom.depth for dim in (a, b) for atom in _atoms(dim))
    return _symbol(_Atom("broadcast", (members,), True, depth, is_from_data(a) or is_from_data(b)))


def exact_quotient(a: Dim, b: Dim) -> Dim | None:
    """Return a / b where b is one term that divides every term of a."""
    divisor = _terms(b)
    if len(divisor) != 1 or b == 0:
        return None
    ((monomial, factor),) = divisor.items()
    terms = {_merge(term, monomial, -1): count // factor for term, count in _terms(a).items() if count % factor == 0}
    if len(terms) < len(_terms(a)) or any(power < 0 for term in terms for _, power in term):
        return 1 if a == b else None
    return _from_terms(terms)


def static_shape(shape: Iterable[Dim]) -> tuple[int, ...] | None:
    """Return the shape if every size is known."""
    sizes = []
    for dim in shape:
        if not isinstance(dim, int):
            return None
        sizes.append(dim)
    return tuple(sizes)


def _floor_divide(a: Dim, b: Dim) -> Dim:
    if (quotient := exact_quotient(a, b)) is not None:
        return quotient
    if not isinstance(b, int) or b <= 0:
        return derived("quotient", a, b, is_size=never_negative(a) and never_negative(b))
    # One normal form, so that strided windows of different shapes agree on their sizes.
    whole = _from_terms({term: count // b for term, count in _terms(a).items()})
    rest = _from_terms({term: count % b for term, count in _terms(a).items()})
    if isinstance(rest, int):
        return whole
    offset = rest.terms.get(_ONE, 0)
    inner = _sole_atom(rest - offset)
    if inner and inner.kind == "quotient":
        dividend, divisor = inner.args
        if isinstance(dividend, Symbolic) and isinstance(divisor, int) and divisor > 0:
            return whole + (dividend + offset * divisor) // (divisor * b)
    common = math.gcd(b, *rest.terms.values())
    rest = _from_terms({term: count // common for term, count in rest.terms.items()})
    return whole + derived("quotient", rest, b // common, is_size=never_negative(rest))


def _symbol(atom: _Atom) -> Symbolic:
    return Symbolic({frozenset({(atom, 1)}): 1})


def _terms(dim: Dim) -> _Terms:
    return dim.terms if isinstance(dim, Symbolic) else {_ONE: dim}


def _atoms(dim: Dim) -> list[_Atom]:
    return [atom for monomial in _terms(dim) for atom, _ in monomial]


def _sole_atom(dim: Dim) -> _Atom | None:
    atoms = _atoms(dim)
    return atoms[0] if len(atoms) == 1 and dim == _symbol(atoms[0]) else None


def _broadcast_members(dim: Symbolic) -> frozenset[Hashable]:
    atom = _sole_atom(dim)
    if atom and atom.kind == "broadcast" and isinstance(atom.args[0], frozenset):
        return atom.args[0]
    return frozenset({dim})


def _merge(left: _Monomial, right: _Monomial, sign: int) -> _Monomial:
    if not right:
        return left
    powers = dict(left)
    for atom, power in right:
        powers[atom] = powers.get(atom, 0) + sign * power
    return frozenset(item for item in powers.items() if item[1])


def _from_terms(terms: _Terms) -> Dim:
    terms = {monomial: factor for monomial, factor in terms.items() if factor}
    if terms.keys() <= {_ONE}:
        return terms.get(_ONE, 0)
    result = Symbolic(terms)
    if len(terms) > _MAX_TERMS:
        return fresh_size() if never_negative(result) else fresh_integer()
    return result
