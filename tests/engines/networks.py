"""Small networks of the kinds that people deploy, built as Paddle's suites build them."""

from typing import NamedTuple

import numpy as np
import paddle
from paddle import nn
from paddle.nn import functional as F

from tests.support import real_paddle


def conv_bn(inputs, outputs, kernel=3, stride=1, groups=1, activation=nn.Hardswish):
    convolution = nn.Conv2D(inputs, outputs, kernel, stride, kernel // 2, groups=groups, bias_attr=False)
    return nn.Sequential(convolution, nn.BatchNorm2D(outputs), activation())


class SeparableBlock(nn.Layer):
    """With squeeze and excitation, as in MobileNetV3 and PP-LCNet."""

    def __init__(self, inputs, outputs, stride):
        super().__init__()
        self.depthwise, self.pointwise = conv_bn(inputs, inputs, 3, stride, inputs), conv_bn(inputs, outputs, 1)
        self.squeeze, self.excite = nn.Conv2D(inputs, 4, 1), nn.Conv2D(4, inputs, 1)

    def forward(self, x):
        x = self.depthwise(x)
        gate = self.excite(F.relu(self.squeeze(F.adaptive_avg_pool2d(x, 1))))
        return self.pointwise(x * F.hardsigmoid(gate, slope=0.2, offset=0.5))


class TextDetector(nn.Layer):
    def __init__(self):
        super().__init__()
        self.stages = nn.LayerList([conv_bn(3, 8, stride=2), SeparableBlock(8, 8, 2), SeparableBlock(8, 8, 2)])
        self.head = nn.Sequential(
            conv_bn(16, 8, activation=nn.ReLU), nn.Conv2DTranspose(8, 1, 2, stride=2), nn.Sigmoid()
        )

    def forward(self, x):
        fine = self.stages[0](x)
        middle = self.stages[1](fine)
        middle = middle + F.interpolate(self.stages[2](middle), scale_factor=2, mode="nearest")
        return self.head(paddle.concat([fine, F.interpolate(middle, paddle.shape(fine)[2:], mode="bilinear")], 1))


class AttentionRecognizer(nn.Layer):
    """Like SVTR."""

    def __init__(self):
        super().__init__()
        self.backbone = nn.Sequential(conv_bn(3, 8, stride=2), SeparableBlock(8, 16, (2, 1)), nn.AvgPool2D((4, 2)))
        self.norms = nn.LayerList([nn.LayerNorm(16), nn.LayerNorm(16, epsilon=1e-6)])
        self.qkv, self.projection, self.head = nn.Linear(16, 48), nn.Linear(16, 16), nn.Linear(16, 11)
        self.mlp = nn.Sequential(nn.Linear(16, 32), nn.Swish(), nn.Linear(32, 16))

    def forward(self, x):
        x = self.backbone(x).flatten(2).transpose([0, 2, 1])
        qkv = self.qkv(self.norms[0](x)).reshape([0, -1, 3, 2, 8]).transpose([2, 0, 3, 1, 4])
        attention = F.softmax((qkv[0] * 8**-0.5).matmul(qkv[1].transpose([0, 1, 3, 2])))
        x = x + self.projection(attention.matmul(qkv[2]).transpose([0, 2, 1, 3]).reshape([0, -1, 16]))
        return F.softmax(self.head(x + self.mlp(self.norms[1](x))), axis=2)


class RecurrentRecognizer(nn.Layer):
    """Like CRNN."""

    def __init__(self):
        super().__init__()
        self.backbone = nn.Sequential(conv_bn(3, 8, stride=2), SeparableBlock(8, 16, (4, 1)), nn.MaxPool2D(2))
        self.lstm, self.head = nn.LSTM(16, 8, num_layers=2, direction="bidirectional"), nn.Linear(16, 11)

    def forward(self, x):
        columns = self.backbone(x).squeeze(2).transpose([0, 2, 1]) * 4
        return F.softmax(self.head(self.lstm(columns)[0]) * 3, axis=2)


class Classifier(nn.Layer):
    def __init__(self):
        super().__init__()
        self.stem = nn.Sequential(conv_bn(3, 8, stride=2, activation=nn.ReLU), nn.MaxPool2D(3, 2, 1))
        self.block = SeparableBlock(8, 8, 1)
        self.head = nn.Sequential(nn.AdaptiveAvgPool2D(1), nn.Dropout(0.2), nn.Flatten(), nn.Linear(8, 5), nn.Softmax())

    def forward(self, x):
        x = self.stem(x)
        return self.head(x + self.block(x))


class ObjectDetector(nn.Layer):
    """Like PicoDet: each of 4 x 4 cells gives a distribution of distances to a box's sides."""

    def __init__(self):
        super().__init__()
        self.backbone = nn.Sequential(conv_bn(3, 8, stride=2), SeparableBlock(8, 8, 4))
        self.classes, self.distances = nn.Conv2D(8, 2, 1), nn.Conv2D(8, 16, 1)
        cells = [(8 * column + 4, 8 * row + 4) for row in range(4) for column in range(4)]
        self.register_buffer("centres", paddle.to_tensor(cells, "float32"))
        self.register_buffer("bins", paddle.to_tensor([4, 8, 12, 16], "float32"))

    def candidates(self, x):
        x = self.backbone(x)
        shares = F.softmax(self.distances(x).transpose([0, 2, 3, 1]).reshape([0, 16, 4, 4]))
        before, after = paddle.split(F.linear(shares, self.bins), 2, -1)
        boxes = paddle.concat([self.centres - before, self.centres + after], -1)
        return boxes, F.sigmoid(self.classes(x) * 3).flatten(2)

    def forward(self, x):
        rows, _, counts = paddle._C_ops.multiclass_nms3(*self.candidates(x), None, 0.7, 12, 20, 0.3, True, 1.0, -1)
        return rows, counts


class Encoder(nn.Layer):
    """Like BERT, with 0 for padding."""

    def __init__(self):
        super().__init__()
        self.words, self.places, self.norm = nn.Embedding(30, 16), nn.Embedding(20, 16), nn.LayerNorm(16)
        self.layer, self.pooler = nn.TransformerEncoderLayer(16, 2, 32, activation="gelu"), nn.Linear(16, 16)

    def forward(self, x):
        mask = ((x == 0).astype("float32") * -1e4).unsqueeze([1, 2])
        states = self.layer(self.norm(self.words(x) + self.places(paddle.arange(paddle.shape(x)[1]))), mask)
        return states, paddle.tanh(self.pooler(states[:, 0]))


class Decoder(nn.Layer):
    """Like SLANet's head: each step attends to the features, and reads the token that the last one chose."""

    def __init__(self):
        super().__init__()
        self.query, self.cell, self.head = nn.Linear(8, 8), nn.GRUCell(8 + 6, 8), nn.Linear(8, 6)

    def forward(self, x):
        def step(index, state, token, scores):
            weights = F.softmax(paddle.matmul(self.query(state).unsqueeze(1), x, transpose_y=True))
            state, _ = self.cell(paddle.concat([weights.matmul(x).squeeze(1), F.one_hot(token, 6)], 1), state)
            logits = self.head(state)
            return index + 1, state, logits.argmax(1), paddle.concat([scores[:, 1:], logits.unsqueeze(1)], 1)

        batch = paddle.shape(x)[0]
        start = [paddle.zeros([], "int64"), x.mean(1), paddle.zeros([batch], "int64"), paddle.zeros([batch, 4, 6])]
        return paddle.static.nn.while_loop(lambda index, *_: index < 4, step, start)[-1]


class Network(NamedTuple):
    layer: type
    shapes: tuple  # of its input `x`, on two feeds. A size that differs is dynamic
    dtype: str = "float32"

    def built(self):
        """With weights that neither fade the signal nor leave the norms and biases without effect."""
        layer, random = self.layer(), np.random.default_rng(0)
        for name, weight in layer.named_parameters():
            if weight.ndim > 1:
                fan_in = weight.shape[0] if weight.ndim == 2 else np.prod(weight.shape[1:])
                values = random.normal(0, (1.4 if weight.ndim > 2 else 1) / np.sqrt(fan_in), weight.shape)
            else:
                values = random.uniform(-0.3, 0.3, weight.shape) + name.endswith(("weight", "_variance"))
            weight.set_value(values.astype("float32"))
        layer.eval()
        return layer

    def export(self, prefix):
        declared = [first if first == second else -1 for first, second in zip(*self.shapes, strict=True)]
        real_paddle.export_function(self.built(), prefix, x=(self.dtype, declared))

    def feed(self, index, seed=0):
        shape, random = self.shapes[index], np.random.default_rng([index, seed])
        if self.dtype == "int64":
            return {"x": random.integers(1, 30, shape) * (np.arange(shape[1]) < shape[1] - 2)}
        levels = random.uniform(-1, 1, [*shape[:2], *[1] * (len(shape) - 2)])  # pooling would average noise away
        return {"x": (levels + random.uniform(-2, 2, shape)).astype(self.dtype)}


NETWORKS = {
    "text detector": Network(TextDetector, ((1, 3, 32, 48), (2, 3, 40, 24))),
    "attention recognizer": Network(AttentionRecognizer, ((1, 3, 16, 40), (2, 3, 16, 28))),
    "recurrent recognizer": Network(RecurrentRecognizer, ((1, 3, 16, 40), (2, 3, 16, 28))),
    "classifier": Network(Classifier, ((1, 3, 24, 24), (2, 3, 24, 24))),
    "object detector": Network(ObjectDetector, ((1, 3, 32, 32), (2, 3, 32, 32))),
    "encoder": Network(Encoder, ((1, 9), (2, 7)), "int64"),
    "decoder": Network(Decoder, ((1, 5, 8), (2, 7, 8))),
}
