"""Quantised programs become the QuantizeLinear and DequantizeLinear pairs that engines look for."""

import pytest

import pd2onnx
from tests.support.replay import check_example

FAKE = "paddle._C_ops.fake_quantize_dequantize_moving_average_abs_max({}, s, None, None, 0.9, 8, True, {})[0]"


@pytest.mark.parametrize("round_type", [0, 1])
def test_a_product_reads_both_operands_from_pairs(round_type, tmp_path):
    example = {
        "call": f"{FAKE.format('x', round_type)} @ {FAKE.format('w', round_type)}",
        "x": "float32[2, 80]",
        "w": "weight float32[80, 90]",
        "s": "weight float32[1] = [1.5]",
    }
    graph = pd2onnx.to_proto(check_example(example, tmp_path)[0]).graph
    producers = {name: node for node in graph.node for name in node.output}
    (product,) = (node for node in graph.node if node.op_type in ("MatMul", "Gemm"))
    activation, weight = (producers[name] for name in product.input)
    quantize = producers[activation.input[0]]
    assert (quantize.op_type, activation.op_type, weight.op_type) == ("QuantizeLinear", *["DequantizeLinear"] * 2)
    assert quantize.input[1:] == activation.input[1:]
    (stored,) = (tensor for tensor in graph.initializer if tensor.name == weight.input[0])
    assert stored.data_type == stored.INT8


@pytest.mark.parametrize("round_type", [0, 1])
@pytest.mark.parametrize("scale", [1, 4, 127, 254])
def test_midpoints_round_as_in_paddle(scale, round_type, tmp_path):
    values = [sign * value for sign in (1, -1) for value in (scale / 2, 0.5, 1, 2.5, 5, 2 * scale)]
    example = {
        "call": FAKE.format("x", round_type),
        "x": f"float32[12] = {values}",
        "s": f"weight float32[1] = [{scale}]",
    }
    check_example(example, tmp_path)


def test_a_pair_may_precede_a_reshape(tmp_path, opsets):
    example = {
        "call": f"{FAKE.format('x.sin()', 0)}.flatten().cos()",
        "x": "float32[N, 8]",
        "s": "weight float32[1] = [1]",
    }
    check_example(example, tmp_path, opsets)
