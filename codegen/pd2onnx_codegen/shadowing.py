"""Find rewrites that can never apply, because an earlier one takes all that they match."""

from __future__ import annotations

import ast
import copy
from collections.abc import Iterator, Sequence
from dataclasses import replace

from pd2onnx_runtime.onnx_ops import KERNELS

from .functions import conditions
from .mistakes import Mistakes
from .model import Lowering
from .patterns import Literal, Name, Op, Pattern
from .rewrites import CompiledRewrite

_Bindings = dict[str, str]  # a name of the earlier pattern, to what stands in its place in the later one
_ABSENT = Literal(ast.Constant(None))


def check_shadowing(rewrites: Sequence[CompiledRewrite], mistakes: Mistakes) -> None:
    """The rewrites are those of one table, in the order in which they are tried."""
    by_op: dict[str, list[CompiledRewrite]] = {}
    for rewrite in rewrites:
        earlier = by_op.setdefault(rewrite.pattern.op, [])
        if shadow := next((other for other in earlier if _shadows(other, rewrite)), None):
            mistakes.add(rewrite.spec.place, f"unreachable rewrite: the one at {shadow.spec.place} is taken first")
        earlier.append(rewrite)


def _shadows(first: CompiledRewrite, later: CompiledRewrite) -> bool:
    if first.spec.below < later.spec.below or not _always_applies(first.spec.lowering):
        return False
    # Where an expansion needs an op that the target lacks, the next one is tried: it only has to be another.
    if first.spec.section == "expansion" and first.function.uses.onnx_ops != later.function.uses.onnx_ops:
        return False
    guard, given = first.spec.lowering.when, conditions(later.spec.lowering.when)
    return any(
        guard is None or conditions(replace(guard, tree=_Renamer(names).visit(copy.deepcopy(guard.tree)))) <= given
        for names in _covers(first.pattern, later.pattern, {})
    )


def _always_applies(lowering: Lowering) -> bool:
    if lowering.branches:
        return lowering.branches[-1].when is None and all(map(_always_applies, lowering.branches))
    return not lowering.pattern


def _covers(general: Pattern, special: Pattern, names: _Bindings) -> Iterator[_Bindings]:
    """Yield each way in which the first pattern matches all that the second does."""
    if isinstance(general, Literal):
        if isinstance(special, Literal) and _text(general) == _text(special):
            yield names
        return
    if general.is_sole and not getattr(special, "is_sole", False):
        return
    if general.name != "_":
        if names.get(general.name, _text(special)) != _text(special):
            return
        names = names | {general.name: _text(special)}
    if isinstance(general, Name):
        yield names
    elif isinstance(special, Op) and (general.op, general.result) == (special.op, special.result):
        yield from [names] if general.is_any else _covers_op(general, special, names)


def _covers_op(general: Op, special: Op, names: _Bindings) -> Iterator[_Bindings]:
    if special.is_any or (special.rest and (not general.rest or len(special.inputs) < len(general.inputs))):
        return
    if special.is_open and not (general.is_open and general.attrs.keys() <= special.attrs.keys()):
        return
    if not special.attrs.keys() - general.attrs.keys() <= (
        special.attrs.keys() - {"outputs"} if general.is_open else set()
    ):
        return
    schema = KERNELS[general.op].schema
    missing = len(general.inputs) - len(special.inputs)
    if (missing < 0 and not general.rest) or (missing > 0 and schema.inputs[-1].option == "variadic"):
        return
    defaults = {name: Literal(ast.Constant(schema.defaults.get(name))) for name in general.attrs}
    attrs = [(value, special.attrs.get(name, defaults[name])) for name, value in general.attrs.items()]
    if general.rest:
        is_aligned = special.rest and not missing
        names = names | {general.rest: special.rest if is_aligned else "_"}
    for inputs in (special.inputs, special.inputs[::-1])[: 1 + general.commutes]:
        yield from _covers_all([*zip(general.inputs, (*inputs, *[_ABSENT] * missing), strict=False), *attrs], names)


def _covers_all(pairs: Sequence[tuple[Pattern, Pattern]], names: _Bindings) -> Iterator[_Bindings]:
    if not pairs:
        yield names
        return
    for found in _covers(*pairs[0], names):
        yield from _covers_all(pairs[1:], found)


def _text(pattern: Pattern) -> str:
    """Equal texts stand for the same thing."""
    if isinstance(pattern, Literal):
        return ast.unparse(pattern.tree)
    return f"_{id(pattern)}" if pattern.name == "_" else pattern.name


class _Renamer(ast.NodeTransformer):
    def __init__(self, names: _Bindings) -> None:
        self.names = names

    def visit_Name(self, node: ast.Name) -> ast.expr:
        return ast.Name(self.names.get(node.id, node.id))
