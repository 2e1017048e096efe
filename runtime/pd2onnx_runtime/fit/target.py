"""An opset and an engine: what a graph is fitted to."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cache

from ..base.dtypes import DType
from ..graph import Node
from ..graph.matching import attribute
from ..graph.site import Site
from ..onnx_ops.schemas import find_schema
from .engine import Engine
from .signatures import schema_at
from .table import DEFAULT_ENGINE, RewriteTable

Binding = tuple[tuple[str, DType], ...]  # a dtype for each type variable of the op

_CONVERTING_OPS = ("Cast", "Identity")  # through these, any dtype enters and leaves the model


class Target:
    def __init__(self, opset: int, engine: Engine, table: RewriteTable) -> None:
        self.opset, self.engine, self.table = opset, engine, table
        self._forms: dict[str, list[Mapping[str, str]]] = {}
        self._choices: dict[str, list[dict[str, list[str]]]] = {}

    @property
    def is_chosen(self) -> bool:
        """Whether the user has named the engine."""
        return self.engine.name != DEFAULT_ENGINE

    @property
    def has_open_ranks(self) -> bool:
        """Whether the engine runs the nodes that give an output a rank of each run's own."""
        settings = self.engine.settings
        return (
            settings.open_ranks and settings.data_sizes and settings.has_control_flow and bool(self.forms("Compress"))
        )

    @property
    def where(self) -> str:
        return f"for {self.engine.settings.title} " * self.is_chosen + f"at opset {self.opset}"

    def at(self, opset: int) -> Target:
        return Target(opset, self.engine, self.table)

    def runs(self, op: str, binding: Binding) -> bool:
        """Say whether ONNX allows the op with these dtypes, and the engine runs it."""
        trusted = self.engine.settings.dtypes.split()
        if trusted and op not in _CONVERTING_OPS and any(dtype not in trusted for _, dtype in binding):
            return False
        return _is_valid(op, self.opset, binding) and any(
            all(name not in form or dtype in form[name].split() for name, dtype in binding) for form in self.forms(op)
        )

    def objection(self, site: Site) -> str:
        """Say why the engine cannot run a node, whatever its dtypes."""
        node = site.node
        for rule in self.engine.lacks.get(node.op, ()):
            if rule.apply(site.g, site):
                return rule.because
        if node.op not in self._choices:
            self._choices[node.op] = _attribute_choices(node.op, self.forms(node.op))
        if choices := self._choices[node.op]:
            misfits = [_misfit(node, each) for each in choices]
            return misfits[0] if all(misfits) else ""
        return ""

    def forms(self, op: str) -> list[Mapping[str, str]]:
        if op not in self._forms:
            self._forms[op] = [form for form in self.engine.ops.get(op, ()) if self._covers(form.get("opsets"))]
        return self._forms[op]

    def _covers(self, opsets: str | None) -> bool:
        if opsets is None:
            return True
        first, last = map(int, opsets.split(".."))
        return first <= self.opset <= last


def _attribute_choices(op: str, forms: list[Mapping[str, str]]) -> list[dict[str, list[str]]]:
    """The values that each form allows its attributes; nothing if one form allows all."""
    attrs = schema.attrs if (schema := find_schema(op)) else {}
    choices = [{name: values.split() for name, values in form.items() if name in attrs} for form in forms]
    return choices if all(choices) else []


def _misfit(node: Node, choices: Mapping[str, list[str]]) -> str:
    for name, values in choices.items():
        if (value := attribute(node, name)) is not None and str(value) not in values:
            return f"it does not take {name}={value}"
    return ""


@cache
def _is_valid(op: str, opset: int, binding: Binding) -> bool:
    schema, newest = schema_at(op, opset), find_schema(op)
    if schema is None or newest is None:
        return False
    dtypes = dict(binding)
    bound = {(old, dtypes[new]) for new, old in type_variables(op, opset) if new in dtypes}
    return len(bound) == len(dict(bound)) and all(dtype in schema.types[name] for name, dtype in bound)


def type_variables(op: str, opset: int) -> list[tuple[str, str]]:
    """Pair opset 23's type variables with an older version's. They get renamed and merged; the slots stay in place."""
    schema, newest = schema_at(op, opset), find_schema(op)
    assert schema is not None
    assert newest is not None
    count = 1 if op == "Resize" and opset < 11 else None
    slots = [
        *zip(newest.inputs[:count], schema.inputs, strict=False),
        *zip(newest.outputs, schema.outputs, strict=False),
    ]
    return [(new.type, old.type) for new, old in slots]
