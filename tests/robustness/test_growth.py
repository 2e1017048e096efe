"""Long repetitions convert, and rightly. `python -m tests.benchmarks.growth` measures how their cost grows."""

import warnings

import numpy as np
import pytest

import pd2onnx
from tests.robustness.child import CAP, run_child
from tests.support import engine, growing
from tests.support.excess import EXCESS

COUNT = 40  # past the lengths and rounds up to which everything is done anew at each step
X = np.float32([1, -3])
MULTIPLES = np.arange(1, COUNT + 1, dtype="float32")


def chain_after(steps):
    values = [X] * COUNT
    for _ in range(steps):
        values = [np.concatenate([values[0], X]), *(-value for value in values[:-1])]
    return np.concatenate(values)


def loop_runs(x, result_after):
    return [({"x": x, "n": np.array(steps)}, result_after(steps)) for steps in (0, 3, COUNT - 2, COUNT + 5)]


RUNS = {
    growing.appends: [({"x": X}, np.outer(MULTIPLES, X).ravel())],
    growing.legacy_appends: [({"x": X}, np.outer(MULTIPLES, X).ravel())],
    growing.overwrites: [({"x": X}, np.outer(np.cumsum(MULTIPLES), X).ravel())],
    growing.pops: [({"x": X}, (1 + MULTIPLES.sum()) * X)],
    growing.writes_at_run_time: [({"x": X, "i": np.array([1])}, np.concatenate([X, (COUNT + 1) * X]))],
    growing.old_states: [({"x": X, "i": np.array([COUNT - 1])}, np.concatenate([-X, COUNT * X, X, COUNT * X]))],
    growing.carried_chain: loop_runs(X, chain_after),
    growing.carried_arrays: loop_runs(X, lambda steps: np.array([int(steps >= COUNT - 1)])),
    growing.carried_scalars: loop_runs(X[1:], lambda steps: X[1:] if steps >= COUNT - 1 else np.float32([1])),
}


@pytest.mark.parametrize("build", RUNS, ids=lambda build: build.__name__)
def test_a_long_repetition_gives_the_right_result(build, tmp_path):
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", ".*gets the other's rank")
        model = pd2onnx.to_proto(build(COUNT).save(tmp_path))
    feeds, results = zip(*RUNS[build], strict=True)
    engine.assert_runs_as(model, feeds, [[result] for result in results])
    engine.assert_shapes_hold(model, feeds[-1])


@pytest.mark.parametrize(("build", "count"), [(growing.appends, 15_000), (growing.carried_chain, 2_000)])
def test_a_very_long_repetition_ends(build, count, tmp_path):
    done = run_child(build(count).save(tmp_path), "-o", tmp_path / "out.onnx", limits=CAP | {"RLIMIT_CPU": 60})
    assert done.returncode == 0, done.stderr


@pytest.mark.parametrize("what", EXCESS)
def test_excess_is_refused(what, tmp_path):
    arguments, cause = EXCESS[what]
    done = run_child(*arguments(tmp_path), "-o", tmp_path / "out.onnx", limits=CAP)
    assert done.returncode == 1 and cause in done.stderr, done.stderr
