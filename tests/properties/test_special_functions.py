"""Functions that are spelled out from simpler ops keep their dtype's precision over their whole domain."""

import math

import numpy as np
import pytest

import pd2onnx
from tests.support import engine, real_paddle
from tests.support.example import Example

DTYPES = ("float32", "float64")
RNG = np.random.RandomState(0)


def spread(low, high, count=400):
    """Magnitudes between two powers of ten."""
    return 10.0 ** RNG.uniform(low, high, count)


def both_signs(values):
    return np.concatenate([values, -values])


def converted_and_saved(call, folder, **feed):
    """Run a call on vectors, through ONNX Runtime and through Paddle's saved model."""
    example = Example.parse({"call": call} | {name: f"{array.dtype}[N]" for name, array in feed.items()})
    real_paddle.export_example(example, folder / "model", True)
    (got,) = engine.run(engine.open_session(pd2onnx.to_proto(folder / "model")), feed)
    return got, real_paddle.run_saved(folder / "model", [feed])[0][0]


NEAR_ZERO = both_signs(spread(-30, 0))
NEAR_ONE = (1 - spread(-7, -1)).astype("float32")  # Paddle's erfinv adds 1, which these survive unrounded
POLES = -RNG.randint(0, 30, 200) + both_signs(spread(-4, -1, 100))
GAMMA = np.concatenate([spread(-30, 30), RNG.uniform(0, 30, 400), 1 + NEAR_ZERO / 2, 2 + NEAR_ZERO])
BESSEL = both_signs(np.concatenate([spread(-30, 1), RNG.uniform(0, 80, 400)]))
# The call, its arguments, and the size below which a result's error counts as absolute: at roots, terms cancel.
DOMAINS = {
    "expm1": ("x.expm1()", np.concatenate([NEAR_ZERO, RNG.uniform(-80, 80, 400)]), 0),
    "log1p": ("x.log1p()", np.concatenate([NEAR_ZERO, spread(0, 30)]), 0),
    "lgamma": ("x.lgamma()", GAMMA, 0),
    "lgamma-negative": ("x.lgamma()", np.concatenate([POLES, -spread(-30, 3)]), 1),
    "digamma": ("x.digamma()", GAMMA, 1),
    "trigamma": ("x.polygamma(1)", np.concatenate([spread(-9, 9), POLES]), 0),
    "polygamma": ("x.polygamma(12)", spread(-1, 2.5), 0),
    "erfinv": ("x.erfinv()", both_signs(np.concatenate([RNG.uniform(0.1, 1, 400), NEAR_ONE])), 0),
    **{name: (f"paddle.{name}(x)", BESSEL, 0) for name in ("i0", "i0e", "i1", "i1e")},
}


@pytest.mark.parametrize("dtype", DTYPES)
@pytest.mark.parametrize("name", DOMAINS)
def test_function_is_as_precise_as_its_dtype(name, dtype, tmp_path):
    call, values, floor = DOMAINS[name]
    x = values.astype(dtype)
    got, _ = converted_and_saved(call, tmp_path / "own", x=x)
    _, exact = converted_and_saved(call, tmp_path / "wide", x=x.astype("float64"))
    limit = np.finfo(dtype).eps * (8 if dtype == "float32" else 100)
    np.testing.assert_allclose(got, exact, rtol=limit, atol=limit * floor)


def test_erfinv_inverts_erf_near_zero_and_near_one(tmp_path):
    small, gaps = spread(-300, -1), 2.0 ** -np.arange(2, 54)
    got, _ = converted_and_saved("x.erfinv()", tmp_path, x=np.concatenate([small, 1 - gaps]))
    np.testing.assert_allclose([math.erf(y) for y in got[: len(small)]], small, rtol=1e-14)
    np.testing.assert_allclose([math.erfc(y) for y in got[len(small) :]], gaps, rtol=1e-12)


def test_digamma_keeps_its_recurrence_next_to_poles(tmp_path):
    x = np.round(POLES * 2.0**40) / 2.0**40  # so that x + 1 is exact
    got, _ = converted_and_saved("(x + 1).digamma() - x.digamma()", tmp_path, x=x)
    np.testing.assert_allclose(got, 1 / x, rtol=1e-13, atol=1e-11)


def test_incomplete_gamma_converges_for_small_and_large_orders(tmp_path):
    a = spread(-2, 4)
    x = np.concatenate([spread(-3, 4, 200), np.abs(a[200:] + np.sqrt(a[200:]) * RNG.normal(size=200))])
    got, expected = converted_and_saved("paddle.gammaincc(a, x)", tmp_path, a=a, x=x)
    np.testing.assert_allclose(got, expected, rtol=1e-9, atol=1e-300)


@pytest.mark.parametrize("dtype", DTYPES)
def test_nextafter_is_exact_at_every_exponent(dtype, tmp_path):
    info = np.finfo(dtype)
    powers = np.ldexp(np.ones((), dtype), np.arange(info.minexp - info.nmant, info.maxexp))
    mantissas = np.array([1, 1 + info.eps, 1.25, 1.5, 1.5 + info.eps, 2 - info.eps], dtype)
    x = np.tile(both_signs(np.append(np.outer(powers, mantissas), np.array([0, np.inf], dtype))), 2)
    y = np.repeat(np.array([np.inf, -np.inf], dtype), len(x) // 2)
    got, expected = converted_and_saved("paddle.nextafter(x, y)", tmp_path, x=x, y=y)
    np.testing.assert_array_equal(got, expected)
