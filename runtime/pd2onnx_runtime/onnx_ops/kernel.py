"""The three things that a kernel does: validate, infer and execute."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from ..base.dims import Dim, Shape, fits_int32
from ..base.dtypes import BY_ONNX_CODE, Array, DType, as_dtype
from ..base.errors import InvalidNode
from .info import TensorInfo
from .schemas import Schema, find_schema

Inputs = Sequence[TensorInfo | None]
Attrs = Mapping[str, Any]

_ATTRIBUTE_TYPES: dict[str, type | tuple[type, ...]] = {
    "int": int,
    "float": (float, int),
    "string": str,
    "tensor": TensorInfo,
}
_SIGNED_OPS = ("Neg", "Sign", "Sub")


class Kernel(NamedTuple):
    """Each function takes the op's inputs by position and all its attributes, defaults filled in, by keyword."""

    op: str
    shapes: Callable[..., Shape | TensorInfo | list[Shape]]
    compute: Callable[..., Any] | None = None  # on arrays; None where the op is never folded
    dtype: Callable[..., DType] | None = None  # of the first output, where the schema leaves it open
    track: Callable[..., Sequence[Dim] | None] | None = None  # the entries of an integer output, in symbols

    @property
    def schema(self) -> Schema:
        schema = find_schema(self.op)
        assert schema is not None
        return schema

    def check_signature(self, inputs: Inputs, attrs: Attrs) -> None:
        """Check all but whether ONNX allows the dtypes, which a later step may still widen."""
        schema = self.schema
        if not schema.accepts_count(len(inputs)):
            raise InvalidNode(f"{self.op} cannot take {len(inputs)} inputs")
        bound: dict[str, DType] = {}
        for index, value in enumerate(inputs):
            slot = schema.input_slot(index)
            if value is None:
                if slot.option != "optional":
                    raise InvalidNode(f"{self.op} needs its input '{slot.name}'")
            elif bound.setdefault(slot.type, value.dtype) != value.dtype:
                raise InvalidNode(f"{self.op} cannot mix {bound[slot.type]} and {value.dtype}")
        for name, value in attrs.items():
            if name not in schema.attrs:
                raise InvalidNode(f"{self.op} has no attribute '{name}'")
            if not _is_of_kind(value, schema.attrs[name].kind):
                raise InvalidNode(f"{self.op} needs a constant {schema.attrs[name].kind} as '{name}', not {value!r}")
        for name, attribute in schema.attrs.items():
            if attribute.required and name not in attrs:
                raise InvalidNode(f"{self.op} needs the attribute '{name}'")

    def validate(self, inputs: Inputs, attrs: Attrs) -> None:
        self.check_signature(inputs, attrs)
        for index, value in enumerate(inputs):
            slot = self.schema.input_slot(index)
            if value is not None and value.dtype not in self.schema.types[slot.type]:
                raise InvalidNode(f"{self.op} does not take {value.dtype} as '{slot.name}'")

    def infer(self, inputs: Inputs, attrs: Attrs) -> list[TensorInfo]:
        """Describe every output that the op can give, from what is known of the inputs."""
        schema = self.schema
        filled = {**schema.defaults, **attrs}
        try:
            shapes = self.shapes(*inputs, **filled)
            if isinstance(shapes, TensorInfo):
                return [shapes]
            outputs = [
                TensorInfo(self._output_dtype(schema, index, inputs, filled), shape)
                for index, shape in enumerate(shapes if isinstance(shapes, list) else [shapes])
            ]
            if self.track and outputs[0].can_have_entries and (entries := self.track(*inputs, **filled)) is not None:
                is_exact = outputs[0].dtype == "int64" or all(map(fits_int32, entries))  # symbols do not wrap around
                outputs[0].entries = tuple(entries) if is_exact else None
        except InvalidNode as error:
            raise type(error)(f"{self.op}: {error}") from None
        return outputs

    def evaluate(self, inputs: Inputs, attrs: Attrs, outputs: Sequence[TensorInfo]) -> list[Array]:
        """Compute outputs that `infer` has described, from constant inputs."""
        assert self.compute is not None
        if self.op in _SIGNED_OPS and outputs[0].dtype == "bool":
            raise InvalidNode(f"{self.op} does not take bool")
        arrays = [None if value is None else value.constant() for value in inputs]
        try:
            with np.errstate(all="ignore"):
                results = self.compute(*arrays, **{**self.schema.defaults, **attrs})
        except InvalidNode as error:
            raise InvalidNode(f"{self.op}: {error}") from None
        results = results if isinstance(results, list) else [results]
        return [as_dtype(result, output.dtype) for result, output in zip(results, outputs, strict=False)]

    def execute(self, node_name: str, inputs: Inputs, attrs: Attrs) -> list[Array]:
        """Run one node on constant inputs."""
        try:
            self.validate(inputs, attrs)
            return self.evaluate(inputs, attrs, self.infer(inputs, attrs))
        except InvalidNode as error:
            raise InvalidNode(f"node '{node_name}': {error}") from None

    def _output_dtype(self, schema: Schema, index: int, inputs: Inputs, attrs: Attrs) -> DType:
        if self.dtype and index == 0:
            return self.dtype(*inputs, **attrs)
        variable = schema.output_slot(index).type
        for position, value in enumerate(inputs):
            if value is not None and schema.input_slot(position).type == variable:
                return value.dtype
        allowed = schema.types[variable]
        return next(iter(allowed)) if len(allowed) == 1 else "float32"  # LayerNormalization's statistics


def dtype_from_code(code: int) -> DType:
    if code not in BY_ONNX_CODE:
        raise InvalidNode(f"element type {code} is not supported")
    return BY_ONNX_CODE[code]


def _is_of_kind(value: object, kind: str) -> bool:
    if kind in _ATTRIBUTE_TYPES:
        return isinstance(value, _ATTRIBUTE_TYPES[kind])
    item = _ATTRIBUTE_TYPES.get(kind.removesuffix("s"))
    return item is not None and isinstance(value, list | tuple) and all(isinstance(entry, item) for entry in value)
