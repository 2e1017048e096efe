"""Compile users' specs at run time, with the same generator, and add their rules to a table."""

from __future__ import annotations

import functools
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from pd2onnx_runtime.api.tables import Tables
from pd2onnx_runtime.base.errors import ConversionError, Refusal, printable, unknown
from pd2onnx_runtime.fit.engine import EngineFile
from pd2onnx_runtime.fit.table import RewriteTable
from pd2onnx_runtime.graph import Builder, Value
from pd2onnx_runtime.graph.complex import Complex
from pd2onnx_runtime.graph.site import Rewrite, Rewrites, Site, joined
from pd2onnx_runtime.paddle.rules.builder import RuleBuilder
from pd2onnx_runtime.paddle.rules.table import USERS_FAMILY, Handler, OpTable, Results, Rule
from pd2onnx_runtime.processing.step import Step

from .budget import Budget, budgeted
from .check import CompiledFamily, compile_families
from .document import MAX_BYTES
from .expressions import Signature, formula_name
from .guards import GUARDS, with_guards
from .load import USER, load_family
from .mistakes import Mistakes
from .model import Family
from .render import render_module
from .vocabulary import PUBLIC_HELPERS

_CUSTOM_DIALECT = "custom_op."

_Module = dict[str, Any]


def extend_tables(tables: Tables, paths: Sequence[Path]) -> Tables:
    mistakes = Mistakes()
    specs = [
        load_family(USER, f"{USERS_FAMILY}{index}", str(path), _read(path), mistakes)
        for index, path in enumerate(paths)
    ]
    families = compile_families(specs, specs, _BuiltIn(tables.ops), {}, mistakes)
    for function in (function for family in families for function in family.functions):
        for used in function.uses.functions:
            if used.package != "helpers" or used.name not in PUBLIC_HELPERS:
                mistakes.add(function.place, f"'{used.name}' is internal to pd2onnx; see the list of helpers")
    _check_engines(specs, tables.rewrites.engines, mistakes)
    mistakes.raise_if_any()
    modules = _load(families)
    steps = {name: _step(step, tables.ops) for module in modules for name, step in module.get("STEPS", {}).items()}
    return Tables(
        _with_rules(tables.ops, specs, modules),
        _with_rewrites(tables.rewrites, modules),
        lambda: [steps, *tables.load_steps()],
    )


def _check_engines(specs: Sequence[Family], built_in: Sequence[str], mistakes: Mistakes) -> None:
    known = list(built_in)
    for engine in (spec.engine for spec in specs if spec.engine):
        if engine.name in built_in:
            mistakes.add(
                engine.place, f"'{engine.name}' is built in: choose another name, and write 'from' to extend it"
            )
        if engine.base and engine.base not in known:
            mistakes.add(engine.place, unknown("engine", engine.base, known))
        if engine.workarounds:
            mistakes.add(engine.place, "'workarounds' is internal to pd2onnx: start 'from' an engine that has them")
        known.append(engine.name)


def _with_rules(table: OpTable, specs: Sequence[Family], modules: Sequence[_Module]) -> OpTable:
    own = {spec.name: _rules(module, table) for spec, module in zip(specs, modules, strict=True)}
    refused = {entry.op: entry.reason for spec in specs for entry in spec.refused}
    return table._replace(
        families={op: family for op, family in table.families.items() if op not in refused}
        | {op: family for family, rules in own.items() for op in rules},
        load_family=lambda family: own[family] if family in own else table.load_family(family),
        refused={**table.refused, **refused},
        bookkeeping=table.bookkeeping.union(*(spec.bookkeeping for spec in specs)),
    )


def _with_rewrites(table: RewriteTable, modules: Sequence[_Module]) -> RewriteTable:
    engines = {module["ENGINE"].name: _engine(module["ENGINE"]) for module in modules if "ENGINE" in module}
    return table._replace(
        engines=(*table.engines, *engines),
        load_engine=lambda name: engines[name] if name in engines else table.load_engine(name),
        finishing=_wrapped(joined(module.get("REWRITES", {}) for module in modules), _same_types),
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


def _load(families: Sequence[CompiledFamily]) -> list[_Module]:
    modules = {family.spec.file: dict[str, Any](GUARDS) for family in families}
    for family in families:
        exec(compile(with_guards(render_module(family)), "<spec>", "exec"), modules[family.spec.file])
        for function in family.functions:
            modules[family.spec.file][function.name].python = "\n".join([*function.signature, *function.body, ""])
    for family in families:
        for formula in family.borrowed:
            modules[family.spec.file][formula_name(formula)] = modules[formula.place.file][formula_name(formula)]
    return [modules[family.spec.file] for family in families]


def _rules(module: _Module, built_in: OpTable) -> dict[str, Rule]:
    rules = {
        op: rule._replace(
            handler=_contained(rule.handler, rule.source, built_in),
            complex_handler=rule.complex_handler and _contained(rule.complex_handler, rule.source, built_in),
        )
        for op, rule in module.get("RULES", {}).items()
    }
    return {_CUSTOM_DIALECT + op: rule for op, rule in rules.items()} | rules


def _contained(handler: Handler, source: str, built_in: OpTable) -> Handler:
    """In a user's rule `pd.` means the built-in rules."""

    @functools.wraps(handler)
    def run(g: RuleBuilder, *operands: Any, **attrs: Any) -> Results:
        table, g.table = g.table, built_in
        try:
            with _blaming(source) as budget:
                budget.read(results := handler(g, *operands, **attrs))
                return tuple(map(_tensors, results)) if isinstance(results, tuple) else _tensors(results)
        finally:
            g.table = table

    return run


def _step(step: Step, built_in: OpTable) -> Step:
    """A step may give other things than tensors, so whoever runs it checks them."""

    def run(g: RuleBuilder, *values: Any, **arguments: Any) -> Any:
        table, g.table = g.table, built_in
        try:
            with _blaming(step.source):
                return step.handler and step.handler(g, *values, **arguments)
        finally:
            g.table = table

    return step._replace(handler=step.handler and run)


def _engine(engine: EngineFile) -> EngineFile:
    """The fitter casts a result to the dtype that it replaces."""
    checks = {"lacks": lambda site, results: None, "rewrites": _same_shapes}
    lists = {key: _wrapped(rewrites, checks.get(key, _same_types)) for key, rewrites in engine.rewrite_lists.items()}
    return engine._replace(rewrite_lists=lists)


def _wrapped(rewrites: Rewrites, check: Callable[[Site, Any], None]) -> Rewrites:
    def wrap(rewrite: Rewrite) -> Rewrite:
        def apply(g: Builder, site: Site) -> Any:
            with _blaming(rewrite.source):
                if (results := rewrite.apply(g, site)) is not None:
                    check(site, list(results) if isinstance(results, list | tuple) else [results])
            return results

        return rewrite._replace(apply=apply)

    return {op: list(map(wrap, entries)) for op, entries in rewrites.items()}


def _same_shapes(site: Site, results: list[Any]) -> None:
    """Whatever reads the results was built for their ranks and sizes."""
    if len(results) != len(site.node.outputs) or not all(isinstance(result, Value) for result in results):
        raise Refusal(f"a rewrite of this {site.node.op} must give {len(site.node.outputs)} tensor(s)")
    for old, new in zip(site.node.outputs, results, strict=True):
        sizes = zip(old.shape, new.shape, strict=False)
        if (old.rank, old.is_sequence) != (new.rank, new.is_sequence) or any(
            isinstance(a, int) and isinstance(b, int) and a != b for a, b in sizes
        ):
            raise Refusal(f"a rewrite turns the {old} of {site.node.op} into {new}")


def _same_types(site: Site, results: list[Any]) -> None:
    _same_shapes(site, results)
    for old, new in zip(site.node.outputs, results, strict=True):
        if old.dtype != new.dtype:
            raise Refusal(f"a rewrite turns the {old} of {site.node.op} into {new}")


class _Blamed(Refusal):
    """It names its rule already. Rewrites run inside one another, and the innermost is at fault."""


@contextmanager
def _blaming(source: str) -> Iterator[Budget]:
    """A failure in a user's rule is the spec's mistake, not a bug of ours."""
    try:
        with budgeted() as budget:
            yield budget
    except _Blamed:
        raise
    except Refusal as error:
        raise _Blamed(f"{error} (rule at {source})") from error
    except (ConversionError, MemoryError):
        raise
    except Exception as error:
        raise _Blamed(f"the rule at {source} failed: {type(error).__name__}: {error}") from error


def _tensors(result: Any) -> Any:
    if isinstance(result, list):
        return [_tensors(member) for member in result]
    if result is not None and not isinstance(result, Value | Complex):
        raise Refusal(f"a result must be a tensor, not {type(result).__name__}")
    return result
