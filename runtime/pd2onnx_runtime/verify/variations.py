"""Other values for a feed, at the same sizes."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator
from typing import NamedTuple

import numpy as np

from ..base.dtypes import Array
from ..paddle.program import Input, Program
from . import pictures
from .feeds import Feed, axis_roles, is_content, table_sizes


class _Style(NamedTuple):
    name: str
    low: float
    high: float
    draw: Callable[[int, int, np.random.Generator], Array] | None = None


_STYLES = (
    _Style("text", -1, 1, pictures.text),
    _Style("text", -2, 2, pictures.text),
    _Style("shapes", -2, 2, pictures.shapes),
    _Style("shapes", 0, 1, pictures.shapes),
    _Style("noise", 0, 1),
    _Style("noise", -1, 0),
    _Style("noise", -4, 4),
    _Style("text", 0, 255, pictures.text),
    _Style("shapes", 0, 255, pictures.shapes),
    _Style("noise", -16, 16),
    _Style("noise", -255, 255),
)
_LOUDEST_IN_HALF = 4  # beyond it, a model that is right on its own inputs may overflow


def livelier_feeds(program: Program, feed: Feed, given: Collection[str], is_half: bool) -> Iterator[tuple[str, Feed]]:
    """Yield feeds that may wake a model which is silent on `feed`, each with a description. Given inputs stay."""
    limits = table_sizes(program)
    free = [entry for entry in program.inputs if entry.name not in given and feed[entry.name].size]
    for seed, style in enumerate(_STYLES):
        if is_half and style.high > _LOUDEST_IN_HALF:
            continue
        if style.draw and not any(_is_image(entry) for entry in free):
            continue
        generator, fresh = np.random.default_rng(seed), {}
        for entry in free:
            if (values := _styled(entry, feed[entry.name].shape, style, limits.get(entry.var), generator)) is not None:
                fresh[entry.name] = np.array(values, entry.dtype, order="C")
        if fresh:
            yield f"{style.name} from {style.low} to {style.high}", feed | fresh


def shuffled_feeds(feed: Feed) -> Iterator[Feed]:
    """Draw each input anew from its own values, so that ids stay in their table and signs stay as they are."""
    generator = np.random.default_rng(0)
    for gain in (0.5, 2, 1, 0.1):
        yield {
            name: np.array(_redrawn(array, gain, generator), array.dtype, order="C") if array.size else array
            for name, array in feed.items()
        }


def _redrawn(array: Array, gain: float, generator: np.random.Generator) -> Array:
    drawn = array.ravel()[generator.integers(0, array.size, array.shape)]
    if array.dtype.kind in "fc":
        with np.errstate(over="ignore"):
            return np.asarray(drawn * gain if array.any() else generator.random(array.shape))
    is_flat = (array == array.flat[0]).all()
    return np.asarray(np.abs(drawn.astype(np.int64) - 1) if is_flat and gain < 1 else drawn)


def _is_image(entry: Input) -> bool:
    return "height" in axis_roles(entry) and is_content(entry)


def _styled(
    entry: Input, shape: tuple[int, ...], style: _Style, limit: int | None, generator: np.random.Generator
) -> Array | None:
    """Return None for an input whose values have a meaning to keep."""
    if not is_content(entry):
        return None
    if entry.dtype == "bool":
        return np.asarray(generator.random(shape) < generator.choice([0, 0.5, 1]))
    if entry.dtype.startswith("int"):
        return generator.integers(0, min(limit, np.iinfo(entry.dtype).max), shape) if limit else None
    if style.draw and _is_image(entry):
        roles = axis_roles(entry)
        height, width, channels = (shape[roles.index(role)] for role in ("height", "width", "channels"))
        picture = style.draw(height, width, generator)
        picture = picture[..., np.arange(channels) % picture.shape[-1]]
        if roles[-1] != "channels":
            picture = picture.transpose(2, 0, 1).reshape(channels, *[1] * (len(shape) - 4), height, width)
        unit = np.broadcast_to((picture + 1) / 2, shape)
    else:
        unit = np.asarray(generator.random(shape))
    if entry.dtype == "uint8":
        return np.asarray(unit * min(limit - 1 if limit else 255, 255))
    return np.asarray(style.low + unit * (style.high - style.low))
