"""Each engine's runner, on the real engine."""

import numpy as np
import onnx
import pytest

import pd2onnx as package
from pd2onnx_runtime.verify.engines import EngineProcess, Session, find_engine, run_file
from tests.support.command import ROOT, pd2onnx
from tools.engine_runs import run_on, shared_process

X = np.arange(-12, 12, dtype=np.float32).reshape(1, 2, 3, 4)


def parse(signature, body):
    return onnx.parser.parse_model(f'<ir_version: 7, opset_import: ["": 13]> main {signature} {{ {body} }}')


def unary(op):
    return parse("(float[1, 2, 3, 4] x) => (float[1, 2, 3, 4] y)", f"y = {op}(x)")


def saved(model, path):
    onnx.save(model, path)
    return path


def test_the_command_runs_the_example_and_leaves_nothing(engine, tmp_path):
    answers = np.load(ROOT / "tests/example/answers.npz")
    image, expected = answers["images"][:1], answers["scores"][:1]
    np.save(tmp_path / "image.npy", image)
    (tmp_path / "temp").mkdir()
    package.convert(ROOT / "tests/example/model", tmp_path / "a b.onnx", opset=13, input_shapes={"image": image.shape})
    arguments = ["a b.onnx", "--input", "image=image.npy", "-o", "out.npz", "--engine", engine]
    done = pd2onnx("run", *arguments, cwd=tmp_path, env={"TMPDIR": str(tmp_path / "temp")})
    ((name, scores),) = np.load(tmp_path / "out.npz").items()
    assert (done.stdout, done.stderr) == (f"{name}: float32[1, 10]\n", "")
    np.testing.assert_allclose(scores, expected, atol=max(1e-4, find_engine(engine).rounding * np.abs(expected).max()))
    assert sorted(path.name for path in tmp_path.rglob("*")) == ["a b.onnx", "image.npy", "out.npz", "temp"]


def test_inputs_and_outputs_keep_their_order_and_rank(engine):
    model = parse(
        "(float[1, 2, 3, 4] b, float[1, 2, 3, 4] a) => (float[1, 2, 3, 4] z, float[1, 2, 1, 1] y)",
        "y = GlobalAveragePool(a) z = Sub(b, a)",
    )
    z, y = run_on(engine, model, {"a": X, "b": 3 * X})
    np.testing.assert_array_equal(z, 2 * X, strict=True)
    np.testing.assert_allclose(y, X.mean((2, 3), keepdims=True), rtol=1e-3, strict=True)


@pytest.mark.engines("mnn", "opencv4", "opencv5", "openvino", "onnxruntime-web", "tract")
def test_integers_come_back_as_declared(engine):
    model = parse("(float[1, 2, 3, 4] x) => (int64[1, 2, 3] y)", "y = ArgMax<axis = 3, keepdims = 0>(x)")
    np.testing.assert_array_equal(run_on(engine, model, {"x": X})[0], X.argmax(3), strict=True)


@pytest.mark.engines("mnn", "opencv4")
def test_an_integer_that_does_not_fit_is_refused(engine):
    model = parse("(int64[1, 2] x) => (int64[1, 2] y)", "y = Add(x, x)")
    with pytest.raises(package.ConversionError, match="an input does not fit"):
        run_on(engine, model, {"x": np.array([[1, 2**40 + 1]])})


def test_it_serves_on_after_a_model_that_it_cannot_run(engine):
    with pytest.raises(package.ConversionError, match=f"{engine} cannot run the model: "):
        run_on(engine, unary("Unheard"), {"x": X})
    np.testing.assert_array_equal(run_on(engine, unary("Relu"), {"x": X})[0], np.maximum(X, 0))


def test_sessions_can_take_turns_on_one_process(engine, tmp_path):
    relu, negation = (
        Session(saved(unary(op), tmp_path / f"{op}.onnx"), engine, op, shared_process(engine)) for op in ("Relu", "Neg")
    )
    np.testing.assert_array_equal(relu.run({"x": X})[0], np.maximum(X, 0))
    np.testing.assert_array_equal(negation.run({"x": X})[0], -X)
    np.testing.assert_array_equal(negation.run({"x": 2 * X})[0], -2 * X)


@pytest.mark.engines("onnxruntime-1.16", "onnxruntime-web", "openvino", "mnn", "tract")
def test_external_data_reaches_the_engine(engine, tmp_path):
    model = parse("(float[1, 512] x) => (float[1, 512] y)", "y = Add(x, w)")
    weight = np.arange(512, dtype=np.float32)[None]
    model.graph.initializer.append(onnx.numpy_helper.from_array(weight, "w"))
    onnx.save(model, tmp_path / "split.onnx", save_as_external_data=True, location="weights.bin")
    np.testing.assert_array_equal(run_file(tmp_path / "split.onnx", {"x": weight}, engine)["y"], 2 * weight)


@pytest.mark.engines("onnxruntime-1.16", "onnxruntime-web")
def test_a_hanging_engine_is_ended_and_started_again(engine, tmp_path):
    endless = parse(
        "(float[1] x, bool go) => (float[1] y)",
        'y = Loop("", go, x) <body = b (int64 i, bool c, float[1] v) => (bool d, float[1] w) {'
        " d = Identity(c) w = Neg(v) }>",
    )
    process = EngineProcess(find_engine(engine))
    session = Session(saved(endless, tmp_path / "endless.onnx"), engine, "it", process)
    process.timeout = 0.5
    with pytest.raises(package.ConversionError, match=r"no answer in 0\.5 seconds"):
        session.run({"x": np.float32([1]), "go": np.array(True)})
    process.timeout = 120
    assert session.run({"x": np.float32([1]), "go": np.array(False)})[0] == 1
    process.close()


@pytest.mark.engines("rknn")
def test_it_serves_on_after_an_abort(engine):
    model = parse("(uint8[1, 2, 3, 4] x) => (uint8[1, 2, 4, 3] y)", "y = Transpose<perm = [0, 1, 3, 2]>(x)")
    with pytest.raises(package.ConversionError, match="it crashed, with the exit code -6"):
        run_on(engine, model, {"x": X.astype("uint8")})
    np.testing.assert_array_equal(run_on(engine, unary("Neg"), {"x": X})[0], -X)


@pytest.mark.engines("openvino")
def test_an_input_that_the_engine_renames_is_still_fed(engine):
    model = parse(
        "(float[1, 2, 3, 4] a, float[1, 2, 3, 4] b) => (float[1, 2, 3, 4] y)",
        "s = SequenceConstruct(a, b) i = Constant<value = int64 {1}>() picked = SequenceAt(s, i) y = Neg(picked)",
    )
    np.testing.assert_array_equal(run_on(engine, model, {"a": 2 * X, "b": X})[0], -X)
