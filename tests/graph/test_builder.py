"""Inference, folding and reuse, as the builder emits."""

import numpy as np
import pytest

from pd2onnx_runtime.base.dims import fresh_size, named_size
from pd2onnx_runtime.base.errors import Refusal
from pd2onnx_runtime.graph import Builder, Graph, Value
from pd2onnx_runtime.graph.control import Step, loop
from pd2onnx_runtime.graph.sizes import reshape_to, size_of
from pd2onnx_runtime.onnx_ops.info import FOLD_LIMIT, TensorInfo

N = named_size("n")


@pytest.fixture
def g():
    return Builder()


@pytest.fixture
def x(g):
    return g.placeholder("float32", (N, 3, 4))


class UnreadableBlob:
    length = 4 * 4 * FOLD_LIMIT

    def chunks(self):
        raise AssertionError("a large weight must not be read")


def test_static_part_of_a_shape_is_constant(g, x):
    assert (g.Gather(g.Shape(x), 1) * g.Gather(g.Shape(x), -1)).constant() == 12


def test_sizes_keep_their_symbols_through_arithmetic(g, x):
    assert g.Reshape(x, [size_of(x, 0) * 2, -1]).shape == (N * 2, 6)
    assert g.Range(0, size_of(x, 0), 1).shape == (N,)


@pytest.mark.parametrize(("sizes", "target"), [([-1, 12], [0, 12]), ([-1, 4], [-1, 4]), ([3, -1], [3, -1])])
def test_reshape_targets_stay_constant(x, sizes, target):
    assert reshape_to(x, sizes).node.inputs[1].constant().tolist() == target


def test_beside_a_count_that_may_be_zero_nothing_is_left_to_infer(g):
    found = g.placeholder("float32", (fresh_size(), N, 4))
    flat = reshape_to(found, [size_of(found, 0), -1])
    assert flat.node.inputs[1].entries == flat.shape == (found.shape[0], N * 4)


def test_a_literal_takes_the_dtype_beside_it(g):
    assert (2 * g.placeholder("float16", (N,))).node.inputs[1].dtype == "float16"
    with pytest.raises(Refusal, match=r"0\.5 is not a value of int32"):
        g.placeholder("int32", (N,)) * 0.5


def test_folding_never_inflates(g):
    assert g.ConstantOfShape([4, 4]).is_constant
    assert g.ConstantOfShape([1000, 1000]).node.op == "ConstantOfShape"
    assert g.Range(0, 10**12, 1).shape == (10**12,)


def test_a_large_weight_stays_a_reference(g):
    blob = UnreadableBlob()
    weight = Value(g, TensorInfo("float32", (4, FOLD_LIMIT), blob=blob))
    assert g.Reshape(weight, [-1, 2]).blob is blob
    assert g.Sqrt(weight).node.op == "Sqrt"


def test_equal_nodes_are_emitted_once_but_random_ones_are_not(g, x):
    assert g.Relu(x) is g.Relu(x)
    assert g.RandomUniformLike(x) is not g.RandomUniformLike(x)


def test_a_subgraph_reuses_outer_results_but_not_the_reverse(g, x):
    outer = g.Relu(x)
    with g.inside(Graph()):
        assert g.Relu(x) is outer
        inner = g.Tanh(x)
    assert g.Tanh(x) is not inner


def test_a_loop_widens_only_the_sizes_that_change(g, x):
    (result,) = loop(g, lambda _, rows: Step([g.Concat(rows, x, axis=1)]), [x], trips=3)
    assert (result.shape[0], result.shape[2]) == (N, 4)
    assert not isinstance(result.shape[1], int)


def test_a_tensor_cannot_decide_a_python_branch(x):
    with pytest.raises(Refusal, match="not known until the model runs"):
        bool(x > 0)


def test_bfloat16_constants_round_to_even(g):
    rounded = g.constant([1 + 2**-8, 1 + 3 * 2**-8, np.nan], "bfloat16").constant()
    np.testing.assert_array_equal(rounded, np.array([1, 1 + 2**-6, np.nan], "float32"))
