"""Random quantized networks, which engines rewrite boldly, against Paddle. `PROGRAMS` and `SEED` choose them."""

import functools

import onnx
import pytest

import pd2onnx
from pd2onnx_runtime.base.errors import UnsupportedModel
from pd2onnx_runtime.verify.compare import relative_error
from tests.differential.reference import chosen_seeds
from tests.engines.drawn_layers import FLIPPED_LEVELS
from tests.engines.quantized_networks import export, pictures, random_source
from tests.support import real_paddle
from tests.support.tables import REWRITES
from tools.engine_runs import run_on

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

SEEDS = chosen_seeds(30)


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    @functools.cache
    def with_answers(seed, is_quantized):
        prefix = tmp_path_factory.mktemp("network") / "model"
        export(seed, prefix, is_quantized)
        return prefix, real_paddle.run_saved(prefix, [{"x": pictures(seed)}])[0]

    return with_answers


def failures_on(engine, saved, out, is_quantized):
    failures, converted = [], 0
    for seed in SEEDS:
        (prefix, expected), feed = saved(seed, is_quantized), {"x": pictures(seed)}
        is_dynamic = REWRITES.engine(engine).settings.dynamic_sizes and seed % 2 == 0
        options = {"input_shapes": None if is_dynamic else {"x": feed["x"].shape}}
        options |= {} if is_quantized else {"int8": True, "calibrate": feed}
        try:
            report = pd2onnx.convert(prefix, out, target=engine, **options)
            outputs = run_on(engine, onnx.load(out), feed)
        except UnsupportedModel:
            continue
        except pd2onnx.ConversionError as error:
            failures.append(f"SEED={seed}: {error}\n{random_source(seed)}")
            continue
        converted += 1
        reported = 0 if is_quantized else max(error or 0 for error in report.precision.errors.values())
        error = max(relative_error([want], [got]) for want, got in zip(expected, outputs, strict=True))
        if not error <= FLIPPED_LEVELS + reported:
            failures.append(f"SEED={seed}: an error of {error:.2f}\n{random_source(seed)}")
    print(f"{engine}: {converted} of {len(SEEDS)} networks convert, and {len(failures)} fail")
    return failures if converted >= len(SEEDS) // 2 else [*failures, "too many are refused for this to be a test"]


def test_a_quantized_network_gives_paddles_numbers(engine, saved, tmp_path):
    if failures := failures_on(engine, saved, tmp_path / "out.onnx", is_quantized=True):
        pytest.fail("\n\n".join(failures), pytrace=False)


def test_calibrated_int8_has_the_reported_error(engine, saved, tmp_path):
    if REWRITES.engine(engine).settings.int8 not in ("asymmetric", "symmetric"):
        pytest.skip("the engine does not compute in int8")
    if failures := failures_on(engine, saved, tmp_path / "out.onnx", is_quantized=False):
        pytest.fail("\n\n".join(failures), pytrace=False)
