"""The forms in which Paddle 1.8.5 saves a model."""

import numpy as np

import pd2onnx
from tests.paddle1.fluid_wire import Lod
from tests.support import engine

NETWORK = "L.fc(L.batch_norm(L.conv2d(x, 4, 3), act='relu'), 5, act='softmax')"


def test_one_file_for_each_weight(paddle1, tmp_path):
    paddle1.check({"call": NETWORK, "x": "float32[N, 3, 6, 6]"}, tmp_path)


def test_one_file_for_all_weights(paddle1, tmp_path):
    paddle1.export(NETWORK, tmp_path, params="__params__", x=("float32", [-1, 3, 6, 6]))
    feeds = [{"x": np.random.RandomState(0).rand(2, 3, 6, 6).astype("float32")}]
    engine.assert_runs_as(pd2onnx.to_proto(tmp_path), feeds, paddle1.run(tmp_path, feeds, "__params__"))


def test_a_lod_that_only_passes_through_changes_nothing(paddle1, tmp_path):
    paddle1.export("L.fc(L.embedding(ids, [9, 4]), 3)", tmp_path, ids=("int64", [-1, 1], 1))
    feeds = [{"ids": Lod(np.arange(5).reshape(5, 1), [[2, 3]])}]
    assert paddle1.run(tmp_path, feeds)[0][0].lengths == [[2, 3]]
    paddle1.compare(tmp_path, feeds)
