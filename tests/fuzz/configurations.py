"""The fuzz target `configuration`: a release's inference.yml, through --preprocess and --postprocess.

The seeds are JSON, which is YAML too. The extra key `outputs` chooses the model that the file lies beside.
"""

import json
import re
import zlib

import pd2onnx
from tests.support import pir
from tests.support.command import ROOT

from .mutations import mutate_document

_OUTPUTS = {
    "text": [[-1, 8, 5]],
    "classes": [[-1, 3]],
    "map": [[-1, 1, -1, -1]],
    "masks": [[-1, 2, -1, -1]],
    "rows": [[-1, 6]],
    "heads": [[-1, 16, 2], [-1, 4, 2], [-1, 16, 32], [-1, 4, 32]],
    "table": [[-1, 8, 8], [-1, 8, 6]],
}
_NORMALIZE = {"NormalizeImage": {"scale": "1./255.", "mean": [0.5, 0.4, 0.3], "std": [0.2, 0.3, 0.4], "order": "hwc"}}
_DECODE = {"DecodeImage": {"img_mode": "BGR", "channel_first": False}}
_WORDS = sorted({w for path in (ROOT / "specs/steps").glob("*.yaml") for w in re.findall(r"(\w+):", path.read_text())})


def _transforms(outputs, after, *steps):
    return {"outputs": outputs, "PreProcess": {"transform_ops": [_DECODE, *steps]}, "PostProcess": after}


def _detector(outputs, *steps, **keys):
    tail = [{"type": "NormalizeImage", "is_scale": True, "mean": [0.5] * 3, "std": [0.2] * 3}, {"type": "Permute"}]
    return {"outputs": outputs, "label_list": ["a", "b"], "draw_threshold": 0.5, "Preprocess": [*steps, *tail], **keys}


def _segmenter(*steps):
    return {"outputs": "masks", "Deploy": {"transforms": [*steps, {"type": "Normalize"}]}}


def seeds(exported):
    resize = {"type": "Resize", "target_size": [32, 32], "keep_ratio": False, "interp": 2}
    nms = {"keep_top_k": 5, "name": "MultiClassNMS", "nms_threshold": 0.5, "nms_top_k": 10, "score_threshold": 0.3}
    table = [{"ResizeTableImage": {"max_len": 64}}, _NORMALIZE, {"PaddingTableImage": {"size": [64, 64]}}]
    crop = [{"ResizeImage": {"resize_short": 40, "backend": "pil"}}, {"CropImage": {"size": 32}}, _NORMALIZE]
    line, page = {"RecResizeImg": {"image_shape": [3, 48, 320]}}, {"DetResizeForTest": {"resize_long": 96}}
    documents = [
        _transforms("text", {"name": "CTCLabelDecode", "character_dict": ["a", "b", "c"]}, line),
        _transforms("classes", {"Topk": {"topk": 2, "label_list": ["a", "b", "c"]}}, *crop, {"ToCHWImage": None}),
        _transforms("map", {"name": "DBPostProcess", "thresh": 0.3, "unclip_ratio": 1.5}, page, _NORMALIZE),
        _transforms("table", {"name": "TableLabelDecode", "character_dict": ["<tr>", "<td>", "<td", ">"]}, *table),
        _detector("rows", resize | {"keep_ratio": True}, {"type": "PadStride", "stride": 32}, arch="YOLO"),
        _detector("rows", {"type": "LetterBoxResize", "target_size": [32, 48]}, {"type": "Pad", "size": [64, 64]}),
        _detector("heads", resize, arch="PicoDet", NMS=nms, fpn_stride=[8, 16]),
        _segmenter({"type": "Resize", "target_size": [32, 48]}, {"type": "Padding", "target_size": [64, 64]}),
        _segmenter({"type": "LimitShort", "max_short": 64}, {"type": "ResizeToIntMult", "mult_int": 32}),
    ]
    for document in documents:
        yield json.dumps(document).encode()
        yield json.dumps(document | {"Global": {"model_name": "PP-Model"}}).encode()


def mutate(content, rng):
    return mutate_document(content, rng, _WORDS)


def run(content, folder):
    kind = next((name for name in _OUTPUTS if f'"outputs": "{name}"'.encode() in content), "classes")
    if not (folder / kind).exists():
        _model(_OUTPUTS[kind]).save(folder / kind)
    (folder / kind / "inference.yml").write_bytes(content)
    choice = zlib.crc32(content)
    options = {"preprocess": ["bgr", "rgb", None][choice % 3], "postprocess": choice % 5 > 0}
    pd2onnx.convert(folder / kind, folder / "out.onnx", opset=[17, 17, 11, 23][choice // 15 % 4], **options)


def _model(shapes):
    """Its outputs depend on the picture, and have these shapes."""
    model = pir.Model()
    x = model.input("x", [-1, 3, -1, -1])
    for shape in shapes:
        sizes = [size if size > 0 or axis == 0 else 8 for axis, size in enumerate(shape)]
        target = model.op("full_int_array", gives=("int64", [len(sizes)]), value=sizes, dtype="int64")
        model.output(model.op("reshape", x, target, gives=("float32", shape)))
    return model
