"""Ops whose usual form has a size that depends on the data, for an engine that has no such sizes."""

import numpy as np
import pytest

import pd2onnx
from tests.detectors.cases import saved
from tests.support import engine, real_paddle
from tests.support.replay import convert_with_warnings

RIGID = "engine: {name: rigid, from: onnxruntime, data_sizes: false, control_flow: none}"
TAGGER = {"x": "float32[2, 5, 4]", "t": "weight float32[4, 4]", "n": "int64[2] = [3, 5]"}


@pytest.fixture
def rigid(tmp_path):
    (tmp_path / "rigid.yaml").write_text(RIGID)
    return {"target": "rigid", "specs": [tmp_path / "rigid.yaml"]}


def with_bounds(feed, bounds):
    return [feed | {"a": np.array(a), "b": np.array(b)} for a, b in bounds]


@pytest.mark.parametrize(
    ("call", "bounds"),
    [
        ("paddle.static.setitem(x, np.s_[:, a:b], 7.0)", [(1, 4), (-5, -1), (4, 2), (-99, 99), (6, 9)]),
        ("paddle.static.setitem(x, np.s_[b:, a::2], -inf)", [(1, 0), (-4, 2), (-99, -1)]),
        ("paddle.static.setitem(x, np.s_[:2, a:b], x[1:, :2] * 2)", [(1, 3), (-2, 99), (-99, 2)]),
        ("paddle.static.setitem(x, np.s_[a, b::3], x[0, :2] * 2)", [(1, 1), (-1, -4), (0, 0)]),
        ("x[a, b], x[1, b], x[a, 2:]", [(1, 1), (-1, -1), (0, -6)]),
    ],
)
def test_computed_bounds_give_fixed_sizes(call, bounds, rigid, tmp_path):
    entry = {"call": call, "x": "float32[3, 6]", "a": "int64[] = 1", "b": "int64[] = 1"}
    prefix, (feed, *_) = saved(entry, tmp_path, False)
    model, feeds = pd2onnx.to_proto(prefix, strict=True, **rigid), with_bounds(feed, bounds)
    engine.assert_runs_as(model, feeds, real_paddle.run_saved(prefix, feeds))


def test_paths_of_tags_are_as_long_as_the_input(rigid, tmp_path):
    prefix, (feed, *_) = saved({"call": "paddle.text.viterbi_decode(x, t, n)", **TAGGER}, tmp_path, False)
    model, warned = convert_with_warnings(prefix, **rigid)
    assert "zeros fill the paths" in warned
    feeds = [feed, feed | {"n": np.array([3, 1])}]
    expected = real_paddle.run_saved(prefix, feeds)
    assert [paths.shape[1] for _, paths in expected] == [5, 3]
    filled = [[scores, np.pad(paths, [(0, 0), (0, 5 - paths.shape[1])])] for scores, paths in expected]
    engine.assert_runs_as(model, feeds, filled)


def test_an_op_that_reads_the_paths_never_sees_the_filling(rigid, tmp_path):
    call = "paddle.text.viterbi_decode(x, t, n)[1].astype('int32') + 1"
    with pytest.raises(pd2onnx.ConversionError, match="viterbi_decode: rigid needs fixed sizes"):
        pd2onnx.to_proto(saved({"call": call, **TAGGER}, tmp_path, False)[0], **rigid)
