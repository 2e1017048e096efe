"""What ONNX Runtime makes of a converted transformer layer."""

from collections import Counter

import numpy as np
import onnx
import onnxruntime
import paddle

import pd2onnx
from tests.support import engine, real_paddle


def test_an_encoder_layer_gets_the_fusions_that_pay(tmp_path):
    layer = paddle.nn.TransformerEncoderLayer(16, 2, 32, activation="gelu")
    layer.eval()
    real_paddle.export_function(layer, tmp_path / "model", src=("float32", [-1, -1, 16]))
    model = pd2onnx.to_proto(tmp_path / "model")
    feeds = [{"src": np.random.default_rng(0).normal(size=(2, 5, 16)).astype("float32")}]
    engine.assert_runs_as(model, feeds, real_paddle.run_saved(tmp_path / "model", feeds))

    options = onnxruntime.SessionOptions()
    options.optimized_model_filepath, options.log_severity_level = str(tmp_path / "fused.onnx"), 4
    onnxruntime.InferenceSession(model.SerializeToString(), options, ["CPUExecutionProvider"])
    ops = Counter(engine.op_types(onnx.load(tmp_path / "fused.onnx").graph))
    assert (ops["LayerNormalization"], ops["Gelu"], ops["FusedMatMul"], ops["Gemm"]) == (2, 1, 2, 4)
    assert not ops.keys() & {"SkipLayerNormalization", "Erf", "Mul", "Div"}
