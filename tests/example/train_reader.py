"""Train the demo's text recognizer on lines of seven-segment digits, and draw the picture that it is shown."""

from pathlib import Path

import numpy as np
import paddle
from paddle import nn
from PIL import Image
from train import DIGITS, SEGMENTS

HERE = Path(__file__).parent
HEIGHT, STEP = 16, 2  # pixels that the model takes, and of each step of its output


def draw(digits, width, rng):
    """Return RGB of dark digits on a light ground, and the class of each step: 0 for a blank, else the digit + 1."""
    ink, classes, left, top = (
        np.zeros((HEIGHT, width)),
        np.zeros(width // STEP, int),
        rng.integers(1, 5),
        rng.integers(1, 5),
    )
    for digit in digits:
        if left + 6 >= width:
            break
        for segment in DIGITS[digit]:
            ink[top:, left:][SEGMENTS[segment]] = 1
        classes[(left + 2) // STEP : (left + 4) // STEP + 1] = digit + 1
        left += rng.integers(9, 12)
    ground, pen = rng.uniform(170, 255, 3), rng.uniform(0, 90, 3)
    return (ground + ink[..., None] * (pen - ground)).astype(np.uint8), classes


def batch(rng):
    lines, classes = zip(*(draw(rng.integers(10, size=rng.integers(1, 7)), 64, rng) for _ in range(32)), strict=True)
    x = np.stack(lines).transpose(0, 3, 1, 2) / 127.5 - 1
    x += (np.roll(x, 1, 2) + np.roll(x, 1, 3) - 2 * x) * rng.uniform(0, 0.2) + rng.normal(0, 0.1, x.shape)
    classes = np.stack(classes)
    x[:8, :, :, 56:], classes[:8, 26:] = 0, -100  # the grey that a short line is padded with
    classes[:8, 29:] = 0
    return paddle.to_tensor(x.astype("float32")), paddle.to_tensor(classes)


class Reader(nn.Layer):
    def __init__(self):
        super().__init__()
        self.layers = nn.Sequential(
            *(nn.Conv2D(3, 8, 3, padding=1), nn.BatchNorm2D(8), nn.ReLU(), nn.MaxPool2D(2)),
            *(nn.Conv2D(8, 24, (8, 5), padding=(0, 2)), nn.BatchNorm2D(24), nn.ReLU(), nn.Conv2D(24, 11, 1)),
        )

    def forward(self, x):
        scores = self.layers(x).squeeze(2).transpose([0, 2, 1])
        return scores if self.training else nn.functional.softmax(scores)


def main():
    paddle.seed(0)
    rng, reader = np.random.default_rng(0), Reader()
    optimizer = paddle.optimizer.Adam(1e-2, parameters=reader.parameters())
    for _ in range(400):
        x, classes = batch(rng)
        nn.functional.cross_entropy(reader(x), classes).backward()
        optimizer.step()
        optimizer.clear_grad()
    reader.eval()
    spec = paddle.static.InputSpec([-1, 3, HEIGHT, -1], "float32", "x")
    paddle.jit.save(reader, str(HERE / "reader" / "inference"), [spec])
    (HERE / "reader" / "inference.pdiparams.info").unlink(missing_ok=True)
    line = Image.fromarray(draw([3, 1, 4, 1, 5, 9, 2, 6], 84, rng)[0])
    line.resize((line.width * 3, line.height * 3), Image.Resampling.NEAREST).save(HERE / "line.png")


if __name__ == "__main__":
    main()
