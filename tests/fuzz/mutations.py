"""Changes that leave a file well-formed, so that it gets past the parser and reaches the rules."""

import copy
import json
import math
import re
import struct

from pd2onnx_runtime.paddle.read.protobuf import fields

INTEGERS = [0, 0, 1, 1, 2, 3, 4, 5, 7, -1, -1, -2, -5, 33, 1000, 10**6, 2**31 - 1, -(2**31), 2**40, 2**63 - 1, -(2**63)]
REALS = [0.0, -0.0, 0.5, 1.0, -1.0, 2.0, 7.0, 1e-30, 1e6, 1e12, 1e30, -1e30, math.inf, -math.inf, math.nan]
WORDS = ["", "NHWC", "NCHW", "NCDHW", "NCL", "SAME", "VALID", "int64", "bool", "float64", "complex64", "a\n'/\ud800"]
ELEMENTS = ["bool", "ui8", "i8", "i32", "i64", "f16", "bf16", "f32", "f64", "c64", "f8e5m2"]
# The fields of ProgramDesc that hold messages.
_MESSAGES = {1: {3: {2: {3: {1: {}}, 4: {1: {}}}}, 4: {1: {}, 2: {}, 4: {20: {}, 21: {}}}}, 4: {}}


def mutate_pir(content, rng):
    document = json.loads(content)
    for _ in range(rng.choice([1, 1, 1, 2, 3])):
        ops = [value for _, _, value in _places(document) if _is_op(value)]
        if ops:
            rng.choices([_attribute, _tensor, _operand, _anything], [10, 6, 3, 1])[0](ops, rng)
    return json.dumps(document, separators=(",", ":")).encode()


def _is_op(node):
    return isinstance(node, dict) and all(isinstance(node.get(key), list) for key in "AIO")


def _places(node):
    for key, value in node.items() if isinstance(node, dict) else enumerate(node) if isinstance(node, list) else ():
        yield node, key, value
        yield from _places(value)


def _attribute(ops, rng):
    inner = [op["A"] for op in ops if op.get("#") not in ("1.data", "1.fetch")]
    places = [(node, key) for node, key, _ in _places(inner) if key == "D" and node.get("#") != "1.a_place"]
    if places:
        node, key = rng.choice(places)
        if node.get("#") == "0.a_array" and node[key] == []:
            node[key] = [{"#": "0.a_i32", "D": rng.choice(INTEGERS)}]
        else:
            node[key] = _varied(node[key], rng)


def _tensor(ops, rng):
    """Change the shape or the dtype of an input or a weight, or what is recorded for a result."""
    op = rng.choice([op for op in ops if op.get("#") == "1.data" or rng.random() < 0.1] or ops)
    for node, key, value in _places(op):
        if isinstance(value, list) and key == "D" and node.get("#") in ("0.t_dtensor", "1.a_intarray"):
            if node["#"] == "1.a_intarray":
                node[key] = _varied(value, rng)
            elif len(value) > 1 and rng.random() < 0.3:
                value[0] = {"#": f"0.t_{rng.choice(ELEMENTS)}"}
            elif len(value) > 1:
                value[1] = _varied(value[1], rng)


def _operand(ops, rng):
    op = rng.choice(ops)
    if op["I"] and rng.random() < 0.7:
        op["I"][rng.randrange(len(op["I"]))] = {"%": rng.randrange(len(ops) + 1)}
    else:
        key = rng.choice("IIOA")
        op[key] = _resized(op[key], {"%": 0}, rng)


def _anything(ops, rng):
    places = list(_places(ops))
    node, key, value = rng.choice(places)
    node[key] = rng.choice([None, _varied(value, rng), copy.deepcopy(rng.choice(places)[2])])


def _varied(value, rng):
    if isinstance(value, bool):
        return not value
    if isinstance(value, int):
        return rng.choice([value - 1, value + 1, *rng.sample(INTEGERS, 4)])
    if isinstance(value, float):
        return rng.choice(REALS)
    if not isinstance(value, list):
        return rng.choice(WORDS)
    if value and not isinstance(value[0], dict) and rng.random() < 0.5:
        index = rng.randrange(len(value))
        return [*value[:index], _varied(value[index], rng), *value[index + 1 :]]
    return _resized(value, 2, rng)


def _resized(items, filler, rng):
    extra = copy.deepcopy(rng.choice(items)) if items else filler
    return rng.choice([[], items[:1], items[1:], items[:-1], [*items, extra], items[::-1]])


def mutate_document(content, rng, words):
    """Change a value of a JSON document, or give one of its objects a key from `words`."""
    document = json.loads(content)
    for _ in range(rng.choice([1, 1, 2])):
        if not (places := list(_places(document))):
            break
        node, key, value = rng.choice(places)
        other = copy.deepcopy(rng.choice(places)[2])
        if isinstance(node, dict) and rng.random() < 0.3:
            node[rng.choice(words)] = rng.choice([other, value, rng.choice(INTEGERS), rng.choice(REALS), True])
        else:
            node[key] = rng.choice([*[_varied(value, rng)] * 4, None, other, rng.choice(words), rng.choice(REALS)])
    return json.dumps(document).encode()


def mutate_program_desc(content, rng):
    program = decode(content)
    for _ in range(rng.choice([1, 1, 1, 2, 3])):
        places = [(node, value) for node, _, value in _places(program) if _is_field(value)]
        leaves = [field for _, field in places if not isinstance(field[1], list)]
        numbers = [field for field in leaves if isinstance(field[1], int) or field[0] in (4, 7)]
        if not numbers:
            break
        choice = rng.random()
        if choice < 0.45:
            field = rng.choice(numbers)
            field[1] = _varied(field[1], rng) if isinstance(field[1], int) else struct.pack("<f", rng.choice(REALS))
        elif choice < 0.6:
            field = rng.choice(leaves)
            field[1] = rng.choice([other[1] for other in leaves if other[0] == field[0]])
        else:
            message, field = rng.choice(places)
            if choice < 0.85:
                message.remove(field)
            else:
                message.append(copy.deepcopy(field))
    return encode(program)


def _is_field(node):
    return isinstance(node, list) and len(node) == 2 and isinstance(node[0], int)


def decode(content, messages=_MESSAGES):
    """Return a message as [number, value] pairs, without the attributes that only say where an op came from."""
    return [
        [number, decode(value, messages[number]) if number in messages and isinstance(value, bytes) else value]
        for number, value in fields(content)
        if not (isinstance(value, bytes) and re.match(rb"\n.op_(callstack|device|namescope|role)", value, re.DOTALL))
    ]


def encode(message):
    parts = []
    for number, value in message:
        if isinstance(value, int):
            parts += [_varint(number << 3), _varint(value % 2**64)]
        else:
            content = encode(value) if isinstance(value, list) else value
            parts += [_varint(number << 3 | 2), _varint(len(content)), content]
    return b"".join(parts)


def _varint(number):
    return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + _varint(number >> 7)


def mutate_spec(content, rng):
    """Move the words and lines of a spec about."""
    pieces = content.splitlines(keepends=True) if rng.random() < 0.3 else re.findall(rb"\w+|\s+|.", content)
    if not pieces:
        return content
    extras = [b"", b"", b"1e999", b"9" * 30, b"**", b"*a", b"&a ", b"null", b"[]", b"{}", b"lambda: ", b"None", b"\\"]
    pieces[rng.randrange(len(pieces))] = rng.choice(rng.choice([pieces, pieces, extras]))
    return b"".join(pieces)


def mutate_bytes(content, rng):
    """Change one of the bytes that are not padding."""
    position = rng.choice([index for index, byte in enumerate(content) if byte or index < 256] or [0])
    return content[:position] + rng.randbytes(rng.choice([0, 1, 1, 1, 2])) + content[position + 1 :]
