"""Tell the user what was assumed where the file does not tell, if it makes a difference."""

from __future__ import annotations

from collections.abc import Sequence

from ..base.errors import Origin, Refusal
from ..paddle.program import Input, Op, Rival
from ..paddle.rules.builder import RuleBuilder
from ..paddle.rules.table import Item


def remark_on_rival(g: RuleBuilder, op: Op, rival: Rival, operands: Sequence[Item], items: Sequence[Item]) -> None:
    """The builder reuses equal nodes, so two rules that agree on these operands give the very same values."""
    rule, count = g.table.rule(rival.name), len(g.losses)
    try:
        others = g.apply(rule, operands, op.attrs, op.results) if rule else []
    except Refusal:
        others = []
    del g.losses[count:]
    if list(map(id, others)) != list(map(id, items)):
        g.remark(rival.remark)


def remark_on_freed_sizes(g: RuleBuilder, inputs: Sequence[Input]) -> None:
    for entry in inputs:
        if freed := [f"{size} on axis {axis}" for axis, size in entry.nominal.items() if entry.shape[axis] is None]:
            g.origin = Origin("feed", entry.name)
            g.remark(
                f"the file declares {' and '.join(freed)}, which its release of Paddle does not check; "
                "any size is accepted there, unless --input-shape gives one"
            )
