"""Run ONNX files on engines and models on Paddle, and compare. A plain conversion imports only this and `outcome`."""

import os

USUAL_ENGINE = "onnxruntime"
PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg", ".jfif", ".bmp", ".tif", ".tiff", ".webp", ".gif", ".pgm", ".ppm")


def is_picture(file: object) -> bool:
    return isinstance(file, str | os.PathLike) and os.fspath(file).lower().endswith(PICTURE_SUFFIXES)
