"""Printed lines and pages, as PP-OCR's models take them."""

import functools

import numpy as np
from PIL import Image, ImageDraw, ImageFilter, ImageFont

FONTS = ("DejaVuSans.ttf", "DejaVuSerif.ttf", "DejaVuSansMono.ttf", "DejaVuSans-Bold.ttf", "arial.ttf", "times.ttf")
WORDS = (
    "the of and invoice total amount number quick brown fox jumps over lazy dog market river Street London Paris order "
    "payment received thank you model weight table figure result between January March yellow kitchen window Square "
    "address phone balance account delivery item price quantity zero box value north project review system August"
)


@functools.cache
def _fonts(size):
    found = [ImageFont.load_default(size)]
    for name in FONTS:
        try:
            found.append(ImageFont.truetype(name, size))
        except OSError:
            continue
    return found


def _text(rng, font, width):
    words = []
    while True:
        word = rng.choice([str(rng.choice(WORDS.split())), str(rng.integers(10, 99999))], p=[0.8, 0.2])
        words.append(word.upper() if rng.random() < 0.1 else word)
        if font.getlength(" ".join(words)) > width:
            return " ".join(words[:-1]) or words[0][:3]


def _printed(rng, size, font_sizes, rows, is_clean):
    paper, ink = ((255,) * 3, (0,) * 3) if is_clean else (rng.integers(190, 256, 3), rng.integers(0, 80, 3))
    image = Image.new("RGB", size, tuple(map(int, paper)))
    for row in rows:
        fonts = _fonts(int(rng.integers(*font_sizes)))
        font, left = fonts[0 if is_clean else rng.integers(len(fonts))], int(rng.integers(2, size[0] // 16))
        text = _text(rng, font, (size[0] - left) * rng.uniform(0.6, 1))
        ImageDraw.Draw(image).text((left, row), text, tuple(map(int, ink)), font, anchor="lm")
    if is_clean:
        return np.asarray(image, np.float32) / 255
    pixels = np.asarray(image.filter(ImageFilter.GaussianBlur(rng.uniform(0, 0.8))), np.float32)
    return (pixels + rng.normal(0, rng.uniform(0, 6), pixels.shape)).clip(0, 255).round() / 255


def lines(count, seed, is_clean=False):
    """Clean ones are black on white in one font; the others vary in font, colour, blur and noise."""
    rng = np.random.default_rng(seed)
    pictures = np.stack([_printed(rng, (320, 48), (22, 36), [24], is_clean) for _ in range(count)])
    return np.ascontiguousarray((pictures * 2 - 1).transpose(0, 3, 1, 2), np.float32)


def pages(count, seed, is_clean=False):
    rng = np.random.default_rng(seed)
    pictures = np.stack([_printed(rng, (480, 320), (14, 30), range(30, 300, 44), is_clean) for _ in range(count)])
    normalized = (pictures - [0.485, 0.456, 0.406]) / [0.229, 0.224, 0.225]
    return np.ascontiguousarray(normalized.transpose(0, 3, 1, 2), np.float32)
