import numpy as np
import pytest

from pd2onnx_runtime.onnx_ops.schemas import OPSETS
from tests.fit.harness import check, op, sample

AWKWARD = np.array([np.nan, np.inf, -np.inf, 0, 0.5, 1.5, -2.5, 2.5, -0.3, 8388609], "float32")


@pytest.mark.parametrize("name", ["Equal", "GreaterOrEqual", "LessOrEqual"])
def test_comparisons_with_nan(name):
    check(op(name, AWKWARD[:, None], AWKWARD))
    check(op(name, AWKWARD, 0.5))


def test_awkward_values():
    check(op("Round", AWKWARD))
    check(op("IsInf", AWKWARD))
    check(op("IsInf", AWKWARD, detect_negative=0))
    check(op("IsInf", AWKWARD, detect_positive=0))
    for dtype in ("float32", "float64"):
        x = AWKWARD.astype(dtype)
        check(op("Clip", x, 0))
        check(op("Clip", x, None, 1))
        check(op("Clip", x, np.array(-1, dtype), np.array(1, dtype)))
        with np.errstate(invalid="ignore"):
            check(op("Softplus", x), expected=[np.logaddexp(x, 0)])


def test_activations():
    x = sample((2, 3, 4))
    check(op("Celu", x, alpha=2.0))
    check(op("Gelu", x))
    check(op("Softsign", x.astype("float64")))
    check(op("Gelu", x.astype("float64"), approximate="tanh"), tolerance=1e-6)
    check(op("PRelu", x.astype("float64"), sample((3, 1), "float64")))
    for name in ("Softmax", "LogSoftmax", "Hardmax"):
        for axis in (0, 1, -1):
            check(op(name, x, axis=axis))


def test_powers_remainders_and_casts():
    check(op("Pow", sample((4,), "int32"), np.array([0, 1, 2, 3], "int32")))
    check(op("Pow", sample((4,)), np.array([0, 1, 2, 3])))
    check(op("Pow", sample((4,), "int64", low=1), sample((4,), low=0)))
    check(op("Pow", sample((4,), "float16"), 2))
    check(op("CastLike", sample((4,)), np.array(1)))
    check(op("Mean", sample((4,), "float64"), sample((1,), "float64")))
    for fmod in (0, 1):
        check(op("Mod", np.array([7, -7, 7, -7, 6], "int32"), np.array([3, 3, -3, -3, -3], "int32"), fmod=fmod))
    check(op("Mod", sample((4,)), 0.7, fmod=1), may_warn=[9])


@pytest.mark.parametrize("dtype", ["int8", "uint8", "int16", "int32", "int64"])
def test_bitwise(dtype):
    limits = np.iinfo(dtype)
    a = np.append(sample((20,), dtype, limits.min, limits.max), np.array([limits.min, limits.max, 0], dtype))
    for name in ("BitwiseAnd", "BitwiseOr", "BitwiseXor"):
        check(op(name, a[:, None], a), dynamic=False)
        check(op(name, a, 15), dynamic=False)
    check(op("BitwiseAnd", a[0], a[1]))
    check(op("BitwiseXor", a[:0, None], a))
    check(op("BitwiseNot", a))


@pytest.mark.parametrize("dtype", ["uint8", "int32", "int64", "uint64"])
def test_shifts(dtype):
    limits = np.iinfo(dtype)
    a = np.array([limits.min, limits.max, 0, 1, limits.max // 3, limits.min // 3], dtype)[:, None]
    counts = np.array([0, 1, 5, limits.bits - 2, limits.bits - 1], dtype)
    check(op("BitShift", a, counts, direction="LEFT"), expected=[a << counts])
    check(op("BitShift", a, counts, direction="RIGHT"), expected=[a >> counts])


def test_reductions_and_selections():
    x = sample((2, 3, 5), "int32").astype("float32")
    check(op("ReduceSum", x, [], noop_with_empty_axes=1))
    check(op("ReduceL1", x, None, noop_with_empty_axes=1), expected=[np.abs(x)])
    check(op("ReduceMean", x, [1], noop_with_empty_axes=1))
    check(op("ReduceMean", x, []))
    check(op("ReduceL2", x, [0, -1]))
    check(op("ReduceLogSumExp", x, [-1]))
    check(op("ArgMax", x, axis=-1, select_last_index=1))
    check(op("TopK", x, [0]), expected=[x[..., :0], x[..., :0].astype("int64")])
    check(op("TopK", x, [2], largest=0, axis=1), since=10)
    check(op("TopK", sample((2, 5)), np.array([2])), since=10)
    for exclusive in (0, 1):
        for reverse in (0, 1):
            check(op("CumSum", x, -1, exclusive=exclusive, reverse=reverse))


@pytest.mark.parametrize("dtype", ["float32", "float64", "float16"])
def test_normalizations(dtype):
    x, channels, row = sample((2, 4, 3), dtype), sample((4,), dtype), sample((3,), dtype)
    tolerance = 1e-6 if dtype == "float64" else None  # epsilon is a float32 attribute
    check(op("LayerNormalization", x, row, row), tolerance=tolerance)
    check(op("LayerNormalization", x, x[0], axis=1, outputs=3), tolerance=tolerance)
    check(op("RMSNormalization", x, row), tolerance=tolerance)
    check(op("InstanceNormalization", x, channels, channels), tolerance=tolerance)
    check(op("GroupNormalization", x, channels, channels, num_groups=2), tolerance=tolerance and 1e-5)
    check(op("BatchNormalization", x, channels, channels, channels, np.abs(channels)), tolerance=tolerance)
    check(op("LpNormalization", x))


EQUATIONS = {
    "bij,bjk->bik": [(2, 3, 4), (2, 4, 5)],
    "ij,jk": [(2, 3), (3, 4)],
    "ii->i": [(3, 3)],
    "iji->": [(3, 2, 3)],
    "i,j->ji": [(2,), (3,)],
    "...ij,...j->...i": [(2, 3, 4), (1, 4)],
    "ab,bc,cd->da": [(2, 3), (3, 4), (4, 2)],
    "abc,abd->": [(2, 3, 4), (2, 3, 5)],
    "ij,ij->i": [(2, 3), (2, 1)],
}


@pytest.mark.parametrize("equation", EQUATIONS)
def test_einsum(equation):
    check(op("Einsum", *map(sample, EQUATIONS[equation]), equation=equation))


@pytest.mark.parametrize("dtype", ["float32", "float64"])
def test_dft(dtype):
    check(op("DFT", sample((2, 6, 3, 2), dtype)))
    check(op("DFT", sample((2, 6, 3, 2), dtype), None, 1, inverse=1))
    check(op("DFT", sample((2, 8, 1), dtype), None, -2, onesided=1))
    check(op("DFT", sample((2, 6, 1), dtype), 4, 1))
    check(op("DFT", sample((2, 6, 2), dtype), 9, 1))


def test_gemm_and_recurrences():
    check(op("Gemm", sample((2, 3)), sample((4, 3)), transB=1))
    for dtype, may_warn in (("float32", ()), ("float64", OPSETS)):
        x, w, r = sample((2, 3, 4), dtype), sample((1, 8, 4), dtype), sample((1, 8, 2), dtype)
        check(op("LSTM", x, w, r, hidden_size=2, outputs=2), may_warn=may_warn)
        check(op("GRU", x, w[:, :6], r[:, :6], hidden_size=2, layout=1, outputs=2), may_warn=may_warn)


def test_quantization():
    x, scales, zeros = sample((2, 3, 2)), [0.01, 0.02, 0.5], np.array([0, 1, -2], "int8")
    check(op("QuantizeLinear", x, 0.02, zeros[1]))
    check(op("QuantizeLinear", x, scales, zeros), dynamic=False)
    check(op("DequantizeLinear", sample((2, 3), "int8"), 0.02, zeros[1]), may_warn=[9])
    check(op("DequantizeLinear", sample((2, 3), "int8"), scales, zeros), may_warn=range(9, 13))
