"""Run an ONNX file on OpenVINO and on ONNX Runtime, and say how far apart the results are.

python tools/compare_engines.py MODEL.onnx FEED.npz [FEED.npz ...]

Each feed holds one array for each input, under its name. The exit status is 1 if any output differs.
"""

from __future__ import annotations

import argparse
import sys

import numpy as np
import onnxruntime
import openvino

from pd2onnx_runtime.base.dtypes import Array


def distance(got: Array, want: Array) -> float:
    """Return the largest difference, for floats as a share of the largest value."""
    if (got.dtype, got.shape) != (want.dtype, want.shape):
        return np.inf
    if want.dtype.kind != "f":
        return 0.0 if np.array_equal(got, want) else np.inf
    finite = np.isfinite(want)
    if not np.array_equal(got[~finite], want[~finite], equal_nan=True):
        return np.inf
    return float(np.abs(got[finite] - want[finite]).max(initial=0) / np.abs(want[finite]).max(initial=1e-30))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("model")
    parser.add_argument("feeds", nargs="+")
    parser.add_argument("--tolerance", type=float, default=1e-3)
    arguments = parser.parse_args()
    session = onnxruntime.InferenceSession(arguments.model, providers=["CPUExecutionProvider"])
    # Left alone, OpenVINO computes in 16 bits wherever the processor can.
    compiled = openvino.Core().compile_model(arguments.model, "CPU", {"INFERENCE_PRECISION_HINT": "f32"})
    print(f"OpenVINO {openvino.__version__} against ONNX Runtime {onnxruntime.__version__}")
    agreed = True
    for path in arguments.feeds:
        with np.load(path) as stored:
            feed = dict(stored)
        results = zip(session.get_outputs(), compiled(feed).to_tuple(), session.run(None, feed), strict=True)
        for output, got, want in results:
            apart = distance(got, want)
            agreed &= apart <= arguments.tolerance
            print(f"{path}: {output.name} {list(want.shape)} differs by {apart:.1e}")
    return 0 if agreed else 1


if __name__ == "__main__":
    sys.exit(main())
