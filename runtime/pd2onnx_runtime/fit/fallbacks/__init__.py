"""Ops spelled out in other ops, for the opsets and dtypes that lack them. A module loads on first use.

A fallback takes a `Site`, the node's inputs by position and all its attributes by keyword. It returns the results,
in any dtype, or None to leave the node alone.
"""

from __future__ import annotations

import importlib
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, NamedTuple

from ...base.dtypes import DType
from ...graph import Value
from ...onnx_ops.schemas import OPSETS, find_schema

Results = Value | Sequence[Value] | None

_ALWAYS = OPSETS.stop


class Fallback(NamedTuple):
    """It is asked about every node below an opset, and from there on only about those that have no exact kernel."""

    function: str
    below: int = 0
    only: DType | None = None  # spares the nodes of other dtypes the question

    def apply(self, site: Any) -> Results:
        node, schema = site.node, find_schema(site.node.op)
        assert schema is not None
        return _load(self.function)(site, *node.inputs, **{**schema.defaults, **node.attrs})


@cache
def _load(name: str) -> Callable[..., Results]:
    module, function = name.split(".")
    loaded: Callable[..., Results] = getattr(importlib.import_module(f"{__name__}.{module}"), function)
    return loaded


_REDUCTIONS = ("L1", "L2", "LogSum", "LogSumExp", "Max", "Mean", "Min", "Prod", "Sum", "SumSquare")

FALLBACKS = {
    "Celu": Fallback("activations.celu"),
    "Elu": Fallback("activations.elu"),
    "Gelu": Fallback("activations.gelu"),
    "HardSigmoid": Fallback("activations.hard_sigmoid"),
    "HardSwish": Fallback("activations.hard_swish"),
    "LeakyRelu": Fallback("activations.leaky_relu"),
    "Mish": Fallback("activations.mish"),
    "PRelu": Fallback("activations.prelu"),
    "Relu": Fallback("activations.relu"),
    "Selu": Fallback("activations.selu"),
    "Softplus": Fallback("activations.softplus"),
    "Softsign": Fallback("activations.softsign"),
    "ThresholdedRelu": Fallback("activations.thresholded_relu"),
    **dict.fromkeys(("Hardmax", "LogSoftmax", "Softmax"), Fallback("activations.softmax", 13)),
    "Cast": Fallback("weights.cast", 13),
    "CastLike": Fallback("arithmetic.cast_like", _ALWAYS),
    "Clip": Fallback("arithmetic.clip", _ALWAYS),
    "Div": Fallback("arithmetic.divide", _ALWAYS),
    "Equal": Fallback("arithmetic.equal"),
    "IsInf": Fallback("arithmetic.is_inf"),
    "IsNaN": Fallback("arithmetic.is_nan"),
    "Mean": Fallback("arithmetic.mean"),
    "Mod": Fallback("arithmetic.mod", _ALWAYS),
    "Pow": Fallback("arithmetic.power", 12),
    "Sum": Fallback("arithmetic.total"),
    **dict.fromkeys(("Ceil", "Floor", "Round"), Fallback("arithmetic.rounded")),
    **dict.fromkeys(("GreaterOrEqual", "LessOrEqual"), Fallback("arithmetic.or_equal")),
    **dict.fromkeys(("Max", "Min"), Fallback("arithmetic.extreme", 12)),
    "BitShift": Fallback("bits.shift"),
    "BitwiseNot": Fallback("bits.invert"),
    **dict.fromkeys(("BitwiseAnd", "BitwiseOr", "BitwiseXor"), Fallback("bits.combine")),
    "Identity": Fallback("control.identity", 14),
    **dict.fromkeys(("If", "Loop"), Fallback("control.check_results", 16)),
    "ConstantOfShape": Fallback("creation.constant_of_shape"),
    "EyeLike": Fallback("creation.eye_like", _ALWAYS),
    "OneHot": Fallback("creation.one_hot", _ALWAYS),
    "Range": Fallback("creation.arange"),
    "Shape": Fallback("creation.shape", 15),
    **dict.fromkeys(("Add", "Mul", "Sub"), Fallback("doubles.nearly_neutral", _ALWAYS, only="float64")),
    "Acos": Fallback("doubles.acos"),
    "Acosh": Fallback("doubles.acosh"),
    "Asin": Fallback("doubles.asin"),
    "Asinh": Fallback("doubles.asinh"),
    "Atan": Fallback("doubles.atan"),
    "Atanh": Fallback("doubles.atanh"),
    "Cosh": Fallback("doubles.cosh"),
    "Erf": Fallback("doubles.erf"),
    "Sinh": Fallback("doubles.sinh"),
    "Tan": Fallback("doubles.tan"),
    "Gather": Fallback("gathering.gather", _ALWAYS),
    "GatherElements": Fallback("gathering.gather_elements"),
    "GatherND": Fallback("gathering.gather_nd", 12),
    "NonZero": Fallback("gathering.non_zero"),
    "Slice": Fallback("gathering.strided_slice", 10),
    "DepthToSpace": Fallback("movement.depth_to_space", 11),
    "Expand": Fallback("movement.expand", _ALWAYS),
    "Reshape": Fallback("movement.reshape", 14),
    "Split": Fallback("movement.split", _ALWAYS),
    "Trilu": Fallback("movement.trilu"),
    "GroupNormalization": Fallback("normalization.group_norm"),
    "InstanceNormalization": Fallback("normalization.instance_norm"),
    "LayerNormalization": Fallback("normalization.layer_norm"),
    "RMSNormalization": Fallback("normalization.rms_norm"),
    "Pad": Fallback("padding.pad", _ALWAYS),
    "AveragePool": Fallback("pooling.average_pool", 22),
    "LpPool": Fallback("pooling.lp_pool", 22),
    "MaxPool": Fallback("pooling.max_pool", 22),
    **dict.fromkeys(("GlobalAveragePool", "GlobalLpPool", "GlobalMaxPool"), Fallback("pooling.global_pool")),
    "DFT": Fallback("products.dft", _ALWAYS),
    "Einsum": Fallback("products.einsum"),
    **dict.fromkeys(("GRU", "LSTM", "RNN"), Fallback("products.recurrence", _ALWAYS)),
    "DequantizeLinear": Fallback("quantization.dequantize", _ALWAYS),
    "Conv": Fallback("matrices.with_plain_input", _ALWAYS),
    "ConvTranspose": Fallback("matrices.with_plain_input", _ALWAYS),
    "Gemm": Fallback("matrices.gemm", _ALWAYS),
    "MatMul": Fallback("matrices.matmul", _ALWAYS),
    "QuantizeLinear": Fallback("quantization.quantize", _ALWAYS),
    "Bernoulli": Fallback("randomness.bernoulli", _ALWAYS),
    "Multinomial": Fallback("randomness.multinomial"),
    **dict.fromkeys(("RandomNormal", "RandomNormalLike"), Fallback("randomness.normal", _ALWAYS)),
    **dict.fromkeys(("RandomUniform", "RandomUniformLike"), Fallback("randomness.uniform", _ALWAYS)),
    "CumSum": Fallback("reductions.cumulative_sum"),
    "TopK": Fallback("reductions.top_k", _ALWAYS),
    **dict.fromkeys(("ArgMax", "ArgMin"), Fallback("reductions.arg_extreme", 12)),
    **{f"Reduce{kind}": Fallback("reductions.reduce", _ALWAYS) for kind in _REDUCTIONS},
    "MaxRoiPool": Fallback("regions.max_roi_pool"),
    "RoiAlign": Fallback("regions.roi_align", _ALWAYS),
    "Resize": Fallback("resizing.resize", _ALWAYS),
    "AffineGrid": Fallback("sampling.affine_grid"),
    "DeformConv": Fallback("sampling.deform_conv"),
    "GridSample": Fallback("sampling.grid_sample", 20),
    "Col2Im": Fallback("scattering.col2im"),
    "ScatterElements": Fallback("scattering.scatter_elements", _ALWAYS),
    "ScatterND": Fallback("scattering.scatter_nd", _ALWAYS),
}
