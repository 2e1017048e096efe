"""Types of the ops on sequences of tensors."""

from __future__ import annotations

import functools
from typing import Any

from ..base.dims import Shape, fresh_size
from ..base.errors import InvalidNode
from .axes import check_axis, with_size
from .info import TensorInfo
from .kernel import Kernel, dtype_from_code

# Stands in a sequence's shape for a size that differs from member to member.
VARIES = fresh_size()


def _sequence(dtype: str, shape: Shape, is_vacant: bool = False) -> TensorInfo:
    info = TensorInfo(dtype, shape)
    info.is_sequence, info.is_vacant = True, is_vacant
    return info


def merge_members(a: TensorInfo, b: TensorInfo) -> TensorInfo:
    """Describe a sequence that holds the members of both, each a sequence or a single tensor."""
    if a.dtype != b.dtype:
        raise InvalidNode(f"one sequence cannot hold both {a.dtype} and {b.dtype}")
    if a.is_vacant or b.is_vacant:
        return _sequence(a.dtype, b.shape if a.is_vacant else a.shape, a.is_vacant and b.is_vacant)
    if a.rank != b.rank:
        raise InvalidNode(f"one sequence cannot hold both rank {a.rank} and rank {b.rank}")
    return _sequence(a.dtype, tuple(x if x == y else VARIES for x, y in zip(a.shape, b.shape, strict=True)))


def _member_shape(sequence: TensorInfo) -> Shape:
    if sequence.is_vacant:
        raise InvalidNode("the sequence is always empty")
    return tuple(fresh_size() if size == VARIES else size for size in sequence.shape)


def _concat_shape(sequence: TensorInfo, *, axis: int, new_axis: int) -> TensorInfo:
    shape = _member_shape(sequence)
    axis = check_axis(axis, len(shape) + new_axis)
    joined = (*shape[:axis], fresh_size(), *shape[axis:]) if new_axis else with_size(shape, axis, fresh_size())
    return TensorInfo(sequence.dtype, joined)


def _split_type(x: TensorInfo, split: TensorInfo | None = None, *, axis: int, keepdims: int) -> TensorInfo:
    axis = check_axis(axis, x.rank)
    if split is None and not keepdims:
        return _sequence(x.dtype, (*x.shape[:axis], *x.shape[axis + 1 :]))
    return _sequence(x.dtype, with_size(x.shape, axis, 1 if split is None else VARIES))


def _construct_type(*members: TensorInfo) -> TensorInfo:
    return functools.reduce(merge_members, members, _sequence(members[0].dtype, (), is_vacant=True))


def _insert_type(sequence: TensorInfo, member: TensorInfo, *_: Any) -> TensorInfo:
    return merge_members(sequence, member)


KERNELS = [
    Kernel("SequenceEmpty", lambda *, dtype: _sequence(dtype_from_code(dtype or 1), (), is_vacant=True)),
    Kernel("SequenceConstruct", _construct_type),
    Kernel("SequenceInsert", _insert_type),
    Kernel("SequenceErase", lambda sequence, *_: merge_members(sequence, sequence)),
    Kernel("SequenceAt", lambda sequence, _: TensorInfo(sequence.dtype, _member_shape(sequence))),
    Kernel("SequenceLength", lambda sequence: ()),
    Kernel("ConcatFromSequence", _concat_shape),
    Kernel("SplitToSequence", _split_type),
]
