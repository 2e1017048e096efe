"""Past a limit the refusal is quick, and no size in a file drives an allocation: each runs under a cap."""

import json
import os
import struct
import tarfile

import onnx
import pytest

import pd2onnx
from pd2onnx_runtime.base.limits import MAX_NESTING, MAX_RANK
from pd2onnx_runtime.paddle.read import MAX_GRAPH_BYTES
from tests.robustness.child import CAP, run_child
from tests.robustness.samples import written
from tests.support import pir


def one_op(folder, name, shape, operands=(), **attrs):
    model = pir.Model()
    x = model.input("x", shape)
    constants = [model.op("full_int_array", gives=("int64", [len(v)]), value=v, dtype="int64") for v in operands]
    model.output(model.op(name, x, *constants, **attrs))
    return model.save(folder)


def nested_loops(folder, depth):
    model = pir.Model()
    proceed = model.input("proceed", [], "bool")

    def nest(value, left):
        return model.loop(proceed, value, lambda arg: nest(arg, left - 1)) if left else model.op("tanh", value)

    model.output(nest(model.input("x", [2]), depth))
    return model.save(folder)


def huge_graph(folder):
    os.truncate(graph := pir.affine().save(folder), MAX_GRAPH_BYTES + 1)
    return graph


def deep_attribute(folder):
    return one_op(folder, "relu", [2], extra=json.loads("[" * 100 + "]" * 100))


def with_weights(folder, content):
    model = pir.Model()
    model.output(model.declare("w", "float32", [1 << 40]))
    return written(model.save(folder).parent, {"model.pdiparams": content})


def huge_tar_header(folder):
    header = tarfile.TarInfo("././@LongLink")
    header.type, header.size = tarfile.GNUTYPE_LONGNAME, 1 << 40
    return written(folder, {"m.tar": header.tobuf(tarfile.GNU_FORMAT) + b"name" * 512}) / "m.tar"


def alias_bomb(folder):
    text = "a: &a0 [1]\n" + "".join(f"b{n}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(40))
    return written(pir.affine().save(folder).parent, {"inference.yml": text.encode()})


TOO_MUCH = {
    "graph size": (huge_graph, "larger than the 256 MiB"),
    "json depth": (lambda folder: written(folder, {"m.json": b"[" * 10**6}) / "m.json", "nested far deeper"),
    "attribute depth": (deep_attribute, "an attribute is nested more than 30 deep"),
    "loop depth": (lambda folder: nested_loops(folder, MAX_NESTING + 1), "control flow is nested more than 30 deep"),
    "rank": (lambda folder: one_op(folder, "relu", [1] * (MAX_RANK + 1)), "rank 33; the limit is 32"),
    "built rank": (lambda folder: one_op(folder, "unsqueeze", [1] * 30, [[0, 1, 2]]), "rank 33; the limit is 32"),
    "built size": (lambda folder: one_op(folder, "tile", [2, 2], [[1 << 40] * 2]), "no machine can hold"),
    "result count": (lambda folder: one_op(folder, "unstack", [-1], axis=0, num=1 << 40), "more than 100000 entries"),
    "part count": (lambda folder: one_op(folder, "split_with_num", [-1], [[0]], num=1 << 40), "more than 100000"),
    "weight size": (lambda folder: with_weights(folder, pir.record_header("float32", [1 << 40])), "truncated"),
    "lod size": (lambda folder: with_weights(folder, struct.pack("<IQQ", 0, 1, 1 << 60)), "no valid record"),
    "description size": (lambda folder: with_weights(folder, bytes(16) + b"\xff" * 4), "no valid record"),
    "protobuf size": (lambda folder: written(folder, {"m.pdmodel": b"\n" + b"\xff" * 6 + b"\1"}), "cut short"),
    "tar header size": (huge_tar_header, "not a whole tar archive"),
    "aliases": (alias_bomb, "expands to more than"),
}


@pytest.mark.parametrize("what", TOO_MUCH)
def test_past_a_limit(what, tmp_path):
    build, cause = TOO_MUCH[what]
    done = run_child(build(tmp_path), "-o", tmp_path / "out.onnx", limits=CAP)
    assert done.returncode == 1 and cause in done.stderr and len(done.stderr.splitlines()) <= 2, done.stderr


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("a: &a0 [1]\n" + "".join(f"b{n}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(40)), "expands to more than"),
        ("#" * (2 << 20), "larger than 1 MB"),
    ],
    ids=["aliases", "size"],
)
def test_past_a_limit_of_specs(text, cause, tmp_path):
    spec = written(tmp_path, {"rules.yaml": text.encode()}) / "rules.yaml"
    done = run_child(pir.affine().save(tmp_path), "--spec", spec, "-o", tmp_path / "out.onnx", limits=CAP)
    assert done.returncode == 1 and cause in done.stderr, done.stderr


def test_a_huge_constant_is_computed_when_the_model_runs(tmp_path):
    model = pir.Model()
    model.output(model.op("tanh", model.full(1, [1 << 20, 1 << 20])))
    model.output(model.op("arange", *(model.full(bound, dtype="int64") for bound in (0, 1 << 40, 1)), dtype="int64"))
    done = run_child(model.save(tmp_path), "-o", tmp_path / "out.onnx", limits=CAP)
    assert done.returncode == 0, done.stderr
    assert (tmp_path / "out.onnx").stat().st_size < 2000


def test_a_scale_is_not_spread_over_a_huge_number_of_channels(tmp_path):
    model = pir.Model()
    x = model.input("x", [1, 2**31 - 1])
    shifted = model.op("add", x, model.full(1, []))
    model.output(model.op("multiply", shifted, model.full(2, [])))
    done = run_child(model.save(tmp_path), "-o", tmp_path / "out.onnx", limits=CAP)
    assert done.returncode == 0, done.stderr


def test_at_the_limits_a_model_converts(tmp_path):
    for graph in (nested_loops(tmp_path / "deep", MAX_NESTING), one_op(tmp_path / "wide", "relu", [1] * MAX_RANK)):
        onnx.checker.check_model(pd2onnx.to_proto(graph), full_check=True)
