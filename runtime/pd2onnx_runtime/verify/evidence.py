"""Agreement counts only where a wrong model would have disagreed. Keep track of the outputs for which it does."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import NamedTuple

import numpy as np

from ..base.dtypes import Array
from .blanks import Blank, blank_of
from .compare import compare, distance
from .detections import compare_detections, counters
from .feeds import Feed
from .judge import Judge
from .outcome import OutputCheck

_UNMOVED = "the same on other inputs"
_SLIGHT = 0.01  # the share of an output's signal that rounding may spoil


class Trial(NamedTuple):
    """One feed, on which no output differs."""

    feed: Feed
    expected: Sequence[Array]
    actual: Sequence[Array]
    checks: Sequence[OutputCheck]


class Evidence:
    def __init__(
        self, judge: Judge, is_fixed: Sequence[bool], run_on_others: Callable[[Feed], Iterable[Sequence[Array]]]
    ) -> None:
        """A fixed output reads no input's values. `run_on_others` runs the file on other values of the same shapes."""
        self._judge, self._run_on_others = judge, run_on_others
        self.unproven = {index for index, fixed in enumerate(is_fixed) if not (fixed or judge.is_random[index])}
        self._levels: dict[int, set[Hashable]] = defaultdict(set)
        self._spreads: dict[int, float] = defaultdict(float)
        self._reasons: dict[tuple[str, int], str] = {}
        self._reported: list[tuple[Trial, int]] = []

    def add(self, trial: Trial, is_extra: bool = False) -> None:
        """An extra feed is reported only with the outputs that it proves."""
        for index, array in enumerate(trial.expected):
            if array.dtype.kind == "f" and (finite := array[np.abs(array) < 1e4]).size:
                self._spreads[index] = max(self._spreads[index], float(finite.max()) - float(finite.min()))
        proven = self._proven_by(trial)
        self.unproven -= proven
        self._reported += [(trial, index) for index in (sorted(proven) if is_extra else range(len(trial.checks)))]

    def checks(self) -> list[OutputCheck]:
        return [self._final_check(trial, index) for trial, index in self._reported]

    def _proven_by(self, trial: Trial) -> set[int]:
        agreeing = {i for i in self.unproven if trial.checks[i].verdict != "unstable" or self._is_slight(trial, i)}
        proven, lively = set(), set()
        for index in agreeing:
            if (blank := self._blank(trial, index)) is None:
                lively.add(index)
                continue
            self._reasons[trial.checks[index].feed, index] = blank.reason
            self._levels[index] |= {blank.level} - {None}
            if len(self._levels[index]) > 1:
                proven.add(index)
        unmoved = self._unmoved(trial, lively)
        self._reasons |= {(trial.checks[index].feed, index): _UNMOVED for index in unmoved}
        proven |= lively - unmoved
        if self._judge.cutoffs is not None:  # a full list has the same count on any input
            tables = counters(trial.expected)
            proven |= {i for i in agreeing if i in tables and (tables[i] in proven or tables[i] not in self.unproven)}
        return proven

    def _blank(self, trial: Trial, index: int) -> Blank | None:
        """Small values do carry signal if they agree at their own scale."""
        expected, tolerance = trial.expected[index], self._judge.tolerance
        if (blank := blank_of(expected, tolerance)) and blank.level == 0:
            theirs, ours = _magnified(expected, trial.actual[index])
            if not compare(theirs, ours, tolerance).misses and not blank_of(theirs, tolerance):
                return None
        return blank

    def _unmoved(self, trial: Trial, indices: set[int]) -> set[int]:
        """Find the outputs that other inputs leave as they are, as they do the bias after a layer that never fires."""
        others, was_run = iter(self._run_on_others(trial.feed)), False
        while indices and (moved := next(others, None)) is not None:
            pairs = {index: _magnified(trial.actual[index], moved[index]) for index in indices}
            indices = {index for index, pair in pairs.items() if not compare(*pair, self._judge.tolerance).misses}
            was_run = True
        return indices if was_run else set()

    def _is_slight(self, trial: Trial, index: int) -> bool:
        """Say whether a difference that rounding explains leaves nearly all of the output's signal confirmed."""
        expected, actual, (tolerance, cutoffs, _) = trial.expected[index], trial.actual[index], self._judge
        share = max(_SLIGHT, 5 * tolerance.relative)
        if cutoffs is not None:
            rows = compare_detections(trial.expected, trial.actual, tolerance._replace(relative=share), cutoffs)
            if index in rows:
                return not rows[index].misses
        if expected.shape != actual.shape:
            return False
        if expected.dtype.kind == "f":
            return bool(distance(expected, actual).max() <= share * self._spreads[index])
        background = np.unique(expected, return_counts=True)[1].max()
        return bool(np.count_nonzero(expected != actual) <= share * (expected.size - background))

    def _final_check(self, trial: Trial, index: int) -> OutputCheck:
        check = trial.checks[index]
        reason = self._reasons.get((check.feed, index))
        if check.verdict == "unstable":
            if index in self.unproven or not self._is_slight(trial, index):
                return check._replace(note=f"{check.note}; rounding alone changes as much, so this proves nothing")
            return check._replace(verdict="ok", note=f"{check.note}; rounding alone changes as much")
        if index in self.unproven:
            return check._replace(verdict="inconclusive", note=f"{reason}, so this proves nothing")
        return (
            check._replace(note=f"{reason} on this feed")
            if reason not in (None, _UNMOVED) and not check.note
            else check
        )


def _magnified(reference: Array, other: Array) -> tuple[Array, Array]:
    """Scale both so that the largest magnitude of the first is at least 1."""
    if reference.dtype.kind != "f":
        return reference, other
    scale = min(float(np.abs(reference[np.isfinite(reference)]).max(initial=0)), 1) or 1
    with np.errstate(over="ignore"):
        return np.asarray(reference.astype(np.float64) / scale), np.asarray(other.astype(np.float64) / scale)
