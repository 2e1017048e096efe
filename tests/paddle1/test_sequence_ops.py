"""Each op on sequences, over its attributes."""

import numpy as np
import pytest

import pd2onnx
from tests.paddle1.sequence_models import FULL, GAPPY, WORDS, compare, feeds_for, frames
from tests.support.engine import assert_runs_as, op_types

NESTED = ([[2, 1, 3], [3, 1, 4, 2, 2, 1]], [[1], [4]], [[1, 1], [1, 1]])
POOLS = "[L.sequence_pool(x, k, pad_value=p) for k in 'average sum sqrt max first last'.split() for p in (0.0, -2.5)]"
X, ONE = {"x": frames(4)}, {"x": frames(1)}
CASES = {
    "pool": (POOLS, GAPPY, X),
    "pool of rank 3": (POOLS, GAPPY, {"x": frames(2, 3)}),
    "pool of two levels": (
        "y = L.sequence_pool(x, 'max')\ny, L.sequence_pool(y, 'sqrt')",
        NESTED,
        {"x": frames(4, levels=2)},
    ),
    "softmax": ("L.sequence_softmax(x * 9), L.sequence_softmax(L.reshape(x, [-1]))", GAPPY, ONE),
    "softmax of two levels": ("L.sequence_softmax(x)", NESTED, {"x": frames(1, levels=2)}),
    "conv": (
        "[L.sequence_conv(x, 3, n, padding_start=s) for n, s in ((3, None), (4, None), (1, 0), (2, -3), (3, 2))]",
        GAPPY,
        X,
    ),
    "conv with learned padding": (
        """
w, p = L.create_parameter([16, 3], 'float32'), L.create_parameter([3, 4], 'float32')
op('sequence_conv', X=x, Filter=w, PaddingData=p, paddingTrainable=True, contextLength=4, contextStart=-1)""",
        FULL,
        X,
    ),
    "row_conv": ("L.row_conv(x, 0), L.row_conv(x, 2), L.row_conv(x, 7)", FULL, X),
    "row_conv of a padded batch": ("L.row_conv(x, 2)", FULL, {"x": frames(5, 3, levels=0)}),
    "expand rows": (
        "L.sequence_expand(y, x), L.sequence_expand(y, x, 0), L.sequence_expand_as(y, x)",
        GAPPY,
        X | {"y": frames(2, levels=0)},
    ),
    "expand sequences": ("L.sequence_expand(y, x), L.sequence_expand(x, x)", GAPPY, X | {"y": frames(2)}),
    "expand by a level": (
        "L.sequence_expand(y, x, 0), L.sequence_expand(L.sequence_pool(x, 'sum'), x, 0), L.sequence_expand(z, x, 1)",
        NESTED,
        {"x": frames(2, levels=2), "y": frames(3, levels=0), "z": frames(2)},
    ),
    "concat": ("L.sequence_concat([x, y, x])", GAPPY, X | {"y": frames(4)}),
    "plain concat of rows": ("L.sequence_pool(L.concat([x, y]), 'sum')", FULL, X | {"y": frames(4)}),
    "reverse": ("L.sequence_reverse(x)", GAPPY, X),
    "reshape": ("L.sequence_reshape(x, 2), L.sequence_reshape(x, 4)", GAPPY, X),
    "reshape to wider rows": ("L.sequence_reshape(x, 8)", ([2, 0, 4], [6]), X),
    "pad": (
        """
fills = L.fill_constant([1], 'float32', 1.5), L.assign(np.float32([1, 2, 3, 4]))
pairs = [L.sequence_pad(x, fill, steps) for fill in fills for steps in (None, 6, 9)]
pairs, [L.sequence_unpad(*pair) for pair in pairs[:3]]""",
        GAPPY,
        X,
    ),
    "pad and mask ids": (
        "y, n = L.sequence_pad(x, L.fill_constant([1], 'int64', 7))\ny, L.sequence_mask(n), L.sequence_unpad(y, n)",
        GAPPY,
        {"x": WORDS},
    ),
    "slice": (
        """
n = L.reshape(L.sequence_pad(x, L.zeros([1], 'float32'))[1], [-1, 1])
skipped = n / L.fill_constant([1], 'int64', 3)
L.sequence_slice(x, skipped, n - skipped)""",
        FULL,
        X,
    ),
    "enumerate": ("L.sequence_enumerate(x, 2), L.sequence_enumerate(x, 3, 11)", GAPPY, {"x": WORDS}),
    "erase": (
        "[op('sequence_erase', dtypes={'Out': 'int64'}, X=x, tokens=t) for t in ([2], [0, 3, 5, 7])]",
        ([3, 6, 1, 4], [0, 5, 0, 4], [7]),
        {"x": WORDS},
    ),
    "erase in two levels": (
        "op('sequence_erase', dtypes={'Out': 'int64'}, X=x, tokens=[0, 3, 5, 7])",
        NESTED,
        {"x": frames(1, levels=2, dtype="int64")},
    ),
    "scatter": ("L.sequence_scatter(z, i, x)", GAPPY, ONE | {"i": WORDS, "z": frames(9, levels=0)}),
    "lod_reset": (
        "L.sequence_reverse(L.lod_reset(L.transpose(L.transpose(x, [1, 0]), [1, 0]), x))",
        GAPPY,
        X,
    ),
    "lod_reset to offsets": (
        """
given = L.lod_reset(x, target_lod=[0, 2, 2, 6]), L.lod_reset(x, L.assign(np.int32([0, 5, 6])))
given, [L.sequence_pool(y, 'sum') for y in given]""",
        ([2, 4], [6]),
        X,
    ),
    "a row for each sequence": ("L.fill_constant_batch_size_like(L.tanh(x), [2, -1], 'int32', 7, 0, 1)", GAPPY, X),
    "lod_append": ("L.lod_append(x, [0, 1, 2, 3, 4, 5, 6])", ([2, 4], [6]), X),
    "crf": (
        """
w = fluid.ParamAttr('w')
L.create_parameter([6, 4], 'float32', attr=w)
L.crf_decoding(x, w), L.crf_decoding(x, w, L.elementwise_min(i, L.fill_constant([1], 'int64', 3)))""",
        GAPPY,
        X | {"i": WORDS},
    ),
    "ctc": (
        """
merged = op('ctc_align', ['Output'], {'Output': 'int64'}, Input=L.topk(x, 1)[1], blank=0, merge_repeated=False)
L.ctc_greedy_decoder(x, 1), merged, L.ctc_greedy_decoder(x * 0, 0)""",
        GAPPY,
        {"x": frames(2)},
    ),
    "im2sequence": (
        """
shapes = ([5, 1], 1, 0), (2, 2, 0), ([3, 2], [1, 3], [0, 1, 2, 3]), (1, 1, 0)
rows = [L.im2sequence(x, *shape) for shape in shapes]
rows, [op('sequence_reverse', ['Y'], X=each) for each in rows]""",
        FULL,
        {"x": frames(2, 5, 7, levels=0)},
    ),
}


@pytest.mark.parametrize("name", CASES)
def test_op(name, check_sequences):
    call, batches, inputs = CASES[name]
    check_sequences(call, batches, own_lengths=["y"], **inputs)


def test_im2sequence_with_real_sizes(paddle1, tmp_path, opsets):
    inputs = {"x": frames(2, 6, 8, levels=0), "real": frames(2, levels=0)}
    paddle1.export("L.im2sequence(x, [2, 3], [1, 2], [0, 1, 1, 0], real, [2, 4])", tmp_path, **inputs)
    feeds = feeds_for(inputs, ([1, 1, 1], [1]))
    for feed in feeds:
        feed["real"] = np.float32([[7, 21], [12, 32], [5, 13]])[: len(feed["x"])]
    compare(paddle1, tmp_path, feeds, opsets)


@pytest.mark.parametrize("peepholes", [False, True])
@pytest.mark.parametrize("reverse", [False, True])
def test_lstm(peepholes, reverse, check_sequences):
    call = f"""
options, y = dict(use_peepholes={peepholes}, is_reverse={reverse}), L.fc([x, L.tanh(x)], 12)
odd = dict(gate_activation='tanh', cell_activation='relu', candidate_activation='sigmoid')
[L.dynamic_lstm(rows, 12, **options, **more)[0] for rows, more in ((y, odd), (x, dict(h_0=h, c_0=h * 2)), (y, dict()))]
"""
    for model in check_sequences(call, GAPPY, x=frames(12), h=frames(3, levels=0)):
        ops = op_types(model.graph)
        assert (ops.count("LSTM"), "Loop" in ops) == (3, False)


@pytest.mark.parametrize("reverse", [False, True])
def test_lstm_beyond_onnx(reverse, check_sequences):
    call = f"""
odd = dict(gate_activation='tanh', cell_activation='identity', candidate_activation='relu', use_peepholes=False)
[L.dynamic_lstm(x, 12, is_reverse={reverse}, **more) for more in (odd, dict(h_0=h, c_0=h * 2))]"""
    check_sequences(call, GAPPY, x=frames(12), h=frames(3, levels=0))


@pytest.mark.parametrize("reverse", [False, True])
def test_lstmp(reverse, check_sequences):
    call = f"""
cases = [
    dict(), dict(h_0=h, c_0=c, use_peepholes=False, proj_activation='identity'), dict(cell_clip=0.2, proj_clip=0.05),
    dict(proj_activation='relu', cell_activation='sigmoid', gate_activation='tanh', candidate_activation='relu'),
]
[L.dynamic_lstmp(x, 12, 2, is_reverse={reverse}, **case) for case in cases]"""
    check_sequences(call, GAPPY, x=frames(12), h=frames(2, levels=0), c=frames(3, levels=0))


@pytest.mark.parametrize("origin", [False, True])
@pytest.mark.parametrize("reverse", [False, True])
def test_gru(origin, reverse, check_sequences):
    call = f"""
cases = [
    (x, dict(h_0=h)), (L.fc(x, 9), dict(candidate_activation='relu')), (x, dict(gate_activation='tanh', h_0=h)),
    (x, dict(candidate_activation='identity')),
]
[L.dynamic_gru(rows, 3, is_reverse={reverse}, origin_mode={origin}, **case) for rows, case in cases]"""
    for model in check_sequences(call, GAPPY, x=frames(9), h=frames(3, levels=0)):
        assert op_types(model.graph).count("GRU") == 2 + origin


def test_cells_in_float64(check_sequences):
    call = "L.dynamic_gru(x, 4, is_reverse=True), L.dynamic_lstm(x, 12, dtype='float64')[0]"
    check_sequences(call, x=frames(12, dtype="float64"))


@pytest.mark.parametrize("lengths", [False, True])
def test_a_batch_without_rows(lengths, paddle1, tmp_path):
    """Paddle refuses it, and an engine must not crash on it."""
    cells = "L.dynamic_gru(x, 4), L.dynamic_gru(x, 4, is_reverse=True), L.dynamic_lstm(x, 12)[0], L.sequence_conv(x, 2)"
    paddle1.export(f"[L.sequence_pool(y, 'max', pad_value=3.0) for y in ({cells})]", tmp_path, x=frames(12))
    feed = {"x": np.zeros([0, 12], "float32"), "x_lengths": np.int64([0, 0])}
    expected = [np.full([1 + lengths, width], 3, "float32") for width in (4, 4, 3, 2)]
    assert_runs_as(pd2onnx.to_proto(tmp_path, lengths=lengths), [feed], [expected])
