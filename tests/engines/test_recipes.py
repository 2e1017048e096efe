"""Each command of docs/recipes.md, on small models with the inputs and outputs of the real ones."""

import re
import runpy
import shlex

import paddle
import pytest
import yaml
from paddle import nn
from paddle.static import InputSpec
from PIL import Image

from pd2onnx._bound import _api
from pd2onnx_runtime.cli import run_command
from tests.processing.support import detector, picture, segmenter, transforms
from tests.support.command import ROOT

PAGE = (ROOT / "docs/recipes.md").read_text(encoding="utf-8")
SECTIONS = {part.partition("\n")[0]: part for part in PAGE.split("\n## ")[1:]}
ENGINES = {"The browser": "onnxruntime-web", "Engines of fixed sizes": "tract", "Engines of floats": "ncnn"}
ENGINES["OpenVINO, OpenCV 5 and MNN"] = "openvino"


class Recognizer(nn.Layer):
    def __init__(self):
        super().__init__()
        self.steps = nn.Conv2D(3, 4, (48, 8), (48, 8))

    def forward(self, x):
        return nn.functional.softmax(self.steps(x).squeeze(2).transpose([0, 2, 1]))


class Detector(nn.Layer):
    def __init__(self):
        super().__init__()
        self.head = nn.Conv2D(3, 6, 8, 128)

    def forward(self, image, scale_factor):
        cells = nn.functional.sigmoid(self.head(image)).reshape([-1, 6, 25])
        boxes = paddle.concat([cells[:, :2], cells[:, :2] + cells[:, 2:4]], 1).transpose([0, 2, 1]) * 300
        boxes = boxes / scale_factor[:, :1].unsqueeze(2)
        rows, _, counts = paddle._C_ops.multiclass_nms3(boxes, cells[:, 4:], None, 0.3, 20, 10, 0.5, True, 1.0, -1)
        return rows, counts


@pytest.fixture(scope="module")
def downloads(tmp_path_factory):
    folder, any_size = tmp_path_factory.mktemp("downloads"), [InputSpec([-1, 3, -1, -1], name="x")]
    paddle.seed(0)
    line, recognizer = [InputSpec([-1, 3, 48, -1], name="x")], Recognizer()
    page = [InputSpec([-1, 3, 640, 640], name="image"), InputSpec([-1, 2], name="scale_factor")]
    normalize, text = {"NormalizeImage": None}, {"name": "CTCLabelDecode", "character_dict": ["a", "b"]}
    for name, layer, inputs, configuration in [
        (
            "det",
            nn.Sequential(nn.Conv2D(3, 1, 3, padding=1), nn.AvgPool2D(32), nn.Sigmoid(), nn.Upsample(scale_factor=32)),
            any_size,
            transforms({"DetResizeForTest": None}, normalize, after={"name": "DBPostProcess"}),
        ),
        ("rec", recognizer, line, transforms({"RecResizeImg": {"image_shape": [3, 48, 320]}}, after=text)),
        ("old_rec", recognizer, line, None),
        ("layout", Detector(), page, detector({"Resize": {"target_size": 640, "keep_ratio": False}}, normalize)),
        ("person", nn.Conv2D(3, 2, 1), any_size, segmenter({"Resize": {"target_size": [256, 144]}})),
    ]:
        layer.eval()
        paddle.jit.save(paddle.jit.to_static(layer, inputs, full_graph=True), str(folder / name / "model"))
        if configuration:
            (folder / name / "inference.yml").write_text(yaml.safe_dump(configuration))
    (folder / "keys.txt").write_text("a\nb\n")
    (folder / "lines").mkdir()
    for name, size in {"page": (90, 120), "photo": (99, 70), "frame": (480, 640), "line": (30, 200)}.items():
        Image.fromarray(picture(*size)).save(folder / f"{name}.png")
    Image.fromarray(picture(30, 250)).save(folder / "lines" / "first.png")
    return folder


def follow(title, folder, monkeypatch):
    monkeypatch.chdir(folder)
    commands = [
        line for block in re.findall(r"```sh\n(.*?)```", SECTIONS[title], re.DOTALL) for line in block.splitlines()
    ]
    assert commands
    assert [command for command in commands if run_command(_api, shlex.split(command)[1:])] == []
    for script in re.findall(r"```python\n(.*?)```", SECTIONS[title], re.DOTALL):
        (folder / "script.py").write_text(script)
        assert len(runpy.run_path("script.py")["characters"]) == 1


@pytest.mark.parametrize("title", [title for title in SECTIONS if title not in ENGINES])
def test_a_recipe_that_needs_no_other_engine(title, downloads, monkeypatch):
    follow(title, downloads, monkeypatch)


@pytest.mark.engines(*ENGINES.values())
def test_the_recipe_of_an_engine(engine, downloads, monkeypatch):
    (title,) = (title for title, name in ENGINES.items() if name == engine)
    follow(title, downloads, monkeypatch)
