"""The options that fit a model to an engine."""

import numpy as np
import onnx
import pytest
import yaml

import pd2onnx as package
from tests.support import engine, pir
from tests.support.command import ROOT, pd2onnx

EXAMPLE = ROOT / "tests/example/model"
ANSWERS = np.load(ROOT / "tests/example/answers.npz")
RELEASE_NOTES = """Global: {model_name: 识别}
PostProcess:
  name: CTCLabelDecode
  character_dict:
  - 中
  - '0'
  - 1
  - '~'
  - ' '
  - "'"
Hpi: {shapes: &first [1, 3], again: *first}
"""


def converted(model, tmp_path, *flags):
    pd2onnx(model, "-o", tmp_path / "out.onnx", "--check", *flags)
    return onnx.load(tmp_path / "out.onnx")


def dims(info):
    return [dim.dim_param or dim.dim_value for dim in info.type.tensor_type.shape.dim]


def size_dependent():
    model = pir.Model()
    x = model.input("x", [-1, 3, -1])
    model.output(model.op("flatten", x, start_axis=1, stop_axis=2))
    return model


def test_input_shape_fixes_and_names_sizes(tmp_path):
    graph = size_dependent().save(tmp_path)
    assert "Shape" in engine.op_types(converted(graph, tmp_path).graph)
    fixed = converted(graph, tmp_path, "--input-shape", "x=2,3,5").graph
    assert (engine.op_types(fixed), dims(fixed.output[0])) == (["Reshape"], [2, 15])
    named = converted(graph, tmp_path, "--input-shape", "x=batch,-1,4").graph
    assert (dims(named.input[0]), dims(named.output[0])) == (["batch", 3, 4], ["batch", 12])


def test_outputs_cut_off_unsupported_ops_and_their_inputs(tmp_path):
    model = pir.affine()
    model.output(model.op("unheard_of", 6, model.input("scale_factor", [2])))
    graph = model.save(tmp_path)
    assert "value  multiply_3: float32[-1, 2]" in pd2onnx("inspect", graph, "--values").stdout
    cut = converted(
        graph, tmp_path, "--outputs", "multiply_3,y", "--rename", "multiply_3=scaled", "--rename", "x=image"
    )
    assert [info.name for info in [*cut.graph.input, *cut.graph.output]] == ["image", "scaled", "y"]
    x = pir.AFFINE_FEED["x"]
    engine.assert_runs_as(cut, [{"image": x}], [[x * np.float32([2, 3]), pir.AFFINE_RESULT]])


@pytest.mark.parametrize(
    ("flags", "code", "cause"),
    [
        (["--input-shape", "x=1,3"], 1, "the input 'x' has rank 3"),
        (["--input-shape", "x=1,4,5"], 1, "axis 1 of the input 'x' is fixed at 3"),
        (["--input-shape", "xx=1,3,5"], 1, "unknown input 'xx'; did you mean 'x'?"),
        (["--input-shape", "x=1,3,2.5"], 1, "'2.5' is not a size"),
        (["--input-shape", "x=1,3,-7"], 1, "-7 is not a size"),
        (["--input-shape", "1,3,5"], 2, "expected NAME=VALUE"),
        (["--outputs", "out1"], 1, "unknown output 'out1'; did you mean 'out0'?"),
        (["--outputs", "out0,out0"], 1, "'out0' would be used twice"),
        (["--rename", "out0=x"], 1, "'x' would be used twice"),
        (["--rename", "y=z"], 1, "unknown input or output 'y'"),
        (["--opset", "7"], 1, "opset 7 is not supported: choose one from 9 to 23"),
    ],
)
def test_bad_options_are_named(flags, code, cause, tmp_path):
    assert cause in pd2onnx(size_dependent().save(tmp_path), *flags, cwd=tmp_path, expect=code).stderr
    assert not list(tmp_path.glob("*.onnx"))


def test_fp16_halves_the_weights_and_keeps_the_interface(tmp_path):
    full, half = converted(EXAMPLE, tmp_path), converted(EXAMPLE, tmp_path, "--fp16")
    assert (half.graph.input, half.graph.output) == (full.graph.input, full.graph.output)
    stored = [sum(len(tensor.raw_data) for tensor in model.graph.initializer) for model in (full, half)]
    assert stored[1] < 0.51 * stored[0]
    (scores,) = engine.run(engine.open_session(half), {"image": ANSWERS["images"]})
    np.testing.assert_allclose(scores, ANSWERS["scores"], atol=2e-3)


def test_no_optimize_keeps_what_the_rules_emit(tmp_path):
    plain = converted(EXAMPLE, tmp_path, "--no-optimize")
    assert "BatchNormalization" in engine.op_types(plain.graph)
    assert "BatchNormalization" not in engine.op_types(converted(EXAMPLE, tmp_path).graph)
    engine.assert_runs_as(plain, [{"image": ANSWERS["images"]}], [[ANSWERS["scores"]]])


def test_external_data_is_aligned_and_runs(tmp_path):
    for _ in range(2):  # the second run replaces both files
        pd2onnx(EXAMPLE, "-o", tmp_path / "out.onnx", "--external-data", "--check")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["out.onnx", "out.onnx.data"]
    graph = onnx.load(tmp_path / "out.onnx", load_external_data=False).graph
    places = [{entry.key: entry.value for entry in tensor.external_data} for tensor in graph.initializer]
    assert [(place["location"], int(place["offset"]) % 4096) for place in places if place] == [("out.onnx.data", 0)] * 2
    onnx.checker.check_model(tmp_path / "out.onnx")
    outputs = engine.run(engine.open_session(tmp_path / "out.onnx"), {"image": ANSWERS["images"]})
    engine.assert_same(outputs, [ANSWERS["scores"]])


def test_quiet_prints_nothing(tmp_path):
    done = pd2onnx(EXAMPLE, "--quiet", cwd=tmp_path)
    assert (done.stdout, done.stderr) == ("", "")
    assert (tmp_path / "digits.onnx").exists()


def test_metadata_and_the_release_notes_travel_in_the_file(tmp_path):
    graph = pir.affine().save(tmp_path)
    (tmp_path / "inference.yml").write_text(RELEASE_NOTES, encoding="utf-8")
    metadata = {entry.key: entry.value for entry in converted(graph, tmp_path, "--metadata", "a=b=c").metadata_props}
    assert metadata["a"] == "b=c"
    assert metadata["character"].splitlines() == ["中", "0", "1", "~", " ", "'"]
    assert yaml.safe_load(metadata["inference.yml"]) == yaml.safe_load(RELEASE_NOTES)


def test_release_notes_give_the_same_bytes_however_they_were_saved(tmp_path):
    graph, notes = pir.affine().save(tmp_path), yaml.safe_load(RELEASE_NOTES)
    clean = yaml.safe_dump(notes, allow_unicode=True, sort_keys=False)
    resaved = yaml.safe_dump(notes, allow_unicode=True, sort_keys=True, indent=8)
    results = set()
    for text in (clean, "\ufeff" + clean, clean.replace("\n", "\r\n"), resaved):
        (tmp_path / "inference.yml").write_bytes(text.encode())
        results.add(package.to_proto(graph).SerializeToString())
    assert len(results) == 1


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("a: &a0 [1]\n" + "".join(f"b{n}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(40)), "expands to more than"),
        (f"a: &a {'x' * 100_000}\nb: [{'*a, ' * 200}]", "expands to more than 16 MiB"),
        ("[" * 100 + "]" * 100, "nested more than"),
    ],
    ids=["aliases", "aliases of a long text", "deep"],
)
def test_release_notes_beyond_a_limit_are_refused(text, cause, tmp_path):
    (tmp_path / "inference.yml").write_text(text)
    with pytest.raises(package.ConversionError, match=f"inference.yml: .*{cause}"):
        package.to_proto(pir.affine().save(tmp_path))
