"""Keep the lengths of each value that a rule may ask about, as Paddle keeps its LoD."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from typing import Any, NamedTuple

from ..base.dims import Dim, exact_quotient
from ..base.errors import ConversionError, InvalidNode, Origin, Refusal, printable
from ..graph import Value
from ..graph.sizes import as_sizes, size_of
from ..helpers.lengths import lengths_of, levels_of, with_checked_lengths, with_lengths
from ..helpers.ragged import equal_lengths
from ..paddle.lengths import ARRAY_READ, ARRAY_WRITE, asked_operands
from ..paddle.normalize.sequences import MAX_LEVELS
from ..paddle.program import COMBINE, LENGTHS_OF, LEVELS_IN, LEVELS_OUT, SPLIT, Input, Op, Var
from ..paddle.rules.builder import RuleBuilder
from ..paddle.rules.table import Item
from ..patterns import tensor_arrays


class _Lod(NamedTuple):
    levels: tuple[Value, ...] = ()  # for a tensor array, each is an array of its members' lengths
    rows: Dim | None = None  # what they are known to add up to


_NONE = _Lod()


class Lengths:
    """`mixed` collects the crossings into and out of blocks at which only some paths bring lengths."""

    def __init__(self, g: RuleBuilder, wanted: set[Var], mixed: set[Hashable]) -> None:
        self.g, self.wanted, self.mixed = g, wanted, mixed
        self.lods: dict[Var | None, Any] = {}  # a list of tensors has a list
        self.depths: dict[Hashable, int] = {}

    def declare(self, inputs: Sequence[Input], items: dict[Var, Any]) -> None:
        """Without inputs for its lengths, an input is one sequence."""
        g = self.g
        for entry in inputs:
            x, given = items[entry.var], [items[other.var] for other in inputs if other.lengths_of is entry.var]
            if entry.var not in self.wanted or not entry.var.levels or not isinstance(x, Value) or not x.rank:
                continue
            g.origin = Origin("feed", entry.name)
            try:
                if entry.var.levels > MAX_LEVELS:
                    raise Refusal(f"it has more than {MAX_LEVELS} levels of LoD")
                if given:
                    x = items[entry.var] = with_checked_lengths(g, x, given[::-1])
                else:
                    counts = [*[1] * (entry.var.levels - 1), size_of(x, 0)]
                    x = with_lengths(g, x, [equal_lengths(g, 1, count) for count in counts])
            except Refusal as refusal:
                raise ConversionError(printable(f"the input '{entry.name}': {refusal}")) from None
            self.lods[entry.var] = _Lod(g.levels[x], x.shape[0])

    def lower(self, op: Op, operands: list[Item], run: Callable[[list[Item]], list[Item]]) -> list[Item]:
        """Lower an op with `run`, and note the lengths of its results."""
        g = self.g
        if op.name == LEVELS_OUT:
            return self._leaving(op, operands[0])
        if op.name == LEVELS_IN:
            self.lods[op.operands[0]] = _arrived(operands[0], [x for x in operands[1:] if isinstance(x, Value)])
            return []
        g.levels.clear()
        asked, lods = asked_operands(op, g.table), [self.lods.get(var, _NONE) for var in op.operands]
        operands = [self._offered(x, lods[index]) if index in asked else x for index, x in enumerate(operands)]
        items: list[Item] = [self._level(op, operands[0])] if op.name == LENGTHS_OF else run(operands)
        for index, (var, item) in enumerate(zip(op.results, items, strict=False)):
            if var not in self.wanted or op.blocks:
                continue
            if isinstance(item, Value) and item in g.levels:
                self.lods[var] = _arrived(item, g.levels[item])
            elif asked and isinstance(item, list):
                self.lods[var] = [_arrived(member, g.levels.get(member, ())) for member in item]
            else:
                self.lods[var] = _NONE if asked else self._inherited(op, operands, lods, item, index)
        return items

    def _offered(self, item: Any, lod: Any) -> Any:
        """Let a rule see an operand's lengths."""
        if isinstance(item, list):
            members = lod if isinstance(lod, list) else [_NONE] * len(item)
            return [self._offered(*pair) for pair in zip(item, members, strict=True)]
        if not isinstance(item, Value):
            return item
        if item.is_sequence:
            self.g.levels[item] = lod.levels
            return item
        is_sure = not lod.levels or lod.rows == item.shape[0]
        return (with_lengths if is_sure else with_checked_lengths)(self.g, item, lod.levels)

    def _level(self, op: Op, x: Any) -> Value:
        lengths_of(self.g, x)
        levels = levels_of(self.g, x)[::-1]
        if op.attrs["depth"] >= len(levels):
            raise Refusal(f"the value has only {len(levels)} level(s) of LoD")
        level: Value = levels[op.attrs["depth"]]
        return level

    def _inherited(self, op: Op, operands: list[Any], lods: list[Any], item: Item, index: int) -> Any:
        if op.name == COMBINE:
            return lods
        if not lods or not op.keeps_lengths:
            return _NONE
        if op.name == SPLIT:
            return lods[0][index] if isinstance(lods[0], list) else _NONE
        if op.name == ARRAY_WRITE:
            return self._written(operands, lods)
        if op.name == ARRAY_READ:
            (place,) = as_sizes(operands[1])
            return _arrived(item, [tensor_arrays.read(self.g, level, place) for level in lods[0].levels])
        if not isinstance(lods[0], list):
            return _kept(operands[0], lods[0], item)
        if op.name == "concat" and len(lods[0]) > 1 and _is_stacked(operands[0], operands[1], item):
            return self._joined(operands[0], lods[0], item)
        return _kept(operands[0][0], lods[0][0], item) if lods[0] else _NONE

    def _joined(self, parts: list[Value], lods: list[_Lod], item: Item) -> _Lod:
        """Joined along their rows, batches become one batch."""
        if len({len(lod.levels) for lod in lods}) > 1:
            return _NONE
        levels = zip(*(levels_of(self.g, self._offered(*pair)) for pair in zip(parts, lods, strict=True)), strict=True)
        return _arrived(item, [self.g.Concat(*level, axis=0) for level in levels])

    def _written(self, operands: list[Any], lods: list[Any]) -> _Lod:
        g, (array, x, place), arrays = self.g, operands, lods[0].levels
        levels = levels_of(g, self._offered(x, lods[1]))
        if array.is_vacant and not arrays:
            arrays = [g.SequenceEmpty(dtype="int64") for _ in levels]
        if len(arrays) != len(levels):
            raise InvalidNode(f"one array cannot hold tensors with {len(arrays)} and with {len(levels)} levels of LoD")
        return _Lod(tuple(tensor_arrays.write(g, *pair, *as_sizes(place)) for pair in zip(arrays, levels, strict=True)))

    def _leaving(self, op: Op, x: Item) -> list[Item]:
        """Return a value's levels. Beside a path with one level, a plain tensor is sequences of one row each."""
        g, crossing, lod = self.g, op.attrs["crossing"], self.lods.get(op.operands[0], _NONE)
        g.levels.clear()
        if not isinstance(x, Value) or x.is_vacant or not (x.rank or x.is_sequence):  # it stands for no value yet
            return list(lod.levels)
        levels = levels_of(g, self._offered(x, lod))
        if not levels and crossing in self.mixed:
            levels = [equal_lengths(g, size_of(x, 0), 1)]
        depths = sorted({self.depths.setdefault(crossing, len(levels)), len(levels)})
        if depths == [0, 1] and not x.is_sequence:
            self.mixed.add(crossing)
        elif len(depths) > 1:
            raise InvalidNode(f"a value has {depths[0]} levels of LoD on one path, and {depths[1]} on another")
        if len(levels) > MAX_LEVELS:
            raise Refusal(f"a value has more than {MAX_LEVELS} levels of LoD")
        return list(levels)


def _arrived(item: Item, levels: Sequence[Value]) -> _Lod:
    if not isinstance(item, Value):
        return _NONE
    if item.is_sequence:
        return _Lod(tuple(levels))
    return _Lod(tuple(levels), item.shape[0]) if item.rank else _NONE


def _kept(source: Item, lod: _Lod, item: Item) -> Any:
    """A result has the lengths of the op's first operand, unless its rows plainly are others."""
    if isinstance(item, list):
        return [_kept(source, lod, member) for member in item]
    if not (lod.levels and isinstance(source, Value) and isinstance(item, Value)):
        return _NONE
    if source.is_sequence or item.is_sequence:
        return lod if item is source else _NONE
    if not item.rank:
        return _NONE
    before, after = source.shape[0], item.shape[0]
    ratios = exact_quotient(after, before), exact_quotient(before, after)
    differ = isinstance(after, int) or isinstance(after - before, int) or any(type(ratio) is int for ratio in ratios)
    return _NONE if before != after and differ else lod


def _is_stacked(parts: list[Any], axis: Any, item: Item) -> bool:
    if not (isinstance(item, Value) and item.rank and all(isinstance(part, Value) and part.rank for part in parts)):
        return False
    return as_sizes(axis)[0] in (0, -item.rank)
