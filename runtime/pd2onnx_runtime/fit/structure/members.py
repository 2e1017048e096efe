"""Follow the members of sequences, where they are known at conversion time."""

from __future__ import annotations

from collections.abc import Sequence

from ...graph import Builder, Node, Value
from ...graph.sizes import reshape_to, sizes_of
from ...helpers.shapes import move_axis

_MAX_MEMBERS = 4096  # each change copies the list

Members = tuple[Value, ...]


def stack(g: Builder, members: Sequence[Value], axis: int = 0) -> Value:
    return concatenate(g, [g.Unsqueeze(member, [axis]) for member in members], axis)


def concatenate(g: Builder, parts: Sequence[Value], axis: int) -> Value:
    parts = [part for part in parts if part.shape[axis] != 0] or parts[:1]
    return g.Concat(*parts, axis=axis) if len(parts) > 1 else parts[0]


def stack_behind(sequence: Value) -> Value | None:
    """Give the tensor whose rows are the members, if the sequence was split from one."""
    node = sequence.node
    is_rows = node and node.op == "SplitToSequence" and len(node.inputs) == 1 and node.attrs == {"keepdims": 0}
    return node.given(0) if node and is_rows else None


def join_rows(rows: Value, axis: int, new_axis: int) -> Value:
    """Give `ConcatFromSequence` of a tensor's rows."""
    axis %= rows.rank - 1 + new_axis
    moved = move_axis(rows, 0, axis)
    if new_axis:
        return moved
    sizes = sizes_of(moved)
    return reshape_to(moved, [*sizes[:axis], sizes[axis] * sizes[axis + 1], *sizes[axis + 2 :]])


def read_members(g: Builder, node: Node, members: Members, position: Value | None) -> Value | None:
    """Give the result of a node that reads a sequence, if it needs no sequence."""
    if node.op == "SequenceLength":
        return g.tensor(len(members))
    if node.op == "ConcatFromSequence" and members:
        return (stack if node.attr("new_axis") else concatenate)(g, members, node.attr("axis"))
    if node.op == "SequenceAt" and (index := _index(position, len(members), -1)) is not None:
        return members[index] if index < len(members) else None
    return None


def members_after(g: Builder, node: Node, inputs: list[Value | None], before: Members | None) -> Members | None:
    """Give the members of the sequence that a node makes. `before` has those of its first input."""
    given = [value for value in inputs if value is not None]
    if node.op in ("SequenceConstruct", "SequenceEmpty"):
        return tuple(given)
    if node.op == "SplitToSequence":
        return _split(g, node, *given)
    if before is None or len(before) >= _MAX_MEMBERS:
        return None
    count = len(before)
    if node.op == "SequenceInsert":
        index = _index(given[2] if len(given) > 2 else None, count, count)
        return None if index is None else (*before[:index], given[1], *before[index:])
    if node.op == "SequenceErase":
        index = _index(given[1] if len(given) > 1 else None, count, -1)
        return None if index is None or index == count else (*before[:index], *before[index + 1 :])
    return None


def _index(position: Value | None, count: int, default: int) -> int | None:
    if position is None:
        index = default
    elif (known := position.constant()) is not None:
        index = int(known.item())
    else:
        return None
    return None if abs(index) > count else index + count * (index < 0)


def _split(g: Builder, node: Node, x: Value, split: Value | None = None) -> Members | None:
    axis = node.attr("axis")
    size, known = x.shape[axis], None if split is None else split.constant()
    if known is not None and known.ndim:
        sections = known.tolist()
    elif isinstance(size, int) and size <= _MAX_MEMBERS and (split is None or (known is not None and known > 0)):
        step = 1 if known is None else int(known)
        sections = [min(step, size - start) for start in range(0, size, step)]
    else:
        return None
    parts = g.several("Split", x, sections, axis=axis) if len(sections) > 1 else [x] * len(sections)
    return tuple(part if split is not None or node.attr("keepdims") else g.Squeeze(part, [axis]) for part in parts)
