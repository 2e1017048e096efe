"""Named variables, written many times, as values that are written once."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ....base.errors import ConversionError, Origin
from ...program import Block, Op, TensorType, Var
from .desc import BlockDesc, VarDesc


class Scope:
    """One block under translation. As in Paddle, a block's own variables hide outer ones of the same name."""

    def __init__(self, desc: BlockDesc, parent: Scope | None, origin: Origin) -> None:
        self.desc, self.parent = desc, parent
        self.origin = origin  # of the op being translated
        self.block = Block()
        self.latest: dict[str, Var] = {}
        self.depth: int = 0 if parent is None else parent.depth + 1

    def declaration(self, name: str) -> VarDesc | None:
        return self.desc.vars.get(name) or (self.parent.declaration(name) if self.parent else None)

    def declared_type(self, name: str) -> TensorType | None:
        declaration = self.declaration(name)
        return declaration.type if declaration else None

    def is_saved(self, name: str) -> bool:
        declaration = self.declaration(name)
        return declaration is not None and declaration.is_saved

    def is_array(self, name: str) -> bool:
        declared = self.declared_type(name)
        return declared is not None and declared.is_array

    def find(self, name: str) -> Var | None:
        """Return a variable's current value, if anything has written it."""
        if name in self.latest or self.parent is None or is_local(self.desc, name):
            return self.latest.get(name)
        return self.parent.find(name)

    def read(self, name: str) -> Var:
        if (var := self.find(name)) is None:
            raise ConversionError(f"{self.origin} reads '{name}', which nothing has written")
        return var

    def write(self, name: str, type: TensorType | None = None) -> Var:
        self.latest[name] = Var(name, type)
        return self.latest[name]

    def emit(self, op: str, operands: Sequence[Var | None] = (), **attrs: Any) -> Var:
        """Append an op that the file only implies, and return its one result."""
        result = Var(self.origin.label)
        self.block.ops.append(Op(op, list(operands), [result], attrs, self.origin))
        return result


def is_local(block: BlockDesc, name: str) -> bool:
    return name in block.vars and not block.vars[name].is_saved
