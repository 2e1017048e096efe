"""Inputs and outputs that a narrow engine gets in another form, through `--verify`."""

import numpy as np
import pytest

from tests.detectors.cases import saved
from tests.support.command import pd2onnx


def verified(engine, entry, folder):
    prefix, (feed, *_) = saved(entry, folder, False)
    for name, array in feed.items():
        np.save(folder / f"{name}.npy", array)
    inputs = [f"--input={name}={folder / name}.npy" for name in feed]
    done = pd2onnx(prefix, "-o", folder / "out.onnx", "--target", engine, "--verify", *inputs)
    assert ": ok," in done.stdout
    return done.stderr


@pytest.mark.engines("rknn")
def test_bytes_and_scalars(engine, tmp_path):
    call = "(x.transpose([0, 3, 1, 2]).astype('float32') * s).astype('uint8')"
    warned = verified(engine, {"call": call, "x": "uint8[1, 4, 5, 3] in 0..255", "s": "float32[] = 0.5"}, tmp_path)
    assert all(words in warned for words in ("float32[1, 4, 5, 3]", "float32[1]", "no uint8 outputs"))


@pytest.mark.engines("ncnn")
def test_lengths_and_bools(engine, tmp_path):
    call = "x * (paddle.arange(5, dtype='int32') < n[:, None]).astype('float32') * m.astype('float32')"
    verified(
        engine, {"call": call, "x": "float32[4, 5]", "n": "int32[4] = [2, -3, 99999, 0]", "m": "bool[4, 5]"}, tmp_path
    )


@pytest.mark.engines("rknn", "opencv4", "ncnn")
def test_paths_shorter_than_the_input(engine, tmp_path):
    tensors = {"x": "float32[2, 6, 4]", "t": "weight float32[4, 4]", "n": "int64[2] = [4, 2]"}
    assert "zeros fill" in verified(engine, {"call": "paddle.text.viterbi_decode(x, t, n)", **tensors}, tmp_path)
