"""Whole models, on each real engine, against Paddle."""

import functools
from typing import NamedTuple

import numpy as np
import onnx
import paddle
import pytest

import pd2onnx
from pd2onnx_runtime.verify.engines import find_engine
from tests.engines.networks import NETWORKS
from tests.support import real_paddle
from tests.support.tables import REWRITES
from tools.engine_runs import session_on
from tools.install_engines import TESTED

DETECTOR = "object detector"
MODELS = {name: (name, "exact") for name in NETWORKS if name != DETECTOR}
MODELS |= {f"{DETECTOR}, {nms}": (DETECTOR, nms) for nms in ("exact", "fixed", "none")}
RIGHT_BY_DEFAULT = ["text detector", "attention recognizer", "recurrent recognizer", "classifier"]

# What each engine cannot do, with words of the refusal. Any other refusal fails, and so does one that has gone.
REFUSED = {
    (engine, f"{DETECTOR}, {nms}"): "there is no NonMaxSuppression"
    for engine in ("ncnn", "opencv4", "rknn")
    for nms in ("exact", "fixed")
}
REFUSED["rknn", "decoder"] = "does not hold the order of close scores"


class Saved(NamedTuple):
    prefix: str
    nms: str
    feeds: list
    expected: list

    @property
    def static(self):
        return {name: array.shape for name, array in self.feeds[0].items()}


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    @functools.cache
    def exported(name):
        prefix = tmp_path_factory.mktemp("network") / "model"
        NETWORKS[name].export(prefix)
        return prefix

    @functools.cache
    def with_answers(model, seed=0):
        name, nms = MODELS[model]
        feeds = [NETWORKS[name].feed(index, seed) for index in (0, 1)]
        if nms == "none":
            candidates = NETWORKS[name].built().candidates
            expected = [[each.numpy() for each in candidates(paddle.to_tensor(feed["x"]))] for feed in feeds]
        else:
            expected = real_paddle.run_saved(exported(name), feeds)
        return Saved(exported(name), nms, feeds, expected)

    return with_answers


def assert_close(outputs, expected, rounding):
    for got, want in zip(outputs, expected, strict=True):
        limit = max(rounding, 1e-4) * np.abs(want).max() if want.dtype.kind == "f" else 0
        np.testing.assert_allclose(got, want, rtol=0, atol=limit, strict=True)


def columns_of(rows, counts):
    """Each image's detections in an order that does not hang on near ties, as labels, scores and boxes."""
    images = np.repeat(np.arange(len(counts)), counts)
    assert len(rows) == len(images)
    rows = rows[np.lexsort((*((rows[:, 2:4] + rows[:, 4:]) // 16).T, rows[:, 0], images))]  # by the cell
    return rows[:, 0], rows[:, 1], rows[:, 2:], counts


def assert_as_paddle(model, outputs, expected, rounding):
    name, nms = MODELS[model]
    if name == DETECTOR and nms != "none":
        rows, counts = outputs
        if nms == "fixed":
            assert np.all(rows[counts.sum() :] == -1)
            rows = rows[: counts.sum()]
        outputs, expected = columns_of(rows, counts), columns_of(*expected)
    assert_close(outputs, expected, rounding)


def assert_runs_on(engine, model, proto, feeds, expected):
    onnx.checker.check_model(proto, full_check=True)
    with session_on(engine, proto) as session:
        for feed, wanted in zip(feeds, expected, strict=True):
            assert_as_paddle(model, session.run(feed), wanted, find_engine(engine).rounding)


def check_target(engine, model, source, shapes, refusal):
    convert = functools.partial(pd2onnx.to_proto, source.prefix, target=engine, nms=source.nms, input_shapes=shapes)
    if refusal:
        with pytest.raises(pd2onnx.ConversionError, match=refusal):
            convert()
    else:
        count = 1 if shapes else None
        assert_runs_on(engine, model, convert(), source.feeds[:count], source.expected[:count])


@pytest.mark.parametrize("model", MODELS)
def test_with_static_sizes(engine, model, saved):
    check_target(engine, model, saved(model), saved(model).static, REFUSED.get((engine, model)))


@pytest.mark.parametrize("model", MODELS)
def test_with_dynamic_sizes(engine, model, saved):
    refusal = REFUSED.get((engine, model))
    takes_them = REWRITES.engine(engine).settings.dynamic_sizes
    check_target(engine, model, saved(model), None, refusal if takes_them else "--input-shape")


@pytest.mark.parametrize("model", RIGHT_BY_DEFAULT)
def test_without_a_target(engine, model, saved):
    source, settings = saved(model), REWRITES.engine(engine).settings
    shapes, count = (None, None) if settings.dynamic_sizes else (source.static, 1)
    proto = pd2onnx.to_proto(source.prefix, opset=settings.opset, input_shapes=shapes)
    assert_runs_on(engine, model, proto, source.feeds[:count], source.expected[:count])


@pytest.mark.parametrize("model", MODELS)
def test_the_answers_to_another_input_would_not_pass(model, saved):
    coarsest = max(find_engine(name).rounding for name in TESTED)
    for others, expected in zip(saved(model, seed=1).expected, saved(model).expected, strict=True):
        assert_as_paddle(model, expected, expected, 0)
        with pytest.raises(AssertionError):
            assert_as_paddle(model, others, expected, 2 * coarsest)
