"""Which ops ONNX allows and ONNX Runtime runs, by opset and dtype."""

from __future__ import annotations

import json
from functools import cache
from pathlib import Path

from ..base.dtypes import DType
from ..onnx_ops.schemas import find_schema
from .signatures import schema_at

Binding = tuple[tuple[str, DType], ...]  # a dtype for each type variable of the op
_Kernel = tuple[int, int, dict[str, str]]  # first version, last version, dtypes by type variable

# ONNX Runtime expands these functions instead of having a kernel.
_EXPANDED_OPS = ("HardSwish", "Mish")
# These kernels are registered, but fail when they run.
_HOLLOW_KERNELS = {("GRU", "float64"), ("LSTM", "float64")}


def runs(op: str, opset: int, binding: Binding) -> bool:
    """Say whether ONNX allows the op with these dtypes, and ONNX Runtime has a kernel for it."""
    schema, newest = schema_at(op, opset), find_schema(op)
    if schema is None or newest is None:
        return False
    # Type variables are renamed and merged from version to version; the slots keep their places.
    count = 1 if op == "Resize" and opset < 11 else None
    slots = [*zip(newest.inputs[:count], schema.inputs, strict=False)]
    slots += zip(newest.outputs, schema.outputs, strict=False)
    dtypes = dict(binding)
    bound = {(old.type, dtypes[new.type]) for new, old in slots if new.type in dtypes}
    if len(bound) > len(dict(bound)) or any(dtype not in schema.types[name] for name, dtype in bound):
        return False
    if any((op, dtype) in _HOLLOW_KERNELS for _, dtype in bound):
        return False
    if op in _EXPANDED_OPS:
        return all(dtype in ("float32", "float16") for _, dtype in bound)
    return any(
        first <= schema.since <= last and all(name not in types or _takes(types[name], dtype) for name, dtype in bound)
        for first, last, types in _kernels().get(schema.op, [])
    )


def _takes(allowed: str, dtype: DType) -> bool:
    # ONNX Runtime widens float16 by itself on a CPU, and other engines want it left alone.
    return dtype in allowed.split() or (dtype == "float16" and "float32" in allowed)


@cache
def _kernels() -> dict[str, list[_Kernel]]:
    table: dict[str, list[_Kernel]] = json.loads(Path(__file__).with_name("runtime_kernels.json").read_bytes())
    return table
