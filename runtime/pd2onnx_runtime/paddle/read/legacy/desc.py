"""The ProgramDesc message as plain data: blocks of ops that name their variables."""

from __future__ import annotations

import struct
from collections.abc import Callable
from typing import Any, NamedTuple

from ....base.errors import ConversionError
from ....base.limits import MAX_RANK
from ...program import TensorType
from ..protobuf import fields, integers
from ..weights import parse_tensor_description

_DENSE_TENSOR, _TENSOR_ARRAY = 7, 13
_UNSAVED_KINDS = (9, 10, 15, 17)  # feed, fetch, reader, raw


class Names(tuple[str, ...]):
    """The variables that an attribute stands for."""


class VarDesc(NamedTuple):
    name: str
    type: TensorType | None  # None for anything but a tensor or a tensor array
    is_saved: bool
    is_checked: bool  # whether Paddle holds what is fed to it against the declared shape
    levels: int = 0  # of LoD


class OpDesc(NamedTuple):
    type: str
    inputs: dict[str, Names]  # by slot; empty slots are left out
    outputs: dict[str, Names]
    attrs: dict[str, Any]


class BlockDesc(NamedTuple):
    vars: dict[str, VarDesc]
    ops: list[OpDesc]


class ProgramDesc(NamedTuple):
    blocks: list[BlockDesc]
    version: int  # of Paddle: 2.6.2 is 2006002, and a development build 0
    op_versions: dict[str, int]  # from 2.0 on
    has_compatibility_map: bool  # from 1.6 to the previews of 2.0


class _Message:
    def __init__(self, content: int | bytes) -> None:
        self.fields: dict[int, list[Any]] = {}
        for number, value in fields(_as_bytes(content)):
            self.fields.setdefault(number, []).append(value)

    def each(self, number: int) -> list[Any]:
        return self.fields.get(number, [])

    def child(self, number: int) -> _Message:
        return _Message(self.raw(number))

    def raw(self, number: int) -> bytes:
        return _as_bytes(self.fields.get(number, [b""])[-1])

    def text(self, number: int) -> str:
        return _text(self.raw(number))

    def texts(self, number: int) -> list[str]:
        return [_text(value) for value in self.each(number)]

    def integers(self, number: int) -> list[int]:
        return [entry for value in self.each(number) for entry in integers(value)]

    def integer(self, number: int) -> int:
        return (self.integers(number) or [0])[-1]

    def reals(self, number: int, code: str) -> list[float]:
        content = b"".join(map(_as_bytes, self.each(number)))
        if len(content) % struct.calcsize(code):
            raise ConversionError("a floating-point field is damaged")
        return [real for (real,) in struct.iter_unpack(f"<{code}", content)]

    def real(self, number: int, code: str) -> float:
        return (self.reals(number, code) or [0.0])[-1]


def parse_program(content: bytes) -> ProgramDesc:
    try:
        program = _Message(content)
        blocks = [_block(_Message(block)) for block in program.each(1)]
        if not blocks:
            raise ConversionError("it has no blocks")
        op_versions = {pair.text(1): pair.child(2).integer(1) for pair in map(_Message, program.child(5).each(1))}
        return ProgramDesc(blocks, program.child(4).integer(1), op_versions, bool(program.each(3)))
    except ConversionError as error:
        raise ConversionError(f"not a Paddle graph, or a damaged one: {error}") from error


def _block(block: _Message) -> BlockDesc:
    variables = (_variable(_Message(variable)) for variable in block.each(3))
    return BlockDesc({variable.name: variable for variable in variables}, [_op(_Message(op)) for op in block.each(4)])


def _variable(variable: _Message) -> VarDesc:
    described = variable.child(2)
    kind, recorded, levels = described.integer(1), None, 0
    if kind in (_DENSE_TENSOR, _TENSOR_ARRAY):
        tensor = described.child(3 if kind == _DENSE_TENSOR else 4)
        (dtype, shape), levels = parse_tensor_description(tensor.raw(1)), min(max(tensor.integer(2), 0), MAX_RANK)
        if len(shape) > MAX_RANK:
            raise ConversionError(f"a tensor has rank {len(shape)}; the limit is {MAX_RANK}")
        recorded = TensorType(dtype, shape, kind == _TENSOR_ARRAY) if dtype else None
    is_saved = bool(variable.integer(3)) and kind not in _UNSAVED_KINDS
    return VarDesc(variable.text(1), recorded, is_saved, bool(variable.integer(4)), levels)


def _op(op: _Message) -> OpDesc:
    attributes = (_Message(attribute) for attribute in op.each(4) if not _is_call_stack(attribute))
    return OpDesc(op.text(3), _slots(op.each(1)), _slots(op.each(2)), {a.text(1): _value(a) for a in attributes})


def _is_call_stack(attribute: int | bytes) -> bool:
    """Spot the attribute that makes up most of a file, without parsing it."""
    return _as_bytes(attribute).startswith(b"\n\x0cop_callstack")


def _slots(entries: list[Any]) -> dict[str, Names]:
    return {slot.text(1): Names(slot.texts(2)) for slot in map(_Message, entries) if slot.each(2)}


def _scalar(scalar: _Message) -> complex:
    match scalar.integer(1):
        case 1:
            return bool(scalar.integer(2))
        case 2:
            return scalar.integer(3)
        case 3:
            return scalar.real(4, "d")
        case 4:
            return complex(scalar.child(5).real(1, "d"), scalar.child(5).real(2, "d"))
    raise ConversionError("a scalar has an unknown kind")


_ATTRIBUTE_KINDS: dict[int, Callable[[_Message], Any]] = {
    0: lambda attribute: attribute.integer(3),
    1: lambda attribute: attribute.real(4, "f"),
    2: lambda attribute: attribute.text(5),
    3: lambda attribute: attribute.integers(6),
    4: lambda attribute: attribute.reals(7, "f"),
    5: lambda attribute: attribute.texts(8),
    6: lambda attribute: bool(attribute.integer(10)),
    7: lambda attribute: [bool(flag) for flag in attribute.integers(11)],
    8: lambda attribute: attribute.integer(12),  # a block's index
    9: lambda attribute: attribute.integer(13),
    10: lambda attribute: attribute.integers(14),  # blocks
    11: lambda attribute: attribute.integers(15),
    12: lambda attribute: attribute.reals(16, "d"),
    13: lambda attribute: Names([attribute.text(17)]),
    14: lambda attribute: Names(attribute.texts(18)),
    15: lambda attribute: attribute.real(19, "d"),
    16: lambda attribute: _scalar(attribute.child(20)),
    17: lambda attribute: [_scalar(_Message(scalar)) for scalar in attribute.each(21)],
}


def _value(attribute: _Message) -> Any:
    if (kind := attribute.integer(2)) not in _ATTRIBUTE_KINDS:
        raise ConversionError(f"the attribute '{attribute.text(1)}' has the unknown kind {kind}")
    return _ATTRIBUTE_KINDS[kind](attribute)


def _as_bytes(value: int | bytes) -> bytes:
    if isinstance(value, int):
        raise ConversionError("a number stands where a message or text belongs")
    return value


def _text(value: int | bytes) -> str:
    return _as_bytes(value).decode(errors="replace")
