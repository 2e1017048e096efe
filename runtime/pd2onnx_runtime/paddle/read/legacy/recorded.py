"""Which of the types that a legacy file records can be trusted."""

from __future__ import annotations

from collections import Counter

from ....base.dtypes import INTEGERS
from ...program import TensorType
from .desc import OpDesc, ProgramDesc
from .scope import Scope

_FIRST_WITH_RANK_0 = 2_006_000


class RecordedTypes:
    """Paddle's Python code declares each variable, often just like the op's input, and nothing checks it."""

    def __init__(self, program: ProgramDesc) -> None:
        self._has_rank_0 = program.version >= _FIRST_WITH_RANK_0
        outputs = (names for block in program.blocks for op in block.ops for names in op.outputs.values())
        self._write_counts = Counter(name for names in outputs for name in names)
        self._doubtful: dict[str, str] = {}  # variable to its declared dtype

    def note(self, op: OpDesc, main_slot: str, is_misrecorded: bool, scope: Scope) -> None:
        """Doubt a side result that is an index or declared like the main one, and whatever copies such a dtype."""
        inherited = {self._doubtful.get(name) for names in op.inputs.values() for name in names}
        main = {declared_dtype(name, scope) for name in op.outputs.get(main_slot, ())}
        for slot, names in op.outputs.items():
            for name in names:
                dtype = declared_dtype(name, scope)
                is_careless = slot != main_slot and (dtype in main or dtype in INTEGERS) and not scope.is_saved(name)
                if dtype and (is_misrecorded or is_careless or dtype in inherited):
                    self._doubtful[name] = dtype

    def trusted(self, name: str, scope: Scope) -> TensorType | None:
        """A name has one recorded type for all its values, so it must be written once."""
        is_sure = self._write_counts[name] == 1 and name not in self._doubtful and not scope.is_array(name)
        return scope.declared_type(name) if is_sure else None

    def may_stand_for_rank_0(self, name: str, scope: Scope) -> bool:
        declared = scope.declared_type(name)
        return not self._has_rank_0 and declared is not None and declared.shape == (1,) and not declared.is_array


def declared_dtype(name: str, scope: Scope) -> str | None:
    declared = scope.declared_type(name)
    return declared.dtype if declared else None
