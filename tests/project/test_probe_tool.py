"""The parts of `make probe` that need no engine but ONNX Runtime."""

import yaml

from pd2onnx_runtime.onnx_ops import KERNELS
from tools.probe.forms import points
from tools.probe.judge import Judge
from tools.probe.ops import FORMS
from tools.probe.search import cover, survey
from tools.probe.section import render, replace_section


def test_every_op_has_a_probe():
    assert FORMS.keys() == {*KERNELS, "If", "Loop"}


def test_boxes_hold_what_passed_and_nothing_else():
    axes = {"a": [0, 1, 2], "b": ["x", "y", "z"]}
    passed = [point for point in points(axes) if (point["a"], point["b"]) not in [(1, "y"), (2, "x"), (2, "y")]]
    covered = {tuple(point.values()) for box in cover(passed, axes) for point in points(box)}
    assert covered == {tuple(point.values()) for point in passed}


def test_the_section_says_what_onnx_runtime_runs():
    found = survey([FORMS[op] for op in ("Conv", "Mod", "CumSum")], Judge("onnxruntime", 17).passes)
    assert yaml.safe_load(render(found))["probed"] == {
        "Conv": "float32 float16",
        "CumSum": {"T": "float32 int64 int32 float16 float64", "T2": "int64 int32"},
        "Mod": [{"T": "float32 int64 int32 float16 float64 int8 uint8", "fmod": 1}, {"T": "int64 int32 int8 uint8"}],
    }


def test_what_was_written_by_hand_stays():
    above, section = "rewrites: []\nengine:\n  name: own  # not probed:\n", render({"Abs": [{"T": ["float32"]}]})
    assert replace_section(above + "  probed:\n    Neg: int8\n", section) == above + section
    assert replace_section(above.rstrip(), section) == above + section
