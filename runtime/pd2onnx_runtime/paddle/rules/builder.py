"""The builder that handlers receive: it also knows the op being lowered, and the other rules."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from ...base import checked
from ...base.dtypes import FLOATS
from ...base.errors import Refusal
from ...graph import Builder, Value
from ...graph.complex import Complex
from ..program import RecordedType, Var
from .attributes import attribute_problems, parameter_name
from .operands import bind_operand
from .settings import DEFAULT_SETTINGS, Settings
from .table import Handler, Item, OpTable, Rule


class RuleBuilder(Builder):
    def __init__(self, table: OpTable, settings: Settings = DEFAULT_SETTINGS) -> None:
        super().__init__()
        self.table = table
        self.settings = settings
        self.padded_twins: dict[Value, Value] = {}  # detections, and the same with padding behind them
        self.all_recorded: Sequence[RecordedType] = ()  # while a user's rule runs, the types of its op's results
        self.levels: dict[Value, tuple[Value, ...]] = {}  # the lengths of the op's operands and results
        self.uncut_paths: dict[Value, Value] = {}  # paths of tags, and the same with zeros up to the input's length
        self._results: Sequence[Var | None] = ()

    def wants(self, index: int) -> bool:
        """Say whether anything reads this result of the op."""
        return index < len(self._results) and self._results[index] is not None

    def recorded(self, index: int) -> RecordedType:
        """Return the type that the file records for a result, if it does."""
        var = self._results[index] if self.wants(index) else None
        return None if var is None else var.type

    def paddle(self, op: str, *operands: Any, outputs: int | None = None, **attrs: Any) -> Any:
        """Apply another op's rule. Return its first result, or a list of the first `outputs`."""
        rule = self.table.rule(op)
        if rule is None:
            raise Refusal(f"it needs {op}, which has no rule")
        attrs = {name.removesuffix("_") if name not in rule.attrs else name: value for name, value in attrs.items()}
        if problems := attribute_problems(rule, attrs, self.table.bookkeeping):
            raise Refusal(f"as {op}, {problems[0]}")
        results = self.apply(rule, operands, attrs, [Var("") for _ in checked.range(outputs or 1)])
        return results[0] if outputs is None else results[:outputs]

    def apply(
        self, rule: Rule, operands: Sequence[Any], attrs: Mapping[str, Any], results: Sequence[Var | None]
    ) -> list[Item]:
        """Run a rule whose attributes have been checked."""
        if len(operands) != len(rule.operands):
            raise Refusal(f"it has {len(operands)} operands, not the {len(rule.operands)} of {list(rule.operands)}")
        pairs = zip(rule.operands.items(), operands, strict=True)
        bound = {name: bind_operand(self, name, kind, item) for (name, kind), item in pairs if kind != "unused"}
        named = {parameter_name(name): attrs[name] for name in rule.attrs}
        complex_names = [name for name, item in bound.items() if _is_complex(item)]
        outer, self._results = self._results, results
        try:
            if not complex_names:
                return self._run(rule.handler, bound, named)
            if rule.complex_handler:
                return self._run(rule.complex_handler, bound, named)
            if not set(complex_names) <= set(rule.parts):
                raise Refusal("complex tensors are not supported")
            real, imag = (
                self._run(rule.handler, bound | {name: self._part(bound[name], part) for name in rule.parts}, named)
                for part in ("real", "imag")
            )
            return [_join(*pair) for pair in zip(real, imag, strict=True)]
        finally:
            self._results = outer

    def _run(self, handler: Handler, operands: Mapping[str, Any], attrs: Mapping[str, Any]) -> list[Item]:
        results = handler(self, *operands.values(), **attrs)
        return list(results) if isinstance(results, tuple) else [results]

    def _part(self, item: Any, part: str) -> Any:
        if isinstance(item, list):
            return [self._part(member, part) for member in item]
        if isinstance(item, Value) and part == "imag":
            return self.Expand(self.tensor(0, item.dtype), self.Shape(item))
        return getattr(item, part) if isinstance(item, Complex) else item


def _is_complex(item: Any) -> bool:
    return any(map(_is_complex, item)) if isinstance(item, list) else isinstance(item, Complex)


def _join(real: Any, imag: Any) -> Item:
    if isinstance(real, list):
        return [_join(*pair) for pair in zip(real, imag, strict=True)]
    joined: Item = Complex.from_parts(real, imag) if isinstance(real, Value) and real.dtype in FLOATS else real
    return joined
