"""Run the converted example on ONNX Runtime, and compare it with the answers that Paddle gave."""

import sys
from pathlib import Path

import numpy as np
import onnxruntime

if __name__ == "__main__":
    answers = np.load(Path(__file__).with_name("answers.npz"))
    session = onnxruntime.InferenceSession(sys.argv[1], providers=["CPUExecutionProvider"])
    (scores,) = session.run(None, {"image": answers["images"]})
    error = np.abs(scores - answers["scores"]).max()
    print("digits shown:      ", *answers["digits"])
    print("Paddle reads:      ", *answers["scores"].argmax(1))
    print("ONNX Runtime reads:", *scores.argmax(1))
    print(f"largest difference in the scores: {error:.1e}")
    sys.exit(0 if error < 1e-5 else "The converted model does not agree with Paddle.")
