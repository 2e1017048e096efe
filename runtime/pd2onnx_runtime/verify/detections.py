"""Detections whose scores are equal up to rounding may swap places, or fall on either side of a cut-off."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..base.dtypes import Array
from ..paddle.program import Program
from .compare import Difference, Tolerance, allowance, compare, distance

_SCORE = 1  # a row is a label, a score and a box
_MAX_ROWS = 20_000


class Cutoffs(NamedTuple):
    scores: Sequence[float]
    counts: Sequence[float]  # the most detections that an image keeps


def cutoffs_of(program: Program) -> Cutoffs | None:
    """Return None for a model that selects no detections."""
    ops = list(program.body.walk())
    selecting = [op for op in ops if "nms" in op.name or op.name in ("topk", "argsort")]
    constants = {op.results[0]: op.attrs.get("value") for op in ops if op.name in ("full", "full_int_array")}
    scores = [op.attrs.get(name) for op in selecting for name in ("score_threshold", "post_threshold")]
    counts = [op.attrs.get("keep_top_k") for op in selecting]
    counts += [constants.get(op.operands[-1]) for op in selecting if op.name == "topk"]
    return Cutoffs(_numbers(scores), _numbers(counts)) if selecting else None


def _numbers(values: Sequence[object]) -> list[float]:
    items = (item for value in values for item in (value if isinstance(value, list) else [value]))
    return [item for item in items if isinstance(item, int | float)]


def compare_detections(
    expected: Sequence[Array], actual: Sequence[Array], tolerance: Tolerance, cutoffs: Cutoffs
) -> dict[int, Difference]:
    """Judge a table of detections, and the outputs that go with its rows or count them, by output position."""
    outputs = list(enumerate(zip(expected, actual, strict=True)))
    tables = [(index, pair) for index, pair in outputs if _are_tables(*pair)]
    if not tables:
        return {}
    position, (theirs, ours) = tables[0]
    if not (in_order := compare(theirs, ours, tolerance, axis=0)).misses:
        return {position: in_order}
    their_rows, our_rows = _paired_rows(theirs, ours, tolerance)
    their_rest, our_rest = np.delete(theirs, their_rows, 0)[:, _SCORE], np.delete(ours, our_rows, 0)[:, _SCORE]
    cuts = list(cutoffs.scores)
    if len(their_rest) == len(our_rest):  # a limit on the count cuts a full image at its lowest score
        cuts += _lowest_scores(theirs, expected, cutoffs.counts)
    rest = np.concatenate([their_rest, our_rest])
    at_cut = np.isclose(rest[:, None], np.array(cuts), tolerance.relative, tolerance.absolute).any(axis=1)
    if strays := int(np.count_nonzero(~at_cut)):
        note = f"{len(their_rest)} of {len(theirs)} detections are missing, and {len(our_rest)} are extra"
        lost = np.delete(theirs, their_rows, 0) if len(ours) else ()
        gap = max((float(distance(row, ours).max(axis=1).min()) for row in lost), default=None)  # to the nearest row
        verdict = Difference(gap, strays, note)
    elif compare(theirs[their_rows, _SCORE], ours[np.sort(our_rows), _SCORE], tolerance).misses:
        verdict = Difference(in_order.error, int(np.count_nonzero(their_rows != our_rows)), "in another order")
    else:
        note = f"{len(rest)} detections sit at a cut-off" if len(rest) else "detections of equal score swap places"
        verdict = Difference(float(distance(theirs[their_rows], ours[our_rows]).max(initial=0)), 0, note, True)
    found = {position: verdict}
    for index, (left, right) in outputs:
        if index == position or not compare(left, right, tolerance).misses:
            continue
        if _counts(left, theirs) and _counts(right, ours) and left.shape == right.shape:
            if np.abs(left - right).sum() <= len(rest):
                found[index] = verdict._replace(error=float(np.abs(left - right).max()))
        elif left.shape[:1] == theirs.shape[:1] and right.shape[:1] == ours.shape[:1]:
            paired = compare(left[their_rows], right[our_rows], tolerance)
            found[index] = paired if paired.misses else verdict._replace(error=paired.error)
    return found


def counters(outputs: Sequence[Array]) -> dict[int, int]:
    """Map the position of each output that counts detections to that of their table."""
    tables = [(position, table) for position, table in enumerate(outputs) if _are_tables(table, table)]
    return {i: position for position, table in tables for i, array in enumerate(outputs) if _counts(array, table)}


def _are_tables(theirs: Array, ours: Array) -> bool:
    if theirs.dtype != ours.dtype or theirs.dtype.kind != "f" or theirs.ndim != 2 or ours.shape[1:] != theirs.shape[1:]:
        return False
    has_labels = bool((theirs[:, :1] == np.round(theirs[:, :1])).all())
    return 6 <= theirs.shape[1] <= 10 and has_labels and max(len(theirs), len(ours)) <= _MAX_ROWS


def _counts(array: Array, table: Array) -> bool:
    return array.dtype.kind == "i" and array.ndim == 1 and array.sum() == len(table)


def _lowest_scores(table: Array, outputs: Sequence[Array], limits: Sequence[float]) -> list[float]:
    counts = next((array for array in outputs if _counts(array, table)), [len(table)])
    images = np.split(table[:, _SCORE], np.cumsum(counts))
    return [float(image.min()) for image in images if image.size and image.size in limits]


def _paired_rows(theirs: Array, ours: Array, tolerance: Tolerance) -> tuple[Array, Array]:
    """Pair each row with the nearest free one that is within the tolerance."""
    pairs, is_free = [], np.ones(len(ours), bool)
    for index, allowed in enumerate(allowance(theirs, tolerance, axis=0) if theirs.size and ours.size else ()):
        gaps = np.where(is_free, (distance(theirs[index], ours) / allowed).max(axis=1), np.inf)
        if gaps[nearest := int(gaps.argmin())] <= 1:
            pairs.append((index, nearest))
            is_free[nearest] = False
    rows = np.array(pairs, np.intp).reshape(-1, 2)
    return rows[:, 0], rows[:, 1]
