"""What generated code hands to the runtime: rules, and the table that finds them."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from fnmatch import fnmatchcase
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

from ...graph import Value
from ...graph.complex import Complex
from .changes import NO_HISTORY, History

if TYPE_CHECKING:
    from ..read.legacy.mapping import LegacyTable

USERS_FAMILY = "user:"  # how the name of a family starts if it comes from --spec

Item: TypeAlias = "Value | Complex | Sequence[Item] | None"  # what a Paddle value becomes
# A tuple holds several results, and a list is one list of tensors. Formulas have no declared type.
Results: TypeAlias = "Item | tuple[Item, ...] | Any"
Handler: TypeAlias = Callable[..., Results]


class Rule(NamedTuple):
    handler: Handler
    source: str  # file:line of the spec
    operands: Mapping[str, str]  # name to kind, in Paddle's order
    attrs: Mapping[str, str | tuple[Any, ...]] = {}  # name to type, or to the values that it may have
    required: Mapping[str, tuple[Any, ...]] = {}
    skipped: tuple[str, ...] = ()
    parts: tuple[str, ...] = ()  # if these operands are complex, the handler runs on each part
    complex_handler: Handler | None = None
    in_place: str | None = None  # the operand that the `_` twin overwrites; by default the first
    always_in_place: bool = False
    is_misrecorded: bool = False


class OpTable(NamedTuple):
    families: Mapping[str, str]  # op to family
    load_family: Callable[[str], Mapping[str, Rule]]
    refused: Mapping[str, str]  # op, or a glob over ops, to the reason
    bookkeeping: frozenset[str]  # attributes that no op depends on
    load_legacy: Callable[[], LegacyTable]
    history: History = NO_HISTORY

    def rule(self, op: str) -> Rule | None:
        """Find an op's rule; an in-place twin shares the plain op's."""
        name = op if op in self.families else op.removesuffix("_")
        return self.load_family(self.families[name])[name] if name in self.families else None

    def is_users(self, op: str) -> bool:
        """Say whether the op's rule comes from a user's spec."""
        return self.families.get(op if op in self.families else op.removesuffix("_"), "").startswith(USERS_FAMILY)

    def refusal(self, op: str) -> str | None:
        """Say why an op has no rule, if a spec says."""
        name = op.removesuffix("_")
        by_class = (reason for glob, reason in self.refused.items() if fnmatchcase(name, glob))
        return self.refused.get(name) or next(by_class, None)

    def overwritten_operand(self, op: str) -> int | None:
        """Return the position of the operand that the op replaces with its first result."""
        rule = self.rule(op)
        if rule is None:
            return 0 if op.endswith("_") else None
        if not (rule.always_in_place or op.endswith("_")) or rule.in_place == "none":
            return None
        return list(rule.operands).index(rule.in_place) if rule.in_place else 0
