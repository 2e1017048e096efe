"""Seeded pictures, from -1 to 1, for models that find nothing in noise."""

from __future__ import annotations

import numpy as np

from ..base.dtypes import Array

# The strokes of a letter, between the points of a grid of 3 by 3, which are numbered by rows.
_LETTERS = "06 02 35 68,06 28 35,02 17,06 68,06 08 28,06 02 25 35,02 26 68,07 72,06 02 28 68,61 18 35,06 04 42 28"
_STROKES = [[(int(ends[0]), int(ends[1])) for ends in letter.split()] for letter in _LETTERS.split(",")]


def text(height: int, width: int, generator: np.random.Generator) -> Array:
    """Lines of dark letters on a light page. A low picture holds one line."""
    page = np.ones((height, width, 1))
    size = max(height * 5 // 8, 4) if height <= 64 else 16
    pen, letter_width, margin = max(size // 8, 1), size * 5 // 8, size // 2 if height > 64 else (height - size) // 2
    steps = np.linspace(0, 1, 2 * size)
    for top in range(margin, height - size - pen + 1, 2 * size) if margin >= 0 else ():
        end_of_line = int(width * generator.uniform(0.8, 1)) - size
        for left in range(size // 2, end_of_line, letter_width + 3 * pen):
            for start, end in _STROKES[generator.integers(len(_STROKES))]:
                rows = top + (start // 3 + (end // 3 - start // 3) * steps) * size / 2
                columns = left + (start % 3 + (end % 3 - start % 3) * steps) * letter_width / 2
                for down, right in np.ndindex(pen, pen):
                    page[rows.astype(int) + down, columns.astype(int) + right] = -1
    return page


def shapes(height: int, width: int, generator: np.random.Generator) -> Array:
    """Coloured ellipses and boxes, each smaller than the one that it may cover."""
    picture = np.zeros((height, width, 3)) + generator.uniform(-1, 1, 3)
    rows, columns = np.linspace(0, 1, height)[:, None], np.linspace(0, 1, width)
    for radius in np.geomspace(0.35, 0.03, 24):
        (y, x), (tall, wide) = generator.uniform(0.1, 0.9, 2), radius * generator.uniform(0.5, 1.5, 2)
        power = generator.choice([2, 16])
        picture[((rows - y) / tall) ** power + ((columns - x) / wide) ** power < 1] = generator.uniform(-1, 1, 3)
    return picture
