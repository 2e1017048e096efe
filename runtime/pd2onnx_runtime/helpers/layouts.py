"""What the rewrites ask about where a tensor comes from."""

from __future__ import annotations

import numpy as np

from ..graph import Value
from .dequantizing import is_dequantized
from .facts import holds_only

_LAYOUT_KEEPERS = ("AveragePool", "BatchNormalization", "HardSigmoid", "HardSwish", "MaxPool", "Relu", "Sigmoid")
_FUSED = (
    *("Abs", "Add", "BatchNormalization", "Clip", "DequantizeLinear", "Div", "Elu", "Erf", "Exp", "Gelu"),
    *("HardSigmoid", "HardSwish", "LeakyRelu", "Mish", "Mul", "Neg", "Pow", "PRelu", "QuantizeLinear", "Relu"),
    *("Reshape", "Round", "Selu", "Sigmoid", "Softplus", "Sqrt", "Squeeze", "Sub", "Tanh", "Unsqueeze"),
)
_LONGEST_FUSION = 32
_ZERO_KEEPERS = ("Cast", "Expand", "Reshape", "Unsqueeze")


def is_convolved(x: Value) -> bool:
    """Whether a tensor is a batch of float32 images that a `Conv` made, activated or pooled at most."""
    while x.node and x.node.op in _LAYOUT_KEEPERS:
        x = x.node.given(0)
    is_image = x.rank == 4 and x.dtype == "float32"
    return is_image and x.node is not None and x.node.op == "Conv" and not is_dequantized(x.node.given(0))


def fused_source(x: Value) -> Value:
    """The tensor that gives this one through reshapes and ops on single elements, which engines fuse into its node."""
    for _ in range(_LONGEST_FUSION):
        if x.node is None or x.node.op not in _FUSED:
            break
        x = next((each for each in x.node.inputs if each is not None and not each.is_constant), x)
    return x


def for_each_channel(x: Value, numbers: Value | float) -> Value:
    """One number, or a small constant with one for each position along axis 1, as a vector of x's dtype."""
    data = numbers.constant() if isinstance(numbers, Value) else np.array(numbers)
    assert data is not None
    assert isinstance(x.shape[1], int)
    return x.builder.constant(data.reshape(-1).repeat(x.shape[1] // data.size), x.dtype)


def is_finite(x: Value) -> bool:
    """Whether a tensor is a small constant without infinities or NaN."""
    data = x.constant()
    return data is not None and bool(np.isfinite(data).all())


def is_all_zeros(x: Value) -> bool:
    """Whether each element of a tensor is known to be 0, whatever its sizes are."""
    while x.node and x.node.op in _ZERO_KEEPERS:
        x = x.node.given(0)
    if x.node and x.node.op == "ConstantOfShape":
        fill = x.node.attr("value")
        return fill is None or not fill.constant().any()
    return holds_only(x, 0)
