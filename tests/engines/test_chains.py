"""Each chain is right on the engine, or refused. `PROGRAMS` and `SEED` choose the models, of many chains each."""

import functools

import numpy as np
import pytest

import pd2onnx
from pd2onnx_runtime.base.errors import UnsupportedModel
from pd2onnx_runtime.verify.compare import relative_error
from pd2onnx_runtime.verify.engines import find_engine
from tests.differential.reference import chosen_seeds
from tests.engines.chain_steps import FAMILIES
from tests.engines.chains import Chains, drawn, source_of
from tests.engines.drawn_layers import FLIPPED_LEVELS
from tests.support import real_paddle
from tests.support.tables import REWRITES
from tools.engine_runs import run_on

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

REFUSED = "refused"
RESHAPED_AND_SCALED = "(t.reshape([-1, 8]) * stored(8)).reshape([-1, 8, 8, 8])"
# What the workarounds of a whole graph are for. A rewrite has its examples in the engine's file.
ONCE_WRONG = {
    "transposes beside packed channels": (
        False,
        source_of("conv(x, 1)", "F.sigmoid(t)", "t.transpose([0, 3, 1, 2])"),
        source_of("conv(x, 3)", "t.reshape([-1, 64, 8])", "t.transpose([0, 2, 1])"),
        source_of("x * 0.5", "t.transpose([0, 2, 3, 1])", "F.max_pool2d(t, 2)"),
    ),
    "scales that are carried too far": (
        True,
        source_of("conv(x, 3)", RESHAPED_AND_SCALED),
        source_of("paddle.concat([x, y], 1)", "conv(t, 1)"),
        source_of("q(x)", "t * stored(8, 1, 1)", "stored(8) - t"),
        source_of("dense(x) + stored(8)", "F.softmax(t, -1) @ y"),
        source_of("(x.flatten(1) + stored(512)).reshape([-1, 8, 8, 8])", "q(t.transpose([1, 0, 2, 3]))"),
        source_of("dense(x)", "t + stored(8, 1)", "(t * 0.3).exp()"),
        source_of("q(x)", "t + 0.7", "F.avg_pool2d(t, 3, 1, 1, exclusive=False)"),
        source_of("q(x)", "F.avg_pool2d(t, 3, 1, 1, exclusive=False)"),
        source_of("F.relu(paddle.concat([x[:, 4:], y[:, :4]], 1))", "dense(t)"),
        source_of("q(x) @ q(y) * 0.3", "0.4 - t", "F.avg_pool2d(F.pad(t, [1, 1, 1, 1]), 3, 1)"),
    ),
}


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    @functools.cache
    def with_answers(chains):
        prefix = tmp_path_factory.mktemp("chains") / "model"
        chains.export(prefix)
        return prefix, real_paddle.run_saved(prefix, [chains.feed(1), chains.feed(2)])

    return with_answers


def verdicts(engine, saved, chains, seed):
    """None for each chain that is right. A model that fails as a whole is halved."""
    prefix, answers = saved(chains)
    is_dynamic, batch = REWRITES.engine(engine).settings.dynamic_sizes and seed % 2 == 0, 2 - seed // 2 % 2
    feed = chains.feed(batch)
    shapes = None if is_dynamic else {name: array.shape for name, array in feed.items()}
    try:
        model = pd2onnx.to_proto(prefix, target=engine, input_shapes=shapes, optimize=seed % 5 != 4)
        outputs = run_on(engine, model, feed)
    except pd2onnx.ConversionError as error:
        verdict = REFUSED if isinstance(error, UnsupportedModel) else str(error)
        if len(chains.sources) == 1:
            return [verdict]
        found = [each for half in chains.halves() for each in verdicts(engine, saved, half, seed)]
        return found if any(found) else [f"only in company: {verdict}"] * len(found)
    pairs = zip(answers[batch - 1], outputs, strict=True)
    return [_difference(engine, want, got, chains.is_quantized) for want, got in pairs][:-1]


def _difference(engine, want, got, is_quantized):
    if got.shape != want.shape:
        return f"the shape {got.shape}"
    error, limit = np.abs(got - want).max() / max(np.abs(want).max(), 0.1), max(find_engine(engine).rounding, 1e-3)
    is_close = error <= limit or (is_quantized and relative_error([want], [got]) <= limit + FLIPPED_LEVELS)
    return None if is_close else f"an error of {error:.2g}"


def check(engine, saved, chains, seed):
    found = verdicts(engine, saved, chains, seed)
    pairs = zip(chains.sources, found, strict=True)
    if failures := [f"{source}: {verdict}" for source, verdict in pairs if verdict not in (None, REFUSED)]:
        pytest.fail("\n".join(failures), pytrace=False)
    assert found.count(REFUSED) <= len(found) // 4, "the target refuses too many for this to be a test"


@pytest.mark.parametrize("is_quantized", [False, True])
@pytest.mark.parametrize("family", FAMILIES)
@pytest.mark.parametrize("seed", chosen_seeds(2))
def test_a_chain_is_right_or_refused(engine, saved, seed, family, is_quantized):
    count = 20 if engine == "rknn" else 100  # its build slows down faster than a model grows
    check(engine, saved, drawn(family, is_quantized, seed, count), seed)


@pytest.mark.engines("mnn", "openvino")
@pytest.mark.parametrize("kind", ONCE_WRONG)
@pytest.mark.parametrize("seed", [2, 3])
def test_the_chains_that_need_a_workaround(engine, saved, seed, kind):
    is_quantized, *sources = ONCE_WRONG[kind]
    check(engine, saved, Chains((8, 8, 8), is_quantized, tuple(sources)), seed)
