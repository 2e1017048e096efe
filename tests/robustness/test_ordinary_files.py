"""However a model was saved, named or stored, the result has the same bytes."""

import json
import tempfile
from pathlib import Path

import onnx
import pytest

import pd2onnx
from tests.robustness.child import run_child
from tests.robustness.samples import WEIGHTS, legacy_affine, written
from tests.support import engine, pir
from tests.support.command import pd2onnx as installed

HOSTILE_NAMES = ['a"b\'c"""', "../a/b\\c", "a\nb\r\x1b[2J\x00", "{x} %s $(x) `x`", "图像 \u202e"]


def named(name):
    model = pir.Model()
    model.output(
        model.op("add", model.input(name, [-1, 2]), model.weight(f"w{name}", pir.AFFINE_RESULT[0])), f"y{name}"
    )
    return model


DOCUMENT = named("图像").document()
PARAMS = pir.record(pir.AFFINE_RESULT[0])
RESAVED = {
    "byte-order mark": json.dumps(DOCUMENT, ensure_ascii=False).encode("utf-8-sig"),
    "crlf": (json.dumps(DOCUMENT, indent=2) + "\n").replace("\n", "\r\n").encode(),
    "tabs": json.dumps(DOCUMENT, indent="\t").encode(),
    "sorted keys": json.dumps(DOCUMENT, sort_keys=True).encode(),
    "utf-16": json.dumps(DOCUMENT, ensure_ascii=False).encode("utf-16"),
}


def converted(model):
    return pd2onnx.to_proto(model).SerializeToString()


@pytest.fixture
def clean(tmp_path):
    return converted(named("图像").save(tmp_path / "clean"))


@pytest.mark.parametrize("how", RESAVED)
def test_json_that_was_saved_again(how, clean, tmp_path):
    assert converted(written(tmp_path / "m", {"m.json": RESAVED[how], "m.pdiparams": PARAMS})) == clean


@pytest.mark.parametrize("given", ["", "模型 v1.2", "模型 v1.2.JSON"])
def test_spaces_chinese_and_upper_case(given, clean, tmp_path):
    folder = written(tmp_path / "我的 [模型]", {"模型 v1.2.JSON": RESAVED["tabs"], "模型 v1.2.PDIPARAMS": PARAMS})
    assert converted(folder / given) == clean


def test_upper_case_extensions_of_a_legacy_model(tmp_path):
    upper = written(tmp_path / "upper", {"M.PDMODEL": legacy_affine(), "M.PdiParams": WEIGHTS})
    lower = written(tmp_path / "lower", {"m.pdmodel": legacy_affine(), "m.pdiparams": WEIGHTS})
    assert converted(upper) == converted(lower)


@pytest.mark.parametrize(
    "files",
    [
        {"inference.json": RESAVED["tabs"], "inference.pdiparams": PARAMS, "inference.yml": b"a: b"},
        {"__model__": legacy_affine(), "scale": WEIGHTS[:32], "shift": WEIGHTS[32:]},
    ],
    ids=["combined", "separate"],
)
def test_symlinks_as_in_a_hugging_face_cache(files, tmp_path):
    (snapshot := tmp_path / "snapshots/main").mkdir(parents=True)
    for index, (name, content) in enumerate(files.items()):
        written(tmp_path, {f"blobs/{index}": content})
        (snapshot / name).symlink_to(f"../../blobs/{index}")
    plain = converted(written(tmp_path / "plain", files))
    assert converted(snapshot) == converted(snapshot / next(iter(files))) == plain


def test_read_only_folders(clean):
    with tempfile.TemporaryDirectory() as name:  # unlike tmp_path, every user can reach it
        folder = Path(name)
        model = named("图像").save(folder / "model").parent
        for path, mode in {folder: 0o777, **dict.fromkeys(model.iterdir(), 0o444), model: 0o555}.items():
            path.chmod(mode)
        assert run_child(model, "-o", "out.onnx", unprivileged_in=name).returncode == 0
        assert (folder / "out.onnx").read_bytes() == clean
        done = run_child(model, "-o", model / "out.onnx", unprivileged_in=name)
        assert (done.returncode, done.stderr) == (1, f"pd2onnx: cannot write {model}/out.onnx: Permission denied\n")


def test_an_ascii_locale(clean, tmp_path):
    folder = written(tmp_path / "模型", {"m.json": RESAVED["byte-order mark"], "m.pdiparams": PARAMS})
    ascii_only = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0", "PYTHONHASHSEED": "7"}
    installed(folder, "-o", folder / "结果.onnx", env=ascii_only)
    assert (folder / "结果.onnx").read_bytes() == clean


@pytest.mark.parametrize("name", HOSTILE_NAMES)
def test_names_stay_text_in_the_output(name, command, tmp_path, capsys):
    graph = named(name).save(tmp_path)
    assert command(graph, "-o", tmp_path / "out.onnx") == command("inspect", graph, "--values") == 0
    assert all(line.isprintable() for line in capsys.readouterr().out.split("\n"))
    result = onnx.load(tmp_path / "out.onnx").graph
    assert [result.input[0].name, result.initializer[0].name, result.output[0].name] == [name, f"w{name}", f"y{name}"]


@pytest.mark.parametrize("name", [*HOSTILE_NAMES, "\ud800"], ids=ascii)
def test_names_stay_text_in_messages(name, command, tmp_path, capsys):
    model = named(name)
    model.output(model.op("relu", model.op(f"3.{name}", 1, struct_name=name, **{name: name}), **{name: 1}))
    graph = model.save(tmp_path)
    assert command(graph, "-o", tmp_path / "out.onnx") == 1
    assert command(graph, "--outputs", f"z{name}") == command(graph, "--params", graph.with_name("none")) == 1
    graph.with_suffix(".pdiparams").write_bytes(PARAMS[:-1])
    assert command(graph) == 1
    assert all(line.isprintable() for line in capsys.readouterr().err.split("\n"))


@pytest.mark.parametrize("name", HOSTILE_NAMES)
def test_names_stay_text_in_generated_code(name, tmp_path):
    model = pir.Model()
    model.output(model.op("3.mine", model.input("x", [-1, 2]), mode=name, **{f"a{name}a": 1}))
    rule = {"inputs": ["x"], "require": {"mode": [name]}, "skip": {f"a{name}a": name}, "warn": name, "emit": "-x"}
    spec = written(tmp_path, {"rules.yaml": json.dumps({"mine": rule}).encode()}) / "rules.yaml"
    report = pd2onnx.convert(model.save(tmp_path), tmp_path / "out.onnx", specs=[spec])
    assert len(report.warnings) == 1 and report.warnings[0].isprintable()
    engine.assert_runs_as(onnx.load(report.path), [pir.AFFINE_FEED], [[-pir.AFFINE_FEED["x"]]])
