"""Which steps a configuration file asks for, in the order in which its predictor takes them."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from ..base.errors import ConversionError, printable
from ..paddle.read.locate import CONFIGURATIONS
from ..paddle.read.release_metadata import plain_document
from .step import is_absent, number

Shapes = Sequence[Sequence[object]]

MAX_STEPS = 100
CHARACTERS, LABELS = "character", "labels"  # the keys of the metadata
_NAME_LISTS = {"character_dict": CHARACTERS, "label_list": LABELS}
_FILTER_KEYS = ("draw_threshold", "layout_nms", "layout_unclip_ratio", "layout_merge_bboxes_mode")
# Outside detection and tables, PaddleX takes these in this order, whatever the file's is.
_FIXED_ORDER = ("DecodeImage", "DetResizeForTest", "ResizeImage", "Resize", "CropImage", "NormalizeImage", "Normalize")
_RECOGNIZER = """\
PostProcess: {{name: CTCLabelDecode}}
PreProcess:
  transform_ops:
  - DecodeImage: {{img_mode: BGR}}
  - RecResizeImg: {{image_shape: [3, {}, 320]}}
"""
_CLASSIFIER = "PostProcess: {Topk: {topk: 5}}\n"


class Call(NamedTuple):
    name: str
    arguments: Mapping[str, Any] = {}


class Recipe:
    """A file's two halves are read apart, so that one can be used although the other cannot."""

    def __init__(self, file: str, text: str, is_assumed: bool = False) -> None:
        self.file, self.text, self.is_assumed = file, text, is_assumed
        try:
            self.document = _mapping(plain_document(text))
        except ConversionError as error:
            raise self.error(str(error)) from error
        name = _mapping(self.document.get("Global")).get("model_name")
        self.model_name = name if isinstance(name, str) and not is_absent(name) else ""

    def error(self, cause: str) -> ConversionError:
        return ConversionError(printable(f"{self.file}: {cause}"))

    @property
    def kind(self) -> str | None:
        """What the names of this file's steps start with in the specs; None for a file that has no steps."""
        if "Preprocess" in self.document:
            return "static" if self.document.keys() & {"with_background", "use_python_inference"} else "detection"
        if "Deploy" in self.document:
            return "segmentation"
        return "" if self.document.keys() & {"PreProcess", "PostProcess"} else None

    @property
    def is_detector(self) -> bool:
        return self.kind in ("detection", "static")

    def before(self, has_fixed_size: bool) -> list[Call]:
        if self.is_detector:
            calls = self._calls(self.document["Preprocess"], "Preprocess")
            return calls + [Call("Sizes")] * (self.kind == "static")
        if self.kind == "segmentation":
            calls = self._calls(_mapping(self.document["Deploy"]).get("transforms"), "Deploy.transforms")
            if has_fixed_size and not {"Resize", "Padding"} & {call.name for call in calls}:
                calls.append(Call("FitToModel"))
        else:
            calls = self._calls(self._transform_ops, "PreProcess.transform_ops")
        if not self.model_name:
            return calls
        if any(call.name == "ResizeTableImage" for call in calls):  # PaddleX always divides a table by 255
            return [_without(call, "scale") if call.name == "NormalizeImage" else call for call in calls]
        ordered = iter(sorted((c for c in calls if c.name in _FIXED_ORDER), key=lambda c: _FIXED_ORDER.index(c.name)))
        return [next(ordered) if call.name in _FIXED_ORDER else call for call in calls]

    def after(self, input_count: int, output_count: int) -> list[Call]:
        if self.kind == "segmentation":
            return [Call("Mask")]
        if self.is_detector:
            return self._after_detector(input_count, output_count)
        if not (calls := self._decoders()):
            raise self.error("it lists no steps under PostProcess")
        if len(calls) > MAX_STEPS:
            raise self.error(f"it lists more than {MAX_STEPS} steps under PostProcess")
        return [self._as_encoded(_without(call, *_NAME_LISTS)) for call in calls]

    @property
    def names_key(self) -> str:
        """The metadata that holds the names of the classes."""
        return CHARACTERS if any(call.name.endswith("Decode") for call in self._decoders()) else LABELS

    @property
    def unclip_ratio(self) -> float | None:
        """How far a text detector's boxes reach beyond its mask; None for any other model."""
        for call in self._decoders():
            if call.name.endswith("DBPostProcess"):
                try:
                    return number(call.arguments.get("unclip_ratio", 2))
                except ValueError as error:
                    raise self.error("unclip_ratio must be a number") from error
        return None

    def names(self, metadata: Mapping[str, str]) -> list[str] | None:
        if self.names_key in metadata:
            return metadata[self.names_key].split("\n")
        for holder in (self.document, *(call.arguments for call in self._decoders())):
            for names in (holder.get(key) for key in _NAME_LISTS):
                if isinstance(names, list) and names and all(isinstance(name, str) for name in names):
                    return [name.replace("\n", " ") for name in names]
        return None

    @property
    def _transform_ops(self) -> Any:
        return _mapping(self.document.get("PreProcess")).get("transform_ops")

    def _calls(self, entries: Any, where: str) -> list[Call]:
        if not isinstance(entries, list):
            raise self.error(f"it lists no steps under {where}")
        if len(entries) > MAX_STEPS:
            raise self.error(f"it lists more than {MAX_STEPS} steps under {where}")
        calls = []
        for entry in entries:
            if isinstance(_mapping(entry).get("type"), str):
                calls.append(_without(Call(entry["type"], entry), "type"))
            elif len(_mapping(entry)) == 1 and all(isinstance(v, dict) or is_absent(v) for v in entry.values()):
                calls += [Call(name, _mapping(arguments)) for name, arguments in entry.items()]
            else:
                raise self.error(f"an entry of {where} is not a step with its arguments: {entry!s:.60}")
        return calls

    def _decoders(self) -> list[Call]:
        section = _mapping(self.document.get("PostProcess"))
        if isinstance(section.get("name"), str):
            return [_without(Call(section["name"], section), "name")]
        main = section.get("main_indicator")
        chosen = [main] if isinstance(main, str) and main in section else section
        return [Call(name, _mapping(section[name])) for name in chosen]

    def _as_encoded(self, call: Call) -> Call:
        """A table's tokens are merged if they were so in training."""
        entries = self._transform_ops if call.name == "TableLabelDecode" else None
        for entry in entries if isinstance(entries, list) else ():
            if (key := "merge_no_span_structure") in (encoder := _mapping(_mapping(entry).get("TableLabelEncode"))):
                return Call(call.name, {**call.arguments, key: encoder[key]})
        return call

    def _after_detector(self, input_count: int, output_count: int) -> list[Call]:
        calls, strides = [], self.document.get("fpn_stride")
        if self.kind == "static" and self.document.get("arch") in ("SSD", "Face"):
            calls.append(Call("FractionsToPixels"))
        elif isinstance(strides, list) and output_count == 2 * len(strides) > 2:  # PicoDet's heads, undecoded
            overlap = _mapping(self.document.get("NMS")).get("nms_threshold")
            calls.append(Call("PicoDetPostProcess", {"fpn_stride": strides, "nms_threshold": overlap}))
        elif input_count == 1:  # nothing tells the model how the picture was scaled
            calls.append(Call("BoxesToSource"))
        return [*calls, Call("FilterBoxes", {key: self.document.get(key) for key in _FILTER_KEYS})]


def find_recipe(metadata: Mapping[str, str], inputs: Shapes, outputs: Shapes) -> Recipe | None:
    """Without a configuration, a list of names that fits the model's one output tells what the model is."""
    recipes = (Recipe(file, metadata[file]) for file in CONFIGURATIONS if file in metadata)
    if recipe := next((recipe for recipe in recipes if recipe.kind is not None), None):
        return recipe
    key = likely_names_key(outputs)
    if key not in metadata or len(inputs) != 1 or len(inputs[0]) != 4 or len(outputs) != 1 or len(outputs[0]) < 2:
        return None
    count, classes, rows = metadata[key].count("\n") + 1, outputs[0][-1], inputs[0][2]
    if key == CHARACTERS and classes in (count + 1, count + 2) and isinstance(rows, int):
        return Recipe("inference.yml", _RECOGNIZER.format(rows), is_assumed=True)
    return Recipe("inference.yml", _CLASSIFIER, is_assumed=True) if len(outputs[0]) == 2 and classes == count else None


def likely_names_key(outputs: Shapes) -> str:
    return CHARACTERS if all(len(shape) == 3 for shape in outputs) else LABELS


def _mapping(value: Any) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def _without(call: Call, *names: str) -> Call:
    return Call(call.name, {name: value for name, value in call.arguments.items() if name not in names})
