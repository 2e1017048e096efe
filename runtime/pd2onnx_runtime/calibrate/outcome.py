"""What `--int8` and `--calibrate` report."""

from __future__ import annotations

from collections.abc import Iterable, Set
from typing import NamedTuple

from ..base.errors import printable
from ..graph import Node


class Precision(NamedTuple):
    """An error is the root mean square of the change, as a share of the float32 values' standard deviation."""

    dtype: str  # int8 or float16
    computed: int  # layers that compute in it
    stored: int  # other layers, whose weights are stored in it
    kept: list[str]  # the labels of the layers that stay in float32
    samples: int  # how many the errors were measured on
    errors: dict[str, float | None]  # by output; for integers, the share that differs; None after an NMS or the like
    inner_error: float | None  # the largest among the last layers' results, before any softmax, NMS or the like


def counted(dtype: str, layers: Iterable[Node], computed: Set[Node], stored: Set[Node]) -> Precision:
    nodes = dict.fromkeys(layers).keys()
    kept = [node.origin.label for node in nodes if node not in computed and node not in stored]
    return Precision(dtype, len(nodes & computed), len(nodes & stored - computed), kept, 0, {}, None)


def precision_lines(found: Precision | None) -> list[str]:
    if found is None:
        return []
    counts = f"{found.computed} layers compute in it, {found.stored} only store it, {len(found.kept)} stay in float32"
    lines = [f"{'int8' if found.dtype == 'int8' else 'fp16':6} {counts}"]
    if not found.samples:
        return [*lines, "       the error is unknown: --calibrate measures it"]
    errors = {**found.errors, **({} if found.inner_error is None else {"the last layers": found.inner_error})}
    listed = ", ".join(f"{'unknown' if e is None else format(e, '.2%')} in {name}" for name, e in errors.items())
    return [*lines, printable(f"       error on {found.samples} sample{'s' * (found.samples > 1)}: {listed}")]
