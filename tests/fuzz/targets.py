"""What is fuzzed. Each target takes a file's bytes and a scratch folder, and may raise only `ConversionError`."""

import io
import json
import math
import re
import tarfile
import zlib
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np

import pd2onnx
from pd2onnx.op_type_lookup import TABLE
from pd2onnx_runtime.api.options import Options
from pd2onnx_runtime.api.pipeline import convert_program
from pd2onnx_runtime.base.blobs import FileSpan
from pd2onnx_runtime.base.dtypes import item_size
from pd2onnx_runtime.calibrate.samples import load_samples
from pd2onnx_runtime.paddle.read import parse_graph
from pd2onnx_runtime.write.model import TensorSpec
from pd2onnx_runtime.write.wire import chunks_of
from tests.robustness import samples
from tests.support import pir
from tests.support.command import ROOT
from tests.support.tables import TABLES

from . import configurations, mutations, rewrites, seeds

_WEIGHT_BYTES = 1 << 16


class Target(NamedTuple):
    run: Callable
    seeds: Callable  # from the folder of exported examples
    mutate: Callable


def _convert(content, folder, is_json):
    """Go on to the last byte of the result, with weights of zeros and options that follow from the content."""
    program, zeros = parse_graph(content, TABLE, is_json), folder / "zeros"
    if not zeros.exists():
        zeros.write_bytes(bytes(_WEIGHT_BYTES))
    for weight in program.weights:
        if weight.is_stored:
            weight.shape = tuple(map(abs, weight.shape))
            weight.blob = FileSpan(zeros, 0, math.prod(weight.shape) * item_size(weight.dtype))
            if max([weight.blob.length, *weight.shape]) > _WEIGHT_BYTES:
                return
    choice = zlib.crc32(content)
    options = Options(
        [17, 17, 9, 11, 13, 23][choice % 6],
        optimize=choice % 7 > 0,
        fp16=choice % 11 == 0,
        int8=choice % 11 == 1,
        lengths=choice % 5 == 0,
    )
    for _ in chunks_of(convert_program(program, TABLES, options).model.inline()):
        pass


def _pir_seeds(exported):
    for path in seeds.graphs(exported / "pir", ".json"):
        document = json.loads(path.read_bytes())
        yield json.dumps(document, separators=(",", ":")).encode()


def _program_desc_seeds(exported):
    for path in seeds.graphs(exported / "legacy", ".pdmodel"):
        yield mutations.encode(mutations.decode(path.read_bytes()))


def _weighty_model():
    model = pir.Model()
    for name, array in {"a": np.float32([[1, 2]]), "b": np.int64(3), "c": np.zeros((0, 2), bool)}.items():
        model.output(model.weight(name, array))
    model.output(model.declare("d", "float16", [-1, -1]))
    model.weights["d"] = np.float16([[1], [2]])
    return model


def _run_weights(content, folder):
    """Read the bytes as a weight file, and as the archive around one."""
    if not (folder / "model.json").exists():
        _weighty_model().save(folder)
    is_archive = content[257:262] == b"ustar" or content[:2] in (b"PK", b"\x1f\x8b")  # its content says which kind
    path = folder / ("model.tar" if is_archive else "model.pdiparams")
    path.write_bytes(_with_checksums(content) if path.suffix == ".tar" else content)
    pd2onnx.to_proto(path if path.suffix == ".tar" else folder / "model.json")


def _with_checksums(archive):
    content = bytearray(archive)
    for start in range(0, len(content) - 511, 512):
        if content[start + 257 : start + 262] == b"ustar":
            content[start + 148 : start + 156] = b" " * 8
            content[start + 148 : start + 155] = b"%06o\0" % sum(content[start : start + 512])
    return content


def _weight_seeds(exported):
    model = _weighty_model()
    weights = b"".join(map(pir.record, model.weights.values()))
    yield weights
    yield bytes(4) + np.uint64([1, 16, 0, 2]).tobytes() + weights[12:]
    members = {"m.json": json.dumps(model.document()).encode(), "m.pdiparams": weights, "inference.yml": b"a: [b]"}
    for layout in (tarfile.GNU_FORMAT, tarfile.PAX_FORMAT):
        with tarfile.open(fileobj=(file := io.BytesIO()), mode="w", format=layout) as archive:
            for name, content in members.items():
                member = tarfile.TarInfo(f"{'top' * 40}/{name}")
                member.size = len(content)
                archive.addfile(member, io.BytesIO(content))
        yield file.getvalue()
    yield from (samples.tar(members, "w:gz"), samples.zipped(members), samples.zipped(members, method=0))


def _run_spec(content, folder):
    if not (folder / "model.json").exists():
        model = pir.Model()
        model.output(model.op("3.scaled_relu", model.op("relu", model.input("x", [-1, 2])), gain=2.0, mode="fast"))
        model.save(folder)
    (folder / "spec.yaml").write_bytes(content)
    pd2onnx.convert(folder / "model.json", folder / "out.onnx", specs=[folder / "spec.yaml"])


def _spec_seeds(exported):
    """Give the stored user's spec, and each built-in entry alone, as it is and as the rule for relu."""
    stored = (ROOT / "tests/cli/version_1_spec.yaml").read_bytes()
    yield from (stored, stored.partition(b"\nevery_kind")[0], stored.partition(b"\nplain")[0])
    for path in sorted((ROOT / "specs/ops").glob("*.yaml")):
        for entry in re.split(rb"\n(?=\w)", path.read_bytes()):
            entry = entry.partition(b"  examples:")[0]
            yield re.sub(rb"^\w+", b"relu", entry) if b"inputs: [x]" in entry else entry


def _run_samples(content, folder):
    (folder / "samples.npz").write_bytes(content)
    load_samples(folder / "samples.npz", [TensorSpec("x", "float32", ("N", 2)), TensorSpec("n", "int64", ())], {})


def _sample_seeds(exported):
    for save in (np.savez, np.savez_compressed):
        save(file := io.BytesIO(), x=np.ones((3, 2), "float32"), n=np.arange(3))
        yield file.getvalue()


TARGETS = {
    "pir": Target(partial(_convert, is_json=True), _pir_seeds, mutations.mutate_pir),
    "programdesc": Target(partial(_convert, is_json=False), _program_desc_seeds, mutations.mutate_program_desc),
    "weights": Target(_run_weights, _weight_seeds, mutations.mutate_bytes),
    "specs": Target(_run_spec, _spec_seeds, mutations.mutate_spec),
    "rewrites": Target(rewrites.run, rewrites.seeds, mutations.mutate_spec),
    "configuration": Target(configurations.run, configurations.seeds, configurations.mutate),
    "samples": Target(_run_samples, _sample_seeds, mutations.mutate_bytes),
}
