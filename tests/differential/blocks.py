"""The groups of ops that rewrites look for, each drawn with twists under which a rewrite must change or hold back."""

from .expressions import LAYERS, OTHERS, SCALARS, SHAPING, activation, affine, convolution, product


def _image(d):
    """One with pixels: ONNX leaves a window undefined where it does not fit."""
    x = d.pick("f", [4])
    if not all(all(array.shape[1:]) for array in d.scope[x]):
        raise LookupError
    return x


def _convolved(d, x, width, kernel=1, options=""):
    bias = d.choice([None, d.weight(width)])
    return f"F.conv2d({x}, {d.weight(width, d.fixed(x, 1), kernel, kernel)}, {bias}, padding={kernel // 2}{options})"


def _projected(d, x, width):
    return f"F.linear({x}, {d.weight(d.fixed(x, -1), width)}, {d.choice([None, d.weight(width)])})"


def scaled_activation(d):
    x = _image(d)
    inner = f"F.{d.choice(['hardswish', 'relu', 'silu'])}({_convolved(d, x, d.choice([3, 4, 16]), d.choice([1, 3]))})"
    return f"({inner} * {d.choice([d.weight(1), d.choice(SCALARS)])} + {d.weight(1)}).tanh()"


def gate(d):
    x = _image(d)
    pooled = _convolved(d, x, d.fixed(x, 1)).replace(x, f"F.adaptive_avg_pool2d({x}, 1)", 1)
    gated = f"{x} * {d.choice([f'F.hardsigmoid({pooled})', f'F.sigmoid({x})', d.weight(1)])}"
    return d.choice([gated, f"{x} + {gated}", f"{gated} + {d.like(x)}", f"{x} - {gated}"])


def upsampling(d):
    x, width = _image(d), d.between(1, 3)
    kernel, stride = d.choice([(2, 2), (2, 2), (3, 3), (3, 2), (2, 1)])
    options = d.choice(["", "", f", padding={int(kernel > 2)}", ", output_padding=1", ", dilation=2"])
    weight, bias = d.weight(d.fixed(x, 1), width, kernel, kernel), d.choice([None, d.weight(width)])
    return f"F.conv2d_transpose({x}, {weight}, {bias}, stride={stride}{options})"


def branches(d):
    x, width = _image(d), d.choice([2, 4])
    first, second = (_convolved(d, x, width, d.choice([1, 3]), d.choice(["", "", ", stride=2"])) for _ in range(2))
    joined = [f"{first} + {second}", f"{first} + {second} + {x}", f"paddle.concat([{first}, {second}], 1)"]
    return f"({d.choice([*joined, f'F.relu({first}) * {second}'])}).tanh()"


def attention(d):
    x, heads = d.pick("f", [3]), d.choice([1, 2])
    if d.is_ever_empty(x):  # a literal 0 is then among the documented limits of `reshape`
        raise LookupError
    split = f".reshape([0, 0, {heads}, {4 // heads}]).transpose([0, 2, 1, 3])"
    q, k, v = (f"{_projected(d, x, 4)}{split}" for _ in range(3))
    scores = d.choice([f"{q}.matmul({k}, transpose_y=True) * 0.3", f"({q} * 0.3) @ {k}.transpose([0, 1, 3, 2])"])
    mask = d.choice(["", f" + {x}[:, None, None, :, 0]", f" + {x}[:, None, :, :1]", f" + {d.weight(heads, 1, 1)}"])
    weights = f"F.softmax({scores}{mask}, {d.choice([-1, -1, -1, 2])})"
    return f"({weights} @ {v}).transpose([0, 2, 1, 3]).reshape([0, 0, 4])"


def spelled_out_norm(d):
    x, _ = d.tensor("f", 2)
    axis = d.choice([-1, -1, 1])
    centered = f"({x} - {x}.mean({axis}, keepdim=True))"
    layer = f"{centered} / (({centered} ** 2).mean({d.choice([axis, axis, 0])}, keepdim=True) + 0.1).sqrt()"
    root = f"{x} * ({x}.pow(2).mean({axis}, keepdim=True) + 0.1).rsqrt()"
    return f"{d.choice([layer, root])} * {d.weight(*d.choice([[1], [d.fixed(x, -1)]]))}"


def residual_norm(d):
    x = d.pick("f", [2, 3])
    width = d.fixed(x, -1)
    inner = d.choice([_projected(d, x, width), f"F.gelu({_projected(d, x, width)})", d.like(x), d.weight(width)])
    return f"F.layer_norm({inner} + {x}, {width}, {d.weight(width)}, {d.weight(width)}, 0.1)"


def rotation(d):
    x = d.pick("f", [3, 4])
    width = d.fixed(x, -1)
    half, angles = width // 2, f"({x}[..., :1].tanh() * {d.weight(width)})"
    turned = f"paddle.concat([{d.choice(['-', '-', ''])}{x}[..., {half}:], {x}[..., :{half}]], -1)"
    return f"{x} * {angles}.cos() + {turned} * {angles}.sin()"


def channel_softmax(d):
    x, _ = d.tensor("f", 3)
    return f"F.softmax({x}, 1)"


BLOCKS = [scaled_activation, gate, upsampling, branches, attention, spelled_out_norm, residual_norm, rotation]
MIXES = [
    SHAPING * 2 + OTHERS,
    LAYERS * 3 + OTHERS,
    SHAPING + LAYERS + OTHERS,
    [*BLOCKS * 2, channel_softmax, activation, affine, affine, convolution, product],
]
