"""What earlier releases and PaddleSlim wrote, and what cannot be converted."""

import numpy as np
import pytest

import pd2onnx
from tests.legacy.handmade import Model
from tests.support import engine

RNG = np.random.RandomState(0)
IMAGE = RNG.uniform(-2, 2, [2, 3, 6, 6]).astype("float32")
ROWS = RNG.uniform(-2, 2, [2, 3]).astype("float32")


def on_rows(**options):
    return Model(x=("float32", [-1, 3]), **options)


def assert_gives(model, folder, feed, *expected):
    engine.assert_runs_as(pd2onnx.to_proto(model.save(folder)), [feed], [expected])


def refusal_of(model, folder):
    with pytest.raises(pd2onnx.ConversionError) as caught:
        pd2onnx.to_proto(model.save(folder))
    return [line.strip() for line in str(caught.value).splitlines()]


def test_absent_attributes_take_paddles_defaults(paddle2, tmp_path):
    model = Model(x=("float32", [-1, 3, 6, 6]))
    model.weight("w", RNG.uniform(-1, 1, [4, 3, 3, 3]).astype("float32"))
    steps = [
        ("conv2d", {"Input": "x", "Filter": "w"}, {"slot": "Output"}),
        ("leaky_relu", {"X": "0"}, {}),
        ("bilinear_interp", {"X": "1"}, {"out_h": 7, "out_w": 5}),
        ("pool2d", {"X": "2"}, {"ksize": [2, 2], "pooling_type": "avg"}),
        ("hard_sigmoid", {"X": "3"}, {}),
        ("softmax", {"X": "4"}, {}),
        ("reduce_mean", {"X": "5"}, {}),
        ("arg_max", {"X": "1"}, {"axis": 1, "dtype": "int64"}),
    ]
    for index, (kind, inputs, attrs) in enumerate(steps):
        model.apply(kind, inputs, str(index), **attrs)
    prefix, feeds = model.fetch("2", "6", "7").save(tmp_path), [{"x": IMAGE}]
    engine.assert_runs_as(pd2onnx.to_proto(prefix), feeds, paddle2.run(prefix, feeds))


def test_dropout_scales_by_default(tmp_path):
    model = on_rows()
    model.apply("dropout", {"X": "x"}, "y", is_test=True, dropout_prob=0.25)
    assert_gives(model.fetch("y"), tmp_path, {"x": ROWS}, ROWS * 0.75)


def test_ops_that_paddle_has_dropped(tmp_path):
    model = Model(x=("float32", [-1, 3]), y=("float32", [1, 3]), i=("int64", [-1, 1]))
    model.apply("one_hot", {"X": "i"}, "hot", depth=3)
    model.apply("expand_as", {"X": "y", "target_tensor": "x"}, "tiled")
    model.apply("cos_sim", {"X": "x", "Y": "y"}, "cosine")
    model.apply("unsqueeze", {"X": "x"}, "deep", axes=[1])
    model.apply("flatten", {"X": "deep"}, "flat", axis=0)
    model.apply("diag", {"Diagonal": "line"}, "unused")
    y = ROWS[:1] + 1
    cosine = ROWS @ y.T / np.linalg.norm(ROWS, axis=1, keepdims=True) / np.linalg.norm(y)
    expected = np.eye(3, dtype="float32")[[2, 0]], np.tile(y, [2, 1]), cosine, ROWS.reshape(1, 6)
    feed = {"x": ROWS, "y": y, "i": np.array([[2], [0]])}
    assert_gives(model.fetch("hot", "tiled", "cosine", "flat"), tmp_path, feed, *expected)


def test_a_scalar_has_the_shape_that_an_old_file_records(tmp_path):
    model = on_rows(version=2_003_000)
    model.apply("shape", {"Input": "x"}, "sizes", "int32", [2])
    model.apply("slice", {"Input": "sizes"}, "rows", "int32", [1], axes=[0], starts=[0], ends=[1], decrease_axis=[0])
    model.apply("scale", {"X": "rows"}, "more", "int32", [1], bias=1.0)
    model.apply("concat", {"X": ["rows", "more"]}, "joined", "int32", [2])
    model.apply("stack", {"X": ["rows", "more"]}, "stacked", "int32", [2, 1], slot="Y")
    assert_gives(model.fetch("joined", "stacked"), tmp_path, {"x": ROWS}, np.int32([2, 3]), np.int32([[2], [3]]))


def test_a_scalar_output_has_the_rank_that_paddle_now_gives_it(paddle2, tmp_path):
    model = on_rows(version=2_003_000)
    model.apply("reduce_sum", {"X": "x"}, "total", shape=[1], reduce_all=True)
    model.apply("scale", {"X": "total"}, "y", shape=[1])
    prefix, feeds = model.fetch("y").save(tmp_path), [{"x": ROWS}]
    engine.assert_runs_as(pd2onnx.to_proto(prefix), feeds, paddle2.run(prefix, feeds))


def test_a_variable_is_written_many_times(tmp_path):
    model = on_rows()
    model.apply("scale", {"X": "x"}, "y", scale=2.0)
    model.apply("relu", {"X": "y"}, "earlier")
    model.op("scale", {"X": "y"}, {"Out": "y"}, bias=1.0)
    model.op("cast", {"X": "y"}, {"Out": "y"}, in_dtype=5, out_dtype=2)
    expected = np.maximum(ROWS * 2, 0), (ROWS * 2 + 1).astype("int32")
    assert_gives(model.fetch("earlier", "y"), tmp_path, {"x": ROWS}, *expected)


def test_a_shared_batch_norm_keeps_its_statistics(tmp_path):
    model = on_rows()
    for name, value in {"Scale": 2, "Bias": 0, "Mean": 1, "Variance": 4}.items():
        model.weight(name, np.full(3, value, "float32"))
    for source, result in (("x", "once"), ("once", "twice")):
        inputs = {"X": source} | {name: name for name in model.weights}
        model.op("batch_norm", inputs, {"Y": result, "MeanOut": "Mean", "VarianceOut": "Variance"}, is_test=True)
    engine.assert_runs_as(pd2onnx.to_proto(model.fetch("twice").save(tmp_path)), [{"x": ROWS}], [[ROWS - 2]], 1e-3)


def test_notes_of_paddleslim_and_of_backends_change_nothing(tmp_path):
    model = on_rows()
    notes = {"out_threshold": 3.0, "X0_threshold": 2.0, "x.min": -1.0, "skip_quant": 1, "use_mkldnn": False}
    model.apply("relu", {"X": "x"}, "y", fuse_relu=False, Scale_out=1.0, **notes)
    assert_gives(model.fetch("y"), tmp_path, {"x": ROWS}, np.maximum(ROWS, 0))


def test_every_problem_is_reported_under_its_legacy_name(tmp_path):
    model = on_rows()
    model.apply("bpr_loss", {"X": "x"}, "a")
    model.apply("unheard_of", {"X": "a"}, "b")
    model.apply("hard_sigmoid", {"X": "b"}, "c", leak=0.5)
    model.apply("matmul_v2", {"X": "c", "Y": "c", "Bias": "x"}, "d", Scale_x=0.5)
    model.apply("add_n", {"X": ["d", "d"]}, "e")
    model.apply("relu", {"X": "nowhere"}, "f")
    model.op("transpose2", {"X": "x"}, {"Out": "g", "XShape": "h"}, axis=[1, 0])
    lines = refusal_of(model.fetch("e", "f", "h"), tmp_path)
    assert lines[1].startswith("bpr_loss: not supported: it is a training loss")
    assert lines[2:9] == [
        "unheard_of: there is no rule for this op (once, at unheard_of_0)",
        "hard_sigmoid: the attribute 'leak' is unknown (once, at hard_sigmoid_0)",
        "matmul_v2: the input 'Bias' is unknown (once, at matmul_v2_0)",
        "matmul_v2: Scale_x=0.5 is not supported, only 1.0 (once, at matmul_v2_0)",
        "add_n: there is no rule for this op (once, at add_n_0)",
        "relu: it reads 'nowhere', which nothing has written (once, at relu_0)",
        "transpose2: its output 'XShape' is used, and has no ONNX counterpart (once, at transpose2_0)",
    ]


def test_an_op_that_no_output_needs_does_no_harm(tmp_path):
    model = on_rows()
    model.apply("bpr_loss", {"X": "x"}, "unused")
    model.apply("relu", {"X": "x"}, "y")
    assert_gives(model.fetch("y"), tmp_path, {"x": ROWS}, np.maximum(ROWS, 0))


def test_a_block_that_holds_itself_is_an_error(tmp_path):
    model = Model(c=("bool", [1]))
    inner = model.block()
    for block in (model, inner):
        block.op("while", {"Condition": "c"}, {"Out": "c"}, sub_block=inner.index)
    assert "nested more than" in refusal_of(model.fetch("c"), tmp_path)[0]


def test_a_users_rule_serves_a_custom_op(tmp_path):
    model = on_rows()
    model.apply("scale", {"X": "x"}, "doubled", scale=2.0)
    model.apply("blend", {"Second": "x", "First": "doubled"}, "y", shape=[-1, 3], slot="Blended", share=0.25)
    (spec := tmp_path / "mine.yaml").write_text(
        "blend: {inputs: [first, second], attrs: [share], emit: first - second * share}"
    )
    converted = pd2onnx.to_proto(model.fetch("y").save(tmp_path), specs=[spec])
    engine.assert_runs_as(converted, [{"x": ROWS}], [[ROWS * 1.75]])


def test_a_rule_may_take_operands_in_the_files_order(tmp_path):
    model = on_rows()
    model.apply("unheard_of", {"Left": "x", "Right": ["x", "x"]}, "y", shape=[-1, 3], gain=2.0, use_mkldnn=False)
    rule = "legacy.unheard_of: {inputs: [x0, x1: list], attrs: [gain: float], emit: x0 * gain + sum(x1)}"
    (spec := tmp_path / "mine.yaml").write_text(rule)
    engine.assert_runs_as(
        pd2onnx.to_proto(model.fetch("y").save(tmp_path), strict=True, specs=[spec]), [{"x": ROWS}], [[ROWS * 4]]
    )


def test_declared_sizes_can_be_replaced(tmp_path):
    model = Model(x=("float32", [-1, 640]))
    model.apply("relu", {"X": "x"}, "y", shape=[-1, 640])
    converted = pd2onnx.to_proto(model.fetch("y").save(tmp_path), input_shapes={"x": [-1, "width"]})
    engine.assert_runs_as(converted, [{"x": ROWS}], [[np.maximum(ROWS, 0)]])


def test_a_number_cannot_replace_a_declared_size(tmp_path):
    model = Model(x=("float32", [-1, 640]))
    model.apply("relu", {"X": "x"}, "y", shape=[-1, 640])
    with pytest.raises(pd2onnx.ConversionError, match="fixed at 640"):
        pd2onnx.to_proto(model.fetch("y").save(tmp_path), input_shapes={"x": [-1, 3]})


@pytest.mark.parametrize(
    ("version", "op", "attrs", "rank", "sizes"),
    [
        (2_000_000, "relu", {}, 4, ("x_dim2", "x_dim3")),
        (2_000_000, "squeeze2", {"axes": [2]}, 3, (1, "x_dim3")),
        (2_000_000, "flatten_contiguous_range", {"start_axis": 2, "stop_axis": 3}, 3, (1, 8)),
        (2_001_000, "relu", {}, 4, (1, 8)),
    ],
)
def test_nominal_image_sizes_of_old_releases_stay_dynamic(version, op, attrs, rank, sizes, tmp_path):
    model = Model(version, x=("float32", [-1, 3, 1, 8]))
    model.apply(op, {"X": "x"}, "y", shape=[-1] * rank, **attrs)
    assert pd2onnx.convert(model.fetch("y").save(tmp_path), tmp_path / "out.onnx").inputs[0].shape[2:] == sizes
