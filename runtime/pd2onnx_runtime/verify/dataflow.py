"""A program's top-level values: what they depend on, and what Paddle and `--outputs` call them."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from ..paddle.normalize.interface import Interface, cut, inner_values
from ..paddle.normalize.liveness import remove_dead_code
from ..paddle.normalize.mutation import remove_mutation
from ..paddle.program import LENGTHS_OF, UNDEFINED, Op, Program, Var
from ..paddle.rules.table import OpTable
from .paddle_process import Probe

# The positions of the operands of which an op reads the sizes alone.
_SIZES_ONLY = {
    **dict.fromkeys(("shape", "shape64", "numel", "is_empty", "anchor_generator"), (0,)),
    **dict.fromkeys(("full_like", "empty_like", "full_batch_size_like", "legacy.fill_constant_batch_size_like"), (0,)),
    **dict.fromkeys(("prior_box", "density_prior_box"), (0, 1)),
    "expand_as": (1,),
}


class Dataflow:
    """Takes a program as it was read, and cuts it down to the inputs and outputs that the user asks for."""

    def __init__(self, program: Program, table: OpTable, interface: Interface) -> None:
        self.program = program
        self.declared_shapes = {entry.name: entry.shape for entry in program.inputs}
        remove_mutation(program.body, table.overwritten_operand)
        self.labels = {var: label for label, var in inner_values(program).items()}
        self.probes = _probes(program)
        self.own_outputs = list(program.body.yields)
        cut(program, interface)
        self.probes |= _lengths_probes(program, self.probes)
        remove_dead_code(program.body)
        self.producers = {var: op for op in program.body.ops for var in op.results if var is not None}
        self.positions = {var: position for position, var in enumerate(self.producers)}
        self.variable = _variable_values(program)

    def sources(self, op: Op) -> list[Var]:
        """List the results of other ops that an op reads, in its blocks too."""
        return [var for var in _reads(op) if var in self.producers]

    def upstream(self, values: Iterable[Var], stops_at: Callable[[Var], bool] = lambda _: False) -> list[Var]:
        """List the values and what they depend on, nearest first."""
        found = [var for var in dict.fromkeys(values) if var in self.producers and not stops_at(var)]
        seen = set(found)
        for var in found:
            fresh = [other for other in self.sources(self.producers[var]) if other not in seen and not stops_at(other)]
            seen.update(fresh)
            found += fresh
        return found


def _reads(op: Op) -> list[Var]:
    holders = [op, *(inner for block in op.blocks for inner in block.walk())]
    read = [var for holder in holders for var in holder.operands]
    read += [var for holder in holders for block in holder.blocks for var in block.yields]
    return [var for var in dict.fromkeys(read) if var is not None]


def _variable_values(program: Program) -> set[Var]:
    """Find what depends on the values of the inputs. All else is constant by construction, at given sizes."""
    variable = {entry.var for entry in program.inputs}
    zeros: set[Var] = set()
    for op in program.body.ops:
        name, read = op.name.removesuffix("_"), _reads(op)
        if name in _SIZES_ONLY:
            read = [var for index, var in enumerate(op.operands) if var and index not in _SIZES_ONLY[name]]
        if name == "full" and op.attrs.get("value") == 0:
            zeros.update(filter(None, op.results))
        factors = op.operands if name == "multiply" else op.operands[1:] if name == "scale" else ()
        if variable.intersection(read) and not zeros.intersection(factors):
            variable.update(filter(None, op.results))
    return variable


def _lengths_probes(program: Program, probes: dict[Var, Probe]) -> dict[Var, Probe]:
    """Find the lengths that have become inputs and outputs."""
    found = [(op.results[0], op.operands[0], op.attrs["depth"]) for op in program.body.ops if op.name == LENGTHS_OF]
    for owner in (entry.var for entry in program.inputs):
        levels = (entry.var for entry in program.inputs if entry.lengths_of is owner)
        found += [(var, owner, depth) for depth, var in enumerate(levels)]
    return {
        var: probes[owner]._replace(depth=depth) for var, owner, depth in found if var and owner and owner in probes
    }


def _probes(program: Program) -> dict[Var, Probe]:
    """A variable that is written again can be fetched after its first write in PIR, and after its last in any file."""
    writes: dict[str, list[Var]] = {entry.var.name: [entry.var] for entry in program.inputs}
    writes |= {weight.var.name: [weight.var] for weight in program.weights}
    unassigned = {var for op in program.body.walk() if op.name == UNDEFINED for var in op.results}
    for op in program.body.ops:
        for index, var in enumerate(op.results):
            if var is not None:
                writes.setdefault(var.name, []).append(var)
                if any(
                    unassigned.intersection(block.yields[index : index + 1]) for block in op.blocks if not block.args
                ):
                    unassigned.add(var)
    probes = {history[-1]: Probe(name, True) for name, history in writes.items()}
    if program.format == "pir":
        probes |= {history[0]: Probe(name, False) for name, history in writes.items()}
    return {var: probe for var, probe in probes.items() if var not in unassigned}
