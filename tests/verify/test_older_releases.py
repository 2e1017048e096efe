"""The Paddle that verifies a model may be later than the one that wrote it."""

import json

import numpy as np
import pytest

import pd2onnx
from tests.legacy.handmade import Model
from tests.support import real_paddle
from tests.support.example import Example


def test_a_scalar_of_paddle_1_agrees_at_rank_0(tmp_path):
    model = Model(1_008_005, x=("float32", [-1, 3]))
    model.apply("mean", {"X": "x"}, "y", shape=[1])
    x = np.float32([[1, 2, 4]])
    options = {"verify": True, "feeds": {"x": x}, "expected": [np.array(x.mean())]}
    report = pd2onnx.convert(model.fetch("y").save(tmp_path), tmp_path / "out.onnx", **options)
    assert report.outputs[0].shape == (1,)
    assert report.verification[0].verdict == "ok"


def test_a_mismatch_names_the_change_between_the_releases(tmp_path):
    example = Example.parse({"call": "F.interpolate(x, [1], mode='linear')", "x": "float32[2, 2, 4]"})
    real_paddle.export_example(example, tmp_path / "model", False)
    document = json.loads((graph := tmp_path / "model.json").read_text())
    document["base_code"]["version"] = 1
    graph.write_text(json.dumps(document))
    with pytest.raises(pd2onnx.VerificationError, match=r"before 3\.3 .* shrank to its first cell"):
        pd2onnx.convert(graph, tmp_path / "out.onnx", verify=True)
