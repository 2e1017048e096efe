"""Protobuf encoding, in pieces, so that weights need never be in memory."""

from __future__ import annotations

import struct
from collections.abc import Iterable, Iterator

import numpy as np

from ..base.blobs import Blob

Piece = bytes | Blob

_ONE_BYTE = [bytes([number]) for number in range(128)]


def varint(number: int) -> bytes:
    if 0 <= number < 128:
        return _ONE_BYTE[number]
    number &= (1 << 64) - 1
    encoded = bytearray()
    while number > 127:
        encoded.append(number & 127 | 128)
        number >>= 7
    encoded.append(number)
    return bytes(encoded)


def integer(field: int, number: int) -> bytes:
    return varint(field << 3) + varint(number)


def real(field: int, number: float) -> bytes:
    with np.errstate(over="ignore"):
        return varint(field << 3 | 5) + struct.pack("<f", np.float32(number))


def message(field: int, content: bytes) -> bytes:
    if len(content) < 128 and field < 16:  # nearly all are: names, mostly
        return _ONE_BYTE[field << 3 | 2] + _ONE_BYTE[len(content)] + content
    return varint(field << 3 | 2) + varint(len(content)) + content


def text(field: int, content: str) -> bytes:
    return message(field, content.encode("utf-8", "backslashreplace"))


def streamed(field: int, pieces: list[Piece]) -> list[Piece]:
    return [varint(field << 3 | 2) + varint(length_of(pieces)), *pieces]


def length_of(pieces: Iterable[Piece]) -> int:
    return sum([len(piece) if isinstance(piece, bytes) else piece.length for piece in pieces])


def chunks_of(pieces: Iterable[Piece]) -> Iterator[bytes]:
    for piece in pieces:
        if isinstance(piece, bytes):
            yield piece
        else:
            yield from piece.chunks()
