"""Find the buffers that a model reads and then overwrites. Paddle keeps the new value for the next run; ONNX cannot."""

from __future__ import annotations

from collections.abc import Mapping

from ..program import Op, Program, Var, Weight


def buffer_writers(program: Program, writes: Mapping[Op, Var]) -> dict[Weight, Op]:
    """`writes` gives the variable that each in-place op overwrites. A write counts even if this run never reads it."""
    writers = {var: op for op, var in writes.items()}
    if rewritten := {weight.last_value: weight.var for weight in program.weights if weight.last_value}:
        for op in program.body.ops:
            # Later results are statistics and the like, which inference leaves as they are.
            results = op.results if op.blocks else () if op.problems else op.results[:1]
            writers.update((rewritten[var], op) for var in results if var in rewritten)
    return {weight: writers[weight.var] for weight in program.weights if weight.var in writers}


def warn_of_kept_state(program: Program, writers: Mapping[Weight, Op]) -> None:
    """Call this once the dead code is gone: a buffer whose old value is never read is no state."""
    for weight, writer in writers.items():
        if reader := next((op for op in program.body.walk() if _reads(op, weight.var)), None):
            loss = (
                f"it reads the buffer '{weight.name}', which {writer.origin.label} overwrites;"
                " Paddle keeps the new value for the next run, but here every run starts from the saved one"
            )
            reader.losses = (*reader.losses, loss)


def _reads(op: Op, var: Var) -> bool:
    return var in op.operands or any(var in block.yields for block in op.blocks)
