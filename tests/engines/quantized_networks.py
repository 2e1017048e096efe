"""Random small networks, in float32 and with PaddleSlim's quantizers before each layer."""

import random

import numpy as np
import paddle

from tests.engines.drawn_layers import DrawnLayers
from tests.support import real_paddle

_SHAPE = (8, 8, 8)
_ACTIVATIONS = ["{}", "{}", "F.relu({})", "F.relu6({})", "F.hardswish({})", "F.silu({})", "F.leaky_relu({}, 0.2)"]
_GATES = ["F.sigmoid({})", "F.hardsigmoid({})"]
# Each keeps the shape [batch, 8, 8, 8]. `a` and `b` are earlier results, and `layer` and `dense` draw a layer.
_STEPS = [
    "{layer}({a})",
    "{layer}({a})",
    "{layer}({a}) + {b}",
    "{layer}({a}) + {layer2}({b})",
    "{layer}({a}) * 0.5",
    "conv({a}, 3, groups=8)",
    "conv(paddle.concat([{a}, {b}], 1), 1)",
    "paddle.concat([conv({a}, 1, width=4), conv({b}, 3, width=4)], 1)",
    "paddle.concat([{a}[:, 4:], conv({a}[:, :4], 1, width=4)], 1)",
    "{a} * {gate}",
    "{a} + {a} * {gate}",
    "F.interpolate({layer}(F.max_pool2d({a}, 2)), scale_factor=2)",
    "F.interpolate({layer}({a})[:, :, ::2, ::2], scale_factor=2, mode='bilinear')",
    "deconv(F.avg_pool2d({a}, 2))",
    "conv(F.pad({a}, [1, 1, 1, 1]), 3, padding=0)",
    "F.max_pool2d({layer}({a}), 3, 1, 1)",
    "F.avg_pool2d({layer}({a}), 3, 1, 1)",
    "F.channel_shuffle({layer}({a}), 2)",
    "dense({a}.transpose([0, 2, 3, 1])).transpose([0, 3, 1, 2])",
    "dense({a}.flatten(2).transpose([0, 2, 1])).transpose([0, 2, 1]).reshape([-1, 8, 8, 8])",
    "norm(dense({a}.reshape([-1, 8]))).reshape([-1, 8, 8, 8])",
    "F.softmax(q(dense({a})) @ q(dense({b})).transpose([0, 1, 3, 2]) * 0.2) @ {a}",
    "{a} + paddle.arange(paddle.shape({a})[2]).astype('float32')[:, None] * 0.1",
    "dense(norm({a}.flatten(2).mean(2)))[:, :, None, None] + {b}",
    "dense(norm({a}.transpose([0, 2, 3, 1]).flatten(1, 2).mean(1)))[:, :, None, None] * {b}",
    "F.layer_norm(dense({a}) + {b}, 8)",
]


def random_source(seed):
    draw, names, lines = random.Random(seed), ["x"], []

    def layer():
        return f"(lambda t: {draw.choice(['{}', 'norm({})']).format(f'conv(t, {draw.choice([1, 3])})')})"

    for index in range(draw.randint(2, 5)):
        a, b = names[-1] if draw.random() < 0.7 else draw.choice(names), draw.choice(names)
        gate = draw.choice(_GATES).format(f"conv(F.adaptive_avg_pool2d({a}, 1), 1)")
        step = draw.choice(_STEPS).format(a=a, b=b, gate=gate, layer=layer(), layer2=layer())
        lines.append(f"v{index} = {draw.choice(_ACTIVATIONS).format(step)}")
        names.append(f"v{index}")
    source = "\n".join(lines)
    results = [name for name in names[1:] if source.count(name) == 1 or draw.random() < 0.2]
    return f"{source}\n[{', '.join(f'conv({name}, 1)' if draw.random() < 0.5 else name for name in results)}]"


def pictures(seed):
    return np.random.default_rng(seed).normal(0.5, 1, (4, *_SHAPE)).astype("float32")


def export(seed, prefix, is_quantized):
    source, measured = random_source(seed), DrawnLayers(seed)
    measured.run(source, x=paddle.to_tensor(pictures(seed)))
    layers = DrawnLayers(seed, measured.seen if is_quantized else None)
    real_paddle.export_program(lambda x: layers.run(source, x=x), prefix, x=[-1, _SHAPE[0], -1, -1])
