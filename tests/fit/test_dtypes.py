"""The kernel table against real runs: each op in each dtype, also on scalars and empty tensors."""

import math

import numpy as np
import pytest

from pd2onnx_runtime.base.blobs import FileSpan
from pd2onnx_runtime.base.dtypes import to_bytes
from pd2onnx_runtime.graph import Value
from pd2onnx_runtime.onnx_ops.info import TensorInfo
from pd2onnx_runtime.onnx_ops.schemas import OPSETS
from tests.fit.harness import check, fit, op, reference, sample
from tests.support.engine import open_session

FLOATS = ["float16", "float32", "float64"]
INTEGERS = ["int8", "uint8", "int16", "int32", "int64"]
NUMBERS = FLOATS + INTEGERS
ALL = [*NUMBERS, "bool"]
SHAPES = [(2, 3), (), (0, 3)]

FUNCTIONS = (
    "Acos Asin Asinh Atan Atanh Ceil Cos Cosh Elu Exp Floor HardSigmoid HardSwish IsInf IsNaN LeakyRelu Mish "
    "Reciprocal Round Selu Sigmoid Sin Sinh Softplus Tan Tanh ThresholdedRelu"
)
ELEMENTWISE = {
    **dict.fromkeys(FUNCTIONS.split(), (1, FLOATS)),
    **dict.fromkeys(["Abs", "Neg", "Relu", "Sign"], (1, NUMBERS)),
    **dict.fromkeys(["Add", "Sub", "Mul", "Max", "Min", "Sum", "Less", "Greater"], (2, NUMBERS)),
    **dict.fromkeys(["Equal", "LessOrEqual", "GreaterOrEqual"], (2, ALL)),
}


@pytest.mark.parametrize("name", ELEMENTWISE)
def test_elementwise(name):
    arity, dtypes = ELEMENTWISE[name]
    for dtype in dtypes:
        for shape in SHAPES if dtype in ("float32", "int64") else SHAPES[:1]:
            check(
                op(name, *(sample(shape, dtype, seed=n) for n in range(arity))),
                dynamic=False,
                tolerance=1e-6 if dtype == "float64" else None,
            )


MOVES = {
    "Clip": lambda x: op("Clip", x, 0, 1),
    "Compress": lambda x: op("Compress", x, np.array([True, False, True]), axis=-1),
    "Concat": lambda x: op("Concat", x, x, axis=-1),
    "Expand": lambda x: op("Expand", x, [2, 1, 1]),
    "EyeLike": lambda x: op("EyeLike", x, k=1),
    "Gather": lambda x: op("Gather", x, [-1, 0], axis=-1),
    "GatherElements": lambda x: op("GatherElements", x, sample(x.shape, "int64", high=2), axis=-1),
    "NonZero": lambda x: op("NonZero", x),
    "Pad": lambda x: op("Pad", x, [0, 1, 1, 0], 1),
    "Size": lambda x: op("Size", x),
    "Slice": lambda x: op("Slice", x, [1], [9], [-1]),
    "Split": lambda x: op("Split", x, [1, 2], axis=-1),
    "Tile": lambda x: op("Tile", x, [2, 2]),
    "Transpose": lambda x: op("Transpose", x),
    "Trilu": lambda x: op("Trilu", x),
    "Unsqueeze": lambda x: op("Unsqueeze", x, [-1]),
    "Where": lambda x: op("Where", sample(x.shape, "bool"), x, x[:, ::-1].copy()),
}


@pytest.mark.parametrize("name", MOVES)
def test_moves(name):
    for dtype in ALL:
        check(MOVES[name](sample((2, 3), dtype)), dynamic=False)
    check(MOVES[name](sample((0, 3))))


@pytest.mark.parametrize("kind", ["L1", "Max", "Min", "Prod", "Sum", "SumSquare"])
def test_reductions(kind):
    for dtype in ALL if kind in ("Max", "Min") else NUMBERS:
        check(op(f"Reduce{kind}", sample((2, 3), dtype), [-1]), dynamic=False)
    for dtype in ["float32", "int64", *["bool"] * (kind in ("Max", "Min"))]:
        for shape in [(0, 3), (3, 0), ()]:
            check(op(f"Reduce{kind}", sample(shape, dtype), [-1] if shape else None, keepdims=0))


@pytest.mark.parametrize("dtype", NUMBERS)
def test_along_an_axis(dtype):
    x = np.array([[3, 1, 2], [0, 5, 5]], dtype)
    check(op("ArgMax", x, axis=-1))
    check(op("ArgMin", x, axis=0, keepdims=0))
    check(op("CumSum", x, 1))
    check(op("MatMul", x, x.T.copy()))
    check(op("TopK", x, [2]), may_warn=[9, 10] if dtype == "int64" else [])
    check(op("Unique", x, outputs=1), since=11)
    check(op("OneHot", np.array([0, -1]), 3, np.array([2, 5], dtype)))
    check(op("ConstantOfShape", np.array([2, 3]), value=TensorInfo.of(np.ones(1, dtype))))


@pytest.mark.parametrize("shapes", [((2, 0), (0, 3)), ((0, 2), (2, 3)), ((0, 2, 3), (3, 1)), ((2, 2, 0), (0,))])
def test_products_of_empty_tensors(shapes):
    for dtype in ("float32", "float64", "int64"):
        check(op("MatMul", *(sample(shape, dtype) for shape in shapes)))


def test_large_integers_stay_exact():
    a = np.array([2**62 + 1, -(2**62) - 1, 2**31, 2**32 + 5, -(2**31) - 1, 2**53 + 1, 2**31 + 7, 1])
    b = np.array([2**62, -(2**62), 1, 2**32 + 2**31, 7, 2**53, 3, 2**32 - 1])
    for name in ("Max", "Min", "Div", "Mod", "GreaterOrEqual", "Less"):
        check(op(name, a, b))
    check(op("Mod", a, b, fmod=1))
    check(op("Relu", a))
    check(op("Abs", a))
    check(op("Sign", a))
    check(op("Clip", a, -(2**62), 2**53))
    check(op("Clip", a, 0, 5))
    check(op("ReduceMax", np.stack([a, b]), [0]))
    check(op("ReduceMin", np.stack([a, b]), [0]))
    check(op("ReduceMax", b[2:5]))
    check(op("ReduceMax", a[[7, 2, 6, 7, 7, 7, 7, 7]]))
    check(op("Pad", a, [1, 1], 2**60 + 1))
    check(op("CumSum", a, 0))


@pytest.mark.parametrize("name", ["Acos", "Acosh", "Asin", "Asinh", "Atan", "Atanh", "Cosh", "Erf", "Sinh", "Tan"])
def test_float64_keeps_its_digits(name):
    sizes = np.concatenate([[0, 1, 710, np.inf, np.nan], np.logspace(-300, 300, 61), np.linspace(0.01, 7, 200)])
    x = np.concatenate([sizes, -sizes])
    x = x[np.abs(x) < 1e3] if name == "Tan" else x
    function = (
        np.vectorize(math.erf) if name == "Erf" else getattr(np, name.lower().replace("a", "arc", name[0] == "A"))
    )

    model, losses = fit(op(name, x), [x], 17)
    with np.errstate(all="ignore"):
        np.testing.assert_allclose(open_session(model).run(None, {"x0": x})[0], function(x), rtol=1e-12)
    assert not losses


def test_narrowing_warns():
    x, w = sample((1, 2, 4, 4), "float64"), sample((3, 2, 3, 3), "float64")
    check(op("Conv", x, w), may_warn=OPSETS, dynamic=False)
    assert "float64 is computed in float32" in fit(op("Conv", x, w), [x, w], 17)[1][0].cause


BFLOAT16 = {
    "arithmetic": lambda g, x: g.Relu(x * x - x),
    "Where": lambda g, x: g.Where(x > 0, x, 1),
    "Pad": lambda g, x: g.Pad(x, [1, 0, 0, 1]),
    "Tile": lambda g, x: g.Tile(g.Transpose(x), [1, 2]),
    "Expand": lambda g, x: g.Expand(x, [2, 1, 1]),
    "Clip": lambda g, x: g.Clip(x, 0),
    "MatMul": lambda g, x: x @ g.Transpose(x),
    "ReduceMax": lambda g, x: g.ReduceMax(x, [0]),
    "Trilu": lambda g, x: g.Trilu(x),
    "IsInf": lambda g, x: g.IsInf(x) | g.IsNaN(x) | g.Equal(x, 1),
    "ScatterND": lambda g, x: g.ScatterND(x, [[0], [0]], x, reduction="add"),
    "ConstantOfShape": lambda g, x: g.ConstantOfShape(g.Shape(x), value=TensorInfo(x.dtype, (1,), np.ones(1, "f"))),
}


@pytest.mark.parametrize("name", BFLOAT16)
def test_bfloat16(name):
    x = sample((2, 3), "int32").astype("float32")
    expected = reference(lambda g, x: g.cast(BFLOAT16[name](g, x), "float32"), [x])
    check(lambda g, x: g.cast(BFLOAT16[name](g, g.cast(x, "bfloat16")), "float32"), [x], expected=expected, since=13)


def test_a_large_bfloat16_weight_is_widened_as_it_is_written(tmp_path):
    weight, path = sample((300, 300), "int8").astype("float32"), tmp_path / "weight"
    path.write_bytes(to_bytes(weight, "bfloat16"))
    info = TensorInfo("bfloat16", weight.shape, blob=FileSpan(path, 0, 2 * weight.size))
    check(lambda g, x: x + g.cast(Value(g, info), "float32"), [weight], expected=[2 * weight], opsets=[11, 13])
