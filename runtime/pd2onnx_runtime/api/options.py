"""What a user may ask of a conversion."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from ..base.errors import ConversionError
from ..onnx_ops.schemas import OPSETS
from ..paddle.normalize.interface import InputShape, Interface

DEFAULT_OPSET = 17
NMS_FORMS = ("exact", "none", "fixed")
CHANNEL_ORDERS = ("bgr", "rgb")


@dataclass(frozen=True)
class Options:
    opset: int | None = None  # by default, the target's
    strict: bool = False
    optimize: bool = True
    fp16: bool = False
    input_shapes: Mapping[str, InputShape] = field(default_factory=dict)
    outputs: Sequence[str] = ()
    rename: Mapping[str, str] = field(default_factory=dict)
    metadata: Mapping[str, str] = field(default_factory=dict)
    inputs: Sequence[str] = ()
    nms: str = "exact"
    target: str | None = None
    may_drop_inputs: bool = False  # for verifying, which converts parts of the model
    lengths: bool = False
    int8: bool = False
    calibrate: object = None  # whatever `load_samples` takes
    preprocess: str | None = None
    postprocess: bool = False

    def __post_init__(self) -> None:
        if self.preprocess is not None and self.preprocess not in CHANNEL_ORDERS:
            raise ConversionError(f"preprocess {self.preprocess!r} is not supported: choose bgr or rgb")
        if self.opset is not None and (type(self.opset) is not int or self.opset not in OPSETS):
            raise ConversionError(f"opset {self.opset!r} is not supported: choose one from {OPSETS[0]} to {OPSETS[-1]}")
        if isinstance(self.outputs, str):
            raise ConversionError("outputs must be a list of names, not one string")
        if not isinstance(self.inputs, list | tuple) or not all(isinstance(name, str) for name in self.inputs):
            raise ConversionError("inputs must be a list of names")
        if not isinstance(self.target, str | None):
            raise ConversionError("target must be the name of an engine")
        if self.int8 and self.fp16:
            raise ConversionError("--int8 and --fp16 exclude each other: what int8 leaves in float needs the precision")
        if self.calibrate is not None and not (self.int8 or self.fp16):
            raise ConversionError("--calibrate needs --int8 or --fp16")
        if self.nms not in NMS_FORMS:
            raise ConversionError(f"nms {self.nms!r} is not supported: choose one of {', '.join(NMS_FORMS)}")
        for what, mapping in (("rename", self.rename), ("metadata", self.metadata)):
            if not all(isinstance(key, str) and key and isinstance(value, str) for key, value in mapping.items()):
                raise ConversionError(f"{what} must map names to strings")

    @property
    def has_steps(self) -> bool:
        return bool(self.preprocess or self.postprocess)

    @property
    def interface(self) -> Interface:
        return Interface(
            self.input_shapes, self.outputs, self.rename, self.inputs, self.nms, self.may_drop_inputs, self.lengths
        )
