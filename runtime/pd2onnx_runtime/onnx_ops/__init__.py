"""NumPy kernels for ONNX ops, in opset 23's signatures: validate, infer shapes without data, execute."""

from __future__ import annotations

from . import creation, elementwise, indexing, movement, products, reduction, sequences, windows
from .kernel import Kernel

KERNELS: dict[str, Kernel] = {
    kernel.op: kernel
    for family in (creation, elementwise, indexing, movement, products, reduction, sequences, windows)
    for kernel in family.KERNELS
}
