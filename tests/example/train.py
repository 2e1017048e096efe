"""Train the example model, a reader of noisy seven-segment digits, and store Paddle's answers beside it."""

from pathlib import Path

import numpy as np
import paddle
from paddle import nn

HERE = Path(__file__).parent
SEGMENTS = {
    "a": np.s_[0, 0:6],
    "b": np.s_[0:6, 5],
    "c": np.s_[5:11, 5],
    "d": np.s_[10, 0:6],
    "e": np.s_[5:11, 0],
    "f": np.s_[0:6, 0],
    "g": np.s_[5, 0:6],
}
DIGITS = ["abcdef", "bc", "abdeg", "abcdg", "bcfg", "acdfg", "acdefg", "abc", "abcdefg", "abcdfg"]


def draw(digits, rng):
    images = rng.normal(0, 0.15, (len(digits), 1, 16, 12)).astype("float32")
    for image, digit in zip(images, digits, strict=True):
        glyph = image[0, rng.integers(5) :, rng.integers(6) :]
        for segment in DIGITS[digit]:
            glyph[SEGMENTS[segment]] += 1
    return images


def main():
    paddle.seed(0)
    rng = np.random.default_rng(0)
    network = nn.Sequential(
        *(nn.Conv2D(1, 8, 3, padding=1), nn.BatchNorm2D(8), nn.Hardswish(), nn.MaxPool2D(2)),
        *(nn.Conv2D(8, 16, 3, padding=1), nn.ReLU(), nn.MaxPool2D(2), nn.Flatten(), nn.Linear(192, 10)),
    )
    optimizer = paddle.optimizer.Adam(5e-3, parameters=network.parameters())
    for _ in range(400):
        digits = rng.integers(10, size=64)
        nn.functional.cross_entropy(network(paddle.to_tensor(draw(digits, rng))), paddle.to_tensor(digits)).backward()
        optimizer.step()
        optimizer.clear_grad()
    reader = nn.Sequential(network, nn.Softmax())
    reader.eval()
    prefix = HERE / "model" / "digits"
    paddle.jit.save(reader, str(prefix), [paddle.static.InputSpec([-1, 1, 16, 12], "float32", "image")])
    digits = np.array([3, 1, 4, 1, 5, 9, 2, 6])
    images = draw(digits, rng)
    scores = paddle.jit.load(str(prefix))(paddle.to_tensor(images)).numpy()
    np.savez(HERE / "answers.npz", digits=digits, images=images, scores=scores)


if __name__ == "__main__":
    main()
