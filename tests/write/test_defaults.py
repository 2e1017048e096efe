"""Engines disagree about defaults, so the file must not rely on them."""

import numpy as np
import onnx
import pytest

from tests.fit.harness import fit, op, sample

IMAGE = sample((1, 2, 4, 4))
WINDOW = {"pads": [0, 0, 0, 0], "strides": [1, 1]}
CASES = [
    (
        op("Resize", IMAGE, None, [1, 1, 2, 2]),
        {"mode": b"nearest", "nearest_mode": b"round_prefer_floor", "coordinate_transformation_mode": b"half_pixel"},
    ),
    (
        op("Resize", IMAGE, None, [1, 1, 2, 2], mode="cubic"),
        {
            "mode": b"cubic",
            "cubic_coeff_a": -0.75,
            "exclude_outside": 0,
            "coordinate_transformation_mode": b"half_pixel",
        },
    ),
    (op("Conv", IMAGE, sample((3, 2, 1, 3))), WINDOW | {"dilations": [1, 1], "group": 1, "kernel_shape": [1, 3]}),
    (op("MaxPool", IMAGE, kernel_shape=[2, 2]), WINDOW | {"ceil_mode": 0, "kernel_shape": [2, 2]}),
    (
        op("AveragePool", IMAGE, kernel_shape=[2, 2], auto_pad="SAME_UPPER"),
        {"auto_pad": b"SAME_UPPER", "ceil_mode": 0, "count_include_pad": 0, "kernel_shape": [2, 2], "strides": [1, 1]},
    ),
    (op("HardSigmoid", IMAGE), {"alpha": np.float32(0.2), "beta": 0.5}),
    (op("Softmax", IMAGE), {"axis": -1}),
    (op("Gather", IMAGE, [0, 0]), {"axis": 0}),
    (op("Transpose", IMAGE), {"perm": [3, 2, 1, 0]}),
    (op("Pad", IMAGE, [0, 0, 1, 1] * 2), {"mode": b"constant"}),
]


@pytest.mark.parametrize("opset", [11, 17, 23])
@pytest.mark.parametrize(("emit", "stated"), CASES, ids=lambda case: getattr(case, "name", ""))
def test_what_decides_the_result_is_written(emit, stated, opset):
    (node,) = fit(emit, emit.arrays, opset)[0].graph.node
    assert {entry.name: onnx.helper.get_attribute_value(entry) for entry in node.attribute} == stated
