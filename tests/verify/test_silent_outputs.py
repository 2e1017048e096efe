"""Outputs that carry no signal neither pass a dead model nor fail a sound one."""

import numpy as np
import pytest

import pd2onnx as package
from tests.support.command import pd2onnx
from tests.verify.models import export, spec

DEAD_SIGMOID = "sigmoid: {inputs: [x], emit: x * 0}"
# It fires on bright areas, which noise does not have.
DETECTOR = "F.sigmoid(F.avg_pool2d(paddle.tanh(x), 8).mean(1) * 200 - 130)"
NEVER_FIRES = "F.sigmoid(paddle.tanh(x) - 40)"
BOXES = "paddle.concat([p, p + 1], -1)"
SIZES = {"x": "float32[N, 3, H, W]"}


def convert(graph, rules=None, **options):
    specs = [spec(graph.parent, rules)] if rules else []
    return package.convert(graph, graph.parent / "out.onnx", verify=True, specs=specs, **options)


def verdicts(report):
    return {check.verdict for check in report.verification}


@pytest.mark.parametrize("options", [{}, {"fp16": True}, {"input_shapes": {"x": [1, 3, 64, 64]}}])
def test_a_detector_is_shown_something_to_find(tmp_path, options):
    graph = export(tmp_path, DETECTOR, **SIZES)
    with pytest.raises(package.VerificationError, match="differs is sigmoid") as caught:
        convert(graph, DEAD_SIGMOID, **options)
    assert caught.value.checks[0].verdict == "inconclusive"
    assert not (tmp_path / "out.onnx").exists()
    assert verdicts(convert(graph, strict=True, **options)) == {"ok"}


@pytest.mark.parametrize(
    ("call", "rules"),
    [
        ("F.sigmoid(x + 30)", "sigmoid: {inputs: [x], emit: x * 0 + 1}"),
        ("F.relu(x - 3) + w", "relu: {inputs: [x], emit: x * 0}"),
        ("paddle.argmax(paddle.stack([x * 0 + 3, F.relu(x)]), 0)", "relu: {inputs: [x], emit: x * 0}"),
        ("paddle.nonzero(F.relu(x) > 3)", "relu: {inputs: [x], emit: x * 0}"),
        ("paddle.tanh(x) * 1e-9", "tanh: {inputs: [x], emit: Tanh(x) * 1.01}"),
    ],
    ids=["saturated", "only-a-bias", "all-blank", "empty", "tiny"],
)
def test_other_kinds_of_silence(tmp_path, call, rules):
    graph = export(tmp_path, call, x="float32[N, 16]", **({"w": "weight float32[16]"} if "+ w" in call else {}))
    assert verdicts(convert(graph, strict=True)) == {"ok"}
    with pytest.raises(package.VerificationError, match=f"differs is {rules.partition(':')[0]}"):
        convert(graph, rules)


def test_what_no_feed_wakes_is_inconclusive_and_fails_with_strict(tmp_path):
    graph = export(tmp_path, NEVER_FIRES, x="float32[N, 8]")
    command = graph, "--verify", "--spec", spec(tmp_path, DEAD_SIGMOID), "-o", tmp_path / "out.onnx"
    assert "--strict needs proof" in pd2onnx(*command, "--strict", expect=1).stderr
    assert not (tmp_path / "out.onnx").exists()
    done = pd2onnx(*command)
    assert "all near 0, so this proves nothing" in done.stdout
    assert "is not verified: it is inconclusive" in done.stderr


def test_inner_values_show_a_fault_behind_no_detections(tmp_path):
    call = f"paddle._C_ops.multiclass_nms3({BOXES}, F.sigmoid(c) * 0.3, None, 0.5, 9, 9, 0.5, True, 1.0, -1)"
    graph = export(tmp_path, call, p="float32[N, 20, 2]", c="float32[N, 3, 20]")
    assert verdicts(convert(graph)) == {"inconclusive"}
    with pytest.raises(package.VerificationError, match=r"(?s)inner values.*differs is sigmoid"):
        convert(graph, DEAD_SIGMOID)


def test_a_full_list_of_detections_proves_its_count(tmp_path):
    call = f"paddle._C_ops.multiclass_nms3({BOXES}, F.sigmoid(c), None, 0.0, 9, 2, 0.5, True, 1.0, -1)"
    graph = export(tmp_path, call, p="float32[N, 20, 2]", c="float32[N, 3, 20]")
    assert verdicts(convert(graph, strict=True)) == {"ok"}


def test_a_given_input_is_not_replaced(tmp_path):
    report = convert(export(tmp_path, DETECTOR, **SIZES), inputs={"x": np.zeros((1, 3, 16, 16), "float32")})
    assert [check.verdict for check in report.verification] == ["inconclusive"]


def test_one_lively_output_does_not_vouch_for_another(tmp_path):
    report = convert(export(tmp_path, f"paddle.exp(x), {NEVER_FIRES}", x="float32[2, 8]"))
    assert [check.verdict for check in report.verification] == ["ok", "inconclusive"]


def test_a_yes_and_a_no_are_signal_together(tmp_path):
    assert verdicts(convert(export(tmp_path, "x.mean() > 0.25", x="float32[1, 64]"), strict=True)) == {"ok"}


def test_outputs_that_are_constant_by_construction_pass(tmp_path):
    call = "paddle.zeros_like(x), x * 0, x * paddle.zeros([1]), paddle.shape(x), paddle.ones([3]), w.expand_as(x)"
    graph = export(tmp_path, call, x="float32[N, 4]", w="weight float32[4]")
    assert verdicts(convert(graph, strict=True)) == {"ok"}
