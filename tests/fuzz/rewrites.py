"""The fuzz target `rewrites`: the pattern language and engine files, on a model in which patterns find something."""

import re
import zlib

import numpy as np

import pd2onnx
from tests.support import pir
from tests.support.command import ROOT

_CONVOLUTION = {"strides": [1, 1], "paddings": [1, 1], "padding_algorithm": "EXPLICIT", "dilations": [1, 1]}
_ENGINE = b"engine:\n  name: own\n  from: %s\n  opset: 13\n  ops: {Relu: [], Conv: {T: [float32], group: [1]}}\n"


def seeds(exported):
    """The stored user's rewrites, each built-in rewrite alone, and each built-in engine as a base."""
    yield (ROOT / "tests/cli/version_1_rewrites.yaml").read_bytes()
    for path in sorted(ROOT.glob("specs/*/*.yaml")):
        for indent, entry in re.findall(rb"\n( +)(- match:.*?)\n +examples:", path.read_bytes(), re.DOTALL):
            yield b"rewrites:\n" + indent + entry
    for path in sorted(ROOT.glob("specs/engines/*.yaml")):
        yield _ENGINE % path.stem.encode()


def run(content, folder):
    if not (folder / "model.json").exists():
        _model().save(folder)
    (folder / "spec.yaml").write_bytes(content)
    options = {"target": "own", "input_shapes": {"x": [1, 2, 4, 4]}} if b"name: own" in content else {}
    options["optimize"] = zlib.crc32(content) % 3 == 0
    pd2onnx.convert(folder / "model.json", folder / "out.onnx", specs=[folder / "spec.yaml"], **options)


def _model():
    model = pir.Model()
    x, w = model.input("x", [-1, 2, 4, 4]), model.weight("w", np.ones((2, 2, 3, 3), "float32"))
    y = model.op("hardswish", model.op("conv2d", x, w, groups=1, data_format="NCHW", **_CONVOLUTION))
    gated = model.op("add", y, model.op("multiply", y, model.op("sigmoid", model.op("relu", y))))
    turned = model.op("transpose", model.op("transpose", gated, perm=[0, 1, 3, 2]), perm=[1, 0, 2, 3])
    product = model.op(
        "matmul", turned, model.weight("m", np.eye(4, dtype="float32")), transpose_x=False, transpose_y=True
    )
    scores = model.op("softmax", model.op("divide", product, model.full(2, [])), axis=-1)
    model.output(model.op("concat", model.op("0.combine", scores, turned), model.full(1, dtype="int32")))
    is_less = model.op("less_than", x, model.op("exp", x), gives=("bool", [-1, 2, 4, 4]))
    model.output(model.op("cast", is_less, gives=("int64", [-1, 2, 4, 4]), dtype="int64"))
    return model
