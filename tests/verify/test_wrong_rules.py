"""`--verify` catches a wrong rule, and names its op."""

import paddle
import pytest

import pd2onnx as package
from tests.support import real_paddle
from tests.support.command import pd2onnx
from tests.verify.models import export, legacy_chain, spec

WRONG_TANH = "tanh: {inputs: [x], emit: Tanh(x) * 1.01}"
BLAME = "The first Paddle op whose result differs is "


def complaint(graph, rules, *flags):
    return pd2onnx(graph, "--verify", "--spec", spec(graph.parent, rules), *flags, cwd=graph.parent, expect=1).stderr


def test_the_op_is_found_among_many_and_the_old_output_stays(tmp_path):
    call = "for i in range(150): x = paddle.tanh(x) if i == 70 else x + 0.01 * paddle.sin(x)\nx"
    graph = export(tmp_path, call, x="float32[N, 4]")
    (tmp_path / "model.onnx").write_bytes(b"old")
    assert f"{BLAME}tanh (tanh_" in complaint(graph, WRONG_TANH, "--external-data")
    assert {path.name for path in tmp_path.iterdir()} == {"model.json", "model.onnx", "wrong.yaml"}
    assert (tmp_path / "model.onnx").read_bytes() == b"old"


def test_in_a_legacy_file(tmp_path):
    graph = legacy_chain(tmp_path, "sin", "tanh", "exp")
    with pytest.raises(package.VerificationError, match=f"{BLAME}tanh") as caught:
        package.convert(graph, tmp_path / "out.onnx", verify=True, specs=[spec(tmp_path, WRONG_TANH)])
    assert caught.value.op == "tanh_0"
    assert [check.verdict for check in caught.value.checks] == ["differs"]
    assert not (tmp_path / "out.onnx").exists()


def test_a_value_that_is_overwritten_later_is_not_blamed(tmp_path):
    call = "paddle._C_ops.exp_(paddle._C_ops.tanh_(paddle._C_ops.relu_(paddle.sin(x))))"
    assert f"{BLAME}tanh_ (" in complaint(export(tmp_path, call, x="float32[N, 8]"), WRONG_TANH)


def test_a_loop_counts_as_one_op(tmp_path):
    def function(x):
        y, step = paddle.sin(x), paddle.zeros([1])
        while step < 3:
            y, step = paddle.tanh(y), step + 1
        return paddle.exp(y)

    real_paddle.export_function(function, tmp_path / "model", x=("float32", [-1, 4]))
    assert f"{BLAME}while (" in complaint(tmp_path / "model.json", WRONG_TANH)


def test_a_rule_that_is_wrong_only_at_the_second_size(tmp_path):
    graph = export(tmp_path, "paddle.tanh(x)", x="float32[N, 4]")
    printed = complaint(graph, "tanh: {inputs: [x], emit: 'Tanh(ReduceMax(x, [0]) + 0 * x)'}")
    assert printed.index(": ok") < printed.index("verify x[2, 4]") < printed.index(": differs") < printed.index(BLAME)


def test_a_wrong_op_before_detections(tmp_path):
    boxes = "paddle.concat([p, p + 1], -1)"
    call = f"paddle._C_ops.multiclass_nms3({boxes}, paddle.tanh(c), None, 0.1, 9, 9, 0.5, True, 1.0, -1)"
    graph = export(tmp_path, call, p="float32[N, 20, 2]", c="float32[N, 3, 20]")
    pd2onnx(graph, "--verify", cwd=tmp_path)
    assert f"{BLAME}tanh (" in complaint(graph, WRONG_TANH)
