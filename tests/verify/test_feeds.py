"""Seeded inputs make sense to the model."""

from itertools import islice

import numpy as np

from pd2onnx_runtime.paddle.read.pir import parse_pir
from pd2onnx_runtime.verify.feeds import candidate_feeds
from tests.support import pir


def feeds(model, folder, **given):
    model.output(1)
    return list(islice(candidate_feeds(parse_pir(model.save(folder).read_bytes()), given), 2))


def test_text_inputs(tmp_path):
    model = pir.Model()
    for name, rows in (("words", 1000), ("kinds", 2), ("position_ids", 16)):
        ids = model.op("assign", model.input(name, [-1, -1], "int64"))
        model.op("embedding", ids, model.declare(f"{name}.table", "float32", [rows, 4]))
    model.input("attention_mask", [-1, -1], "int64")
    model.input("seq_len", [-1], "int64")
    first, second = feeds(model, tmp_path)
    assert first["words"].shape != second["words"].shape == second["kinds"].shape
    assert second["words"].min() >= 0
    assert 500 < second["words"].max() < 1000
    assert set(second["kinds"].flat) == {0, 1}
    assert second["position_ids"][1].tolist() == [*range(16), *range(4)]
    assert second["attention_mask"].sum(1).tolist() == second["seq_len"].tolist() == [20, 19]


def test_a_detector_is_told_the_size_of_the_given_image(tmp_path):
    model = pir.Model()
    for name, shape in (("im_shape", [-1, 2]), ("image", [-1, 3, -1, -1]), ("scale_factor", [-1, 2])):
        model.input(name, shape)
    (feed,) = feeds(model, tmp_path, image=np.zeros((3, 3, 50, 70), "float32"))
    assert feed["im_shape"].tolist() == [[50, 70]] * 3
    assert feed["scale_factor"].tolist() == [[1, 1]] * 3
