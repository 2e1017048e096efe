"""Walk the program, and go on past a refusal so that one run reports them all."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from typing import TYPE_CHECKING

from ..base.dims import fresh_size
from ..base.dtypes import ONNX_CODES
from ..base.errors import (
    CannotRun,
    ConversionError,
    Finding,
    InternalError,
    InvalidNode,
    Refusal,
    UnsupportedModel,
    printable,
)
from ..base.progress import Progress, no_progress
from ..graph import Value
from ..graph.complex import Complex
from ..paddle.program import (
    COMBINE,
    COPIES,
    LENGTHS_OF,
    LEVELS_IN,
    LEVELS_OUT,
    UNDEFINED,
    Block,
    Op,
    Program,
    RecordedType,
    TensorType,
    Var,
)
from ..paddle.rules.attributes import attribute_problems
from ..paddle.rules.builder import RuleBuilder
from ..paddle.rules.settings import DEFAULT_SETTINGS, Settings
from ..paddle.rules.table import Item, OpTable
from .assumptions import remark_on_freed_sizes, remark_on_rival
from .boundary import declare_input, declare_weight, pack
from .dead_ends import DeadEnds
from .skeleton import rule_skeleton
from .structure import STRUCTURAL_OPS

if TYPE_CHECKING:
    from .lengths import Lengths

Feeder = Callable[[RuleBuilder], Sequence[Item]]

_MAX_SKELETONS = 3
_RULELESS_OPS = {*STRUCTURAL_OPS, LENGTHS_OF, LEVELS_IN, LEVELS_OUT}


class _Blocked(Exception):
    """A value is missing because of a refusal that has been recorded."""


def lower(
    program: Program,
    table: OpTable,
    progress: Progress = no_progress,
    settings: Settings = DEFAULT_SETTINGS,
    feed: Feeder | None = None,
) -> RuleBuilder:
    """Return the builder, whose `graph` is the whole model. `feed` may compute the values of its inputs."""
    mixed: set[Hashable] = set()
    while True:  # again, if a later path through a block has brought lengths that an earlier one lacked
        lowering, count = _Lowering(table, settings), len(mixed)
        outputs = lowering.program(program, mixed, progress, feed)
        if len(mixed) == count:
            break
    g = lowering.g
    if lowering.problems:
        raise UnsupportedModel(lowering.problems, _advice(program, lowering.problems, table))
    for name, item in zip(program.output_names, outputs, strict=True):
        if not isinstance(item, Value | Complex) or pack(item).is_sequence:
            raise ConversionError(printable(f"the output '{name}' is not a tensor"))
        g.graph.outputs.append(pack(item))
    if settings.pads_detections:
        from ..patterns.straight_nms.rows import pad_outputs

        pad_outputs(g, program.output_names)
    if g.uncut_paths:
        from ..patterns.best_paths import leave_outputs_uncut

        leave_outputs_uncut(g)
    return g


def _advice(program: Program, problems: list[Finding], table: OpTable) -> str:
    origins = {origin for origin, _ in problems}
    ops: dict[str, list[Op]] = {}
    lists: set[Var] = set()
    for op in program.body.walk():
        if op.origin in origins and _is_unknown(op, table):
            ops.setdefault(op.name, []).append(op)
        lists.update(var for var in op.results if var and (op.name == COMBINE or type(var.type) is tuple))
    skeletons = [rule_skeleton(alike, lists, table.bookkeeping) for alike in list(ops.values())[:_MAX_SKELETONS]]
    return "\n\n".join(["To add a rule, complete this in a file and pass it with --spec:", *skeletons]) if ops else ""


def _is_unknown(op: Op, table: OpTable) -> bool:
    return not (op.problems or op.name in _RULELESS_OPS or table.rule(op.name) or table.refusal(op.name))


def static_problems(op: Op, table: OpTable) -> list[str]:
    """List what stands against an op whatever its operands are."""
    if op.problems or op.name in _RULELESS_OPS:
        return list(op.problems)
    rule = table.rule(op.name)
    if rule is None:
        reason = table.refusal(op.name)
        return [f"not supported: {reason}" if reason else "there is no rule for this op"]
    return attribute_problems(rule, op.attrs, table.bookkeeping)


class _Lowering:
    def __init__(self, table: OpTable, settings: Settings) -> None:
        self.g = RuleBuilder(table, settings)
        self.items: dict[Var, Item] = {}
        self.problems: list[Finding] = []
        self.changing_axes: dict[Op, set[tuple[int, int]]] = {}
        self.dead_ends = DeadEnds(self.g)
        self._is_guessing = False  # once an op has failed, its results are stand-ins
        self._lengths: Lengths | None = None

    def program(self, program: Program, mixed: set[Hashable], progress: Progress, feed: Feeder | None) -> list[Item]:
        inputs = feed(self.g) if feed else [declare_input(self.g, entry) for entry in program.inputs]
        self.items.update(zip((entry.var for entry in program.inputs), inputs, strict=True))
        remark_on_freed_sizes(self.g, program.inputs)
        self.items.update((weight.var, declare_weight(self.g, weight)) for weight in program.weights)
        if program.with_lengths:
            from .lengths import Lengths

            self._lengths = Lengths(self.g, program.with_lengths, mixed)
            self._lengths.declare(program.inputs, self.items)
        try:
            for done, op in enumerate(program.body.ops):
                progress("converting", done, len(program.body.ops))
                self.attempt(op)
            return self.read(program.body.yields)
        except _Blocked:
            return []

    def block(self, block: Block, args: Sequence[Item] = ()) -> list[Item]:
        self.items.update(zip(block.args, args, strict=True))
        for op in block.ops:
            self.attempt(op)
        return self.read(block.yields)

    def read(self, variables: Sequence[Var | None]) -> list[Item]:
        try:
            return [None if var is None else self.items[var] for var in variables]
        except KeyError:
            if self.problems:
                raise _Blocked from None
            raise

    def attempt(self, op: Op) -> None:
        causes = static_problems(op, self.g.table)
        try:
            if not causes:
                self._lower(op)
                return
        except _Blocked:
            pass
        except Refusal as refusal:
            if self.dead_ends.depth and isinstance(refusal, CannotRun) and not self._is_guessing:
                raise
            # Shapes that clash after a stand-in say nothing about this op.
            causes = [] if self._is_guessing and isinstance(refusal, InvalidNode) else [str(refusal)]
        except (ConversionError, InternalError, MemoryError):
            raise
        except Exception as error:
            if not self._is_guessing:
                raise InternalError(f"while lowering {op.origin}: {error!r}") from error
        self.problems += [Finding(op.origin, cause) for cause in causes]
        for inner in (inner for block in op.blocks for inner in block.walk()):
            self.problems += [Finding(inner.origin, cause) for cause in static_problems(inner, self.g.table)]
        self._stand_in(op)

    def _lower(self, op: Op) -> None:
        operands, self.g.origin = self.read(op.operands), op.origin
        for loss in op.losses:
            self.g.warn(loss)
        name = UNDEFINED if op.name in COPIES and operands == [None] else op.name
        rule = None if name in _RULELESS_OPS else self.g.table.rule(name)

        def run(operands: list[Item]) -> list[Item]:
            if rule is None:
                return STRUCTURAL_OPS[name](self, op, operands)
            self.g.all_recorded = op.recorded
            items = self.g.apply(rule, operands, op.attrs, op.results)
            self.g.all_recorded = ()
            if op.rival:
                remark_on_rival(self.g, op, op.rival, operands, items)
            return items

        items = run(operands) if self._lengths is None else self._lengths.lower(op, operands, run)
        for index, var in enumerate(op.results):
            if var is None:
                continue
            item = items[index] if index < len(items) else None
            if rule is not None:
                if item is None:
                    raise Refusal(f"its result {index} is used, and has no ONNX counterpart")
                if not rule.is_misrecorded:
                    _check_dtype(item, var)
                    if op.recorded and (change := _rank_change(item, var.type, op)):
                        self.g.warn(f"{change} (rule at {rule.source})")
            self.items[var] = item

    def _stand_in(self, op: Op) -> None:
        self._is_guessing = True
        for var in op.results:
            if var is None:
                continue
            self.items.pop(var, None)
            if isinstance(var.type, TensorType) and not var.type.is_array and var.type.dtype in ONNX_CODES:
                shape = tuple(size if size >= 0 else fresh_size() for size in var.type.shape)
                self.items[var] = self.g.placeholder(var.type.dtype, shape)


def _rank_change(item: Item, recorded: RecordedType, op: Op) -> str | None:
    """A user's rule has no examples to test it. Paddle's files get some shapes wrong, so this is no refusal."""
    if isinstance(item, list) and recorded and not isinstance(recorded, TensorType):
        changes = (_rank_change(member, each, op) for member, each in zip(item, recorded, strict=False))
        return next(filter(None, changes), None)
    if not isinstance(recorded, TensorType) or recorded.is_array or not isinstance(item, Value | Complex):
        return None
    is_old_scalar = op.slots and (item.rank, recorded.shape) == (0, (1,))
    if item.rank == len(recorded.shape) or is_old_scalar:
        return None
    return f"Paddle records a result of rank {len(recorded.shape)}, but the rule gives rank {item.rank}"


def _check_dtype(item: Item, var: Var) -> None:
    """Catch a rule that has met a dtype for which Paddle does something else."""
    if isinstance(var.type, TensorType) and isinstance(item, Value | Complex) and item.dtype != var.type.dtype:
        raise Refusal(f"Paddle's result is {var.type.dtype}, but the rule would give {item.dtype}")
