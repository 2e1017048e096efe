"""TensorRT needs a GPU, so its file is held against ONNX Runtime, on which whatever it lists has to run too."""

import itertools

import pytest
import yaml

from pd2onnx_runtime.fit.target import Target
from pd2onnx_runtime.onnx_ops.schemas import find_schema
from tests.rewrites.examples import plain_session, rewrites_of, title
from tests.rewrites.harness import check_engine_rewrite
from tests.support.command import ROOT
from tests.support.tables import REWRITES


@pytest.mark.parametrize("rewrite", rewrites_of("tensorrt"), ids=title)
def test_a_rewrite(rewrite):
    check_engine_rewrite(rewrite, "tensorrt", lambda model, feed: plain_session(model).run(None, feed))


def test_no_op_is_inherited():
    stated = yaml.safe_load((ROOT / "specs/engines/tensorrt.yaml").read_text())["engine"]["ops"]
    assert set(REWRITES.engine("onnxruntime").ops) <= set(stated)


@pytest.mark.parametrize("opset", [13, 17, 20])
def test_onnx_runtime_has_each_kernel(opset):
    own, other = (Target(opset, REWRITES.engine(name), REWRITES) for name in ("tensorrt", "onnxruntime"))
    missing = []
    for op, forms in own.engine.ops.items():
        for form in forms:
            choices = [
                [(name, dtype) for dtype in form[name].split()] for name in find_schema(op).types if name in form
            ]
            missing += [(op, each) for each in itertools.product(*choices) if own.runs(op, each) > other.runs(op, each)]
    assert not missing
