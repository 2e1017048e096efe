"""Hold the optimised and the plain conversion of a saved program against Paddle's results."""

from typing import NamedTuple

import numpy as np
import onnx

import pd2onnx
from tests.support import engine


class Case(NamedTuple):
    source: str
    feeds: list
    expected: list
    has_empty: list


def is_close(got, want):
    if (got.dtype, got.shape) != (want.dtype, want.shape):
        return False
    if want.dtype.kind != "f":
        return np.array_equal(got, want)
    return np.allclose(got, want, rtol=1e-3, atol=1e-3 * np.abs(want).max(initial=1))


def check_case(case, prefix, opsets):
    engine.open_session(pd2onnx.to_proto(prefix, fp16=True))  # its rounding may change any size, so it only has to load
    for opset in opsets:
        for optimize in (False, True):
            try:
                _check_model(pd2onnx.to_proto(prefix, opset=opset, optimize=optimize), case)
            except Exception as error:
                error.add_note(f"at opset {opset}, with optimize={optimize}, in\n{case.source}")
                raise


def _check_model(model, case):
    onnx.checker.check_model(model, full_check=True)
    session = engine.open_session(model)
    for feed, expected, has_empty in zip(case.feeds, case.expected, case.has_empty, strict=True):
        if has_empty and model.opset_import[0].version < 14:  # where Reshape cannot say zero
            continue
        described = {name: array.shape or array.item() for name, array in feed.items()}
        try:
            for index, (got, want) in enumerate(zip(engine.run(session, feed), expected, strict=True)):
                assert is_close(got, want), f"output {index} is {_glimpse(got)}, not {_glimpse(want)}"
            engine.assert_shapes_hold(model, feed)
        except Exception as error:
            error.add_note(f"on the feed {described}")
            raise


def _glimpse(array):
    return f"{array.dtype}{list(array.shape)} {array.flat[:6]}"
