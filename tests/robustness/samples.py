"""Small models in both formats, and the things that people mistake for them."""

import gzip
import io
import pickle
import tarfile
import zipfile

import numpy as np

from tests.fuzz.mutations import encode
from tests.support import pir

WEIGHTS = pir.record(np.float32([2, 3])) + pir.record(np.float32([1, -1]))


class _Trap:
    def __reduce__(self):
        return exec, ("raise SystemExit('the pickle was loaded')",)


# Each with what the message must say.
IMPOSTORS = {
    "empty": (b"", "the file is empty"),
    "lfs": (b"version https://git-lfs.github.com/spec/v1\noid sha256:4d7a\nsize 12345\n", "git lfs pull"),
    "html": (b"\n<!DOCTYPE html>\n<html><body>404 Not Found</body></html>", "a web page"),
    "xml": (b'<?xml version="1.0"?><Error><Code>NoSuchKey</Code></Error>', "a web page"),
    "pickle": (pickle.dumps({"w": _Trap()}, protocol=4), "training checkpoint"),
    "onnx": (b"\x08\x08\x12\x07pytorch\x1a\x032.1\x3a\x00", "an ONNX model"),
    "safetensors": (b'\x0a\0\0\0\0\0\0\0{"w":null}', "safetensors"),
    "gzip": (gzip.compress(WEIGHTS, mtime=0), "this is an archive"),
    "lite": (b"\2\0v2.12".ljust(18, b"\0") + bytes([8, 0, 0, 0, 0, 0, 0, 0]) * 2, "a Paddle Lite model"),
}


def legacy_affine(scale="scale"):
    """`pir.affine` as a ProgramDesc."""

    def variable(name, shape, is_saved=False):
        tensor = [[1, [[1, 5], *([2, size] for size in shape)]]]
        return [3, [[1, name.encode()], [2, [[1, 7], [3, tensor]]], [3, int(is_saved)]]]

    def op(kind, inputs, output, **attrs):
        slots = [[1, [[1, slot.encode()], [2, name.encode()]]] for slot, name in zip("XY", inputs, strict=False)]
        integers = [[4, [[1, name.encode()], [2, 0], [3, value]]] for name, value in attrs.items()]
        return [4, [*slots, [2, [[1, b"Out"], [2, output.encode()]]], [3, kind.encode()], *integers]]

    variables = [variable(name, [-1, 2]) for name in "xaby"] + [variable(name, [2], True) for name in (scale, "shift")]
    ops = [
        op("feed", ["feed"], "x", col=0),
        op("elementwise_mul", ["x", scale], "a", axis=-1),
        op("elementwise_add", ["a", "shift"], "b", axis=-1),
        op("relu", ["b"], "y"),
        op("fetch", ["y"], "fetch", col=0),
    ]
    return encode([[1, [[1, 0], [2, -1], *variables, *ops]]])


def tar(members, mode="w"):
    file = io.BytesIO()
    with tarfile.open(fileobj=file, mode=mode) as archive:
        for name, content in members.items():
            member = tarfile.TarInfo(name)
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
    return file.getvalue()


def zipped(members, method=zipfile.ZIP_DEFLATED):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", method) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return file.getvalue()


def written(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    return folder


def weighty(factor, count=1024):
    """x * w, with a weight that is large enough to become external data."""
    model = pir.Model()
    model.output(model.op("multiply", model.input("x", [count]), model.weight("w", np.full(count, factor, "float32"))))
    return model
