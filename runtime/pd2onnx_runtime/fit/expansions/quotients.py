"""Integer arithmetic for engines that do some of it in float32."""

from __future__ import annotations

from typing import Any

from ...base.dtypes import INTEGERS
from ...base.errors import Refusal
from ...graph import Value
from ...helpers.shapes import is_size
from ..site import FitSite
from ..structure.ranges import Ranges
from . import Results

_EXACT = 2**24  # float32 holds every integer up to here
_USUAL_SIZE = 2**12
_SHORT_OF_ONE = 1 - 2**-20  # by more than three roundings make up for


def in_two_steps(site: FitSite, a: Value, b: Value, **_: Any) -> Results:
    """`Div` or `Mod`: a rough quotient that is never too large leaves a rest that float32 holds."""
    g = site.g
    if a.dtype not in INTEGERS or not site.runs_as_it_is or (a.count == 1 and is_size(a)):
        return None
    if Ranges(_USUAL_SIZE).is_within(a, -_EXACT, _EXACT):
        return None
    rough = g.cast(g.cast(a, "float32") / g.cast(b, "float32") * _SHORT_OF_ONE, a.dtype)
    rest: Value = site.settled(a - rough * b, b)
    return rough + rest if site.node.op == "Div" else rest


def refuse_if_rounded(site: FitSite, *_: Value | None, **__: Any) -> None:
    """Refuse a result that is beyond float32's integers even for small inputs."""
    result = site.node.outputs[0]
    if result.dtype in INTEGERS and not Ranges(2, (0, 2)).is_within(result, -_EXACT, _EXACT):
        raise Refusal(f"its {site.node.op} goes through float32, which does not hold these integers")
