"""What the file says about the results of the op being lowered."""

from __future__ import annotations

from ..paddle.program import TensorType
from ..paddle.rules.builder import RuleBuilder


def wanted(g: RuleBuilder, index: int) -> bool:
    """Whether anything reads this result. One that nothing reads may be None."""
    return g.wants(index)


def recorded_rank(g: RuleBuilder, index: int = 0) -> int | None:
    """The rank that the file records for a result, for ops whose rank depends on dynamic sizes."""
    recorded = g.recorded(index)
    return len(recorded.shape) if isinstance(recorded, TensorType) else None


def recorded_dtype(g: RuleBuilder, index: int = 0) -> str | None:
    """The dtype that the file records for a result."""
    recorded = g.recorded(index)
    return recorded.dtype if isinstance(recorded, TensorType) else None


def recorded_count(g: RuleBuilder, index: int = 0) -> int | None:
    """The number of tensors that the file records in a result that is a list."""
    recorded = g.recorded(index)
    return None if recorded is None or isinstance(recorded, TensorType) else len(recorded)
