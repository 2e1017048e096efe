"""What counts as the same result."""

import numpy as np
import pytest

from pd2onnx_runtime.verify.blanks import blank_of
from pd2onnx_runtime.verify.compare import HALF, SINGLE, compare
from pd2onnx_runtime.verify.detections import Cutoffs, compare_detections

TABLE = np.float32([[0, 0.9, 1, 2, 30, 40], [0, 0.7, 5, 5, 9, 9], [0, 0.700001, 50, 60, 70, 80], [1, 0.3, 0, 0, 8, 8]])


@pytest.mark.parametrize(
    ("expected", "actual", "misses"),
    [
        ([1, np.nan, np.inf], [1.00001, np.nan, np.inf], 0),
        ([1, np.nan, np.inf], [np.nan, 1, -np.inf], 3),
        ([-1e9, 0.5], [-1e9, 0.51], 1),
        ([2**62, 1], [2**62 + 1, 1], 1),
        ([True, False], [True, True], 1),
    ],
)
def test_elements(expected, actual, misses):
    assert compare(np.array(expected), np.array(actual), SINGLE).misses == misses


@pytest.mark.parametrize(
    ("rows", "threshold", "is_same"),
    [
        ([0, 2, 1, 3], 0.1, True),  # equal scores swap
        ([1, 0, 2, 3], 0.1, False),  # unequal ones do
        ([0, 1, 2], 0.3, True),  # one at the threshold is lost
        ([0, 1, 2], 0.1, False),  # one well above it is
        ([0, 1, 1, 3], 0.1, False),
    ],
)
def test_detections_with_their_indices_and_count(rows, threshold, is_same):
    expected = [TABLE, np.arange(4)[:, None], np.int32([4])]
    actual = [TABLE[rows], np.array(rows)[:, None], np.int32([len(rows)])]
    found = compare_detections(expected, actual, SINGLE, Cutoffs([threshold], []))
    assert found.keys() == ({0, 1} if len(rows) == 4 else {0, 1, 2})
    assert [not difference.misses for difference in found.values()] == [is_same] * len(found)


@pytest.mark.parametrize(
    ("values", "is_blank"),
    [
        ([], True),
        ([1e-5, 0, 3e-4], True),
        ([1e-5, 0, 0.3], False),
        ([6.0, 6.0], True),
        ([np.nan, np.inf], True),
        ([[0.9999, 1e-4, 0], [1, 0, 0]], True),  # a recognizer reads blanks
        ([[1.0, 0, 0], [0, 1, 0]], False),
        ([[-1.0, 0, 0, 0, 0, 0]], True),  # what stands for no detection
        ([7, 7, 7], True),
        ([7], False),
        ([0], True),
        ([False, False], True),
        ([True, False], False),
    ],
)
def test_what_carries_no_signal(values, is_blank):
    assert (blank_of(np.array(values), SINGLE) is not None) == is_blank


def test_half_precision_needs_a_stronger_signal():
    assert blank_of(np.float32([0, 0.01]), SINGLE) is None
    assert blank_of(np.float32([0, 0.01]), HALF).reason == "all near 0"


def test_large_coordinates_do_not_excuse_a_wrong_score():
    assert compare_detections([TABLE], [TABLE + np.float32([0, 1e-3, 0, 0, 0, 0])], SINGLE, Cutoffs([], []))[0].misses


@pytest.mark.parametrize(("most", "is_same"), [(4, True), (100, False)])
def test_another_box_may_take_the_last_place_only_in_a_full_list(most, is_same):
    other = TABLE.copy()
    other[-1, 2:] += 5
    assert (not compare_detections([TABLE], [other], SINGLE, Cutoffs([], [most]))[0].misses) == is_same
