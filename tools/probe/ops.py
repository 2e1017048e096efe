"""The form in which each op is probed: NCHW with a batch of 1, and constant weights, shapes and axes."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from pd2onnx_runtime.graph import Builder, Value
from pd2onnx_runtime.graph.control import Step, branch, loop

from .forms import Call, Form, Point, fed, plain, spread, stored, weight

SHAPE = (1, 4, 6, 8)
X, Y = spread(*SHAPE), spread(*SHAPE, seed=1)
UNIT, POSITIVE = spread(*SHAPE, low=-0.9, high=0.9), spread(*SHAPE, low=1, high=4, seed=2)
TIED, ALSO_TIED = spread(*SHAPE, step=2), spread(*SHAPE, step=2, seed=1)
HALVES = spread(*SHAPE, step=0.25)
DYNAMIC = X._replace(is_dynamic=True)
UNUSUAL = fed(np.resize([1, np.inf, -2, np.nan, -np.inf], SHAPE))
PER_CHANNEL = weight(4, low=0.5, high=2), weight(4, seed=2)
ROWS = fed([[[0, 3], [0, 1]]])  # of X, for GatherND and ScatterND
FLAG, SET_FLAG = (0, 1), (1, 0)
WINDOW: dict[str, Any] = {"kernel_shape": [3, 3], "strides": [2, 2], "pads": [1, 1, 1, 1]}
REDUCTIONS = ("none", "add", "mul", "max", "min")
SAMPLES = (1, 4, 32, 32)  # enough for a mean and a deviation

# Attribute values that came later than their op. They are probed at their own opset.
VALUES_SINCE: dict[tuple[str, Any], int] = {
    ("allowzero", 1): 14,
    ("antialias", 1): 18,
    ("coordinate_transformation_mode", "half_pixel_symmetric"): 19,
    ("mode", "wrap"): 19,
    **{("reduction", name): 16 for name in ("add", "mul")},
    **{("reduction", name): 18 for name in ("max", "min")},
}


def each(ops: str, *operands: Any, **attrs: Any) -> list[Form]:
    return [plain(op, *operands, **attrs) for op in ops.split()]


def built(op: str, variable: str, emit: Callable[..., Any], *operands: Any) -> Form:
    return Form(op, lambda _: Call(operands, emit=emit), variables=[variable])


def _turned(g: Builder, x: Value) -> Value:
    """Engines drop a node that changes nothing, and some cannot run the empty graph that is left."""
    return g.emit("Transpose", x, perm=[0, 1, 3, 2])


def _cast(point: Point) -> Call:
    x = spread(*SHAPE, low=0, high=4, step=0.25) if point["T2"] == "uint8" else HALVES
    if point["T1"] == point["T2"]:
        return Call([x], emit=lambda g, x: _turned(g, g.emit("Cast", x, to=point["T2"])))
    return Call([x], {"to": point["T2"]})


def _cast_like(point: Point) -> Call:
    return Call([*_cast(point).operands, Y])


def _resize(point: Point) -> Call:
    idle = {"nearest": ("antialias", "exclude_outside"), "linear": ("nearest_mode", "exclude_outside")}
    left_out = ("T1", *idle.get(point["mode"], ("nearest_mode",)))
    attrs = {name: value for name, value in point.items() if name not in left_out and value != 0}
    # Powers of 2 keep the ties exact. At 2 itself, several ways of rounding would agree.
    return Call([spread(1, 4, 6, 16), None, stored([1, 1, 4, 0.25])], attrs)


def _recurrent(op: str, gates: int, **choices: tuple[int, ...]) -> Form:
    def call(point: Point) -> Call:
        count, rows = 1 + (point["direction"] == "bidirectional"), 3 * gates
        weights = weight(count, rows, 4), weight(count, rows, 3), weight(count, 2 * rows)
        attrs = {name: point[name] for name in ("direction", *choices)}
        states = [stored(np.zeros((count, 1, 3)))] * (1 + (op == "LSTM"))
        operands = [spread(5, 1, 4, low=-1, high=1), *weights, None, *states]

        def emit(g: Builder, *values: Value) -> Value:
            """Engines expect all the outputs, and the axis of directions to be merged away."""
            y = g.several(op, *values, outputs=1 + len(states), hidden_size=3, **attrs)[0]
            if count == 1:
                return g.emit("Squeeze", y, [1])
            return g.emit("Reshape", g.emit("Transpose", y, perm=[0, 2, 1, 3]), [0, 0, -1])

        return Call(operands, emit=emit)

    return Form(op, call, {"direction": ("forward", "reverse", "bidirectional"), **choices})


def _gemm(point: Point) -> Call:
    a = spread(4, 3) if point["transA"] else spread(3, 4)
    b = weight(5, 4) if point["transB"] else weight(4, 5)
    return Call([a, b, weight(5)], {"transA": point["transA"], "transB": point["transB"]})


def _suppression(point: Point) -> Call:
    boxes = fed([[[2, 2, 6, 6], [2, 2, 6, 7], [8, 8, 9, 9], [5, 5, 9, 9], [20, 20, 24, 24]]])
    limits = stored([3]), stored([0.25]), stored([0.2])
    return Call([boxes, spread(1, 2, 5, low=0, high=1), *limits], {"center_point_box": point["center_point_box"]})


def _constant_of_shape(point: Point) -> Call:
    def emit(g: Builder, x: Value) -> Value:
        return g.emit("ConstantOfShape", g.emit("Shape", x), value=g.constant([3], point["T2"]))

    return Call([DYNAMIC._replace(dtype="float32")], emit=emit)


def _range(point: Point) -> Call:
    def emit(g: Builder, x: Value) -> Value:
        limit = g.cast(g.emit("Gather", g.emit("Shape", x), 3), point["T"])
        return g.emit("Range", g.constant(1, point["T"]), limit, g.constant(2, point["T"]))

    return Call([DYNAMIC._replace(dtype="float32")], emit=emit)


def _random(op: str, **attrs: float) -> list[Form]:
    return [
        Form(op, lambda point: Call([], {"shape": SAMPLES, "dtype": point["T"], **attrs})),
        plain(f"{op}Like", spread(*SAMPLES), variables=(), outputs=None, **attrs),
    ]


def _if(g: Builder, x: Value, y: Value, z: Value) -> list[Value]:
    """One condition holds and the other does not."""
    mean = g.emit("ReduceMean", z, keepdims=0)
    conditions = [g.emit("Greater", mean, bound) for bound in (0.0, 9.0)]
    return [branch(g, c, lambda: [_turned(g, x)], lambda: [_turned(g, y)])[0] for c in conditions]


def _loop(g: Builder, x: Value, start: Value) -> Value:
    """The data decide the number of trips, so that it cannot be unrolled."""

    def body(_: Value, x: Value, total: Value) -> Step:
        total = g.emit("Add", total, 1.0)
        return Step([g.emit("Transpose", x, perm=[0, 2, 3, 1]), total], g.emit("Less", total, 6.0))

    return _turned(g, loop(g, body, [_turned(g, x), g.emit("ReduceMean", start, keepdims=0)], trips=100)[0])


def _pair(g: Builder, x: Value, y: Value) -> Value:
    return g.emit("SequenceConstruct", x, y)


def _joined(g: Builder, members: Value) -> Value:
    return g.emit("ConcatFromSequence", members, axis=1)


_ELEMENTWISE = [
    *each("Abs Asinh Atan Cos Cosh Erf Exp HardSwish Mish Neg Relu Selu Sigmoid Sin Sinh", X),
    *each("Softplus Softsign Tanh Not BitwiseNot", X),
    *each("Acos Asin Atanh Tan", UNIT),
    *each("Acosh Log Reciprocal Sqrt", POSITIVE),
    *each("Ceil Floor Round Sign", HALVES),
    *each("Celu Elu LeakyRelu ThresholdedRelu", X, alpha=0.3),
    *each("Add Sub Mul Max Min Mean Sum And Or Xor BitwiseAnd BitwiseOr BitwiseXor", X, Y),
    *each("Equal Greater GreaterOrEqual Less LessOrEqual", TIED, ALSO_TIED),
    plain("BitShift", X, POSITIVE, direction=("LEFT", "RIGHT")),
    plain("Clip", X, stored(1), stored(3)),
    plain("Div", X, POSITIVE),
    plain("Gelu", X, approximate=("none", "tanh")),
    plain("HardSigmoid", X, alpha=0.25, beta=0.4),
    plain("IsInf", UNUSUAL, detect_negative=SET_FLAG, detect_positive=SET_FLAG),
    plain("IsNaN", UNUSUAL),
    replace(plain("Mod", HALVES, spread(*SHAPE, low=1, high=4, step=1), fmod=SET_FLAG), is_joint=True),
    plain("PRelu", X, weight(4, 1, 1)),
    plain("Pow", POSITIVE, spread(*SHAPE, low=0, high=3), variables=("T", "T1")),
    plain("Shrink", X, bias=1.0, lambd=2.0),
    plain("Where", TIED, X, Y, variables=("T",)),
    Form("Cast", _cast, variables=("T1", "T2"), is_joint=True),
    Form("CastLike", _cast_like, variables=("T1", "T2")),
    plain("QuantizeLinear", X, stored(0.0625), stored(0), variables=("T1", "T3")),
    plain("DequantizeLinear", X, stored(0.0625), stored(0)),
]
_REDUCING = [
    *each("ArgMax ArgMin", TIED, axis=1, keepdims=FLAG, select_last_index=FLAG),
    *each("ReduceL1 ReduceL2 ReduceMax ReduceMean ReduceMin ReduceSum ReduceSumSquare", X, [3], keepdims=SET_FLAG),
    *each("ReduceLogSum ReduceLogSumExp ReduceProd", POSITIVE, [1], keepdims=SET_FLAG),
    *each("Hardmax LogSoftmax Softmax", X, axis=-1),
    plain("CumSum", X, stored(3), variables=("T", "T2"), exclusive=FLAG, reverse=FLAG),
    plain("TopK", spread(1, 2, 4, 8, low=1, high=64), [3], axis=-1, largest=SET_FLAG),
    plain("NonZero", TIED),
    plain("Unique", spread(24, step=1), outputs=4, sorted=SET_FLAG),
    Form("NonMaxSuppression", _suppression, {"center_point_box": FLAG}),
]
_LAYERS = [
    plain("AveragePool", X, **WINDOW, ceil_mode=FLAG, count_include_pad=FLAG),
    plain("MaxPool", X, **WINDOW, ceil_mode=FLAG),
    plain("LpPool", X, **WINDOW, p=2),
    *each("GlobalAveragePool GlobalLpPool GlobalMaxPool", X),
    plain("Conv", X, weight(8, 4, 3, 3), weight(8), **WINDOW),
    plain("ConvTranspose", X, weight(4, 8, 3, 3), weight(8), **WINDOW),
    plain("DeformConv", X, weight(8, 4, 3, 3), spread(1, 18, 3, 4, low=-1, high=1), weight(8), **WINDOW),
    plain("BatchNormalization", X, *PER_CHANNEL, weight(4, seed=3), weight(4, low=0.5, high=2, seed=4)),
    plain("InstanceNormalization", X, *PER_CHANNEL),
    plain("GroupNormalization", X, *PER_CHANNEL, num_groups=2),
    plain("LayerNormalization", spread(1, 6, 8), weight(8), weight(8, seed=2)),
    plain("RMSNormalization", spread(1, 6, 8), weight(8)),
    plain("Attention", *[spread(1, 6, 8, low=-1, high=1)] * 3, q_num_heads=2, kv_num_heads=2),
    plain("RotaryEmbedding", spread(1, 6, 8), weight(1, 6, 2), weight(1, 6, 2, seed=2), num_heads=2),
    plain("LpNormalization", X, axis=1, p=(2, 1)),
    plain("LRN", X, size=3, alpha=0.5),
    plain("MatMul", X, spread(1, 4, 8, 5, low=-2, high=2)),
    plain("Einsum", X, Y, equation="bhid,bhjd->bhij"),
    plain("Det", spread(1, 4, 3, 3)),
    plain("DFT", spread(1, 8, 1), None, 1, inverse=FLAG, onesided=FLAG),
    Form("Gemm", _gemm, {"transA": FLAG, "transB": SET_FLAG}),
    _recurrent("GRU", 3, linear_before_reset=SET_FLAG),
    _recurrent("LSTM", 4),
    _recurrent("RNN", 1),
]
_SAMPLING = [
    Form(
        "Resize",
        _resize,
        {
            "mode": ("nearest", "linear", "cubic"),
            "coordinate_transformation_mode": (
                *("asymmetric", "half_pixel", "align_corners", "pytorch_half_pixel", "half_pixel_symmetric"),
            ),
            "nearest_mode": ("floor", "round_prefer_floor", "round_prefer_ceil", "ceil"),
            "exclude_outside": FLAG,
            "antialias": FLAG,
        },
    ),
    plain(
        "GridSample",
        X,
        spread(1, 5, 7, 2, low=-1.31, high=1.27),
        mode=("linear", "nearest", "cubic"),
        padding_mode=("zeros", "border", "reflection"),
        align_corners=FLAG,
    ),
    plain("AffineGrid", spread(1, 2, 3), list(SHAPE), align_corners=FLAG),
    plain(
        "RoiAlign",
        X,
        fed([[1, 1, 5, 4], [0.5, 2, 6.5, 5]]),
        fed([0, 0]),
        output_height=2,
        output_width=3,
        sampling_ratio=2,
        mode=("avg", "max"),
        coordinate_transformation_mode=("half_pixel", "output_half_pixel"),
    ),
    plain("MaxRoiPool", X, fed([[0, 1, 1, 5, 4], [0, 0, 2, 6, 5]]), pooled_shape=[2, 2]),
    plain("Col2Im", spread(1, 8, 12), [4, 5], [2, 2]),
]
_MOVING = [
    built("Identity", "V", lambda g, x: _turned(g, g.emit("Identity", x)), X),
    plain("Compress", X, fed([1, 0, 1, 1]), axis=1),
    plain("Concat", X, Y, axis=1),
    plain("DepthToSpace", spread(1, 8, 3, 4), blocksize=2, mode=("CRD", "DCR")),
    plain("SpaceToDepth", X, blocksize=2),
    plain("Expand", spread(1, 4, 1, 8), list(SHAPE)),
    plain("Flatten", X),
    plain("Gather", X, stored([3, 0, 2]), variables=("T", "Tind"), axis=1),
    plain("GatherElements", X, spread(1, 4, 6, 3, low=0, high=7, step=1), variables=("T", "Tind"), axis=3),
    plain("GatherND", X, ROWS),
    plain("OneHot", spread(1, 6, low=0, high=4, step=1), stored(5), stored([0, 1]), variables=("T3",)),
    plain("Pad", X, [0, 0, 1, 2, 0, 0, 2, 1], mode=("constant", "reflect", "edge", "wrap")),
    plain("Reshape", X, [1, 4, 48], allowzero=FLAG),
    plain("ReverseSequence", spread(5, 2, 4), fed([3, 5])),
    plain(
        "ScatterElements",
        X,
        fed(np.broadcast_to([5, 0, 2], (1, 4, 6, 3))),
        spread(1, 4, 6, 3),
        variables=("T", "Tind"),
        axis=3,
        reduction=REDUCTIONS,
    ),
    plain("ScatterND", X, ROWS, spread(1, 2, 6, 8), reduction=REDUCTIONS),
    plain("Slice", X, *map(stored, ([1], [5], [2], [1])), variables=("T", "Tind")),
    plain("Split", X, [1, 3], axis=1, outputs=2),
    plain("Squeeze", spread(1, 4, 1, 8), [2]),
    plain("Unsqueeze", spread(1, 4, 8), [2]),
    plain("Tile", X, [1, 1, 2, 3]),
    plain("Transpose", X, perm=[0, 2, 3, 1]),
    plain("Trilu", X, upper=SET_FLAG),
]
_CREATING = [
    *each("Shape Size", DYNAMIC),
    plain("EyeLike", spread(4, 5)._replace(is_dynamic=True)),
    Form("ConstantOfShape", _constant_of_shape, variables=["T2"]),
    Form("Range", _range),
    *_random("RandomNormal", mean=3.0, scale=2.0),
    *_random("RandomUniform", low=1.0, high=5.0),
    plain("Bernoulli", spread(*SAMPLES, low=0.5, high=1)),
    plain("Multinomial", fed([[0, 1, 2]]), sample_size=4096),
]
_CONTROL = [
    built("If", "V", _if, X, Y, POSITIVE._replace(dtype="float32")),
    built("Loop", "V", _loop, spread(1, 4, 4, 4), POSITIVE._replace(dtype="float32")),
    built("SequenceConstruct", "T", lambda g, x, y: _turned(g, g.emit("SequenceAt", _pair(g, x, y), 1)), X, Y),
    built("SequenceAt", "S", lambda g, x, y, i: g.emit("SequenceAt", _pair(g, x, y), i), X, Y, fed(1, "int64")),
    built("ConcatFromSequence", "S", lambda g, x, y: _joined(g, _pair(g, x, y)), X, Y),
    built("SequenceErase", "S", lambda g, x, y: _joined(g, g.emit("SequenceErase", _pair(g, x, y), 0)), X, Y),
    built("SequenceInsert", "S", lambda g, x, y: _joined(g, g.emit("SequenceInsert", _pair(g, x, y), x)), X, Y),
    built(
        "SequenceEmpty",
        "S",
        lambda g, x: _joined(g, g.emit("SequenceInsert", g.emit("SequenceEmpty", dtype=x.dtype), x)),
        X,
    ),
    built("SequenceLength", "S", lambda g, x: g.emit("SequenceLength", g.emit("SplitToSequence", x, axis=3)), DYNAMIC),
    built("SplitToSequence", "T", lambda g, x: _joined(g, g.emit("SplitToSequence", x, axis=3)), DYNAMIC),
]
FORMS = {form.op: form for form in (*_ELEMENTWISE, *_REDUCING, *_LAYERS, *_SAMPLING, *_MOVING, *_CREATING, *_CONTROL)}
