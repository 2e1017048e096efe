import numpy as np
import pytest

from pd2onnx_runtime.fit.structure.half_floats import beyond_half, confine_constants
from tests.fit.harness import build, sample
from tests.fit.structure import assert_same_runs

X = sample((2, 4))
MASK = np.array([True, False, False, True])


def needs(emit, *arrays):
    g = build(emit, arrays)
    confine_constants(g)
    return [(node.op, need) for node, need in beyond_half(g.graph)]


def halved_constants(g):
    values = [x for node in g.graph.walk() for x in node.inputs if x is not None and x.is_constant]
    with np.errstate(over="ignore"):
        return [np.float16(value.constant()) for value in values if value.dtype == "float32"]


@pytest.mark.parametrize("fill", [-1e9, float(np.finfo(np.float32).min)])
def test_a_mask_becomes_finite(fill):
    def emit(g, x, mask):
        return [g.Softmax(x + g.cast(mask, "float32") * fill), g.Softmax(g.Where(mask, x, fill))]

    assert np.isfinite(halved_constants(assert_same_runs(emit, [[X, MASK]], confine_constants))).all()
    assert not needs(emit, X, MASK)


def test_an_epsilon_stays_above_zero():
    g = assert_same_runs(lambda g, x: [x / g.Max(g.Abs(x), 1e-12), g.Sqrt(x * x + 1e-12)], [[X]], confine_constants)
    assert min(halved_constants(g)) > 0


def test_an_infinity_stays_one_in_float16():
    g = build(lambda g, x, mask: g.Where(mask, x, -np.inf), [X, MASK])
    confine_constants(g)
    assert halved_constants(g) == [-np.inf]
    assert not list(beyond_half(g.graph))


def test_a_large_bound_is_no_obstacle():
    assert not needs(lambda g, x: [g.Clip(x, 0, 1e9), g.Min(x, 1e9), g.Max(x, -1e9), x < 1e9], X)


@pytest.mark.parametrize(
    ("emit", "expected"),
    [
        (lambda g, x: x * 1e6, ("Mul", "a constant beyond 65504")),
        (lambda g, x: x * 1e-9, ("Mul", "a factor of 1e-09")),
        (lambda g, x: g.Max(x, 1e6), ("Max", "a constant beyond 65504")),
        (lambda g, x: g.cast(g.ArgMax(x) * 100_000, "float32"), ("Cast", "integers beyond 65504")),
        (lambda g, x: g.cast(g.Clip(x * 99, 0, 99) * 100 + x, "int64"), ("Cast", "every whole number beyond 2048")),
    ],
)
def test_what_float16_cannot_hold_is_found(emit, expected):
    assert needs(emit, X) == [expected]


def test_small_positions_are_held():
    assert not needs(lambda g, x: g.cast(g.Clip(x * 9999, 0, 99) * 10 + x, "int64"), X)


def test_a_picture_read_at_predicted_positions_is_found_where_it_is_an_output():
    def warped(g, image):
        return g.GridSample(image, g.Transpose(g.Conv(image, sample((2, 3, 1, 1))), perm=[0, 2, 3, 1]))

    image = sample((1, 3, 4, 4))
    assert [op for op, _ in needs(warped, image)] == ["GridSample"]
    assert not needs(lambda g, x: g.GlobalAveragePool(warped(g, x)), image)


def test_a_choice_by_scores_is_found_where_attention_follows():
    def chosen(g, x):
        return g.Gather(x, g.several("TopK", g.ReduceMax(x, [1], keepdims=0), [2])[1])

    def attended(g, x):
        rows = chosen(g, x)
        return g.Softmax(rows @ g.Transpose(rows)) @ rows

    assert [op for op, _ in needs(attended, X)] == ["TopK"]
    assert not needs(chosen, X)
