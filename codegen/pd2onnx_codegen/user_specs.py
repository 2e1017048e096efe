"""Compile users' specs at run time, with the same generator, and add their rules to a table."""

from __future__ import annotations

import functools
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from pd2onnx_runtime.base.errors import ConversionError, Refusal, printable
from pd2onnx_runtime.graph import Value
from pd2onnx_runtime.graph.complex import Complex
from pd2onnx_runtime.paddle.rules.builder import RuleBuilder
from pd2onnx_runtime.paddle.rules.table import Handler, OpTable, Results, Rule

from .check import CompiledFamily, check_across_families, compile_family
from .document import MAX_BYTES
from .expressions import Signature
from .guards import GUARDS, steps_taken, with_guards
from .load import load_family
from .mistakes import Mistakes
from .render import render_handlers
from .vocabulary import PUBLIC_HELPERS

_CUSTOM_DIALECT = "custom_op."


def extend_table(table: OpTable, paths: Sequence[Path]) -> OpTable:
    mistakes = Mistakes()
    specs = [load_family(f"user:{index}", str(path), _read(path), mistakes) for index, path in enumerate(paths)]
    families = [compile_family(spec, _BuiltIn(table), mistakes) for spec in specs]
    check_across_families(families, {}, mistakes)
    for function in (function for family in families for function in family.functions):
        for used in function.uses.functions:
            if used.package != "helpers" or used.name not in PUBLIC_HELPERS:
                mistakes.add(function.place, f"'{used.name}' is internal to pd2onnx; see the list of helpers")
    mistakes.raise_if_any()
    own = {family.spec.name: _load(family, table) for family in families}
    refused = {entry.op: entry.reason for spec in specs for entry in spec.refused}
    return table._replace(
        families={op: family for op, family in table.families.items() if op not in refused}
        | {op: family for family, rules in own.items() for op in rules},
        load_family=lambda family: own[family] if family in own else table.load_family(family),
        refused={**table.refused, **refused},
        bookkeeping=table.bookkeeping.union(*(spec.bookkeeping for spec in specs)),
    )


class _BuiltIn(Mapping[str, Signature]):
    """The ops that `pd.` may name. Only the families that are asked for get loaded."""

    def __init__(self, table: OpTable) -> None:
        self.table = table

    def __getitem__(self, op: str) -> Signature:
        rule = self.table.load_family(self.table.families[op])[op]
        return Signature(len(rule.operands), tuple(rule.attrs), (*rule.required, *rule.skipped))

    def __iter__(self) -> Iterator[str]:
        return iter(self.table.families)

    def __len__(self) -> int:
        return len(self.table.families)


def _read(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except OSError as error:
        raise ConversionError(printable(f"cannot read {path}: {error.strerror}")) from error


def _load(family: CompiledFamily, built_in: OpTable) -> dict[str, Rule]:
    if not family.rules:
        return {}
    module: dict[str, Any] = dict(GUARDS)
    exec(compile(with_guards(render_handlers(family)), "<spec>", "exec"), module)
    rules = {
        op: rule._replace(
            handler=_contained(rule.handler, rule.source, built_in),
            complex_handler=rule.complex_handler and _contained(rule.complex_handler, rule.source, built_in),
        )
        for op, rule in module["RULES"].items()
    }
    return {_CUSTOM_DIALECT + op: rule for op, rule in rules.items()} | rules


def _contained(handler: Handler, source: str, built_in: OpTable) -> Handler:
    """In a user's rule `pd.` means the built-in rules, and a failure is the spec's mistake, not a bug of ours."""

    @functools.wraps(handler)
    def run(g: RuleBuilder, *operands: Any, **attrs: Any) -> Results:
        table, g.table = g.table, built_in
        steps_taken.set(0)
        try:
            results = handler(g, *operands, **attrs)
            return tuple(map(_tensors, results)) if isinstance(results, tuple) else _tensors(results)
        except Refusal as error:
            raise Refusal(f"{error} (rule at {source})") from error
        except ConversionError:
            raise
        except Exception as error:
            raise Refusal(f"the rule at {source} failed: {type(error).__name__}: {error}") from error
        finally:
            g.table = table

    return run


def _tensors(result: Any) -> Any:
    if isinstance(result, list):
        return [_tensors(member) for member in result]
    if result is not None and not isinstance(result, Value | Complex):
        raise Refusal(f"a result must be a tensor, not {type(result).__name__}")
    return result
