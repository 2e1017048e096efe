"""Convolutions with other channels, or at a lower resolution."""

import pytest

from tests.passes.harness import build_model, features, signed, simplified
from tests.support.tables import simplify

SHAPE = ("n", 4, "h", 6)


def conv(g, x, out, size=1, **attrs):
    weight = signed(out, x.shape[1] // attrs.get("group", 1), size, size, seed=out)
    return g.Conv(x, weight, signed(out), **{"pads": [size // 2] * 4} | attrs)


def enlarged(g, x, factor=2, **attrs):
    mode = {"coordinate_transformation_mode": "asymmetric", "nearest_mode": "floor"} | attrs
    return g.Resize(x, None, g.tensor([1, 1, factor, factor], "float32"), **mode)


def gated(g, x):
    return x * g.HardSigmoid(conv(g, g.Relu(conv(g, g.GlobalAveragePool(x), 3)), x.shape[1]))


def read_channels(build):
    simplified(build, SHAPE)
    graph = build_model(build, SHAPE, simplify).graph
    shapes = {tensor.name: tensor.dims for tensor in graph.initializer}
    return [shapes[node.input[1]][1] for node in graph.node if node.op_type == "Conv"]


CHANNELS = {
    "activated": (lambda g, x: conv(g, g.Relu(conv(g, x, 18)), 2), [4, 20]),
    "narrow": (lambda g, x: conv(g, g.Relu(conv(g, x, 12)), 2), [4, 16]),
    "suitable": (lambda g, x: conv(g, g.Relu(conv(g, x, 24)), 2), [4, 24]),
    "depthwise and gated": (
        lambda g, x: conv(g, gated(g, conv(g, g.Relu(conv(g, x, 21)), 21, 3, group=21)), 2),
        [4, 1, 24, 16, 24],
    ),
    "very narrow": (lambda g, x: conv(g, gated(g, g.Relu(conv(g, x, 4))), 2), [4, 4, 16, 4]),
    "joined": (lambda g, x: conv(g, g.Concat(x, g.Relu(conv(g, x, 14)), axis=1), 2), [4, 20]),
    "an output too": (lambda g, x: [conv(g, y := g.Relu(conv(g, x, 18)), 2), y], [4, 18]),
    "read by another op": (lambda g, x: [conv(g, y := g.Relu(conv(g, x, 18)), 2), g.Softmax(y, axis=1)], [4, 18]),
}


@pytest.mark.parametrize(("build", "channels"), CHANNELS.values(), ids=CHANNELS)
def test_channels_are_padded(build, channels):
    assert read_channels(build) == channels


def pyramid(g, x, size, **attrs):
    deep = features(g, x, 64)
    return conv(
        g, g.Concat(enlarged(g, deep, 4), g.Neg(enlarged(g, x, 4)), enlarged(g, -deep, 4), axis=1), 3, size, **attrs
    )


UPSAMPLED = {
    "pointwise": (lambda g, x: conv(g, enlarged(g, features(g, x, 64)), 3), "Conv Resize"),
    "3 x 3": (lambda g, x: conv(g, enlarged(g, features(g, x, 64)), 3, 3), "ConvTranspose"),
    "pointwise, joined": (lambda g, x: pyramid(g, x, 1), "Resize Neg Neg Concat Conv Resize Conv Add"),
    "3 x 3, joined": (lambda g, x: pyramid(g, x, 3), "Resize Neg Neg Resize Resize Concat ConvTranspose Conv Add"),
    "few channels": (lambda g, x: conv(g, enlarged(g, features(g, x, 8)), 3, 3), "Resize Conv"),
    "interpolated": (lambda g, x: conv(g, enlarged(g, features(g, x, 64), mode="linear"), 3, 3), "Resize Conv"),
    "unpadded": (lambda g, x: conv(g, enlarged(g, features(g, x, 64)), 3, 3, pads=[0] * 4), "Resize Conv"),
}


@pytest.mark.parametrize(("build", "left"), UPSAMPLED.values(), ids=UPSAMPLED)
def test_a_convolution_goes_before_the_upsampling(build, left):
    assert simplified(build, SHAPE) == f"Conv Tanh {left}"
