"""Compute in another dtype where ONNX or ONNX Runtime has no kernel for the one that Paddle uses."""

from __future__ import annotations

import itertools
import json
from functools import cache
from pathlib import Path

from ..dtypes import DType
from ..errors import Refusal
from ..evaluate.schemas import find_schema
from ..graph import Builder, Node, Value

_Binding = tuple[tuple[str, DType], ...]  # a dtype for each type variable of the op
_Kernel = tuple[int, int, dict[str, str]]  # first version, last version, dtypes by type variable

_EXACT: dict[DType, tuple[DType, ...]] = {
    "bool": ("uint8", "int32", "int64", "float32"),
    "int8": ("int32", "int64", "float32"),
    "uint8": ("int32", "int64", "float32"),
    "int16": ("int32", "int64", "float32"),
    "uint16": ("int32", "int64", "float32"),
    "int32": ("int64", "float64"),
    "uint32": ("int64", "float64"),
    "float16": ("float32",),
    "bfloat16": ("float32",),
}
_LOSSY: dict[DType, tuple[DType, ...]] = {
    "int32": ("float32",),
    "int64": ("float64", "float32"),
    "uint64": ("float64", "float32"),
    "float64": ("float32",),
}
# ONNX Runtime expands these functions instead of having a kernel.
_EXPANDED_OPS = ("CastLike", "HardSwish", "Mish")
_UNCHECKED_OPS = ("If", "Loop")


def fit_dtypes(g: Builder, node: Node, opset: int) -> list[Value] | None:
    """Return the node's results computed in a dtype that runs, or None if it runs as it is."""
    schema = find_schema(node.op)
    if schema is None or node.op in _UNCHECKED_OPS:
        return None
    variables = [schema.input_slot(index).type for index in range(len(node.inputs))]
    given = {name: value.dtype for name, value in zip(variables, node.inputs, strict=True) if value is not None}
    made = {schema.output_slot(index).type: value.dtype for index, value in enumerate(node.outputs)}
    fixed = tuple(item for item in made.items() if item[0] not in given)
    chosen = _choose(node.op, opset, tuple(given.items()), fixed)
    if chosen is None:
        dtypes = " and ".join(dict.fromkeys([*given.values(), *made.values()]))
        raise Refusal(f"ONNX Runtime has no {node.op} for {dtypes} at opset {opset}")
    if chosen == given:
        return None
    for name, dtype in given.items():
        if chosen[name] in _LOSSY.get(dtype, ()):
            g.warn(f"{dtype} is computed in {chosen[name]}, since ONNX Runtime has no {node.op} for it")
    inputs = [None if v is None else g.cast(v, chosen[name]) for name, v in zip(variables, node.inputs, strict=True)]
    results = g.several(node.op, *inputs, outputs=len(node.outputs), **node.attrs)
    return [g.cast(result, original.dtype) for result, original in zip(results, node.outputs, strict=True)]


@cache
def _choose(op: str, opset: int, given: _Binding, fixed: _Binding) -> dict[str, DType] | None:
    options = [[(name, d) for d in (dtype, *_EXACT.get(dtype, ()), *_LOSSY.get(dtype, ()))] for name, dtype in given]
    return next((dict(binding) for binding in itertools.product(*options) if runs(op, opset, binding + fixed)), None)


def runs(op: str, opset: int, binding: _Binding) -> bool:
    """Say whether ONNX allows the op with these dtypes, and ONNX Runtime has a kernel for it."""
    schema, newest = find_schema(op, opset), find_schema(op)
    if schema is None or newest is None:
        return False
    # Type variables are renamed and merged from version to version; the slots keep their places.
    slots = [*zip(newest.inputs, schema.inputs, strict=False), *zip(newest.outputs, schema.outputs, strict=False)]
    dtypes = dict(binding)
    bound = {(old.type, dtypes[new.type]) for new, old in slots if new.type in dtypes}
    if len(bound) > len(dict(bound)) or any(dtype not in schema.types[name] for name, dtype in bound):
        return False
    if op in _EXPANDED_OPS:
        return op == "CastLike" or all(dtype in ("float32", "float16") for _, dtype in bound)
    return any(
        first <= schema.since <= last and all(name not in types or _takes(types[name], dtype) for name, dtype in bound)
        for first, last, types in _kernels().get(op, [])
    )


def _takes(allowed: str, dtype: DType) -> bool:
    # ONNX Runtime widens float16 by itself on a CPU, and other engines want it left alone.
    return dtype in allowed.split() or (dtype == "float16" and "float32" in allowed)


@cache
def _kernels() -> dict[str, list[_Kernel]]:
    table: dict[str, list[_Kernel]] = json.loads(Path(__file__).with_name("runtime_kernels.json").read_bytes())
    return table
