"""Seeded inputs that a model can make sense of, around those that the user gives."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np

from ..base.dtypes import INTEGERS, Array
from ..paddle.program import COMBINE, SPLIT, WHILE, Input, Program, Var

Feed = dict[str, Array]
Shapes = Mapping[str, tuple[int | str | None, ...]]


class _Sizes(NamedTuple):
    batch: int
    height: int
    width: int
    length: int
    integer: int | None = None  # the value of every integer input whose meaning is unknown


# In the order of trial: two ordinary sets, then those for models that insist on something.
_ATTEMPTS = (
    _Sizes(1, 96, 128, 12),
    _Sizes(2, 160, 96, 20),
    _Sizes(1, 128, 192, 16),
    _Sizes(2, 224, 224, 64),
    _Sizes(1, 224, 224, 64, 1),
    _Sizes(2, 32, 32, 2, 1),
    _Sizes(3, 64, 64, 3, 0),
    _Sizes(4, 256, 256, 4),
    _Sizes(1, 512, 512, 2048),
    _Sizes(2, 640, 640, 4096),
    _Sizes(1, 32, 32, 1, 0),
    _Sizes(8, 32, 64, 8),
)
_IMAGE_SIZE = r"(im|img|image|ori|orig|origin)_?(shape|size|info)"
_RATIO = r"scale_factor|(^|_)ratio"
_POSITIONS = r"(^|_)pos(ition)?(_|s?$)"
_MAX_ELEMENTS = 1 << 24
_MOVES = {COMBINE, SPLIT, "assign", "cast", "concat", "expand", "flatten", "reshape", "scale", "slice", "split"}
_MOVES |= {"squeeze", "stack", "strided_slice", "tile", "transpose", "unsqueeze"}


def candidate_feeds(program: Program, given: Mapping[str, Array], declared: Shapes | None = None) -> Iterator[Feed]:
    """Yield feeds to try, no two of them alike. `declared` has the inputs' shapes from before a user fixed sizes."""
    limits = table_sizes(program)
    seen: set[object] = set()
    missing = [entry for entry in program.inputs if entry.name not in given]
    for seed, attempt in enumerate(_ATTEMPTS):
        sizes, shapes = _shapes(program.inputs, given, declared or {}, attempt)
        key = (*shapes.values(), sizes.integer if any(entry.dtype in INTEGERS for entry in missing) else None)
        if key in seen or (seen and any(math.prod(shapes[entry.name]) > _MAX_ELEMENTS for entry in missing)):
            continue
        seen.add(key)
        feed, generator = dict(given), np.random.default_rng(seed)
        for entry in missing:
            values = _values(entry, shapes[entry.name], sizes, limits.get(entry.var), generator, seed % 2 == 0)
            feed[entry.name] = np.array(np.broadcast_to(values, shapes[entry.name]), entry.dtype, order="C")
        yield feed


def axis_roles(entry: Input) -> list[str]:
    """Say what each axis is likely to count."""
    rank = len(entry.shape)
    if rank >= 4 and entry.dtype not in ("int32", "int64", "bool"):
        if rank == 4 and entry.shape[3] in (1, 3, 4) and entry.shape[1] not in (1, 3, 4) and not _is_cache(entry):
            return ["batch", "height", "width", "channels"]
        if not _is_cache(entry):
            return ["batch", "channels", *["length"] * (rank - 4), "height", "width"]
    return ["batch", *["length"] * rank][:rank]


def is_content(entry: Input) -> bool:
    """Say whether an input is what the model looks at, and not a description of that."""
    return not re.search(f"{_IMAGE_SIZE}|{_RATIO}|{_POSITIONS}|mask", entry.name.lower())


def _is_cache(entry: Input) -> bool:
    return bool(re.search(r"cache|past_k|past_v|^[kv]_?\d+$", entry.name.lower()))


def _shapes(
    inputs: list[Input], given: Mapping[str, Array], original: Shapes, attempt: _Sizes
) -> tuple[_Sizes, dict[str, tuple[int, ...]]]:
    """Axes of one role or name get one size, which a given input or a fixed axis may settle."""
    settled: dict[str, int] = {}
    named: dict[str, int] = {}
    for entry in sorted(inputs, key=lambda entry: entry.name not in given):
        is_image = "height" in axis_roles(entry)
        actual = given[entry.name].shape if entry.name in given else entry.shape
        axes = zip(axis_roles(entry), original.get(entry.name, entry.shape), entry.shape, actual, strict=True)
        for role, saved, declared, size in axes:
            if isinstance(size, int) and (is_image or not isinstance(saved, int)):
                settled.setdefault(role, size)
                if isinstance(declared, str):
                    named.setdefault(declared, size)
    if all(len(entry.shape) <= 1 for entry in inputs):  # a vector alone is a sequence, not a batch
        attempt = attempt._replace(batch=attempt.length)
    channels = [entry.shape[1] for entry in inputs if axis_roles(entry)[1:] == ["channels", "height", "width"]]
    if channels and all(isinstance(count, int) and count > 3 for count in channels):  # feature maps are small
        attempt = attempt._replace(height=-(-attempt.height // 128) * 32, width=-(-attempt.width // 128) * 32)
    by_role = {"channels": 3, **attempt._asdict(), **settled}
    has_cache = any(map(_is_cache, inputs))

    def size_of(entry: Input, role: str, declared: int | str | None) -> int:
        if isinstance(declared, int):
            return declared
        size: int = by_role[role]
        if len(entry.shape) > 4 and role in ("height", "width", "length") and role not in settled:
            size = 16 if role == "length" else size // 2  # a volume
        elif has_cache and role == "length" and "mask" in entry.name:
            size *= 2  # it covers the cached tokens and the new ones
        return named.setdefault(declared, size) if declared else size

    shapes = {
        entry.name: given[entry.name].shape
        if entry.name in given
        else tuple(size_of(entry, *axis) for axis in zip(axis_roles(entry), entry.shape, strict=True))
        for entry in inputs
    }
    lengths = (
        shapes[e.name][1] for e in inputs if axis_roles(e)[1:2] == ["length"] and not isinstance(e.shape[1], int)
    )
    fixed = (shapes[entry.name][1] for entry in inputs if axis_roles(entry)[1:2] == ["length"])
    length = next(lengths, None) or next(fixed, by_role["length"])
    return attempt._replace(height=by_role["height"], width=by_role["width"], length=length), shapes


def _values(
    entry: Input,
    shape: tuple[int, ...],
    sizes: _Sizes,
    limit: int | None,
    generator: np.random.Generator,
    is_signed: bool,
) -> Array | float:
    name, last = entry.name.lower(), shape[-1] if shape else 1
    if re.search(_IMAGE_SIZE, name) and last in (2, 3):
        return np.array([sizes.height, sizes.width, 1][:last])
    if re.search(_RATIO, name):
        return np.array([1.25, 0.8]) if last == 2 and len(shape) == 2 and not is_signed else 1
    if "mask" in name and len(shape) == 2:  # later rows end in padding
        return np.arange(last) < np.maximum(last - np.arange(shape[0]), 1)[:, None]
    if entry.dtype == "bool":
        return generator.random(shape) < 0.7
    if entry.dtype not in INTEGERS:
        real, imaginary = generator.uniform(-1 if is_signed else 0, 1, (2, *shape))
        return np.asarray(real + 1j * imaginary if entry.dtype.startswith("complex") else real)
    if "mask" in name:
        return 1
    if re.search(_POSITIONS, name):
        return np.arange(last).reshape(shape[-1:]) % (limit or max(last, 1))
    if limit:
        return generator.integers(0, min(limit, np.iinfo(entry.dtype).max), shape)
    if re.search(r"(^|_)len(gth)?s?($|_)|seqlen", name) and "max" not in name:
        return np.maximum(sizes.length - np.arange(math.prod(shape)), 1).reshape(shape)
    if sizes.integer is not None:
        return sizes.integer
    if entry.dtype == "uint8":
        return generator.integers(0, 256, shape)
    return generator.integers(0, 3, shape) if math.prod(shape) > 1 else 3


def table_sizes(program: Program) -> dict[Var, int]:
    """Bound each value by the rows of the smallest embedding table that it reaches unchanged."""
    rows = {weight.var: weight.shape[0] for weight in program.weights if weight.shape}
    ops = list(program.body.walk())
    for op in ops:  # a table may be cast, scaled or dequantized first
        if len(op.operands) > 0 and op.operands[0] in rows and op.name in ("cast", "scale", "dequantize_linear"):
            rows.update((result, rows[op.operands[0]]) for result in op.results[:1] if result and op.operands[0])
    limits: dict[Var, int] = {}

    def bound(var: Var | None, limit: int | None) -> None:
        if var is not None and limit:
            limits[var] = min(limit, limits.get(var, limit))

    for op in reversed(ops):
        if "embedding" in op.name or "lookup_table" in op.name:
            for table in filter(None, op.operands):
                for ids in op.operands:
                    bound(ids, rows.get(table))
        elif op.name == WHILE:
            for initial, argument in zip(op.operands[1:], op.blocks[0].args, strict=False):
                bound(initial, limits.get(argument))
        elif op.name.removesuffix("_") in _MOVES:
            for result in filter(None, op.results):
                for operand in op.operands if op.name == COMBINE else op.operands[:1]:
                    bound(operand, limits.get(result))
    return limits
