"""What the kernels accept, infer and reject."""

import numpy as np
import pytest

from pd2onnx_runtime.base.dims import named_size
from pd2onnx_runtime.base.dtypes import ONNX_CODES
from pd2onnx_runtime.base.errors import InvalidNode
from pd2onnx_runtime.onnx_ops import KERNELS
from pd2onnx_runtime.onnx_ops.info import TensorInfo

GRID = np.arange(24).reshape(2, 3, 4)
NO_SIZES = np.zeros(0, "int64")


def execute(op, *arrays, **attrs):
    return KERNELS[op].execute("the_node", [TensorInfo.of(np.asarray(array)) for array in arrays], attrs)[0]


def fill(value):
    return TensorInfo.of(np.asarray(value))


@pytest.mark.parametrize("dtype", sorted(ONNX_CODES.keys() - {"bfloat16"}))
@pytest.mark.parametrize("index_dtype", ["int32", "int64"])
def test_gather_takes_every_dtype(dtype, index_dtype):
    data = (GRID % 3).astype(dtype)
    result = execute("Gather", data, np.array([[-1, 0]], index_dtype), axis=-2)
    np.testing.assert_array_equal(result, data[:, [[2, 0]]], strict=True)


@pytest.mark.parametrize(("index", "shape"), [(1, (2, 4)), ([1], (2, 1, 4)), (NO_SIZES, (2, 0, 4))])
def test_gather_keeps_the_rank_of_its_index(index, shape):
    assert execute("Gather", GRID, index, axis=1).shape == shape


def test_shapes_are_inferred_without_data():
    batch = named_size("batch")
    (result,) = KERNELS["Gather"].infer(
        [TensorInfo("bool", (batch, 7, 2)), TensorInfo("int32", (5, batch))], {"axis": 1}
    )
    assert (result.dtype, result.shape, result.data) == ("bool", (batch, 5, batch, 2), None)


@pytest.mark.parametrize(
    ("shape", "attrs", "expected"),
    [
        ([2, 1], {}, np.zeros((2, 1), "float32")),
        (NO_SIZES, {"value": fill([True])}, np.array(True)),
        ([3, 0], {"value": fill([2**62 + 1])}, np.zeros((3, 0), "int64")),
        ([1], {"value": fill([2**62 + 1])}, np.array([2**62 + 1])),
    ],
)
def test_constant_of_shape(shape, attrs, expected):
    np.testing.assert_array_equal(execute("ConstantOfShape", shape, **attrs), expected, strict=True)


@pytest.mark.parametrize(
    ("op", "inputs", "attrs", "cause"),
    [
        ("Gather", [GRID, 3], {"axis": 1}, "index 3 is out of range for an axis of size 3"),
        ("Gather", [GRID, [-3]], {}, "index -3 is out of range"),
        ("Gather", [GRID, 0], {"axis": 3}, "axis 3 is out of range for rank 3"),
        ("Gather", [GRID, 0.5], {}, "does not take float64 as 'indices'"),
        ("Gather", [GRID], {}, "cannot take 1 inputs"),
        ("Gather", [GRID, 0], {"axis": "first"}, "needs a constant int as 'axis'"),
        ("ConstantOfShape", [[2, -1]], {}, "negative size"),
        ("ConstantOfShape", [[2]], {"value": fill([1, 2])}, "exactly one element"),
        ("ConstantOfShape", [[2]], {"dtype": 1}, "no attribute 'dtype'"),
        ("ConstantOfShape", [np.array([2], "int32")], {}, "does not take int32"),
        ("Add", [GRID, 1.0], {}, "cannot mix int64 and float64"),
        ("Add", [GRID, [1, 2]], {}, "the sizes 4 and 2 should be equal"),
        ("Div", [GRID, 0], {}, "division by zero"),
        ("Concat", [GRID, GRID], {}, "needs the attribute 'axis'"),
        ("Reshape", [GRID, [5, -1]], {}, "cannot become"),
        ("Slice", [GRID, [0], [1], [0], [0]], {}, "a step is zero"),
    ],
)
def test_errors_name_the_node_and_the_cause(op, inputs, attrs, cause):
    with pytest.raises(InvalidNode, match=f"node 'the_node': {op}.*{cause}"):
        execute(op, *inputs, **attrs)


def test_integers_never_pass_through_floats():
    large = 2**62 + 1
    assert execute("Div", [large, -large], [1, 2]).tolist() == [large, -(2**61)]
    assert execute("Mod", [large], [2]).tolist() == [1]
    assert execute("Range", large, large + 2, 1).tolist() == [large, large + 1]
    assert execute("Pow", [3], [39]).tolist() == [3**39]
