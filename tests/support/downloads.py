"""The files that the docs' commands name: small models with the inputs and outputs of the real ones, and their data."""

import shutil
import tarfile

import numpy as np
import paddle
import yaml
from paddle import nn
from paddle.static import InputSpec
from PIL import Image

import pd2onnx
from tests.legacy import handmade
from tests.processing.support import detector, picture, segmenter, transforms
from tests.support import pir


class Recognizer(nn.Layer):
    def __init__(self):
        super().__init__()
        self.steps = nn.Conv2D(3, 4, (48, 8), (48, 8))

    def forward(self, x):
        return nn.functional.softmax(self.steps(x).squeeze(2).transpose([0, 2, 1]))


class Detector(nn.Layer):
    def __init__(self, side):
        super().__init__()
        self.head = nn.Conv2D(3, 6, 8, side // 5)

    def forward(self, image, scale_factor):
        cells = nn.functional.sigmoid(self.head(image)).reshape([-1, 6, 25])
        boxes = paddle.concat([cells[:, :2], cells[:, :2] + cells[:, 2:4]], 1).transpose([0, 2, 1]) * 300
        boxes = boxes / scale_factor[:, :1].unsqueeze(2)
        rows, _, counts = paddle._C_ops.multiclass_nms3(boxes, cells[:, 4:], None, 0.3, 20, 10, 0.5, True, 1.0, -1)
        return rows, counts


def save_downloads(folder):
    paddle.seed(0)
    recognizer = Recognizer()
    save_picture_models(folder, recognizer)
    save_other_forms(folder)
    save_handmade_models(folder)
    save_inputs(folder, recognizer)
    (folder / "keys.txt").write_text("a\nb\n")
    (folder / "RULES.yaml").write_text("relu: {inputs: [x], emit: 'Max(x, 0)'}")
    (folder / "STEPS.yaml").write_text("steps: {Invert: {inputs: [image], outputs: [image], emit: 255 - image}}")
    pd2onnx.convert(folder / "det", folder / "MODEL.onnx")
    return folder


def save_picture_models(folder, recognizer):
    any_size, line = [InputSpec([-1, 3, -1, -1], name="x")], [InputSpec([-1, 3, 48, -1], name="x")]
    normalize, text = {"NormalizeImage": None}, {"name": "CTCLabelDecode", "character_dict": ["a", "b"]}

    def finder(side):
        inputs = [InputSpec([-1, 3, side, side], name="image"), InputSpec([-1, 2], name="scale_factor")]
        return Detector(side), inputs, detector({"Resize": {"target_size": side, "keep_ratio": False}}, normalize)

    for name, layer, inputs, configuration in [
        (
            "det",
            nn.Sequential(nn.Conv2D(3, 1, 3, padding=1), nn.AvgPool2D(16), nn.Sigmoid(), nn.Upsample(scale_factor=16)),
            any_size,
            transforms({"DetResizeForTest": None}, normalize, after={"name": "DBPostProcess"}),
        ),
        ("rec", recognizer, line, transforms({"RecResizeImg": {"image_shape": [3, 48, 320]}}, after=text)),
        ("old_rec", recognizer, line, None),
        ("layout", *finder(640)),
        ("picodet", *finder(320)),
        ("person", nn.Conv2D(3, 2, 1), any_size, segmenter({"Resize": {"target_size": [256, 144]}})),
    ]:
        layer.eval()
        paddle.jit.save(paddle.jit.to_static(layer, inputs, full_graph=True), str(folder / name / "inference"))
        if configuration:
            (folder / name / "inference.yml").write_text(yaml.safe_dump(configuration))


def save_other_forms(folder):
    """The recognizer under each name that stands for any model."""
    for name in ("MODEL", "DIR", "PP-OCRv5_mobile_rec_infer", "zoo/first", "zoo/second"):
        shutil.copytree(folder / "rec", folder / name)
    for suffix in (".json", ".pdiparams"):
        shutil.copy(folder / f"rec/inference{suffix}", folder / f"inference{suffix}")
    with tarfile.open(folder / "rec.tar", "w") as archive:
        archive.add(folder / "rec", "rec")


def save_handmade_models(folder):
    custom = pir.Model()
    custom.output(custom.op("3.scaled_relu", custom.input("x", [-1, 2]), gain=2.0))
    custom.save(folder / "custom")

    sentiment = handmade.Model(words=("int64", [-1, 1]))
    sentiment.weight("table", np.arange(40, dtype="float32").reshape(20, 2))
    sentiment.apply("lookup_table", {"W": "table", "Ids": "words"}, "vectors", shape=[-1, 2], padding_idx=-1)
    sentiment.apply("sequence_pool", {"X": "vectors"}, "sums", shape=[-1, 2], pooltype="SUM")
    crnn = handmade.Model(classes=("int64", [-1, 1]))
    crnn.apply("ctc_align", {"Input": "classes"}, "tokens", "int64", [-1, 1], "Output", blank=0, merge_repeated=True)
    for name, model in {"senta_model": sentiment.fetch("sums"), "crnn": crnn.fetch("tokens")}.items():
        (folder / name).mkdir()
        model.save(folder / name)
    (folder / "out").mkdir()
    (folder / "out/my_graph").write_bytes(sentiment.graph())
    (folder / "out/my_weights").write_bytes(sentiment.combined_weights())


def save_inputs(folder, recognizer):
    (folder / "lines").mkdir()
    sizes = {"page": (90, 120), "photo": (99, 70), "frame": (480, 640), "line": (30, 200), "lines/first": (30, 250)}
    for name, size in sizes.items():
        Image.fromarray(picture(*size)).save(folder / f"{name}.png")
    lines = np.random.default_rng(0).uniform(-1, 1, (4, 3, 48, 320)).astype("float32")
    np.savez(folder / "samples.npz", x=lines)
    np.save(folder / "x.npy", lines[:1])
    np.savez(folder / "outputs.npz", recognizer(paddle.to_tensor(lines[:1])).numpy())
