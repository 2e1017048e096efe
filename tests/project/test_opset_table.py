"""What docs/opsets.md says that an opset lacks is spelled out or refused there, and is one op in the next."""

import re

import numpy as np
import pytest

from pd2onnx_runtime.fit.errors import UnsupportedOpset
from tests.fit.harness import fit, op, sample
from tests.support.command import ROOT
from tests.support.engine import op_types

ROWS = re.findall(r"^\| (\d+) \|(.*)\|(.*)\|$", (ROOT / "docs/opsets.md").read_text(encoding="utf-8"), re.MULTILINE)
IMAGE, MATRIX, VECTOR, GRID = sample((1, 2, 4, 4)), sample((4, 4)), sample((4,)), sample((1, 2, 2, 2))
INTEGERS, PLACES, ROW_PLACES = sample((4, 4), "int32"), np.int64([0, 1]), np.int64([[0], [1]])
BYTES, DOUBLES = sample((4,), "uint8"), sample((4,), "float64")

SPELLED_OUT = {
    "`RMSNormalization`": op("RMSNormalization", IMAGE, VECTOR),
    "`Attention`": op("Attention", IMAGE, IMAGE, IMAGE),
    "`RotaryEmbedding`": op("RotaryEmbedding", IMAGE, sample((1, 4, 2)), sample((1, 4, 2))),
    "`Gelu`": op("Gelu", IMAGE),
    "`AffineGrid`": op("AffineGrid", sample((1, 2, 3)), [1, 2, 4, 4]),
    "5-D `GridSample`": op("GridSample", sample((1, 2, 3, 3, 3)), sample((1, 2, 2, 2, 3))),
    "Wrapping `Pad`": op("Pad", IMAGE, [0, 0, 1, 1] * 2, mode="wrap"),
    "dilated `AveragePool`": op("AveragePool", IMAGE, kernel_shape=[2, 2], dilations=[2, 2]),
    "`BitwiseAnd`": op("BitwiseAnd", INTEGERS, INTEGERS),
    "`Mish`": op("Mish", IMAGE),
    "`Col2Im`": op("Col2Im", sample((1, 4, 9)), [4, 4], [2, 2]),
    "antialiased `Resize`": op("Resize", IMAGE, None, None, [1, 2, 2, 2], mode="linear", antialias=1),
    "`LayerNormalization`": op("LayerNormalization", IMAGE, VECTOR),
    "`DFT`": op("DFT", sample((1, 4, 2))),
    "`GridSample`,": op("GridSample", IMAGE, GRID),
    "`RoiAlign`": op("RoiAlign", IMAGE, MATRIX, np.zeros(4, "int64")),
    "`HardSwish`": op("HardSwish", IMAGE),
    "`Trilu`": op("Trilu", MATRIX),
    "`Einsum`": op("Einsum", MATRIX, MATRIX, equation="ij,kj->ik"),
    "`GreaterOrEqual`": op("GreaterOrEqual", MATRIX, MATRIX),
    "`Celu`": op("Celu", MATRIX),
    "integer `Clip`": op("Clip", INTEGERS, 0, 2),
    "`Max`": op("Max", INTEGERS, INTEGERS),
    "`Range`": op("Range", np.int64(0), np.int64(4), np.int64(1)),
    "`Round`": op("Round", MATRIX),
    "`CumSum`": op("CumSum", MATRIX, 0),
    "`GatherElements`": op("GatherElements", VECTOR, PLACES),
    "`GatherND`": op("GatherND", MATRIX, ROW_PLACES),
    "`ScatterElements`": op("ScatterElements", VECTOR, PLACES, VECTOR[:2]),
    "`ScatterND`": op("ScatterND", VECTOR, ROW_PLACES, VECTOR[:2]),
    "`BitShift`": op("BitShift", BYTES, BYTES, direction="LEFT"),
    "most of `Resize`": op("Resize", IMAGE, None, [1, 1, 2, 2], mode="linear"),
    "dynamic `Pad`": op("Pad", VECTOR, PLACES),
    "`Slice` with steps": op("Slice", VECTOR, [0], [4], [0], [2]),
    "`Mod`": op("Mod", INTEGERS, INTEGERS),
    "`IsInf`": op("IsInf", MATRIX),
    "`ReverseSequence`": op("ReverseSequence", MATRIX, np.int64([1, 2, 3, 4])),
    "`QuantizeLinear`": op("QuantizeLinear", MATRIX, 0.1),
}
REFUSED = {
    "Cubic `GridSample`": op("GridSample", IMAGE, GRID, mode="cubic"),
    "Lists of tensors": op("SplitToSequence", MATRIX),
    "`Det`": op("Det", MATRIX),
    "`Unique`": op("Unique", VECTOR),
    "`NonMaxSuppression`": op("NonMaxSuppression", sample((1, 4, 4)), sample((1, 1, 4)), [3]),
    "float64 `Mod`": op("Mod", DOUBLES, DOUBLES, fmod=1),
    "dilated `MaxPool`": op("MaxPool", IMAGE, kernel_shape=[2, 2], dilations=[2, 2]),
}


def is_kept(case, opset):
    return case.name in op_types(fit(case, case.arrays, opset)[0].graph)


@pytest.mark.parametrize(("words", "case"), SPELLED_OUT.items(), ids=SPELLED_OUT)
def test_what_is_spelled_out(words, case):
    (first,) = (int(opset) for opset, spelled_out, _ in ROWS if words in spelled_out)
    assert is_kept(case, first) and not is_kept(case, first - 1)


@pytest.mark.parametrize(("words", "case"), REFUSED.items(), ids=REFUSED)
def test_what_is_refused(words, case):
    (first,) = (int(opset) for opset, _, refused in ROWS if words in refused)
    assert is_kept(case, first)
    with pytest.raises(UnsupportedOpset):
        fit(case, case.arrays, first - 1)
