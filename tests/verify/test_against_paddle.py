"""`--verify` accepts right conversions, whatever else is asked of them."""

import json
import os
import re
import tarfile
from contextlib import closing

import numpy as np
import paddle
import pytest
from paddle.base.proto import framework_pb2 as proto

import pd2onnx as package
from pd2onnx_runtime.paddle.read.locate import locate
from pd2onnx_runtime.paddle.read.pir import parse_pir
from pd2onnx_runtime.verify.paddle_process import PaddleProcess, PaddleTimeout
from tests.support import pir, real_paddle
from tests.support.command import pd2onnx
from tests.verify.models import export, legacy_chain

LAYER = {"call": "F.relu(paddle.tanh(x @ w)) + 1.5", "x": "float32[N, 8]", "w": "weight float32[8, 256]"}


def verify(graph, *flags, expect=0):
    done = pd2onnx(graph, "-o", graph.parent.with_name(f"{graph.parent.name}.onnx"), "--verify", *flags, expect=expect)
    return done.stderr if expect else done.stdout


def verdicts(printed):
    return re.findall(r"^ {7}\S+: (\w+)", printed, re.MULTILINE)


def test_each_output_is_reported_at_two_sizes(tmp_path):
    report = package.convert(export(tmp_path, **LAYER), tmp_path / "out.onnx", verify=True)
    name = report.outputs[0].name
    found = [(check.feed, check.name, check.verdict) for check in report.verification]
    assert found == [("x[1, 8]", name, "ok"), ("x[2, 8]", name, "ok")]
    assert all(check.error < 1e-5 for check in report.verification)


def test_the_files_may_lie_anywhere_and_are_left_alone(tmp_path):
    graph = export(tmp_path / "model", **LAYER)
    params = graph.with_suffix(".pdiparams").rename(tmp_path / "weights.bin")
    graph = graph.rename(graph.with_suffix(".JSON"))
    graph.parent.chmod(0o555)
    printed = verify(graph, "--params", params, "--external-data", "--input-shape", "x=5,8")
    assert re.search(r"verify x\[5, 8\]\n.*: ok, largest error ", printed)
    assert verdicts(printed) == ["ok"]
    assert list(graph.parent.iterdir()) == [graph]


def test_cuts_and_new_names_in_half_precision(tmp_path):
    graph = export(tmp_path, **LAYER)
    description = package.inspect(graph, values=True)
    cut = re.search(r"tanh_\d+", str(description["values"]))[0]
    outputs = f"{description['outputs'][0]['name']},{cut}"
    printed = verify(graph, "--outputs", outputs, "--rename", f"{cut}=hidden", "--rename", "x=features", "--fp16")
    assert verdicts(printed) == ["ok"] * 4
    assert "verify features[2, 8]" in printed
    assert 1e-6 < float(re.search(r"hidden: ok, largest error (\S+)", printed)[1]) < 1e-2


def test_a_legacy_folder_in_an_archive(tmp_path):
    graph = legacy_chain(tmp_path, "tanh", "exp")
    with tarfile.open(tmp_path / "model.tar", "w") as archive:
        for path in (graph, tmp_path / "bias"):
            archive.add(path, f"model/{path.name}")
    assert verdicts(verify(tmp_path / "model.tar", "--outputs", "tanh.out,exp.out")) == ["ok"] * 4


def test_a_given_complex_input_settles_the_sizes_of_the_seeded_one(tmp_path):
    graph = export(tmp_path, "x * y", x="complex64[N, H]", y="complex64[N, H]")
    np.save(tmp_path / "x.npy", np.full((3, 7), 1 + 2j, np.complex64))
    printed = verify(graph, "--input", f"x={tmp_path / 'x.npy'}")
    assert "verify x[3, 7] y[3, 7]" in printed
    assert verdicts(printed) == ["ok"]


def test_sizes_that_paddle_rejects_are_replaced(tmp_path):
    graph = export(tmp_path, "x.reshape([0, 3, 224 * 224]).mean(-1)", x="float32[N, 3, H, W]")
    assert re.findall(r"verify (.*)", verify(graph)) == ["x[2, 3, 224, 224]", "x[1, 3, 224, 224]"]


def test_only_what_depends_on_a_random_op_goes_uncompared(tmp_path):
    printed = verify(export(tmp_path, "x + paddle.randn(paddle.shape(x)), paddle.exp(x)", x="float32[N, 4]"))
    assert verdicts(printed) == ["random", "ok"] * 2
    assert "depends on a random op" in printed


def test_a_result_that_rounding_decides_is_no_mismatch_and_no_proof(tmp_path):
    graph = export(tmp_path, "paddle.sin(paddle.tanh(x) * 1e6)", x="float32[N, 64]")
    assert verdicts(verify(graph))[:2] == ["unstable"] * 2
    assert "is not verified: it is unstable" in verify(graph, "--strict", expect=1)


def test_rounding_that_spoils_little_of_the_signal_passes(tmp_path):
    graph = export(tmp_path, "paddle.sin(paddle.tanh(x) * 3e3)", x="float32[N, 256]")
    assert re.search(r"ok, .*\d+ of \d+ values; rounding alone changes as much\)", verify(graph, "--strict"))


def test_a_size_that_is_fixed_for_one_input_holds_for_the_others(tmp_path):
    graph = export(tmp_path, "x + y", x="float32[N, H]", y="float32[N, H]")
    assert "verify x[5, 7] y[5, 7]" in verify(graph, "--input-shape", "x=5,7", "--strict")


def test_one_value_may_be_two_outputs(tmp_path):
    graph = export(tmp_path, "y = paddle.tanh(x)\ny, y, x", x="float32[2, 4]")
    assert verdicts(verify(graph)) == ["ok"] * 3


def test_a_model_that_paddle_cannot_run(tmp_path):
    graph = export(tmp_path, "F.embedding(ids, w)", ids="int64[N] in 0..4", w="weight float32[5, 2]")
    with pytest.raises(package.ConversionError, match=r"Paddle itself cannot run this model on ids\[1\].*99") as caught:
        package.convert(graph, tmp_path / "out.onnx", verify=True, inputs={"ids": np.int64([99])})
    assert not isinstance(caught.value, package.VerificationError)
    assert not (tmp_path / "out.onnx").exists()


def test_an_output_that_paddle_drops_is_reported(tmp_path):
    graph = legacy_chain(tmp_path, "tanh", "exp")
    program = proto.ProgramDesc.FromString(graph.read_bytes())
    ops = program.blocks[0].ops
    ops.append(ops[-1])  # a second fetch into the same column
    ops[-1].inputs[0].arguments[0] = "tanh.out"
    graph.write_bytes(program.SerializeToString())
    with pytest.raises(package.ConversionError, match="Paddle returns 1 of the model's 2 outputs"):
        package.convert(graph, tmp_path / "out.onnx", verify=True)


def test_a_value_that_is_returned_twice(tmp_path):
    def pair(x):
        return x * 2, x * 3

    real_paddle.export_function(pair, tmp_path / "model", x=("float32", [3]))
    document = json.loads((graph := tmp_path / "model.json").read_text())
    *_, first, second = document["program"]["regions"][0]["blocks"][0]["ops"]
    second["I"], second["A"][0] = first["I"], first["A"][0]  # the value and the name
    graph.write_text(json.dumps(document))
    report = package.convert(graph, tmp_path / "out.onnx", verify=True)
    assert [(check.error, check.verdict) for check in report.verification] == [(0, "ok")] * 2


def test_a_crash_of_paddle_is_reported(tmp_path):
    (tmp_path / "paddle.py").write_text("import os\nos._exit(7)\n")
    graph = pir.affine().save(tmp_path)
    path = os.pathsep.join([str(tmp_path), os.environ.get("PYTHONPATH", "")])
    done = pd2onnx(graph, "--verify", "--input-shape", "x=1,2", cwd=tmp_path, env={"PYTHONPATH": path}, expect=1)
    assert "it crashed, with the exit code 7" in done.stderr


def test_what_python_prints_as_it_starts_is_no_reply(tmp_path):
    (tmp_path / "sitecustomize.py").write_text("print('welcome', end='', flush=True)\n")
    path = os.pathsep.join([str(tmp_path), os.environ.get("PYTHONPATH", "")])
    done = pd2onnx(export(tmp_path, **LAYER), "--verify", cwd=tmp_path, env={"PYTHONPATH": path})
    assert verdicts(done.stdout) == ["ok"] * 2


def test_a_run_that_never_ends_is_given_up(tmp_path):
    def endless(x):
        while x.sum() > 0:
            x = paddle.abs(x)
        return x

    real_paddle.export_function(endless, tmp_path / "model", x=("float32", [2]))
    graph = tmp_path / "model.json"
    (tmp_path / "copy").mkdir()
    process = PaddleProcess(locate(graph, None), parse_pir(graph.read_bytes()), tmp_path / "copy", timeout=0.5)
    with closing(process), pytest.raises(PaddleTimeout, match=r"no result in 0\.5 seconds"):
        process.run({"x": np.ones(2, "float32")})


def test_a_saved_dequantize_linear_is_blamed_on_paddle(tmp_path):
    call = "paddle._C_ops.dequantize_linear(x, s, s, s, s, 1, 8, -128, 127, 0, True, False)[0]"
    graph = export(tmp_path, call, x="float32[2, 3]", s="weight float32[3] in 0.5..2")
    assert re.search("dequantize_linear, which Paddle itself runs wrongly.*--expected", verify(graph, expect=1))
