"""`--draw`: an answer's mask and boxes on its picture."""

from __future__ import annotations

import colorsys
import io
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from ..base.dtypes import Array
from ..base.errors import ConversionError, printable
from ..write.atomic import write_atomically
from .answers import Answer

_GOLDEN_TURN = 0.618  # neighbouring classes get hues far apart


def save_drawing(path: Path, picture: Array, answer: Answer) -> None:
    canvas = Image.fromarray(picture if answer.mask is None else _tinted(picture, answer.mask))
    pen, thickness = ImageDraw.Draw(canvas), max(1, round(max(canvas.size) / 500))
    font = ImageFont.load_default(9 + 3 * thickness)
    for corners, kind, caption in answer.outlines or ():
        points = [(float(x), float(y)) for x, y in np.clip(np.nan_to_num(corners), -1, canvas.size)]
        pen.line([*points, points[0]], _colour(kind), thickness)
        if caption:
            pen.rectangle(pen.textbbox(points[0], caption, font), _colour(kind))
            pen.text(points[0], caption, "black", font)
    buffer = io.BytesIO()
    try:
        canvas.save(buffer, Image.registered_extensions()[path.suffix.lower()])
    except (OSError, ValueError, KeyError) as error:
        raise ConversionError(printable(f"cannot write {path}: {error}")) from error
    write_atomically(path, [buffer.getvalue()])


def _colour(kind: int) -> tuple[int, int, int]:
    red, green, blue = (round(255 * part) for part in colorsys.hsv_to_rgb(kind * _GOLDEN_TURN % 1, 0.8, 1))
    return red, green, blue


def _tinted(picture: Array, mask: Array) -> Array:
    """Class 0, the background, stays as it is."""
    if mask.dtype.kind == "f":
        colours, strength = np.array(_colour(1)), np.clip(mask, 0, 1) / 2
    else:
        classes, places = np.unique(mask, return_inverse=True)
        colours = np.array([_colour(int(each)) for each in classes], np.uint8)[places.reshape(mask.shape)]
        strength = (mask != 0) * np.float32(0.5)
    return np.asarray(np.round(picture * (1 - strength[..., None]) + colours * strength[..., None]), np.uint8)
