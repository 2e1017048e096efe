"""The forms that sequence ops take, on each engine, against the default file on ONNX Runtime."""

import numpy as np
import pytest

import pd2onnx
from tests.legacy.handmade import Model
from tests.support.engine import op_types, open_session, run
from tests.support.tables import REWRITES
from tools.engine_runs import session_on

RNG = np.random.RandomState(0)
WIDTH = 4
CELLS = {
    "peepholes": ("lstm", 4, 7, {}),
    "reversed LSTM": ("lstm", 4, 4, {"use_peepholes": False, "is_reverse": True}),
    "odd LSTM": ("lstm", 4, 4, {"use_peepholes": False, "candidate_activation": "relu", "cell_activation": "sigmoid"}),
    "reversed GRU": ("gru", 3, 3, {"is_reverse": True}),
    "odd GRU": ("gru", 3, 3, {"activation": "relu"}),
}
POOLS = ("AVERAGE", "SQRT", "MAX", "LAST")


def seeded(*shape):
    return RNG.uniform(-1, 1, shape).astype("float32")


def build(form):
    model = Model(x=("float32", [-1, 3]))
    if form == "pools":
        for kind in POOLS:
            model.apply("sequence_pool", {"X": "x"}, kind, pooltype=kind)
        return model.fetch(*POOLS)
    op, gates, biases, attrs = CELLS[form]
    for name, shape in {"v": (3, gates * WIDTH), "w": (WIDTH, gates * WIDTH), "b": (1, biases * WIDTH)}.items():
        model.weight(name, seeded(*shape))
    model.apply("mul", {"X": "x", "Y": "v"}, "rows")
    model.apply(op, {"Input": "rows", "Weight": "w", "Bias": "b"}, "y", slot="Hidden", **attrs)
    return model.fetch("y")


@pytest.mark.parametrize("lengths", [False, True], ids=["one", "batch"])
@pytest.mark.parametrize("form", ["pools", *CELLS])
def test_form(engine, form, lengths, tmp_path):
    prefix = build(form).save(tmp_path)
    feeds = [{"x": seeded(sum(counts), 3), "x_lengths": np.int64(counts)} for counts in ([3, 0, 4], [1, 4])]
    feeds = [feed if lengths else {"x": feed["x"]} for feed in feeds]
    reference, shapes = open_session(pd2onnx.to_proto(prefix, lengths=lengths)), None
    if not REWRITES.engine(engine).settings.dynamic_sizes:
        feeds, shapes = feeds[:1], {name: array.shape for name, array in feeds[0].items()}
    if lengths and (engine in ("ncnn", "opencv4", "rknn") or (engine == "tract" and form.startswith("odd"))):
        with pytest.raises(pd2onnx.ConversionError, match=r"depends on the data|has no Loop"):
            pd2onnx.to_proto(prefix, target=engine, lengths=True, input_shapes=shapes)
        return
    model = pd2onnx.to_proto(prefix, target=engine, lengths=lengths, input_shapes=shapes)
    assert form != "reversed LSTM" or "LSTM" in op_types(model.graph)
    with session_on(engine, model) as session:
        for feed in feeds:
            for actual, expected in zip(session.run(feed), run(reference, feed), strict=True):
                np.testing.assert_allclose(actual.reshape(expected.shape), expected, atol=5e-3)
