"""Tensor arrays, as ONNX sequences. One whose members are all known here leaves no sequence in the file."""

from __future__ import annotations

from ..base.dims import fresh_size
from ..base.errors import Refusal
from ..graph import Builder, Node, Size, Value
from ..graph.control import Step, loop
from ..helpers.arithmetic import choose, max, min
from ..helpers.shapes import axis_in, same_size, size, unsqueeze
from ..onnx_ops.info import TensorInfo
from ..paddle.program import TensorType
from ..paddle.rules.builder import RuleBuilder
from .known_members import construct, members_of, splice


def length(g: Builder, x: Value) -> Value:
    return g.tensor([_length(g, x)], "int64")


def write(g: Builder, array: Value, x: Value, i: Size) -> Value:
    members = members_of(array)
    if members is not None and isinstance(i, int) and 0 <= i <= len(members):
        return splice(g, array, i, i + 1, [x])
    is_append = same_size(i, _length(g, array))
    if array.is_vacant and array.dtype != x.dtype:  # Paddle does not hold an array to its declared dtype
        array = g.SequenceEmpty(dtype=x.dtype)
    if is_append:
        return g.SequenceInsert(array, x)
    # A write past the end leaves gaps that must not be read; any tensor will do for them.
    (grown,) = loop(g, lambda _, a: Step([g.SequenceInsert(a, x)]), [array], trips=i + 1 - _length(g, array))
    return g.SequenceInsert(g.SequenceErase(grown, i), x, i)


def read(g: RuleBuilder, array: Value, i: Size) -> Value:
    return _member(g, array, i, result=0)


def read_first_of(g: RuleBuilder, array: Value, starts: list[Size]) -> Value:
    return _member(g, array, starts[0], result=0)


def pop(g: RuleBuilder, array: Value, *, index: int) -> tuple[Value, Value]:
    members, member = members_of(array), _member(g, array, index, result=1)
    if members and -len(members) <= index < len(members):
        position = index % len(members)
        return splice(g, array, position, position + 1, []), member
    return g.SequenceErase(array, index), member


def subrange(g: Builder, array: Value, starts: list[Size], ends: list[Size]) -> Value:
    members, count = members_of(array), _length(g, array)
    first, last = (
        choose(g, bound < 0, max(count + min(bound, 0), 0), min(count, bound)) for bound in (starts[0], ends[0])
    )
    if members is not None and isinstance(first, int) and isinstance(last, int):
        return construct(g, members[first:last], array)

    def copy(step: Value, result: Value) -> Step:
        return Step([g.SequenceInsert(result, g.SequenceAt(array, first + step))])

    return loop(g, copy, [g.SequenceEmpty(dtype=array.dtype)], trips=last - first)[0]


def join(g: RuleBuilder, x: Value, *, axis: int, use_stack: bool) -> tuple[Value, Value | None]:
    """Concatenate or stack. The second result is each member's size along the axis."""
    if x.is_vacant:
        return _unreachable(g, "ConcatFromSequence", [x], 0, axis=axis, new_axis=int(use_stack)), None
    members, position = members_of(x), axis_in(x.rank + use_stack, axis)
    if members:
        joined = g.Concat(*(unsqueeze(member, [position] * use_stack) for member in members), axis=position)
    else:
        joined = g.ConcatFromSequence(x, axis=position, new_axis=use_stack)
    if not g.wants(1) or position >= x.rank:
        return joined, None
    if members:
        return joined, g.tensor([size(member, position) for member in members], "int32")

    def measure(step: Value) -> Step:
        return Step([], collected=[g.tensor(size(g.SequenceAt(x, step), position))])

    return joined, g.cast(loop(g, measure, [], trips=_length(g, x))[0], "int32")


def _length(g: Builder, array: Value) -> Size:
    members = members_of(array)
    return g.SequenceLength(array) if members is None else len(members)


def _member(g: RuleBuilder, array: Value, i: Size, result: int) -> Value:
    members = members_of(array)
    if members and isinstance(i, int) and -len(members) <= i < len(members):
        return members[i]
    if array.is_vacant:
        return _unreachable(g, "SequenceAt", [array, g.tensor(i)], result)
    return g.SequenceAt(array, i)


def _unreachable(g: RuleBuilder, op: str, inputs: list[Value | None], result: int, **attrs: int) -> Value:
    """Read an array that is empty so far, as a guarded read in a loop's first iteration does."""
    recorded = g.recorded(result)
    if not isinstance(recorded, TensorType):
        raise Refusal("the array is always empty")
    info = TensorInfo(recorded.dtype, tuple(fresh_size() for _ in recorded.shape))
    return g.add(Node(op, inputs, attrs, g.origin), [info])[0]
