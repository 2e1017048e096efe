"""Complex tensors, which ONNX engines do not compute with."""

from __future__ import annotations

from ..base.dims import Shape
from ..base.dtypes import DType
from ..base.errors import Refusal
from .ir import Value

_COMPLEX_OF = {"float32": "complex64", "float64": "complex128"}


class Complex:
    """A real tensor with a last axis of 2, and its two halves. Whichever form goes unused is dropped later."""

    __slots__ = ("imag", "packed", "real")

    def __init__(self, packed: Value, real: Value, imag: Value) -> None:
        if packed.dtype not in _COMPLEX_OF:
            raise Refusal(f"there is no complex type with {packed.dtype} parts")
        self.packed, self.real, self.imag = packed, real, imag

    @staticmethod
    def from_packed(packed: Value) -> Complex:
        g, last = packed.builder, packed.rank - 1
        return Complex(packed, g.Gather(packed, 0, axis=last), g.Gather(packed, 1, axis=last))

    @staticmethod
    def from_parts(real: Value, imag: Value) -> Complex:
        """Join two tensors of one shape."""
        g, last = real.builder, real.rank
        return Complex(g.Concat(g.Unsqueeze(real, [last]), g.Unsqueeze(imag, [last]), axis=last), real, imag)

    @property
    def dtype(self) -> DType:
        return _COMPLEX_OF[self.packed.dtype]

    @property
    def shape(self) -> Shape:
        return self.real.shape

    @property
    def rank(self) -> int:
        return self.real.rank
