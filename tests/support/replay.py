"""Export an example with Paddle, convert it, and compare ONNX Runtime's results with Paddle's."""

from pathlib import Path
from typing import NamedTuple

import pytest

import pd2onnx
from pd2onnx_runtime.api.options import DEFAULT_OPSET
from pd2onnx_runtime.fit.errors import UnsupportedOpset

from . import engine, real_paddle
from .conversion import convert_with_warnings
from .example import Example


class Saved(NamedTuple):
    example: Example
    prefix: Path
    feeds: list
    expected: list | None


def check_example(entry, folder, opsets=(DEFAULT_OPSET,)):
    """Check an example, written as in a spec, with static and dynamic sizes. Return the saved models' prefixes."""
    example, prefixes = Example.parse(entry), []
    for dynamic in example.modes:
        prefix = folder / ("dynamic" if dynamic else "static") / "model"
        prefixes.append(prefix)
        try:
            check_saved(save_example(example, prefix, dynamic), opsets)
        except BaseException as error:
            error.add_note(f"with {prefix.parent.name} sizes: {entry}")
            raise
    return prefixes


def expected_of(example, prefix, feeds):
    """Paddle's results for each feed."""
    if "expect" in example.options:
        return [real_paddle.evaluate(example.options["expect"], feed | example.weights()) for feed in feeds]
    if example.options.get("reference") == "eager":
        return real_paddle.run_eagerly(example, feeds)
    return real_paddle.run_saved(prefix, feeds)


def is_due(error, opset, options):
    """Whether this is the refusal that an example expects below its lowest opset."""
    return isinstance(error, UnsupportedOpset) and opset < options.get("opset", 0)


def save_example(example, prefix, dynamic):
    real_paddle.export_example(example, prefix, dynamic)
    feeds = example.feeds(dynamic)
    return Saved(example, prefix, feeds, None if "refused" in example.options else expected_of(example, prefix, feeds))


def check_saved(saved, opsets):
    example, prefix, feeds, expected = saved
    options = example.options
    if "refused" in options:
        with pytest.raises(pd2onnx.ConversionError, match=options["refused"]):
            pd2onnx.to_proto(prefix)
        return
    for opset in opsets:
        try:
            model, warned = convert_with_warnings(prefix, opset)
            engine.assert_runs_as(model, feeds, expected, options.get("tolerance"), options.get("check") != "shape")
        except BaseException as error:
            if is_due(error, opset, options):
                continue
            error.add_note(f"at opset {opset}")
            raise
        if opset == DEFAULT_OPSET:
            assert options["warns"] in warned if "warns" in options else not warned, f"warnings: {warned!r}"
            engine.assert_shapes_hold(model, feeds[-1])
