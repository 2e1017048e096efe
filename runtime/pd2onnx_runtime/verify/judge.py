"""Give each output a verdict."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple

from ..base.dtypes import Array
from .compare import Difference, Tolerance, compare, compare_types
from .detections import Cutoffs, compare_detections
from .outcome import OutputCheck

_NUDGES = [(seed, sign) for seed in range(2) for sign in (1, -1)]  # one of two opposite nudges tips any tie
_MARGIN = 2

Rerun = Callable[[tuple[int, float]], Sequence[Array] | None]


class Judge(NamedTuple):
    tolerance: Tolerance
    cutoffs: Cutoffs | None
    is_random: Sequence[bool]

    def differences(
        self, expected: Sequence[Array], actual: Sequence[Array], baseline: Sequence[Array], rerun: Rerun
    ) -> tuple[list[Difference], set[int]]:
        """Compare, and also return the positions of the differences that rounding explains.

        `rerun` repeats the run that gave `baseline`, with a nudge. What a nudge changes as much is no fault.
        """
        found = self._compare(expected, actual)
        doubtful = {index for index, difference in enumerate(found) if difference.misses}
        excused: set[int] = set()
        for seed, sign in _NUDGES:
            if doubtful != excused and (moved := rerun((seed, sign * self.tolerance.nudge))) is not None:
                noise = self._compare(baseline, moved)
                same_dtype = {index for index in doubtful if expected[index].dtype == actual[index].dtype}
                excused |= {index for index in same_dtype if _explains(noise[index], found[index], expected[index])}
        return found, excused

    def checks(self, feed: str, names: Sequence[str], found: list[Difference], excused: set[int]) -> list[OutputCheck]:
        checks = []
        for index, (name, (error, misses, note, is_reordered)) in enumerate(zip(names, found, strict=True)):
            if index in excused:
                check = OutputCheck(feed, name, error, "unstable", note)
            elif misses:
                check = OutputCheck(feed, name, error, "differs", note)
            elif self.is_random[index]:
                check = OutputCheck(feed, name, None, "random", "it depends on a random op: dtype and shape agree")
            else:
                check = OutputCheck(feed, name, error, "reordered" if is_reordered else "ok", note)
            checks.append(check)
        return checks

    def _compare(self, expected: Sequence[Array], actual: Sequence[Array]) -> list[Difference]:
        rows = {} if self.cutoffs is None else compare_detections(expected, actual, self.tolerance, self.cutoffs)
        return [
            compare_types(*pair) if self.is_random[index] else rows.get(index) or compare(*pair, self.tolerance)
            for index, pair in enumerate(zip(expected, actual, strict=True))
        ]


def _explains(noise: Difference, found: Difference, expected: Array) -> bool:
    if found.misses > _MARGIN * noise.misses:
        return False
    if expected.dtype.kind != "f" or noise.error is None or found.error is None:
        return True
    return found.error <= _MARGIN * noise.error
