"""Find the loops that write in place to a buffer that two variables share.

Paddle starts a loop by sharing each initial value's buffer with the body's argument, so a write to either may show
in the other. Whether it does depends on how Paddle manages its memory.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping

from ..program import WHILE, Block, Op, TensorType, Var

_SHAPE_READERS = ("shape", "shape64", "full_like")
_LOSS = "it writes in place to an initial value that is read elsewhere; in Paddle that reader may see the write"


def warn_of_shared_buffers(body: Block, writes: Mapping[Op, Var]) -> None:
    """`writes` gives the variable that each in-place op overwrites."""
    ops = list(body.walk())
    last_read: dict[Var | None, int] = {}
    for position, op in enumerate(ops):
        if op.name not in _SHAPE_READERS:
            last_read.update(dict.fromkeys(op.operands, position))
    last_read.update(dict.fromkeys(body.yields, len(ops)))
    for position, op in enumerate(ops):
        if op.name != WHILE:
            continue
        written = {writes.get(inner) for inner in op.blocks[0].walk()}
        starts = Counter(op.operands)
        for start, arg in zip(op.operands[1:], op.blocks[0].args, strict=True):
            is_array = isinstance(arg.type, TensorType) and arg.type.is_array
            is_shared = last_read[start] > position or starts[start] > 1
            if not is_array and (start in written or (arg in written and is_shared)):
                op.losses = (_LOSS,)
