"""A model of Paddle 2.6 with LoD inputs, through each option of a conversion."""

import numpy as np
import onnx
import pytest

import pd2onnx
from tests.legacy.handmade import Model
from tests.support import engine
from tests.support.command import pd2onnx as command

CALL = """(
    S.sequence_pool(S.sequence_conv(S.embedding(words, [9, 4]), 3, act="tanh"), "max"),
    S.sequence_softmax(S.fc(paddle.tanh(frames) + S.sequence_expand_as(S.sequence_last_step(frames), frames), 1)),
    S.sequence_concat([S.fc(S.embedding(words, [9, 4]), 2), S.sequence_reverse(frames)]),
)"""
INPUTS = {"words": ("int64", [-1]), "frames": ("float32", [-1, 2])}
RNG = np.random.RandomState(0)
ONE = {"words": RNG.randint(0, 9, 5), "frames": RNG.randn(4, 2).astype("float32")}
BATCH = ONE | {"words_lengths": np.int64([4, 0, 1]), "frames_lengths": np.int64([1, 2, 1])}


@pytest.fixture(scope="module")
def saved(paddle2, tmp_path_factory):
    """The model, and its outputs for one sequence and for the batch."""
    prefix = tmp_path_factory.mktemp("sequences") / "model"
    feeds = [
        {name: (ONE[name].tolist(), feed.get(f"{name}_lengths", np.int64([len(ONE[name])])).tolist()) for name in ONE}
        for feed in (ONE, BATCH)
    ]
    return prefix, *paddle2.outputs(prefix, "export_sequences", CALL, str(prefix), INPUTS, feeds)


def interface(values):
    return [(value.name, len(value.type.tensor_type.shape.dim)) for value in values]


def test_an_input_is_one_sequence_by_default(saved):
    model = pd2onnx.to_proto(saved[0])
    assert interface(model.graph.input) == [("words", 1), ("frames", 2)]
    assert {"NonZero", "Loop"}.isdisjoint(engine.op_types(model.graph))
    engine.assert_runs_as(model, [ONE], [saved[1]])


def test_lengths_make_it_a_batch(saved, tmp_path):
    command(saved[0], "--lengths", "-o", tmp_path / "out.onnx")
    model = onnx.load(tmp_path / "out.onnx")
    assert interface(model.graph.input)[2:] == [("words_lengths", 1), ("frames_lengths", 1)]
    engine.assert_runs_as(model, [BATCH], [saved[2]])


@pytest.mark.parametrize(
    ("lengths", "demand"),
    [([4, 0, 2], "add_up"), ([2, 1, 1], "add_up"), ([4, -1, 2], "negative"), ([4, 1], "numbers_of_sequences")],
)
def test_wrong_lengths_fail_the_run(saved, lengths, demand):
    session = engine.open_session(pd2onnx.to_proto(saved[0], lengths=True))
    with pytest.raises(Exception, match=demand):
        engine.run(session, BATCH | {"words_lengths": np.int64(lengths)})


def test_the_length_of_a_batch_of_one_is_checked_too(saved):
    shapes = {"words_lengths": [1], "frames_lengths": [1]}
    session = engine.open_session(pd2onnx.to_proto(saved[0], lengths=True, input_shapes=shapes))
    feed = ONE | {"words_lengths": np.int64([5]), "frames_lengths": np.int64([4])}
    engine.assert_same(engine.run(session, feed), saved[1])
    with pytest.raises(Exception, match="add_up"):
        engine.run(session, feed | {"words_lengths": np.int64([4])})


def test_lengths_can_be_fixed_and_renamed(saved):
    shapes = {"words": [5], "words_lengths": [3], "frames_lengths": ["batch"]}
    model = pd2onnx.to_proto(saved[0], lengths=True, input_shapes=shapes, rename={"words_lengths": "n"})
    engine.assert_runs_as(model, [BATCH | {"n": BATCH["words_lengths"]}], [saved[2]])


def test_outputs_keep_the_lengths_that_they_need_and_can_be_lengths(saved):
    pooled, _, joined = (output["name"] for output in pd2onnx.inspect(saved[0])["outputs"])
    model = pd2onnx.to_proto(saved[0], lengths=True, outputs=[pooled])
    assert [entry.name for entry in model.graph.input] == ["words", "words_lengths"]
    model = pd2onnx.to_proto(saved[0], lengths=True, outputs=[f"{joined}_lengths"])
    engine.assert_runs_as(model, [BATCH], [[np.int64([5, 2, 2])]])
    with pytest.raises(pd2onnx.ConversionError, match="has no LoD"):
        pd2onnx.to_proto(saved[0], outputs=[f"{pooled}_lengths"])


def test_inspect_names_the_sequences(saved):
    assert pd2onnx.inspect(saved[0], lengths=True)["sequences"] == {"words": 1, "frames": 1}


def test_verifying_says_which_op_paddle_lacks_and_takes_stored_outputs(saved, tmp_path):
    with pytest.raises(pd2onnx.ConversionError, match=r"does not have the model's op sequence_concat.*\n.*--expected"):
        pd2onnx.convert(saved[0], tmp_path / "out.onnx", verify=True)
    report = pd2onnx.convert(saved[0], tmp_path / "out.onnx", verify=True, lengths=True, feeds=BATCH, expected=saved[2])
    assert [check.verdict for check in report.verification] == ["ok"] * 3


def pooling(folder):
    """The file does not declare the LoD of its input, and Paddle 3 has its ops."""
    model = Model(x=("float32", [-1, 2]))
    model.apply("tanh", {"X": "x"}, "rows", shape=[-1, 2])
    model.declare("places", "int32")
    model.declare("y", shape=[-1, 2])
    model.op("sequence_pool", {"X": "rows"}, {"Out": "y", "MaxIndex": "places"}, pooltype="SUM")
    return model.fetch("y").save(folder)


def test_verifying_against_paddle_at_a_cut(tmp_path):
    options = {"lengths": True, "inputs": ["rows"], "outputs": ["y", "rows_lengths"]}
    report = pd2onnx.convert(pooling(tmp_path), tmp_path / "out.onnx", verify=True, **options)
    assert [entry.name for entry in report.inputs] == ["rows", "rows_lengths"]
    assert [(check.feed, check.error < 1e-5) for check in report.verification[::2]] == [
        ("x[12, 2] x_lengths[3]", True),
        ("x[9, 2] x_lengths[2]", True),
    ]


def test_a_rule_can_ask_for_lengths_and_set_them(tmp_path):
    model = Model(x=("float32", [-1, 2]))
    model.apply("stutter", {"X": "x"}, "rows", shape=[-1, 2])
    model.apply("sequence_pool", {"X": "rows"}, "y", shape=[-1, 2], pooltype="SUM")
    spec = tmp_path / "rules.yaml"
    formula = "with_lengths(Gather(x, iota(size(x, 0) * 2) // 2), lengths_of(x) * 2)"
    spec.write_text(f"stutter:\n  inputs: [x: sequences]\n  emit: {formula}")
    converted = pd2onnx.to_proto(model.fetch("y").save(tmp_path), specs=[spec], lengths=True)
    x = ONE["frames"]
    engine.assert_runs_as(converted, [{"x": x, "x_lengths": np.int64([3, 1])}], [[np.stack([x[:3].sum(0), x[3]]) * 2]])


def test_a_name_that_is_taken_is_an_error(tmp_path):
    model = Model(x=("float32", [-1, 2]), x_lengths=("int64", [-1]))
    model.apply("sequence_pool", {"X": "x"}, "y", shape=[-1, 2])
    with pytest.raises(pd2onnx.ConversionError, match="cannot add the input 'x_lengths'"):
        pd2onnx.to_proto(model.fetch("y").save(tmp_path), lengths=True)


def test_the_first_releases_pad_with_a_column_of_lengths(tmp_path):
    model = Model(0, x=("float32", [-1, 2]), fill=("float32", [1]))
    model.declare("y", shape=[-1, -1, 2])
    model.declare("n", shape=[-1, 1])
    model.op("sequence_pad", {"X": "x", "PadValue": "fill"}, {"Out": "y", "Length": "n"})
    feed = {"x": ONE["frames"], "fill": np.float32([0])}
    engine.assert_runs_as(pd2onnx.to_proto(model.fetch("y", "n").save(tmp_path)), [feed], [[feed["x"][None], [[4]]]])
