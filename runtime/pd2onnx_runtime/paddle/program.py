"""A Paddle program, whichever file format it came from."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ..base.blobs import Blob
from ..base.dtypes import DType
from ..base.errors import Origin

# Ops that shape the program instead of computing, and so have no rule.
COMBINE, SPLIT, SELECT = "builtin.combine", "builtin.split", "builtin.slice"
IF, WHILE, PYLAYER = "if", "while", "pylayer"
CANDIDATES = "builtin.candidates"  # what an NMS op reads, as boxes [N, M, 4] and scores [N, C, M]
UNDEFINED = "undefined"  # what a variable holds on a path that does not assign it
COPIES = ("assign", "legacy.at_least_1d")  # these hand on an undefined value without reading it
NO_VALUE = 1.77113e27  # what Paddle 2 puts in a variable that Python has not assigned yet, or has set to None
LENGTHS_OF = "builtin.lengths"  # one level of a value's lengths
LEVELS_OUT, LEVELS_IN = "builtin.levels_out", "builtin.levels_in"  # all of them, across the edge of a block


class TensorType(NamedTuple):
    dtype: DType
    shape: tuple[int, ...]  # negative where unknown
    is_array: bool = False


RecordedType = TensorType | tuple[TensorType | None, ...] | None


class Var:
    """One value of the program. Its recorded type is a hint: Paddle's files get some of them wrong."""

    __slots__ = ("levels", "name", "type")

    def __init__(self, name: str, type: RecordedType = None) -> None:
        self.name = name
        self.type = type
        self.levels = 0  # of LoD, as far as the file shows; they count where the value is fed


class Rival(NamedTuple):
    """The rule for an op if another release wrote the file, and what to say if that would make a difference."""

    name: str
    remark: str


@dataclass(slots=True, eq=False)
class Op:
    """Operands and results are positional. None marks an omitted operand or an unused result.

    `if` takes a condition and has two blocks. `while` takes a condition and the initial values; its block
    has one argument for each value, and yields the next condition and then the next values.
    """

    name: str
    operands: list[Var | None]
    results: list[Var | None]
    attrs: dict[str, Any]
    origin: Origin
    blocks: list[Block] = field(default_factory=list)
    problems: Sequence[str] = ()  # why the reader could not translate it; they count only if an output needs the op
    losses: Sequence[str] = ()  # how its lowering may differ from Paddle, as the ops around it show
    keeps_lengths: bool = True  # whether results with the rows of the first operand also have its lengths
    final_results: Sequence[int] = ()  # of an `if`: those whose rank may differ between its blocks
    rival: Rival | None = None
    former_meaning: str = ""  # how the release that wrote the file differs from the current one in this op
    # Only for an op that has a user's rule or none:
    slots: tuple[Sequence[str], Sequence[str]] | None = None  # the names of its operands and results in a legacy file
    recorded: Sequence[RecordedType] = ()  # the type of each result, used or not


def slot_name(slot: str) -> str:
    """Leave out the marks of a custom op's lists and optional operands."""
    return slot.replace("@VECTOR", "").replace("@OPTIONAL", "")


@dataclass(slots=True, eq=False)
class Block:
    args: list[Var] = field(default_factory=list)
    ops: list[Op] = field(default_factory=list)
    yields: list[Var] = field(default_factory=list)

    def walk(self) -> Iterator[Op]:
        """Yield every op, those of inner blocks after the op that holds them."""
        for op in self.ops:
            yield op
            for block in op.blocks:
                yield from block.walk()


@dataclass(slots=True, eq=False)
class Input:
    name: str
    var: Var
    dtype: DType
    shape: tuple[int | str | None, ...]  # a size, a name for a dynamic size, or None
    lengths_of: Var | None = None  # the input whose lengths it gives; levels follow one another from the innermost
    nominal: dict[int, int] = field(default_factory=dict, kw_only=True)  # by axis: declared sizes that were freed


@dataclass(slots=True, eq=False)
class Weight:
    name: str
    var: Var
    dtype: DType
    shape: tuple[int, ...]
    is_stored: bool = True  # Paddle declares some scratch state as weights, and saves no record for it
    blob: Blob | None = None
    is_quantized: bool = False  # quantizers store levels as int8 and scales as rows, whatever they declare
    is_rewritten: bool = False  # an optimizing pass, or the last `assign` to it, may declare another shape
    has_loose_rank: bool = False  # slopes that were imported from Caffe are [C], for a declared [1, C, 1, 1]
    last_value: Var | None = None  # what a legacy program leaves under the weight's name, if it writes to that


@dataclass(slots=True, eq=False)
class Program:
    """The outputs are what `body` yields, and `output_names` names them in order."""

    format: str
    version: int
    inputs: list[Input]
    weights: list[Weight]
    body: Block
    output_names: list[str]
    with_lengths: set[Var] = field(default_factory=set)  # once normalized: the values whose lengths may be asked for
