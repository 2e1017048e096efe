"""The protobuf wire format, as far as Paddle's messages use it."""

from __future__ import annotations

from collections.abc import Iterator

from ...base.errors import ConversionError

_FIXED_WIDTHS = {1: 8, 5: 4}


def fields(message: bytes) -> Iterator[tuple[int, int | bytes]]:
    """Yield each field's number and value: a signed integer for a varint, otherwise its bytes."""
    position = 0
    while position < len(message):
        if (key := message[position]) < 0x80:
            position += 1
        else:
            key, position = _varint(message, position)
        wire_type = key & 7
        if wire_type == 0:
            number, position = _varint(message, position)
            yield key >> 3, number
            continue
        if wire_type == 2:
            length, position = _varint(message, position)
        else:
            length = _FIXED_WIDTHS.get(wire_type, -1)
        if not 0 <= length <= len(message) - position:
            raise ConversionError("a protobuf field is damaged or cut short")
        yield key >> 3, message[position : position + length]
        position += length


def integers(value: int | bytes) -> list[int]:
    """Return the entries of one occurrence of a repeated integer field, packed or not."""
    if isinstance(value, int):
        return [value]
    numbers, position = [], 0
    while position < len(value):
        number, position = _varint(value, position)
        numbers.append(number)
    return numbers


def _varint(message: bytes, position: int) -> tuple[int, int]:
    if position < len(message) and message[position] < 0x80:
        return message[position], position + 1
    number = shift = 0
    for byte in message[position : position + 10]:
        number |= (byte & 0x7F) << shift
        shift += 7
        if byte < 0x80:
            number &= (1 << 64) - 1
            return number - (number >> 63 << 64), position + shift // 7
    raise ConversionError("a protobuf number is damaged or cut short")
