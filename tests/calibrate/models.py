"""Small programs saved by Paddle, and the errors of their conversions."""

from collections import Counter

import numpy as np
import onnx
import onnxruntime

import pd2onnx
from pd2onnx_runtime.verify.compare import relative_error
from tests.support.example import Example
from tests.support.real_paddle import export_example, run_saved


class Saved:
    """A program that is written as a spec's example. Each sample is a batch of the first sizes."""

    def __init__(self, folder, call, **tensors):
        self.example, self.prefix = Example.parse({"call": call, **tensors}), folder / "model"
        export_example(self.example, self.prefix, dynamic=True)

    def samples(self, count, first=0):
        inputs = [tensor for tensor in self.example.tensors if not tensor.is_weight]
        for tensor in inputs:
            tensor.sizes = {letter: [sizes[0]] * 1000 for letter, sizes in tensor.sizes.items()}
        return [{tensor.name: tensor.draw(run) for tensor in inputs} for run in range(first, first + count)]

    def convert(self, **options):
        return pd2onnx.convert(self.prefix, self.prefix.with_name("out.onnx"), check=True, **options)

    def error(self, report, run=None):
        """The largest of any output against Paddle, on inputs that calibration has not seen."""
        feeds = self.samples(4, first=500)
        session = None if run else onnxruntime.InferenceSession(report.path)
        actual = [run(report.path, feed) if run else session.run(None, feed) for feed in feeds]
        expected = run_saved(self.prefix, feeds)
        return max(map(relative_error, zip(*expected, strict=True), zip(*actual, strict=True)))


def ops_of(path):
    return Counter(node.op_type for node in onnx.load(path, load_external_data=False).graph.node)


def fused_ops(path):
    options = onnxruntime.SessionOptions()
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_EXTENDED
    options.optimized_model_filepath = str(path.with_name("fused.onnx"))
    onnxruntime.InferenceSession(path, options)
    return ops_of(options.optimized_model_filepath)


def stored_bytes(path, dtype):
    arrays = map(onnx.numpy_helper.to_array, onnx.load(path).graph.initializer)
    return sum(array.nbytes for array in arrays if array.dtype == np.dtype(dtype))
