"""Fitting to an engine of floats: the file means the same on ONNX Runtime, or the model is refused."""

import functools

import numpy as np
import onnx
import pytest

from pd2onnx_runtime.base.errors import Origin, UnsupportedModel
from tests.fit.harness import feed, sample
from tests.fit.plain_cases import CASES, IDS, WHOLE, expected, fitted, integers
from tests.support.engine import assert_runs_as


@pytest.mark.parametrize("name", CASES)
def test_floats_give_the_same_values(name):
    emit, arrays = CASES[name]
    model, _ = fitted(emit, arrays)
    assert_runs_as(model, [feed(arrays)], [expected(emit, arrays)])
    if name != "embeddings":
        assert {info.type.tensor_type.elem_type for info in model.graph.value_info} == {onnx.TensorProto.FLOAT}


def test_an_output_of_another_dtype_is_a_warning():
    _, losses = fitted(lambda g, x: g.ArgMax(x), [WHOLE])
    assert [loss.cause for loss in losses] == ["it is float32 in place of int64, since ncnn has no other dtype"]


@pytest.mark.parametrize(
    ("emit", "array", "cause"),
    [
        (lambda g, x: g.cast(x, "float32"), IDS, "integers can only index an embedding"),
        (lambda g, x: g.Gather(g.tensor(WHOLE), x, axis=1), IDS, "integers can only index an embedding"),
        (lambda g, x: g.Exp(x), WHOLE.astype(np.float64), "would lose digits"),
        (lambda g, x: integers(g, x) + (2**24 + 1), WHOLE, r"only up to 2\^24"),
        (lambda g, x: g.cast(x, "uint8") + 200, WHOLE, "does not wrap around"),
        (lambda g, x: g.Where(x > 0, x, np.nan), WHOLE, "cannot tell a NaN"),
        (lambda g, x: functools.reduce(lambda y, _: g.Sin(y), range(10001), x), WHOLE, "up to 10000 nodes"),
        (lambda g, x: -x, np.array(1, np.float32), "no inputs of rank 0"),
    ],
)
def test_what_floats_cannot_do_is_refused(emit, array, cause):
    with pytest.raises(UnsupportedModel, match=cause):
        fitted(emit, [array])


def test_a_mask_beside_ids_and_a_length_are_read_through_a_table():
    def masked(g, ids, mask):
        g.origin = Origin("embedding", "embedding_0")
        return g.Gather(sample((20, 4)), ids) * g.Unsqueeze(g.cast(mask, "float32"), [2])

    def shortened(g, x, lengths):
        return g.Where(g.tensor(np.arange(5)) < g.Unsqueeze(lengths, [1]), x, 0)

    ids = np.arange(10).reshape(2, 5)
    for emit, arrays, warnings in ((masked, [ids, ids % 2], 1), (shortened, [sample((2, 5)), np.array([2, 5])], 0)):
        model, losses = fitted(emit, arrays)
        assert sum("0..65535" in loss.cause for loss in losses) == warnings
        assert_runs_as(model, [feed(arrays)], [expected(emit, arrays)])


def test_ids_that_an_unfit_node_reads_too_end_in_a_refusal():
    def emit(g, ids):
        g.origin = Origin("embedding", "embedding_0")
        return [g.Gather(sample((20, 4)), ids), g.NonZero(g.Unsqueeze(ids, [0]))]

    with pytest.raises(UnsupportedModel, match="depends on the data"):
        fitted(emit, [np.arange(5)])
