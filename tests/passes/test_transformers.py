"""Projections as one product, and only the rows that are picked."""

import onnx
import pytest

from tests.passes.harness import build_model, run_plainly, signed, simplified, weights
from tests.support.tables import simplify


def dense(x, width, seed):
    return x @ signed(x.shape[-1], width, seed=seed) + signed(width, seed=seed)


def encoder(g, x):
    q, k, v = (g.Reshape(dense(x, 8, seed), [0, 0, 2, 4]) for seed in range(3))
    scores = g.Transpose(q, perm=[0, 2, 1, 3]) @ g.Transpose(k, perm=[0, 2, 3, 1])
    mixed = g.Transpose(g.Softmax(scores * 0.5) @ g.Transpose(v, perm=[0, 2, 1, 3]), perm=[0, 2, 1, 3])
    y = g.LayerNormalization(x + dense(g.Reshape(mixed, [0, 0, 8]), 8, 3), weights(8))
    return y + dense(g.Relu(dense(y, 12, 4)), 8, 5)


def products(build, shape):
    """The result's shape of each product with a weight, at a batch of 1 and a length of 5."""
    simplified(build, shape)
    model = build_model(build, shape, simplify)
    stored = {tensor.name for tensor in model.graph.initializer}
    names = [
        node.output[0] for node in model.graph.node if node.op_type in ("Gemm", "MatMul") and node.input[1] in stored
    ]
    del model.graph.output[:]
    model.graph.output.extend(onnx.ValueInfoProto(name=name) for name in names)
    return [(y.size // y.shape[-1], y.shape[-1]) for y in run_plainly(model, weights(1, 5, 8))]


SHAPES = pytest.mark.parametrize("shape", [("n", "t", 8), ("n", 5, 8), (1, 5, 8)], ids=str)


@SHAPES
def test_queries_keys_and_values_are_one_product(shape):
    assert products(encoder, shape) == [(5, 24), (5, 8), (5, 12), (5, 8)]


@SHAPES
@pytest.mark.parametrize("index", [0, -1])
def test_only_the_picked_token_is_computed(shape, index):
    found = products(lambda g, x: g.Gather(encoder(g, x), index, axis=1), shape)
    assert sorted(found) == [(1, 8), (1, 8), (1, 8), (1, 12), (5, 16)]


def test_rows_that_are_read_elsewhere_are_all_computed():
    found = products(lambda g, x: [g.Gather(y := encoder(g, x), 0, axis=1), y], ("n", "t", 8))
    assert {rows for rows, _ in found} == {5}


def test_a_row_is_picked_after_what_mixes_the_rows():
    assert products(lambda g, x: g.Gather(g.Softmax(dense(x, 4, 0), axis=1), 0, axis=1), ("n", "t", 8)) == [(5, 4)]


@pytest.mark.parametrize("places", [[[0, 3], [-1, 1]], [[[0, 3], [-1, 1]]]], ids=str)
def test_only_the_picked_queries_are_computed(places):
    def build(g, x):
        hidden = g.LayerNormalization(dense(x, 6, 0), weights(6), axis=2)
        return g.GatherND(dense(hidden, 4, 1) + signed(1, 5, 4), places)

    assert products(build, ("m", 5, 8)) == [(2, 6), (2, 4)]
