"""Small networks with the patterns that Paddle Inference's passes look for. Paddle 2 and 3 both run this file."""

import paddle
from paddle import nn
from paddle.nn import functional as F

ACTIVATIONS = [
    *(F.relu, F.relu6, F.hardswish, F.swish, F.sigmoid, F.tanh, F.mish, F.gelu, F.hardsigmoid, paddle.abs),
    lambda x: F.gelu(x, approximate=True),
    lambda x: F.hardsigmoid(x, slope=0.2, offset=0.4),
]
if paddle.__version__ < "3":  # these crash Paddle 3's passes
    ACTIVATIONS += [lambda x: paddle.clip(x, -0.3, 0.6), lambda x: F.leaky_relu(x, 0.2)]


def conv_bn(channels, out, kernel=3, bias=False, **options):
    norm = nn.BatchNorm2D(out)
    for parameter in (norm.weight, norm.bias, norm._mean, norm._variance):
        parameter.set_value(paddle.rand([out]) + 0.5)
    return nn.Sequential(nn.Conv2D(channels, out, kernel, padding=kernel // 2, bias_attr=bias, **options), norm)


def randomized(layer):
    """Biases start as zeros, which would hide one that is dropped."""
    for parameter in layer.parameters():
        if parameter.ndim == 1 and not parameter.stop_gradient:
            parameter.set_value(paddle.rand(parameter.shape) + 0.25)
    layer.eval()
    return layer


class Activations(nn.Layer):
    inputs = {"x": ("float32", [-1, 4, 6, 6])}  # noqa: RUF012

    def __init__(self):
        super().__init__()
        self.convs = nn.LayerList(conv_bn(4, 4) for _ in ACTIVATIONS)
        self.linears = nn.LayerList(nn.Linear(6, 5) for _ in ACTIVATIONS)

    def forward(self, x):
        results = []
        for index, activate in enumerate(ACTIVATIONS):
            y = x * (0.5 + index / 7)
            results += [activate(self.convs[index](y)), activate(self.linears[index](y)), activate(y @ x)]
            results += [activate(y + x), activate(y - x), activate(y * x), activate(F.softplus(y, beta=2))]
        return [paddle.concat([result.flatten(1) for result in results[part::7]], 1) for part in range(7)]


class Detector(nn.Layer):
    inputs = {"x": ("float32", [-1, 3, -1, -1])}  # noqa: RUF012

    def __init__(self):
        super().__init__()
        self.stem, self.first, self.second = conv_bn(3, 8, stride=2), conv_bn(8, 8), conv_bn(8, 8, bias=None)
        self.depthwise, self.down = conv_bn(8, 8, 5, groups=8), conv_bn(8, 8, stride=2)
        self.squeeze, self.excite = nn.Conv2D(8, 2, 1), nn.Conv2D(2, 8, 1)
        self.left, self.right = conv_bn(8, 4, 1), conv_bn(8, 4, groups=2)
        self.up, self.up_norm = nn.Conv2DTranspose(8, 8, 2, 2), conv_bn(8, 8)[1]
        self.norm, self.group_norm, self.prelu = conv_bn(8, 8)[1], nn.GroupNorm(2, 8), nn.PReLU(8)
        self.head, self.classify = nn.Conv2D(16, 14, 3, padding="SAME", dilation=1), nn.Linear(8, 5)

    def forward(self, x):
        x = F.hardswish(self.stem(x))
        x = F.relu(self.second(F.relu(self.first(x))) + x)
        y = F.relu6(self.depthwise(x))
        y = y * F.hardsigmoid(self.excite(F.relu(self.squeeze(F.adaptive_avg_pool2d(y, 1)))))
        y = F.relu(paddle.concat([self.left(y), self.right(y)], 1))
        y = y.reshape([0, 2, 4, -1]).transpose([0, 2, 1, 3])
        y = F.relu(self.norm(F.max_pool2d(y.reshape([-1, 8, *paddle.shape(x)[2:].unbind()]), 3, 1, 1)))
        low = F.silu(self.group_norm(self.down(y)))
        joined = [F.interpolate(self.prelu(low), scale_factor=2), F.relu(self.up_norm(self.up(low)))]
        head = self.head(paddle.concat(joined, 1))
        sizes = paddle.full([paddle.shape(x)[0], 2], 64, "int32")
        boxes, scores = paddle.vision.ops.yolo_box(head, sizes, [4, 6, 9, 7], 2, 0.0, 4)
        pooled = F.dropout(F.adaptive_avg_pool2d(y, 1).flatten(1), 0.2, training=False, mode="downscale_in_infer")
        return boxes, scores, F.softmax(self.classify(pooled)), head.transpose([0, 2, 3, 1]).reshape([0, -1, 7])


class Text(nn.Layer):
    inputs = {"words": ("int64", [-1, -1]), "kinds": ("int64", [-1, -1]), "mask": ("float32", [-1, 1, 1, -1])}  # noqa: RUF012

    def __init__(self):
        super().__init__()
        self.words, self.kinds, self.norm = nn.Embedding(9, 16), nn.Embedding(9, 16), nn.LayerNorm(16)
        self.encoder = nn.TransformerEncoder(nn.TransformerEncoderLayer(16, 2, 32, activation="gelu"), 2)
        self.pool = nn.Linear(16, 16)

    def forward(self, words, kinds, mask):
        states = self.encoder(self.norm(self.words(words) + self.kinds(kinds)), mask)
        return states, paddle.tanh(self.pool(states[:, 0]))


class Vision(nn.Layer):
    inputs = {"x": ("float32", [-1, 3, 8, 8])}  # noqa: RUF012

    def __init__(self):
        super().__init__()
        self.patches, self.norm, self.last = nn.Conv2D(3, 16, 4, 4), nn.LayerNorm(16), nn.LayerNorm(16)
        self.qkv, self.project = nn.Linear(16, 48), nn.Linear(16, 16)
        self.widen, self.narrow = nn.Linear(16, 32), nn.Linear(32, 16)

    def forward(self, x):
        x = self.patches(x).flatten(2).transpose([0, 2, 1])
        qkv = self.qkv(self.norm(x)).reshape([-1, 4, 3, 2, 8]).transpose([2, 0, 3, 1, 4])
        weights = F.softmax(qkv[0].matmul(qkv[1].transpose([0, 1, 3, 2])) * 0.35)
        x = x + self.project(weights.matmul(qkv[2]).transpose([0, 2, 1, 3]).reshape([-1, 4, 16]))
        return x + self.narrow(F.gelu(self.widen(self.last(x))))


class Ranker(nn.Layer):
    inputs = {"x": ("float32", [-1, 128]), "y": ("float32", [-1, 1, 4, 6])}  # noqa: RUF012

    def __init__(self):
        super().__init__()
        self.tower = nn.Sequential(*(part for _ in range(3) for part in (nn.Linear(128, 128), nn.ReLU())))
        self.wide, self.factors = nn.Linear(128, 256), self.create_parameter([128, 6])
        self.volume = nn.Conv3D(1, 2, 1)

    def forward(self, x, y):
        pairs = paddle.square(x @ self.factors) - paddle.square(x) @ paddle.square(self.factors)
        moved = y.exp().squeeze(1).transpose([0, 2, 1]), (y * 3).transpose([0, 1, 3, 2]).unsqueeze([1, 3])
        scaled = (y * 2) @ y.transpose([0, 1, 3, 2]), (y + y.mean()) * 0.3, y / (y.abs() + 1) * 2, (y * y).unsqueeze(0)
        shown = (y * y).reshape([0, -1]), self.wide(x * 2).reshape([0, 2, -1]), F.relu(self.volume(y.unsqueeze(1)))
        return self.tower(x), self.wide(x) * 0.5, pairs * paddle.full([1], 0.5), *moved, *scaled, *shown


NETWORKS = {network.__name__: network for network in (Activations, Detector, Text, Vision, Ranker)}
