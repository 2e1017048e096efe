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
    groups = [TensorInfo(x.dtype, x.shape) for x in models] if models else _recorded_types(g)
    attrs = {name: tuple(v) if isinstance(v, list) else v for name, v in attrs.items() if v is not None}
    for value in attrs.values():
        attribute_kind(value)
    values = [None if each is None else g.tensor(each) for operand in inputs for each in _members(operand)]
    infos = [info for group in groups for info in (group if isinstance(group, list) else [group])]
    outputs = iter(g.add(Node(ForeignOp(domain, op, domain_version), values, attrs, g.origin), infos))
    results = [[next(outputs) for _ in group] if isinstance(group, list) else next(outputs) for group in groups]
    return results[0] if len(results) == 1 else tuple(results)


def _members(operand: Any) -> list[Any]:
    """Each tensor of a list is an input of its own. A list of numbers or scalars is one vector."""
    is_list = isinstance(operand, list) and any(isinstance(each, Value) and each.rank for each in operand)
    return operand if is_list else [operand]


def _recorded_types(g: Builder) -> list[TensorInfo | list[TensorInfo]]:
    types = list(g.all_recorded) if isinstance(g, RuleBuilder) else []
    while len(types) > 1 and types[-1] is None:  # an optional result that the op leaves out
        types.pop()
    return [[*map(_info, each)] if type(each) is tuple else _info(each) for each in types or [None]]


def _info(recorded: object) -> TensorInfo:
    if not isinstance(recorded, TensorType):
        raise Refusal("the file does not record each result's type: give `like`")
    return TensorInfo(recorded.dtype, tuple(size if size >= 0 else fresh_size() for size in recorded.shape))
