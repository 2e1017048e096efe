"""The outputs of the steps after a model, in words and as shapes to draw."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from ..base.dtypes import Array
from ..processing.recipe import Recipe
from .text_boxes import text_boxes


class Outline(NamedTuple):
    corners: Array  # [points, 2]
    kind: int = 0
    caption: str = ""


class Answer(NamedTuple):
    lines: list[str]
    outlines: Sequence[Outline] | None = None
    mask: Array | None = None  # classes, or a share from 0 to 1


def read_answer(outputs: Mapping[str, Array], names: Sequence[str] | None, recipe: Recipe) -> Answer | None:
    """Read the first picture's. None if the outputs are not those of a task that is known here."""

    def name(index: int) -> str:
        return names[index] if names and 0 <= index < len(names) else str(index)

    first = {key: array[0] for key, array in outputs.items() if array.ndim and len(array)}
    if "characters" in first:
        return Answer(["".join(name(index) for index in first["characters"] if index >= 0)])
    if "labels" in first and "scores" in first:
        pairs = zip(first["labels"], first["scores"], strict=True)
        return Answer([f"{name(label)} {score:.4f}" for label, score in pairs if label >= 0])
    if "tokens" in first:
        cells = [box for box in first.get("boxes", ()) if box[0] >= 0]
        table = "".join(name(index) for index in first["tokens"] if index >= 0)
        lines = [f"<html><body><table>{table}</table></body></html>", *map(_numbers, cells)]
        return Answer(lines, [Outline(_corners(box)) for box in cells])
    if "boxes" in outputs and "counts" in first:
        rows = outputs["boxes"][: first["counts"]]
        rows = rows[np.argsort(-rows[:, 1], kind="stable")]
        places = rows[:, 2:] if rows.shape[1] == 10 else rows[:, 2:6]
        found = [
            (place, int(row[0]), f"{name(int(row[0]))} {row[1]:.4f}") for row, place in zip(rows, places, strict=True)
        ]
        lines = [f"{caption} {_numbers(place)}" for place, _, caption in found]
        return Answer(lines, [Outline(_corners(place), kind, caption) for place, kind, caption in found])
    if "mask" not in first:
        return None
    mask = first["mask"]
    if (ratio := recipe.unclip_ratio) is not None:
        boxes = text_boxes(mask, ratio)
        return Answer([_numbers(box.reshape(-1)) for box in boxes], [Outline(box) for box in boxes], mask)
    if mask.dtype.kind == "f":
        return Answer([f"foreground {mask.mean():.1%}"], None, mask)
    counted = zip(*np.unique(mask, return_counts=True), strict=True)
    return Answer(
        [f"{name(label) if names else f'class {label}'} {n / mask.size:.1%}" for label, n in counted], None, mask
    )


def _numbers(coordinates: Array) -> str:
    return " ".join(str(int(number)) for number in np.round(coordinates))


def _corners(box: Array) -> Array:
    return (box[[0, 1, 2, 1, 2, 3, 0, 3]] if len(box) == 4 else box).reshape(-1, 2)
