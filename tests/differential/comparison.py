"""Hold the conversions of a saved program against Paddle's results."""

from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import numpy as np
import onnx

import pd2onnx
from tests.support import engine

from .expressions import THRESHOLD

HALF_ROUNDING = 0.03
_CONVERSIONS = ({"optimize": False}, {}, {"target": "onnxruntime"})


class Case(NamedTuple):
    source: str
    prefix: Path
    feeds: list
    expected: list
    has_empty: list
    largest: float  # of the floats that its statements compute

    @property
    def is_smooth(self):
        """Whether no comparison and no cast to integers turns a rounding error into another result."""
        return str(THRESHOLD) not in self.source

    @property
    def runs(self):
        """Each feed with Paddle's results, where no tensor is empty."""
        runs = zip(self.feeds, self.expected, self.has_empty, strict=True)
        return [(feed, expected) for feed, expected, has_empty in runs if not has_empty]


def is_close(got, want, rounding=0):
    if (got.dtype, got.shape) != (want.dtype, want.shape):
        return False
    if want.dtype.kind != "f":
        return np.array_equal(got, want)
    return np.allclose(got, want, rtol=1e-3, atol=max(rounding, 1e-3 * np.abs(want).max(initial=1)))


def assert_close(outputs, expected, rounding=0):
    for index, (got, want) in enumerate(zip(outputs, expected, strict=True)):
        assert is_close(got, want, rounding), f"output {index} is {_glimpse(got)}, not {_glimpse(want)}"


@contextmanager
def noting(note):
    try:
        yield
    except Exception as error:
        error.add_note(note)
        raise


def described(feed):
    return f"on the feed { ({name: array.shape or array.item() for name, array in feed.items()}) }"


def check_case(case, opset):
    for options in _CONVERSIONS:
        with noting(f"at opset {opset}, with {options}, in\n{case.source}"):
            _check_model(pd2onnx.to_proto(case.prefix, opset=opset, **options), case)
    with noting(f"at opset {opset}, with fp16, in\n{case.source}"):
        session = engine.open_session(pd2onnx.to_proto(case.prefix, opset=opset, fp16=True))
        for feed, expected in case.runs if case.is_smooth else ():
            with noting(described(feed)):
                assert_close(engine.run(session, feed), expected, HALF_ROUNDING * case.largest)


def _check_model(model, case):
    onnx.checker.check_model(model, full_check=True)
    session, can_say_zero = engine.open_session(model), model.opset_import[0].version >= 14  # in a Reshape
    for feed, expected in zip(case.feeds, case.expected, strict=True) if can_say_zero else case.runs:
        with noting(described(feed)):
            assert_close(engine.run(session, feed), expected)
            engine.assert_shapes_hold(model, feed)


def _glimpse(array):
    return f"{array.dtype}{list(array.shape)} {array.flat[:6]}"
