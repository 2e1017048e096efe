"""Layers with seeded weights for the source of a test network, in float32 or as PaddleSlim quantizes them."""

import numpy as np
import paddle
import paddle.nn.functional as F

from tests.support import real_paddle

# A value near a midpoint may round to the other level, and the layers after it spread that.
FLIPPED_LEVELS = 0.04


class DrawnLayers:
    """Without `ranges`, one for each call of `q`, it computes in float32 and records them."""

    def __init__(self, seed, ranges=None, width=8):
        self.width = width
        self.draw, self.ranges, self.seen = np.random.default_rng(seed), ranges and iter(ranges), []

    def run(self, source, **inputs):
        calls = {name: getattr(self, name) for name in ("q", "conv", "deconv", "dense", "norm", "stored")}
        return real_paddle.evaluate(source, calls | inputs)

    def q(self, x):
        if not self.ranges:
            self.seen.append(max(float(x.abs().max()), 0.1) if paddle.in_dynamic_mode() else None)
            return x
        limit = self._stored(np.array([next(self.ranges)]))
        return paddle._C_ops.fake_quantize_dequantize_moving_average_abs_max(x, limit, None, None, 0.9, 8, True, 0)[0]

    def conv(self, x, size, width=None, groups=1, padding=None):
        width = width or self.width
        weight = self._weight([width, x.shape[1] // groups, *[size] * (x.ndim - 2)], 0)
        convolve = F.conv2d if x.ndim == 4 else F.conv1d
        return convolve(self.q(x), weight, self._bias(width), 1, size // 2 if padding is None else padding, 1, groups)

    def deconv(self, x):
        return F.conv2d_transpose(self.q(x), self._weight([self.width, self.width, 2, 2], 1), self._bias(self.width), 2)

    def dense(self, x):
        product, bias = self.q(x) @ self._weight([self.width, self.width], 1), self._bias(self.width)
        return product if bias is None else product + bias

    def norm(self, x):
        mean, variance, scale, shift = (self.draw.uniform(*span, self.width) for span in [(-1, 1), (0.5, 2)] * 2)
        return F.batch_norm(x, *map(self._stored, (mean, variance, scale + np.sign(scale) / 2, shift - 1)))

    def stored(self, *shape):
        return self._stored(self.draw.normal(0, 1, shape))

    def _weight(self, shape, axis):
        weight = self._stored(self.draw.normal(0, (shape[axis] / np.prod(shape)) ** 0.5, shape))
        if not self.ranges:
            return weight
        return paddle._C_ops.fake_channel_wise_quantize_dequantize_abs_max(weight, 8, 0, axis)[0]

    def _bias(self, width):
        return self._stored(self.draw.normal(0, 0.3, width)) if self.draw.random() < 0.5 else None

    def _stored(self, array):
        array = array.astype("float32")
        if paddle.in_dynamic_mode():
            return paddle.to_tensor(array)
        return paddle.create_parameter(array.shape, "float32", default_initializer=paddle.nn.initializer.Assign(array))
