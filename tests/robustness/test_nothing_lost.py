"""Whatever stops a conversion, the old output is whole or the new one is."""

import errno
import itertools
import os
import signal
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import onnxruntime
import pytest

import pd2onnx
from tests.robustness.child import run_child
from tests.robustness.samples import weighty
from tests.support.command import COMMAND

OLD, NEW = 2, 3
BOTH_LAYOUTS = pytest.mark.parametrize("flags", [[], ["--external-data"]], ids=["inline", "external"])


def saved(folder, factor):
    """A model whose graph and weights each tell which one it is."""
    return weighty(factor, count=1024 * factor).save(folder / str(factor))


def factor_in(output):
    session = onnxruntime.InferenceSession(output)
    (weight,) = session.run(None, {"x": np.ones(session.get_inputs()[0].shape, "float32")})
    assert np.all(weight == len(weight) // 1024), "the graph reads another conversion's weights"
    return len(weight) // 1024


def temporaries(output):
    return [path.name for path in output.parent.iterdir() if path.name not in (output.name, f"{output.name}.data")]


@pytest.fixture
def graph(tmp_path):
    return saved(tmp_path, NEW)


@pytest.fixture
def old_output(tmp_path):
    def write(flags):
        return pd2onnx.convert(saved(tmp_path, OLD), tmp_path / "out/m.onnx", external_data=bool(flags)).path

    return write


@BOTH_LAYOUTS
def test_a_full_disk(flags, graph, old_output):
    output = old_output(flags)
    done = run_child(graph, "-o", output, *flags, limits={"RLIMIT_FSIZE": 5000})
    assert (done.returncode, done.stderr) == (1, f"pd2onnx: cannot write {output}: File too large\n")
    assert (factor_in(output), temporaries(output)) == (OLD, [])


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs a device that is always full")
def test_a_full_disk_under_standard_output(graph):
    with open("/dev/full", "wb") as full:
        done = subprocess.run([COMMAND, "inspect", graph], stdout=full, stderr=subprocess.PIPE, text=True)
    assert (done.returncode, done.stderr) == (1, "pd2onnx: cannot write the report: disk full\n")


@BOTH_LAYOUTS
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL], ids=lambda number: number.name)
def test_a_signal_at_each_step(number, flags, graph, old_output):
    for step in itertools.count():
        output = old_output(flags)
        done = run_child(graph, "-q", "-o", output, *flags, signal=number, step=step)
        assert factor_in(output) in (OLD, NEW) and not done.stderr
        if not done.returncode:
            break
        if number != signal.SIGKILL:
            assert (done.returncode, temporaries(output)) == (128 + number, [])
    assert (step, factor_in(output)) == (7 if flags else 2, NEW)


def test_a_closed_terminal_and_nohup(graph, old_output):
    output = old_output([])
    done = run_child(graph, "-q", "-o", output, signal=signal.SIGHUP, step=1)
    assert (done.returncode, done.stderr, factor_in(output), temporaries(output)) == (129, "", OLD, [])
    done = run_child(graph, "-q", "-o", output, signal=signal.SIGHUP, step=1, ignored=True)
    assert (done.returncode, factor_in(output)) == (0, NEW)


@pytest.mark.parametrize("module", ["argparse", "numpy", "pd2onnx._bound", "onnx"])
def test_ctrl_c_during_an_import(module, graph, old_output):
    output = old_output([])
    done = run_child(graph, "-o", output, "--check", signal=signal.SIGINT, importing=module)
    assert (done.returncode, done.stderr, factor_in(output), temporaries(output)) == (130, "", OLD, [])


def test_running_out_of_memory_is_no_bug(graph, old_output):
    graph.write_text(graph.read_text()[:-1] + ', "more": [' + "[]," * 10_000_000 + "0]}")
    output = old_output([])
    done = run_child(graph, "-o", output, limits={"RLIMIT_AS": 400 << 20})
    assert (done.returncode, factor_in(output)) == (1, OLD) and done.stderr.startswith("pd2onnx: out of memory")


@BOTH_LAYOUTS
@pytest.mark.parametrize("mode", [0o600, 0o664, 0o444])
def test_an_output_keeps_its_mode(mode, flags, graph, old_output):
    def modes():
        return {path.stat().st_mode & 0o777 for path in output.parent.iterdir()}

    output, seen = old_output(flags), set()
    for path in output.parent.iterdir():
        path.chmod(mode)
    pd2onnx.convert(graph, output, external_data=bool(flags), progress=lambda *_: seen.update(modes()))
    assert (factor_in(output), seen | modes()) == (NEW, {mode})


@pytest.mark.parametrize("failing", [{0}, {1}, {2}, {1, 2}, {2, 3}])
def test_renames_that_fail(failing, graph, old_output, monkeypatch):
    output, calls, replace = old_output(True), itertools.count(), os.replace

    def unreliable(source, target):
        if next(calls) in failing:
            raise OSError(errno.EIO, "Input/output error")
        replace(source, target)

    monkeypatch.setattr(os, "replace", unreliable)
    with pytest.raises(pd2onnx.ConversionError, match=r"cannot write .*m\.onnx: Input/output error"):
        pd2onnx.convert(graph, output, external_data=True)
    assert factor_in(output) == (OLD if 0 in failing else NEW)
    assert len(temporaries(output)) == (len(failing) > 1)  # the weights, which the output still reads there


def test_a_file_system_without_hard_links(graph, old_output, monkeypatch):
    def link(source, target):
        raise OSError(errno.EPERM, "Operation not permitted")

    output = old_output(True)
    monkeypatch.setattr(os, "link", link)
    pd2onnx.convert(graph, output, external_data=True)
    assert (factor_in(output), temporaries(output)) == (NEW, [])


@BOTH_LAYOUTS
def test_weights_that_shrink_while_they_are_copied(flags, graph, old_output):
    def truncate(stage, done, total):
        os.truncate(graph.with_suffix(".pdiparams"), 100)

    output = old_output(flags)
    with pytest.raises(pd2onnx.ConversionError, match="became shorter"):
        pd2onnx.convert(graph, output, external_data=bool(flags), progress=truncate)
    assert (factor_in(output), temporaries(output)) == (OLD, [])


def test_conversions_to_one_path_leave_one_whole_result(tmp_path):
    graphs, output = [saved(tmp_path, factor) for factor in (2, 3, 4, 5)], tmp_path / "out/m.onnx"
    with ThreadPoolExecutor(4) as pool:
        for _ in range(20):
            list(pool.map(lambda graph: pd2onnx.convert(graph, output, external_data=graph != graphs[0]), graphs))
            assert factor_in(output) in (2, 3, 4, 5) and not temporaries(output)


def test_threads_and_earlier_calls_do_not_change_the_bytes(tmp_path):
    digits = Path(__file__).parents[1] / "example/model"
    jobs = [{"opset": opset, "fp16": fp16} for opset in (11, 17, 23) for fp16 in (False, True)]

    def convert(index):
        return pd2onnx.convert(digits, tmp_path / f"{index}.onnx", **jobs[index % len(jobs)]).path.read_bytes()

    alone = [convert(index) for index in range(len(jobs))]
    with ThreadPoolExecutor(6) as pool:
        assert list(pool.map(convert, range(4 * len(jobs)))) == alone * 4


def test_a_symlink_is_written_through(graph, old_output, tmp_path):
    output = old_output([])
    (tmp_path / "link.onnx").symlink_to(output)
    pd2onnx.convert(graph, tmp_path / "link.onnx")
    assert factor_in(output) == NEW
