"""Compute in int32 what is proven to fit it."""

from __future__ import annotations

import numpy as np

from ...base.dtypes import FLOATS, ONNX_CODES
from ...graph import Builder, Node, Value
from ...graph.rewrite import rewrite
from ...onnx_ops.info import TensorInfo
from ...onnx_ops.schemas import find_schema
from ...passes.dead_code import remove_dead_nodes
from ...passes.lazy_weights import load
from .ranges import INT32_MAX, Ranges

_LARGEST_SIZE = 2**30 - 1  # taken for a dynamic size, so that the sum of two fits


def narrow_integers(g: Builder, *, inputs_fit: bool = False) -> None:
    """Casts stand where a schema, a subgraph's boundary or the model's insists on int64.

    With `inputs_fit`, what nothing bounds is taken to fit, such as the model's inputs and casts from floats.
    """
    ranges = Ranges(_LARGEST_SIZE, (-_LARGEST_SIZE, _LARGEST_SIZE) if inputs_fit else None)
    plans = {node: _plan(node, ranges) for node in g.graph.walk()}

    def narrow(node: Node) -> list[Value] | None:
        if node.op == "Cast" and node in plans:
            return _skip_widening(g, node)
        return _narrowed(g, node, *plans[node]) if any(plans.get(node, ())) else None

    rewrite(g, narrow)
    remove_dead_nodes(g.graph)


def _plan(node: Node, ranges: Ranges) -> tuple[set[int], set[int]]:
    """Choose the inputs and outputs to narrow. Those that share a type variable go together."""
    schema = find_schema(node.op)
    has_sequence = any(value is not None and value.is_sequence for value in (*node.inputs, *node.outputs))
    if schema is None or node.graphs or node.op in ("Shape", "Size") or has_sequence:
        return set(), set()
    inputs = {n: schema.input_slot(n).type for n, x in enumerate(node.inputs) if x is not None and x.dtype == "int64"}
    outputs = {n: schema.output_slot(n).type for n, y in enumerate(node.outputs) if y.dtype == "int64"}
    members = [(node.given(n), kind) for n, kind in inputs.items()]
    members += [(node.outputs[n], kind) for n, kind in outputs.items()]
    # Where no input has an output's type, an attribute decides it.
    kinds = set(outputs.values() if node.op == "ConstantOfShape" else inputs.values())
    kinds = {kind for kind in kinds if "int32" in schema.types[kind]}
    kinds -= {kind for value, kind in members if kind in kinds and not ranges.is_within(value, -INT32_MAX, INT32_MAX)}
    return {n for n in inputs if inputs[n] in kinds}, {n for n in outputs if outputs[n] in kinds}


def _narrowed(g: Builder, node: Node, inputs: set[int], outputs: set[int]) -> list[Value]:
    operands = [_as_int32(g, node.given(n)) if n in inputs else x for n, x in enumerate(node.inputs)]
    attrs = dict(node.attrs)
    if node.op == "ConstantOfShape":
        attrs["value"] = TensorInfo.of(attrs["value"].constant().astype(np.int32))
    infos = [TensorInfo("int32" if n in outputs else y.dtype, y.shape) for n, y in enumerate(node.outputs)]
    for info, old in zip(infos, node.outputs, strict=True):
        info.entries = old.entries
    results = list(g.add(Node(node.op, operands, attrs, node.origin), infos))
    for n in sorted(outputs):
        (results[n],) = g.add(Node("Cast", [results[n]], {"to": ONNX_CODES["int64"]}, node.origin), [node.outputs[n]])
    return results


def _before_widening(x: Value) -> Value:
    if x.dtype != "int64" or x.node is None or x.node.op != "Cast":
        return x
    source = x.node.given(0)
    return x if source.dtype in (*FLOATS, "uint64") else source


def _as_int32(g: Builder, x: Value) -> Value:
    return g.constant(load(x), "int32") if x.is_constant else g.cast(_before_widening(x), "int32")


def _skip_widening(g: Builder, cast: Node) -> list[Value] | None:
    source = _before_widening(cast.given(0))
    return None if source is cast.given(0) else [g.cast(source, cast.outputs[0].dtype)]
