"""Valid graphs that ONNX Runtime's optimizer gets wrong unless they are respelled."""

import numpy as np
import pytest

from pd2onnx_runtime.graph.control import branch
from tests.fit.harness import check, sample

X = sample((2, 3))


def rows(g, x):
    return g.Gather(g.Shape(x), 0)


@pytest.mark.parametrize("dtype", ["float64", "int32", "int8"])
def test_relu_before_clip(dtype):
    check(lambda g, x: g.Clip(g.Relu(x), -3, 1), [sample((2, 3), dtype)])


def test_a_reciprocal_times_something():
    check(lambda g, x, y: 1 / x * y, [np.array([2, 1, -1, -3]), np.array([7, 7, 7, 7])])
    check(lambda g, x: np.ones((1, 1, 1)) / x * x, [X])


def test_a_transposed_matrix_times_a_vector():
    check(lambda g, x, v: g.Transpose(x) @ v, [X, sample((2,))])


def test_a_gathered_range_with_a_negative_bound():
    check(lambda g, x: -g.Gather(x, g.Range(-2, rows(g, x), 1), axis=1), [X])
    check(lambda g, x: -g.Gather(x, g.Range(rows(g, x), -1, -1), axis=1), [X])


def test_a_reshaped_empty_batch():
    def emit(g, x):
        return g.Reshape(x, [rows(g, x), g.Gather(g.Shape(x), 1) * g.Gather(g.Shape(x), 2)], allowzero=1)

    check(emit, [sample((0, 2, 3))])


@pytest.mark.parametrize("name", ["MatMul", "Gemm"])
def test_a_quantized_weight_leaves_the_activations_alone(name):
    def emit(g, x):
        weight = g.DequantizeLinear(sample((16, 32), "int8", -127, 127), 0.02, np.int8(0))
        return g.emit(name, x, g.Transpose(weight))

    check(emit, [sample((4, 32))], may_warn=[9])


def test_a_float_weight_between_quantized_tensors():
    def pair(g, x, scale):
        return g.DequantizeLinear(g.QuantizeLinear(x, scale, np.int8(0)), scale, np.int8(0))

    # One scale for both channels would round the second one's weight to zero.
    weight, x = np.float32([1000, 1]).reshape(2, 1, 1, 1), np.float32([1, 2, 3, 0]).reshape(1, 1, 2, 2)
    check(lambda g, x: pair(g, g.Conv(pair(g, x, 1.0), weight), 1.0), [x], may_warn=[9])


def test_an_int8_pair_before_a_reshape():
    def pair(g, x):
        return g.DequantizeLinear(g.QuantizeLinear(x, 0.02, np.int8(0)), 0.02, np.int8(0))

    check(lambda g, x: g.Sigmoid(g.Reshape(pair(g, x), [-1])), [X], may_warn=[9])


@pytest.mark.parametrize("name", ["Add", "Sub", "Mul", "Div"])
def test_a_float64_constant_that_is_nearly_neutral(name):
    x, constant = (np.array([1e-50, 0.0]), 3e-50) if name in ("Add", "Sub") else (np.array([1.0, -3.0]), 1 + 2e-8)
    check(lambda g, x: g.Reciprocal(g.emit(name, -x, constant)), [x])
    check(lambda g, x: g.Reciprocal(g.emit(name, constant, -x)), [x])


@pytest.mark.parametrize(("dtype", "wider"), [("float32", "float64"), ("int32", "int64"), ("int32", "float64")])
def test_a_round_trip_of_casts_that_a_branch_reads(dtype, wider):
    def build(g, x, flag):
        same = g.cast(g.cast(x, wider), dtype)
        return branch(g, flag, lambda: [same + same], lambda: [x * x])[0]

    check(build, [sample((2, 3), dtype), np.array(True)])


@pytest.mark.parametrize("dtype", ["bool", "int64", "float16", "float64"])
def test_a_cast_between_a_time_major_transpose_and_a_product(dtype):
    def build(g, x, y):
        moved = g.cast(g.Transpose(x, perm=[1, 0, 2]), "float32")
        return moved @ y + g.ReduceSum(y @ moved)

    check(build, [sample((3, 2, 3), dtype), sample((3, 3))])
