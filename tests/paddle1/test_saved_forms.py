"""The forms in which Paddle 1.8.5 saves a model."""

import numpy as np
import pytest

import pd2onnx
from tests.paddle1.fluid_wire import Lod, pack
from tests.support import engine

NETWORK = "L.fc(L.batch_norm(L.conv2d(x, 4, 3), act='relu'), 5, act='softmax')"


def test_one_file_for_each_weight(paddle1, tmp_path):
    paddle1.check({"call": NETWORK, "x": "float32[N, 3, 6, 6]"}, tmp_path)


def test_one_file_for_all_weights(paddle1, tmp_path):
    paddle1.export(NETWORK, tmp_path, params="__params__", x=("float32", [-1, 3, 6, 6]))
    feeds = [{"x": np.random.RandomState(0).rand(2, 3, 6, 6).astype("float32")}]
    engine.assert_runs_as(pd2onnx.to_proto(tmp_path), feeds, paddle1.run(tmp_path, feeds, "__params__"))


def test_a_module_of_paddlehub(paddle1, tmp_path):
    """Its names have a prefix, and its folder holds other things."""
    call = """
with fluid.unique_name.guard('@HUB_senta@'):
    pooled = L.sequence_pool(L.embedding(ids, [9, 4], param_attr='@HUB_senta@words/table'), 'sum')
    shares = L.fc(pooled, 2, act='softmax')
shares, pooled"""
    folder = paddle1.export(call, tmp_path / "model", ids=("int64", [-1, 1], 1))
    (tmp_path / "module_desc.pb").write_bytes(b"\n\x00")
    feeds = [{"ids": Lod(np.int64([[4], [7], [1]]), [[3]])}]
    engine.assert_runs_as(pd2onnx.to_proto(tmp_path), [{"ids": feeds[0]["ids"].array}], paddle1.run(folder, feeds))


def test_slopes_may_be_stored_without_their_axes_of_size_1(paddle1, tmp_path):
    feeds = paddle1.export_example({"call": "L.prelu(x, 'channel', 'alpha')", "x": "float32[N, 3, H, W]"}, tmp_path)
    for shape in ([3], [1, 3], [3, 1, 1], [1, 3, 1, 1]):
        paddle1.ask("overwrite", str(tmp_path), "alpha", pack(np.float32([0.1, -2, 3]).reshape(shape)))
        paddle1.compare(tmp_path, feeds)
    paddle1.ask("overwrite", str(tmp_path), "alpha", pack(np.float32([0.1, -2])))
    with pytest.raises(pd2onnx.ConversionError, match="another model's weights"):
        pd2onnx.to_proto(tmp_path)


def test_a_recognizer_takes_any_width(paddle1, tmp_path):
    call = "L.ctc_greedy_decoder(L.fc(L.im2sequence(L.conv2d(x, 2, 3), [4, 1]), 4), 3)"
    paddle1.export(call, tmp_path, x=("float32", [-1, 1, 6, 20]))
    paddle1.ask("age", str(tmp_path), "integers")
    feeds = [{"x": np.random.RandomState(0).randn(2, 1, 6, width).astype("float32")} for width in (20, 33)]
    assert "declares 20 on axis 3" in paddle1.compare(tmp_path, feeds)[1]


def test_a_lod_that_only_passes_through_changes_nothing(paddle1, tmp_path):
    paddle1.export("L.fc(L.embedding(ids, [9, 4]), 3)", tmp_path, ids=("int64", [-1, 1], 1))
    feeds = [{"ids": Lod(np.arange(5).reshape(5, 1), [[2, 3]])}]
    assert paddle1.run(tmp_path, feeds)[0][0].lengths == [[2, 3]]
    paddle1.compare(tmp_path, feeds)


DYGRAPH = """
class Net(D.Layer):
    def __init__(self):
        super().__init__()
        self.image = D.Sequential(
            D.Conv2D(3, 4, 3, act="relu"), D.BatchNorm(4, act="relu6"), D.Conv2D(4, 4, 3, 1, 1, groups=4),
            D.Pool2D(3, "avg", 2, ceil_mode=True, exclusive=False), D.Conv2DTranspose(4, 4, 2, stride=2),
            D.GroupNorm(4, 2), D.InstanceNorm(4), D.PRelu("channel", 4), D.Dropout(0.2),
        )
        self.head = D.Sequential(D.Linear(4, 6, act="tanh"), D.LayerNorm(6), D.Linear(6, 6, act="softmax"))
        self.words, self.cell = D.Embedding([6, 6]), D.GRUUnit(6)

    def forward(self, x):
        y = L.leaky_relu(self.image(x) * 2 - 1)
        y = L.concat(L.split(L.resize_bilinear(y, [5, 5]), 2, 1)[::-1], 1)[:, :, 1:]
        y = self.head(L.dropout(L.reshape(L.reduce_mean(L.pool2d(y, 2), [2, 3]), [-1, 4]), 0.1, is_test=True))
        z = L.matmul(L.unsqueeze(y, [2]), L.transpose(self.words(L.topk(y, 1)[1]), [0, 1, 2]))
        return self.cell(L.squeeze(L.reduce_sum(z, 1, True), [1]), y[:, :2])[0], L.argmax(y, 1), L.mean(y)
Net()
"""


def test_a_traced_dygraph_layer(paddle1, tmp_path):
    """A trace keeps every attribute that Python passed, and declares the sizes of its one run."""
    x = np.random.RandomState(0).rand(2, 3, 8, 8).astype("float32")
    paddle1.ask("trace", DYGRAPH, str(tmp_path), pack(x))
    model = pd2onnx.to_proto(tmp_path)
    feeds = [{model.graph.input[0].name: x}]
    engine.assert_runs_as(model, feeds, paddle1.run(tmp_path, feeds))
