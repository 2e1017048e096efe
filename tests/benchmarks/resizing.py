"""How far the steps' resize is from the predictors': `python -m tests.benchmarks.resizing`."""

import itertools
import math
import tempfile
from pathlib import Path

import cv2
import numpy as np
from PIL import Image

from tests.processing import predictors
from tests.processing.support import Converted, detector, mirror, picture, release, segmenter, transforms

SIDES = (213, 160)  # width and height
CV2 = {"nearest": 0, "bilinear": 1, "bicubic": 2, "area": 3, "lanczos": 4}
PILLOW = {"nearest": Image.NEAREST, "bilinear": Image.BILINEAR, "bicubic": Image.BICUBIC, "lanczos": Image.LANCZOS}


def methods():
    for name, code in CV2.items():
        steps = transforms({"ResizeImage": {"size": [*SIDES], "interpolation": name}})
        yield f"OpenCV, {name}", steps, lambda x, code=code: cv2.resize(x, SIDES, interpolation=code)
    steps = segmenter({"Resize": {"target_size": [*SIDES]}})
    yield "OpenCV, bilinear, in floats", steps, lambda x: cv2.resize(x.astype(np.float32), SIDES)
    steps = detector({"Resize": {"target_size": [160, 266], "interp": 2}})
    yield "OpenCV, bicubic, by a factor", steps, lambda x: predictors.keeping_ratio(x[..., ::-1], 160, 266, 2)[0]
    for name, code in PILLOW.items():
        steps = transforms({"ResizeImage": {"size": [*SIDES], "interpolation": name, "backend": "pil"}})
        yield f"Pillow, {name}", steps, lambda x, code=code: np.asarray(Image.fromarray(x).resize(SIDES, code))


def pixels(folder):
    sizes = np.exp(np.random.default_rng(0).uniform(math.log(20), math.log(1500), (40, 2))).astype(int)
    pictures = [picture(*size) for size in sizes]
    print("| Method | Values that differ | By at most |\n|---|---|---|")
    for name, steps, reference in methods():
        model = Converted(release(folder, mirror(), steps), preprocess="rgb")
        gaps = np.concatenate([np.abs(model(x)[0][0].transpose(1, 2, 0) - reference(x)).ravel() for x in pictures])
        print(f"| {name} | {np.mean(gaps > 0.05):.2%} | {gaps.max():.3g} |")


def sides():
    """The predictors' doubles against exact fractions, for every picture of 32 to 2,000 pixels a side."""
    short, long = np.array(list(itertools.combinations_with_replacement(range(32, 2001), 2))).T

    def multiples(side):
        return np.maximum(np.round(side / 32), 1)

    limit = np.minimum(long, 960)
    for name, theirs, ours in [
        ("DetResizeForTest, 960", multiples(np.floor(short * (limit / long))), multiples(short * limit // long)),
        ("RecResizeImg, 48", np.ceil(48 * (long / short)), -(-48 * long // short)),
        ("ResizeImage, short side 256", np.round(long * (256 / short)), np.round(long * 256 / short)),
        ("ResizeTableImage, 488", np.round(short * (488 / long)), np.round(short * 488 / long)),
    ]:
        print(f"{name}: another size for {np.mean(theirs != ours):.4%} of the pictures")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        pixels(Path(scratch))
    sides()
