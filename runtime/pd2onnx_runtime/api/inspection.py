"""Describe a model without converting it, and the ops that have rules."""

from __future__ import annotations

import inspect
import math
from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

from ..base.blobs import CHUNK_BYTES
from ..base.dtypes import as_dtype, item_size, to_bytes
from ..base.errors import ConversionError, Finding, UnsupportedModel, grouped, printable, unknown
from ..fit.opsets import workable_opsets
from ..paddle.normalize import normalize
from ..paddle.normalize.interface import inner_values
from ..paddle.program import COMBINE, SPLIT, Program, TensorType, Var
from ..paddle.rules.table import Handler, OpTable
from .options import Options
from .pipeline import build_graph
from .tables import Tables
from .targets import try_targets


class _Ones(NamedTuple):
    """Stands in for a weight whose file is absent. No size or axis is negative in it, and no divisor zero."""

    length: int
    element: bytes

    def chunks(self) -> Iterator[bytes]:
        for done in range(0, self.length, CHUNK_BYTES):
            yield self.element * (min(CHUNK_BYTES, self.length - done) // len(self.element))


def describe_model(program: Program, tables: Tables, options: Options, with_values: bool) -> dict[str, Any]:
    stored = {weight.name: weight for weight in program.weights if weight.is_stored}.values()
    elements = [math.prod(max(size, 0) for size in weight.shape) for weight in stored]
    origins = dict.fromkeys(op.origin for op in program.body.walk() if op.origin.op not in (COMBINE, SPLIT))
    description: dict[str, Any] = {
        "format": program.format,
        "version": program.version,
        "inputs": [
            {"name": entry.name, "dtype": entry.dtype, "shape": [-1 if size is None else size for size in entry.shape]}
            for entry in program.inputs
        ],
        "outputs": [_recorded(name, var) for name, var in zip(program.output_names, program.body.yields, strict=True)],
        "weights": {
            "count": len(stored),
            "elements": sum(elements),
            "bytes": sum(count * item_size(weight.dtype) for count, weight in zip(elements, stored, strict=True)),
        },
        "ops": dict(sorted(Counter(origin.op for origin in origins).items())),
    }
    if sequences := {entry.name: entry.var.levels for entry in program.inputs if entry.var.levels}:
        description["sequences"] = sequences
    if with_values:
        description["values"] = [_recorded(name, var) for name, var in inner_values(program).items()]
    return description | _try_lowering(program, tables, options, description["outputs"])


def _try_lowering(program: Program, tables: Tables, options: Options, outputs: list[dict[str, Any]]) -> dict[str, Any]:
    for weight in program.weights:
        if weight.blob is None:
            weight.shape = tuple(max(size, 0) for size in weight.shape)
            element = _one(weight.dtype)
            weight.blob = _Ones(math.prod(weight.shape) * len(element), element)
    try:
        normalize(program, tables.ops, options.interface)
        g = build_graph(program, tables, options, has_control_flow=True)
    except UnsupportedModel as error:
        return {"unsupported": _findings(error.findings), "opsets": [], "targets": {}}
    for output, value in zip(outputs, g.graph.outputs if options.nms == "exact" else (), strict=False):
        if not str(output["dtype"]).startswith("complex"):
            output.update(dtype=value.dtype, shape=[size if isinstance(size, int) else -1 for size in value.shape])
    opsets = workable_opsets(list(g.graph.walk()), tables.target(options))
    return {"unsupported": [], "opsets": opsets, "targets": try_targets(g, program, tables, options)}


def _one(dtype: str) -> bytes:
    return bytes(item_size(dtype)) if dtype.startswith("float8") else to_bytes(as_dtype([1], dtype), dtype)


def _recorded(name: str, var: Var) -> dict[str, Any]:
    if not isinstance(var.type, TensorType):
        return {"name": name, "dtype": None, "shape": None}
    return {"name": name, "dtype": var.type.dtype, "shape": [max(size, -1) for size in var.type.shape]}


def _findings(findings: list[Finding]) -> list[dict[str, Any]]:
    return [
        {"op": first.origin.op, "reason": first.cause, "count": count, "first": str(first.origin)}
        for first, count in grouped(findings)
    ]


def describe_op(table: OpTable, name: str) -> dict[str, Any]:
    rule = table.rule(name)
    if rule is None:
        reason = table.refusal(name)
        raise ConversionError(
            printable(f"{name} is not supported: {reason}" if reason else unknown("op", name, table.families))
        )
    handlers = [handler for handler in (rule.handler, rule.complex_handler) if handler]
    return {
        "name": name,
        "source": rule.source,
        "inputs": dict(rule.operands),
        "attrs": {key: kind if isinstance(kind, str) else list(kind) for key, kind in rule.attrs.items()},
        "require": {key: list(values) for key, values in rule.required.items()},
        "skip": list(rule.skipped),
        "lowering": "\n".join(map(_source, handlers)),
    }


def _source(handler: Handler) -> str:
    """A user's rule has no file of Python, so it carries its text."""
    return getattr(handler, "python", None) or inspect.getsource(handler)
