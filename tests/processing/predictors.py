"""What Paddle's predictors feed a model, in floats and with OpenCV and Pillow. Each takes BGR and gives CHW."""

import math

import cv2
import numpy as np
from PIL import Image

from .support import MEAN, STD


def chw(x, mean=MEAN, std=STD, scale=1 / 255):
    return ((x.astype(np.float32) * scale - mean) / std).transpose(2, 0, 1).astype(np.float32)


def rgb(x):
    return np.ascontiguousarray(x[..., ::-1])


def pad(x, height, width):
    return np.pad(x, ((0, 0), (0, height - x.shape[1]), (0, width - x.shape[2])))


def canvas(x, height, width, fill):
    result = np.zeros((height, width, 3), np.float32) + fill
    result[: x.shape[0], : x.shape[1]] = x
    return result


def scaled(x, factor, method=cv2.INTER_LINEAR):
    return cv2.resize(x, (round(x.shape[1] * factor), round(x.shape[0] * factor)), interpolation=method)


def by_short(x, side, method=cv2.INTER_LINEAR):
    return scaled(x, side / min(x.shape[:2]), method)


def by_long(x, side):
    return scaled(x, side / max(x.shape[:2]))


def within(x, limits):
    return min(max(limits) / max(x.shape[:2]), min(limits) / min(x.shape[:2]))


def with_pillow(x, side, method):
    factor = side / min(x.shape[:2])
    return np.asarray(Image.fromarray(x).resize((round(x.shape[1] * factor), round(x.shape[0] * factor)), method))


def centre(x, width, height):
    top, left = (x.shape[0] - height) // 2, (x.shape[1] - width) // 2
    return x[top : top + height, left : left + width]


def text_sides(height, width, limit, kind, most=4000):
    ratio = min(limit / max(height, width), 1) if kind == "max" else max(limit / min(height, width), 1)
    sides = [int(height * ratio), int(width * ratio)]
    sides = [int(side * (most / max(sides))) for side in sides] if max(sides) > most else sides
    return [max(round(side / 32) * 32, 32) for side in sides]


def text_page(x, limit, kind, most=4000):
    if sum(x.shape[:2]) < 64:
        x = canvas(x, max(32, x.shape[0]), max(32, x.shape[1]), 0).astype(np.uint8)
    return chw(cv2.resize(x, text_sides(*x.shape[:2], limit, kind, most)[::-1]))


def text_line(x, height, least, most=3200):
    ratio = x.shape[1] / x.shape[0]
    whole = min(int(height * max(least / height, ratio)), most)
    return pad(chw(cv2.resize(x, (min(math.ceil(height * ratio), whole), height)), 0.5, 0.5), height, whole)


def keeping_ratio(x, least, most, method):
    """PaddleDetection hands OpenCV the factor, not the sides."""
    factor = least / min(x.shape[:2])
    factor = most / max(x.shape[:2]) if np.round(factor * max(x.shape[:2])) > most else factor
    return cv2.resize(rgb(x), None, fx=factor, fy=factor, interpolation=method), factor


def to_stride(x, stride):
    return pad(x, *(math.ceil(side / stride) * stride for side in x.shape[1:]))


def letterbox(x, height, width):
    x = scaled(rgb(x), min(height / x.shape[0], width / x.shape[1]), cv2.INTER_AREA)
    rows, columns = (height - x.shape[0]) / 2, (width - x.shape[1]) / 2
    borders = (round(each + tip) for each in (rows, columns) for tip in (-0.1, 0.1))
    return cv2.copyMakeBorder(x, *borders, cv2.BORDER_CONSTANT, value=(127.5,) * 3)


def warped(x, height, width, keeps_size):
    if keeps_size:
        height, width = ((side | 31) + 1 for side in x.shape[:2])
    factor = 1 if keeps_size else width / max(x.shape[:2])
    y, middle = (side // 2 if keeps_size else side / 2 for side in x.shape[:2])
    matrix = np.array([[factor, 0, width / 2 - middle * factor], [0, factor, height / 2 - y * factor]])
    return cv2.warpAffine(x, matrix, (width, height))


def softmax(x):
    powers = np.exp(x - x.max(-1, keepdims=True))
    return powers / powers.sum(-1, keepdims=True)


def picodet_rows(scores, bins, strides, height, width):
    """One picture's rows, in the pixels that the model saw."""
    boxes, chances = [], []
    for own, spread, stride in zip(scores, bins, strides, strict=True):
        y, x = (np.mgrid[: math.ceil(height / stride), : math.ceil(width / stride)].reshape(2, -1) + 0.5) * stride
        reach = softmax(spread.reshape(len(own), 4, -1)) @ np.arange(spread.shape[1] // 4) * stride
        best = np.argsort(-own.max(1))[:1000]
        boxes.append((np.stack([x, y, x, y], 1) + reach * [-1, -1, 1, 1])[best])
        chances.append(own[best])
    boxes, rows = np.concatenate(boxes), []
    for label, column in enumerate(np.concatenate(chances).T):
        kept = []
        for index in np.argsort(-column)[:200]:
            if column[index] > 0.4 and len(kept) < 100 and all(overlap(boxes[index], boxes[k]) <= 0.5 for k in kept):
                kept.append(index)
        rows += [[label, column[k], *np.clip(boxes[k], 0, [width, height] * 2)] for k in kept]
    return np.array(rows)


def overlap(a, b):
    shared = max(min(a[2], b[2]) - max(a[0], b[0]), 0) * max(min(a[3], b[3]) - max(a[1], b[1]), 0)
    return shared / ((a[2] - a[0]) * (a[3] - a[1]) + (b[2] - b[0]) * (b[3] - b[1]) - shared)
