"""What chains are made of. Each size but the batch is `n`, so that an op's operand also fits the wrong axis.

A step takes and gives `t`. `u` is the result of the chain's first layer, and `y` a second input.
"""

from typing import NamedTuple


class Family(NamedTuple):
    rank: int
    sizes: tuple  # within one vector of a kernel, and beyond it with a remainder
    layers: list
    steps: list


_ANY_LAYERS = [
    *("q(x)", "dense(x)", "q(x) @ q(y) / n**0.5", "q(paddle.concat([x[:, :4], y[:, 4:]], 1))"),
    "paddle.concat([q(x[:, :4]), q(y[:, 4:] * 0.3)], 1)",
]
_ANY_STEPS = [
    *(f"F.{name}(t)" for name in ["relu", "relu6", "sigmoid", "hardsigmoid", "hardswish", "silu", "mish", "gelu"]),
    *(f"F.{name}(t)" for name in ["elu", "selu", "softplus", "tanh"]),
    *("F.leaky_relu(t, 0.2)", "F.leaky_relu(t, -0.5)", "F.leaky_relu(t, 1.5)", "F.prelu(t, stored(n))"),
    *("t.clip(-0.7, 0.4)", "t.clip(min=0.3)", "t.abs()", "t.square()", "-t", "(t * 0.3).exp()"),
    *("t * -1.5", "t + 0.7", "0.4 - t", "t / 3", "t * 0.5 + 1", "paddle.maximum(t, stored(1) * 0.3)"),
    *("t * stored(n)", "t + stored(n)", "t * stored(n, 1)", "t + stored(n, 1)", "stored(n) - t", "t + stored(n, n)"),
    *("t + y", "t * y", "y - t", "t + t", "t * F.sigmoid(y)", "paddle.minimum(t, y)", "t + t.tanh()"),
    *("t + u", "t * u", "u - t", "paddle.where(y > 0, t, u)", "paddle.concat([t[:, :4], u[:, 4:]], 1)"),
    *("norm(t)", "F.layer_norm(t, n, stored(n), stored(n), 0.001)", "F.layer_norm(t, n, epsilon=0.001)"),
    *("F.instance_norm(t, eps=0.001)", "F.group_norm(t, 2, 0.001, stored(n), stored(n))"),
    *(
        "t * (t.square().mean(-1, True) + 0.1).rsqrt() * stored(n)",
        "t / (t.square().sum(1, keepdim=True) + 0.1).sqrt()",
    ),
    *("F.softmax(t, 1)", "F.softmax(t, -1)", "F.log_softmax(t, -1)"),
    *("t.mean(1, True) + y", "t - t.mean(-1, True)", "t.max(2, True) * y", "t.cumsum(1) * 0.3", "t.flip(1)"),
    *("paddle.concat([t[:, 3:], y[:, :3]], 1)", "paddle.concat([y, t], 2)[:, :, 3 : n + 3]"),
    *("paddle.concat(t.split(2, -1)[::-1], -1)", "dense(t)", "t + dense(y)", "t @ y / n**0.5", "y @ t / n**0.5"),
    "t.matmul(y, transpose_y=True) / n**0.5",
    *("q(t.mean(1) * stored(n)).unsqueeze(1) + y", "q(norm(t.max(-1))).unsqueeze(-1) * y"),
    "F.relu(t.sum(2) * 0.3 + stored(n)).unsqueeze(2) - y",
]
_IMAGE_LAYERS = [
    *(
        "conv(x, 1)",
        "conv(x, 3)",
        "conv(x, 3, groups=n)",
        "deconv(x)[:, :, :n, :n]",
        "deconv(x[:, :, : n // 2, : n // 2])",
    ),
    "dense(x.reshape([-1, n])).reshape([-1, n, n, n])",
]
_IMAGE_STEPS = [
    *("t * stored(n, 1, 1)", "t + stored(n, 1, 1)", "stored(n, 1, 1) - t", "t / (stored(n, 1, 1).abs() + 0.5)"),
    *("t + stored(n, n, n)", "t + conv(y, 1)", "t.sum([2, 3], keepdim=True) * 0.1 + y"),
    *("F.max_pool2d(t, 3, 1, 1)", "F.avg_pool2d(t, 3, 1, 1)", "F.avg_pool2d(t, 3, 1, 1, exclusive=False)"),
    *("F.max_pool2d(t, 2).tile([1, 1, 2, 2])", "F.interpolate(F.avg_pool2d(t, 2), scale_factor=2)"),
    "F.interpolate(t, scale_factor=2, mode='bilinear')[:, :, 3 : n + 3, 3 : n + 3]",
    *("F.adaptive_avg_pool2d(t, 1) + y", "t * F.adaptive_max_pool2d(t, 1)"),
    *("t.transpose([0, 2, 3, 1])", "t.transpose([0, 1, 3, 2])", "t.transpose([0, 3, 1, 2])"),
    *("F.channel_shuffle(t, 2)", "F.pixel_shuffle(t, 2).reshape([-1, n, n, n])"),
    *(
        "(t.reshape([-1, n]) * stored(n)).reshape([-1, n, n, n])",
        "(t.flatten(2) + stored(n * n)).reshape([-1, n, n, n])",
    ),
    *("F.max_pool2d(F.pad(t, [1, 1, 1, 1]), 3, 1)", "F.avg_pool2d(F.pad(t, [1, 1, 1, 1]), 3, 1)"),
    *("conv(F.pad(t, [1, 1, 1, 1], value=0.5), 3, padding=0)", "conv(F.pad(t, [2, 0, 0, 2]), 3, padding=0)"),
    "conv(F.pad(t, [1, 1, 1, 1], 'reflect'), 3, padding=0)",
    *("conv(t, 1)", "conv(t, 3)", "conv(t, 3, groups=n)", "conv(t, 1, groups=2)"),
]
_SEQUENCE_LAYERS = [
    *("conv(x, 1)", "conv(x, 3)", "dense(x.reshape([-1, n])).reshape([-1, n, n])", "dense(x[:, 0])[:, None] + y"),
    "conv(x[:, :, None], 1)[:, :, 0]",
]
_SEQUENCE_STEPS = [
    *("t.transpose([0, 2, 1])", "dense(t.transpose([1, 0, 2])).transpose([1, 0, 2])", "t[:, :1] + y", "t[:, -1:] * y"),
    *("(t.reshape([-1, n]) * stored(n)).reshape([-1, n, n])", "(t.flatten(1) + stored(n * n)).reshape([-1, n, n])"),
    *("norm(t.reshape([-1, n])).reshape([-1, n, n])", "F.softmax(t + stored(n, n), -1) @ y"),
    *("F.softmax(t @ y.transpose([0, 2, 1]) / n, -1) @ u", "F.softmax(y @ t / -n, 1) @ y"),
    "F.softmax(t.reshape([-1, n, 2, n // 2]).transpose([0, 2, 1, 3]), -1).transpose([0, 2, 1, 3]).flatten(2)",
    *("F.max_pool1d(t, 3, 1, 1)", "F.avg_pool1d(t, 3, 1, 1)", "F.adaptive_avg_pool1d(t, 1) * y", "t.tril()"),
    *("conv(t, 1)", "conv(t, 3)", "conv(t, 3, groups=n)", "conv(F.pad(t, [2, 0], data_format='NCL'), 3, padding=0)"),
]

FAMILIES = {
    "images": Family(4, (8, 20), _ANY_LAYERS + _IMAGE_LAYERS, _ANY_STEPS + _IMAGE_STEPS),
    "sequences": Family(3, (8, 68), _ANY_LAYERS + _SEQUENCE_LAYERS, _ANY_STEPS + _SEQUENCE_STEPS),
}
