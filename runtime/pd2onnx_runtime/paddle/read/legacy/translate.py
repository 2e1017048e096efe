"""A ProgramDesc to a `Program`: its inputs, weights, outputs and control flow."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from typing import Any

from ....base.errors import ConversionError, Origin
from ....base.limits import MAX_NESTING
from ...program import IF, SPLIT, UNDEFINED, WHILE, Block, Input, Op, Program, TensorType, Var, Weight
from ...rules.table import OpTable
from ..releases import PADDLE_2, follow_release, legacy_writers
from .branches import append_branch
from .desc import Names, OpDesc, ProgramDesc, parse_program
from .nominal_sizes import free_nominal_sizes
from .ops import OpTranslator
from .recurrent import translate_recurrent
from .rewritten import rewritten_weights
from .scope import Scope, is_local
from .stored_levels import restore_levels


def parse_legacy(content: bytes, table: OpTable) -> Program:
    desc = parse_program(content)
    if any(op.type == "lod_rank_table" for block in desc.blocks for op in block.ops):
        from .dynamic_rnn import simplify_dynamic_rnns

        simplify_dynamic_rnns(desc)
    return _Translator(desc, table).program()


class _Translator:
    def __init__(self, desc: ProgramDesc, table: OpTable) -> None:
        self.desc = desc
        self.writers = legacy_writers(desc.version, desc.op_versions, desc.has_compatibility_map, table.history)
        self.ops = OpTranslator(desc, table)
        self.counts: Counter[str] = Counter()
        self.entered: set[int] = set()
        self.written: dict[int, list[str]] = {}
        self.feeds: list[tuple[int, Input]] = []
        self.fetches: list[tuple[int, Var, str]] = []
        # The ops that have no mapping, each with the attributes that it may carry.
        self.structural: dict[str, tuple[Callable[[OpDesc, Scope], None], tuple[str, ...]]] = {
            "feed": (self.feed, ("col",)),
            "fetch": (self.fetch, ("col", "data_type")),
            "fetch_v2": (self.fetch, ("col", "deepcopy")),
            "conditional_block": (self.conditional, ("sub_block", "is_scalar_condition")),
            "conditional_block_infer": (self.conditional, ("sub_block", "is_scalar_condition")),
            "select_input": (self.select, ()),
            "while": (self.loop, ("sub_block",)),
            "recurrent": (self.recurrent, ("sub_block", "ex_states", "states", "reverse", "has_states", "is_train")),
            "pylayer": (self.pylayer, ("blocks",)),
        }

    def program(self) -> Program:
        scope = Scope(self.desc.blocks[0], None, Origin("", "model"))
        weights = self.weights(scope)
        levels = restore_levels(self.desc, scope)
        self.run(scope)
        for weight in weights:
            weight.is_quantized |= weight.name in levels
            weight.last_value = None if scope.latest[weight.name] is weight.var else scope.latest[weight.name]
        if not self.fetches:
            raise ConversionError("the program has no outputs: export it with paddle.jit.save or save_inference_model")
        inputs = [entry for _, entry in sorted(self.feeds, key=lambda feed: feed[0])]
        if len({entry.name for entry in inputs}) < len(inputs):
            raise ConversionError("two inputs have the same name")
        self.fetches.sort(key=lambda fetch: fetch[0])
        scope.block.yields = [var for _, var, _ in self.fetches]
        self.note_lengths(inputs, scope)
        follow_release(scope.block, self.writers, self.ops.matcher.table)
        free_nominal_sizes(self.desc, inputs, scope.declared_type(self.fetches[0][2]))
        return Program("legacy", self.desc.version, inputs, weights, scope.block, [name for *_, name in self.fetches])

    def note_lengths(self, inputs: list[Input], scope: Scope) -> None:
        """Note the levels of LoD that each possible input declares, and the ops at which a LoD ends or begins."""
        if declared := {name: var.levels for name, var in scope.desc.vars.items() if var.levels}:
            results = (var for op in scope.block.ops for var in op.results if var)
            for var in (*(entry.var for entry in inputs), *results):
                var.levels = declared.get(var.name, 0)
        making = self.ops.matcher.legacy.makes_lengths
        ending = {*self.ops.matcher.legacy.drops_lengths, *making}.intersection(self.counts)
        for op in scope.block.walk() if ending else ():
            op.keeps_lengths = op.origin.op not in ending or op.name == SPLIT
            if op.origin.op in making and op.results and (result := op.results[0]):
                result.levels = result.levels or 1

    def weights(self, scope: Scope) -> list[Weight]:
        saved = {name: var for block in self.desc.blocks[::-1] for name, var in block.vars.items() if var.is_saved}
        ops = [op for block in self.desc.blocks for op in block.ops]
        overwritten = {name for op in ops if op.type == "assign" for name in op.outputs.get("Out", ())}
        quantizing = (op for op in ops if op.type in ("quantize_linear", "dequantize_linear"))
        quantizers = {name for op in quantizing for names in op.inputs.values() for name in names}
        slopes = {name for op in ops if op.type == "prelu" for name in op.inputs.get("Alpha", ())}
        weights, rewritten = [], rewritten_weights(ops)
        for name, (_, declared, *_) in saved.items():
            if declared is None and name in rewritten:  # the padded copy of a weight is not described
                declared = TensorType("float32", ())
            if declared is None or declared.is_array:
                raise ConversionError(f"the weight '{name}' is not a dense tensor")
            if name in overwritten:  # the declared sizes are those of its last value
                declared = declared._replace(shape=(-1,) * len(declared.shape))
            var = scope.write(name, declared)
            weights.append(Weight(name, var, declared.dtype, declared.shape, is_quantized=name in quantizers))
        for weight in weights:
            weight.is_rewritten = weight.name in rewritten or weight.name in overwritten
            weight.has_loose_rank = weight.name in slopes
        return weights

    def run(self, scope: Scope) -> None:
        for name in filter(scope.is_array, scope.desc.vars):  # no op creates an array
            scope.latest[name] = scope.emit("create_array", dtype=None)
        for op in scope.desc.ops:
            layer = op.attrs.get("op_namescope", "/")
            scope.origin = Origin(op.type, f"{op.type}_{self.counts[op.type]}", str(layer) if layer != "/" else "")
            self.counts[op.type] += 1
            if op.type not in self.structural:
                self.ops.translate(op, scope)
                if op.type == "sequence_pad":
                    _record_lengths_rank(op, scope)
                continue
            translate, known = self.structural[op.type]
            unknown = [name for name in op.attrs if name not in known and not self.ops.matcher.is_bookkeeping(name)]
            if unknown:
                _refuse(op, scope, f"the attribute '{unknown[0]}' is unknown")
            else:
                translate(op, scope)

    def feed(self, op: OpDesc, scope: Scope) -> None:
        name = _sole(op.outputs, "Out", scope)
        declared = scope.declared_type(name)
        if declared is None or declared.is_array:
            raise ConversionError(f"the input '{name}' is not a dense tensor")
        shape = tuple(None if size < 0 else size for size in declared.shape)
        self.feeds.append((_column(op, scope), Input(name, scope.write(name, declared), declared.dtype, shape)))

    def fetch(self, op: OpDesc, scope: Scope) -> None:
        name = _sole(op.inputs, "X", scope)
        var = scope.read(name)
        if self.writers[0] < PADDLE_2:
            var = self.ops.with_recorded_rank(var, scope)
        self.fetches.append((_column(op, scope), var, name))

    def conditional(self, op: OpDesc, scope: Scope) -> None:
        condition = scope.read(_sole(op.inputs, "Cond", scope))
        if not op.attrs.get("is_scalar_condition"):
            condition = scope.emit("logical_not", [scope.emit("is_empty", [condition])])
        names = self.outer_writes(op.attrs.get("sub_block"), scope.depth)
        taken = self.enter(op.attrs.get("sub_block"), scope)
        self.run(taken)
        taken.block.yields = [self.passed(name, taken) for name in names]
        skipped = Block(yields=[self.passed(name, scope) for name in names])
        self.branch(condition, taken.block, skipped, names, scope)

    def select(self, op: OpDesc, scope: Scope) -> None:
        if len(choices := op.inputs.get("X", ())) != 2:
            _refuse(op, scope, f"it selects among {len(choices)} values, not 2")
            return
        mask = scope.read(_sole(op.inputs, "Mask", scope))
        otherwise, then = (Block(yields=[self.passed(name, scope)]) for name in choices)
        self.branch(mask, then, otherwise, [_sole(op.outputs, "Out", scope)], scope)

    def branch(self, condition: Var, then: Block, otherwise: Block, names: list[str], scope: Scope) -> None:
        root, is_same = self.ops.truth(condition)
        blocks = [then, otherwise] if is_same else [otherwise, then]
        append_branch(scope.block, Op(IF, [root], [scope.write(name) for name in names], {}, scope.origin, blocks))

    def loop(self, op: OpDesc, scope: Scope) -> None:
        condition = _sole(op.inputs, "Condition", scope)
        names = self.outer_writes(op.attrs.get("sub_block"), scope.depth)
        operands: list[Var | None] = [scope.read(condition), *(self.passed(name, scope) for name in names)]
        body = self.enter(op.attrs.get("sub_block"), scope)
        body.block.args = [body.write(name, scope.declared_type(name)) for name in names]
        self.run(body)
        proceed = (body if condition in names else scope).read(condition)
        body.block.yields = [proceed, *(self.passed(name, body) for name in names)]
        scope.block.ops.append(Op(WHILE, operands, [scope.write(n) for n in names], {}, scope.origin, [body.block]))

    def recurrent(self, op: OpDesc, scope: Scope) -> None:
        translate_recurrent(op, scope, self.enter(op.attrs.get("sub_block"), scope), self.run)

    def pylayer(self, op: OpDesc, scope: Scope) -> None:
        forward = self.enter(next(iter(_blocks_of(op)), None), scope)
        self.run(forward)
        scope.block.ops += forward.block.ops
        scope.latest |= {name: var for name, var in forward.latest.items() if not is_local(forward.desc, name)}

    def passed(self, name: str, scope: Scope) -> Var:
        """Return a variable's value as it enters or leaves a block."""
        var = scope.find(name)
        if var is None or var in self.ops.placeholders:
            return scope.emit(UNDEFINED)
        return self.ops.with_recorded_rank(var, scope)

    def enter(self, index: Any, scope: Scope) -> Scope:
        self.check_block(index, scope.depth)
        if index in self.entered:
            raise ConversionError(f"{scope.origin}: block {index} is used twice")
        self.entered.add(index)
        return Scope(self.desc.blocks[index], scope, scope.origin)

    def check_block(self, index: Any, depth: int) -> None:
        if type(index) is not int or not 0 < index < len(self.desc.blocks):
            raise ConversionError(f"an op names the block {index!r:.60}, which does not exist")
        if depth >= MAX_NESTING:
            raise ConversionError(f"control flow is nested more than {MAX_NESTING} deep")

    def outer_writes(self, index: Any, depth: int) -> list[str]:
        """List the outer variables that a block writes. An op's own list of them is not always complete."""
        self.check_block(index, depth)
        if index not in self.written:
            block, names = self.desc.blocks[index], []
            for op in block.ops:
                names += self.ops.written_names(op)
                names += [name for inner in _blocks_of(op) for name in self.outer_writes(inner, depth + 1)]
            self.written[index] = [name for name in dict.fromkeys(names) if not is_local(block, name)]
        return self.written[index]


def _record_lengths_rank(op: OpDesc, scope: Scope) -> None:
    """Before Paddle 1.6 the lengths are a column, and only their declaration says so."""
    for name in op.outputs.get("Length", ()):
        if (declared := scope.declared_type(name)) and (var := scope.find(name)):
            var.type = declared._replace(dtype="int64")


def _blocks_of(op: OpDesc) -> list[Any]:
    blocks = op.attrs.get("blocks")
    return blocks[:1] if isinstance(blocks, list) else [op.attrs["sub_block"]] if "sub_block" in op.attrs else []


def _refuse(op: OpDesc, scope: Scope, problem: str) -> None:
    if op.type.startswith(("feed", "fetch")):
        raise ConversionError(f"{scope.origin}: {problem}")
    operands = [scope.find(name) for names in op.inputs.values() for name in names]
    results: list[Var | None] = [scope.write(name) for names in op.outputs.values() for name in names]
    scope.block.ops.append(Op(f"legacy.{op.type}", operands, results, {}, scope.origin, problems=[problem]))


def _sole(slots: dict[str, Names], slot: str, scope: Scope) -> str:
    if len(names := slots.get(slot, Names())) != 1:
        raise ConversionError(f"{scope.origin}: '{slot}' holds {len(names)} variables instead of one")
    return names[0]


def _column(op: OpDesc, scope: Scope) -> int:
    if type(column := op.attrs.get("col")) is not int or scope.parent is not None:
        raise ConversionError(f"{scope.origin} has no position, or stands in an inner block")
    return column
