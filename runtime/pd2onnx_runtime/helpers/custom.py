"""Ops of other domains, for users' specs."""

from __future__ import annotations

from typing import Any

from ..base.dims import fresh_size
from ..base.errors import Refusal
from ..graph import Builder, Node, Operand, Value
from ..graph.foreign import ForeignOp, attribute_kind
from ..onnx_ops.info import TensorInfo
from ..paddle.program import TensorType
from ..paddle.rules.builder import RuleBuilder


def custom(
    g: Builder,
    domain: str,
    op: str,
    /,
    *inputs: Operand | None,
    like: Value | list[Value] | None = None,
    domain_version: int = 1,
    **attrs: Any,
) -> Any:
    """An op of another domain. Its results are typed as the tensors in `like`, or else as those it replaces."""
    if not (isinstance(domain, str) and isinstance(op, str) and type(domain_version) is int) or domain in (
        "",
        "ai.onnx",
    ):
        raise Refusal("a custom op needs a domain of its own, a name and a whole version number")
    models = [like] if isinstance(like, Value) else like
    infos = [TensorInfo(x.dtype, x.shape) for x in models] if models else _recorded_types(g)
    attrs = {name: tuple(v) if isinstance(v, list) else v for name, v in attrs.items() if v is not None}
    for value in attrs.values():
        attribute_kind(value)
    values = [None if operand is None else g.tensor(operand) for operand in inputs]
    results = g.add(Node(ForeignOp(domain, op, domain_version), values, attrs, g.origin), infos)
    return results[0] if len(results) == 1 else tuple(results)


def _recorded_types(g: Builder) -> list[TensorInfo]:
    types = [g.recorded(index) for index in range(g.result_count)] if isinstance(g, RuleBuilder) else []
    if not types or not all(isinstance(recorded, TensorType) for recorded in types):
        raise Refusal("the file does not record each result's type, or not each is used: give `like`")
    return [
        TensorInfo(recorded.dtype, tuple(size if size >= 0 else fresh_size() for size in recorded.shape))
        for recorded in types
        if isinstance(recorded, TensorType)
    ]
