"""Ops outside ONNX's own domain. No pass knows them, so they reach the file as they were emitted."""

from __future__ import annotations

from ..base.errors import Refusal


class ForeignOp(str):
    """As a string it is `domain.name`, which equals no ONNX op."""

    domain: str
    name: str
    version: int

    def __new__(cls, domain: str, name: str, version: int) -> ForeignOp:
        op = super().__new__(cls, f"{domain}.{name}")
        op.domain, op.name, op.version = domain, name, version
        return op


def attribute_kind(value: object) -> str:
    """Name the ONNX type of an attribute that has no schema."""
    items = value if isinstance(value, tuple) else (value,)
    for kind, types in (("int", int), ("float", int | float), ("string", str)):
        if all(isinstance(item, types) for item in items):
            return f"{kind}s" if isinstance(value, tuple) else kind
    raise Refusal(f"{value!r} cannot be an attribute")
