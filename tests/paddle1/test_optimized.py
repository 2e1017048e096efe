"""What Paddle Inference 1.8.5 and Paddle Lite's opt save gives the numbers of the model that they started from."""

import subprocess

import pytest

import pd2onnx
from pd2onnx.op_type_lookup import TABLE
from pd2onnx_runtime.paddle.read import parse_graph
from tests.support import engine
from tests.support.command import ROOT
from tests.support.conversion import convert_with_warnings

NETWORK = """
def conv(x, size=3, **options):
    return L.batch_norm(L.conv2d(x, 4, size, padding=size // 2, bias_attr=False, **options), is_test=True)

activations = [L.relu, lambda y: L.relu6(y, 0.5), lambda y: L.leaky_relu(y, 0.3), L.hard_swish, L.sigmoid, L.tanh,
               L.abs, lambda y: L.hard_sigmoid(y, 0.4, 0.3), lambda y: L.swish(y, 2.0), lambda y: L.prelu(y, "channel")]
y = L.relu(L.conv2d(L.sigmoid(x), 4, 3, padding=1))
maps = [activate(conv(y)) for activate in activations]
maps += [L.relu(y + conv(y, 1)), y + L.relu(conv(y, 1)), L.relu(conv(y, groups=4)), L.conv2d(L.conv2d(y, 2, 1), 4, 1)]
maps += [activate(L.scale(maps[4], 3.0, -1.0)) for activate in activations[:3]]
maps += [L.scale(L.relu6(L.scale(maps[5], 9.0, 3.0)), 0.5, 0.25), L.scale(maps[4] * maps[5], 2.0, 0.5)]
maps += [L.relu(combine(maps[5], maps[4])) for combine in (L.elementwise_sub, L.elementwise_mul, L.elementwise_div)]
maps += [L.tanh(maps[4] + maps[5]), L.relu(L.instance_norm(y))]
up = L.relu(L.batch_norm(L.conv2d_transpose(y, 2, filter_size=2, stride=2), is_test=True))
rows = L.fc(L.fc(L.fc(y, 128), 128), 8, act="relu")
heads = L.transpose(L.reshape(L.fc(y, 6, 3), [0, 4, 4, 6]), [0, 2, 1, 3])
mixed = L.reshape(L.transpose(L.matmul(heads, heads, transpose_y=True, alpha=0.5), [0, 2, 1, 3]), [0, 0, 16])
L.concat(maps, 1), up, L.relu6(L.fc(rows, 8), 0.25), L.prelu(L.fc(rows, 8), "all"), mixed
"""
RULES = {
    "plain": ["fc"],
    "onednn": ["onednn_op.fused_conv2d"],
    "x86": ["legacy.lite_conv2d", "legacy.lite_fc"],
    "arm": ["legacy.lite_conv2d", "legacy.lite_elementwise", "legacy.lite_scale"],
    "opencl,arm": ["legacy.lite_transfer", "legacy.lite_instance_norm", "legacy.lite_scaled_product"],
}


def optimize(paddle1, source, target, mode):
    command = [paddle1.python, "-m", "tests.paddle1.fluid_optimizers", source, target, mode]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, errors="replace")
    assert done.returncode == 0, done.stderr[-2000:]


@pytest.mark.parametrize("mode", RULES)
def test_agrees_with_the_plain_model(mode, paddle1, tmp_path):
    source, target = tmp_path / "plain", tmp_path / "optimized"
    feeds = paddle1.export_example({"call": NETWORK, "x": "float32[N, 3, 4, 4]"}, source)
    expected = paddle1.run(source, feeds)
    optimize(paddle1, source, target, mode)
    engine.assert_runs_as(convert_with_warnings(target)[0], feeds, expected, 1e-3)
    used = {op.name for op in parse_graph((target / "model").read_bytes(), TABLE, False).body.walk()}
    assert set(RULES[mode]) - used == set()


def test_weights_that_paddle_lite_has_quantized_are_refused(paddle1, tmp_path):
    paddle1.export_example({"call": "L.conv2d(x, 4, 3)", "x": "float32[N, 3, 4, 4]"}, tmp_path / "plain")
    optimize(paddle1, tmp_path / "plain", tmp_path / "optimized", "int8")
    with pytest.raises(pd2onnx.ConversionError, match="an optimizer has quantized"):
        pd2onnx.to_proto(tmp_path / "optimized")
