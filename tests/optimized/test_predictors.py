"""What the real passes of Paddle Inference save gives the numbers of the network that they started from."""

import os
import subprocess
import sys

import numpy as np
import pytest

import pd2onnx
from pd2onnx.op_type_lookup import TABLE
from pd2onnx_runtime.paddle.read import parse_graph
from tests.optimized.networks import NETWORKS
from tests.optimized.predictors import MODES
from tests.support import engine, pir
from tests.support.command import ROOT
from tests.support.conversion import convert_with_warnings

PYTHONS = {"json": sys.executable, "pdmodel": os.environ.get("LEGACY_PYTHON", ROOT / ".venv-legacy/bin/python")}
ONEDNN = ("fc", "fused_conv2d", "fused_matmul", "fused_softplus", "batch_norm")
ONEDNN += tuple(f"fused_elementwise_{kind}" for kind in ("add", "sub", "mul", "div"))
WRITTEN = {
    "json": [
        "fc",
        "fused_conv2d_add_act",
        "fused_embedding_eltwise_layernorm",
        "multihead_matmul",
        "onednn_op.fused_transpose",
    ],
    "pdmodel": ["fc", "fused_conv2d_add_act", "fused_fc_elementwise_layernorm", "fusion_repeated_fc_relu"],
}


def runs_of(folder):
    with np.load(folder / "runs.npz") as saved:
        arrays = {tuple(key.split()): saved[key] for key in saved}
    feeds, outputs = (
        [{name: array for (own, at, name), array in arrays.items() if (own, at) == (kind, run)} for run in "01"]
        for kind in ("in", "out")
    )
    return feeds, [list(run.values()) for run in outputs]


@pytest.mark.parametrize("suffix", PYTHONS)
def test_saved_graphs_agree_with_their_networks(suffix, tmp_path, subtests):
    command = [PYTHONS[suffix], "-m", "tests.optimized.predictors", tmp_path]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, errors="replace")
    assert done.returncode == 0, done.stderr[-2000:]
    used = set()
    for network, mode in ((network, mode) for network in NETWORKS for mode in MODES):
        with subtests.test(network=network, mode=mode):
            path = tmp_path / network / mode / f"_optimized.{suffix}"
            used |= {op.name.rstrip("_") for op in parse_graph(path.read_bytes(), TABLE, suffix == "json").body.walk()}
            model, warned = convert_with_warnings(path)
            assert not warned
            engine.assert_runs_as(model, *runs_of(tmp_path / network), tolerance=1e-3)
    assert {*WRITTEN[suffix], *(f"onednn_op.{op}" for op in ONEDNN)} - used == set()


@pytest.mark.parametrize(
    ("attrs", "problem"), [({"scale_x": 0.5}, "scale_x"), ({"mkldnn_data_type": "int8"}, "mkldnn")]
)
def test_an_attribute_of_the_dialect_that_matters_is_refused(attrs, problem, tmp_path):
    model = pir.Model()
    model.output(model.op("add", *[model.input("x", [2])] * 2, scale_out=1.0, **attrs))
    model.ops[-2]["#"] = "onednn_op.add"
    with pytest.raises(pd2onnx.ConversionError, match=f"the attribute '{problem}"):
        convert_with_warnings(model.save(tmp_path))
