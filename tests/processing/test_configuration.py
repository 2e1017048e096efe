"""Finding and reading a model's configuration and labels, the options beside the steps, and users' own steps."""

import re

import numpy as np
import pytest
import yaml

import pd2onnx as package
from tests.support import pir
from tests.support.command import ROOT

from .support import Converted, detector, mirror, oracle, picture, release, segmenter, transforms

HALVES = segmenter({"Normalize": None})
LINES = oracle(np.eye(5, dtype=np.float32)[None], shape=[-1, 3, 32, -1])  # it reads each character, then a space
SOURCE = picture(20, 30)


def metadata_of(folder, **options):
    return {entry.key: entry.value for entry in package.to_proto(folder, **options).metadata_props}


def refusal(folder, **options):
    with pytest.raises(package.ConversionError) as caught:
        package.convert(folder, folder / "refused.onnx", **{"preprocess": "bgr"} | options)
    assert not (folder / "refused.onnx").exists()
    return str(caught.value)


@pytest.mark.parametrize(
    ("name", "key"),
    [
        ("inference.yaml", "inference.yml"),
        ("INFERENCE.YML", "inference.yml"),
        ("Deploy.yml", "deploy.yaml"),
        ("infer_cfg.yml", "infer_cfg.yml"),
    ],
)
def test_a_configuration_is_found_and_stored_under_its_usual_name(name, key, tmp_path):
    configuration = detector() if "cfg" in name else HALVES
    metadata = metadata_of(release(tmp_path, mirror(), configuration, name))
    assert {key: yaml.safe_load(text) for key, text in metadata.items()} == {key: configuration}


def test_another_tools_file_stays_out(tmp_path):
    assert metadata_of(release(tmp_path, mirror(), {"kind": "Deployment"}, "deploy.yaml")) == {}
    assert "none with steps lies beside the graph" in refusal(tmp_path)


@pytest.mark.parametrize(
    ("content", "cause"), [("a: 中文".encode("gbk"), "not text in UTF-8"), (b"a: [1", "not valid YAML")]
)
def test_an_unreadable_configuration_is_a_warning_unless_it_is_needed(content, cause, tmp_path):
    mirror().save(tmp_path)
    (tmp_path / "inference.yml").write_bytes(content)
    (warning,) = package.convert(tmp_path, tmp_path / "out.onnx", strict=True).warnings
    assert f"inference.yml: it is {cause}" in warning
    assert f"inference.yml: it is {cause}" in refusal(tmp_path)


@pytest.mark.parametrize(
    ("step", "cause"),
    [
        ({"NormaliseImage": None}, "unknown step 'NormaliseImage'; did you mean 'NormalizeImage'?"),
        ({"CropImage": {"sise": 3}}, "the step CropImage: unknown argument 'sise'; did you mean 'size'?"),
        ({"CropImage": {"size": [1, 2, 3]}}, "size must be one value, or 2"),
        ({"CropImage": {"size": 0}}, "size must be from 1 to 65536"),
        ({"ResizeImage": {"size": 8, "interpolation": "random"}}, "interpolation must be nearest or"),
        ({"ResizeImage": None}, "it needs size or resize_short"),
        ({"RecResizeImg": None}, "the argument 'image_shape' is missing"),
        ({"NormalizeImage": {"scale": "__import__('os').getpid()"}}, "scale must be a number"),
        ({"NormalizeImage": {"scale": "1/0"}}, "scale must be a number"),
        ({"NormalizeImage": {"std": [1, 0, 1]}}, "must be positive"),
        ({"NormalizeImage": {"channel_num": 4}}, "channel_num must be 3, not 4"),
        ("ToCHWImage", "is not a step with its arguments"),
    ],
)
def test_what_is_not_understood_is_refused_by_name(step, cause, tmp_path):
    assert cause in refusal(release(tmp_path, mirror(), transforms(step)))


def test_each_option_reads_its_own_half(tmp_path):
    release(tmp_path, mirror(), transforms({"ToCHWImage": None}, after={"name": "Strange"}))
    assert Converted(tmp_path).report.steps == ["ToCHWImage"]
    assert "unknown step 'Strange'" in refusal(tmp_path, postprocess=True)
    release(tmp_path, oracle(np.float32([[1, 2]])), transforms({"Strange": None}, after={"Topk": None}))
    assert Converted(tmp_path, preprocess=None, postprocess=True).report.steps == ["Topk"]


@pytest.mark.parametrize(
    ("model", "options", "cause"),
    [
        (pir.affine(), {}, "need one input of float32 [N, 3, H, W]"),
        (mirror(im_id=1), {}, "no step gives the model's input 'im_id'"),
        (mirror([1, 3, 9, 9]), {}, "its steps give a picture of 8 x 8 pixels, but the model takes 9 x 9"),
        (mirror([1, 3, -1, -1]), {"input_shapes": {"image": [2, 5, 5, 3]}}, "one size of batch, not 1 and 2"),
        (mirror(), {"input_shapes": {"image": [1, 3, 64, 64]}}, "'image' is [N, H, W, 3]"),
        (mirror(), {"inputs": ["x"]}, "--inputs cuts off"),
        (mirror(), {"nms": "none", "postprocess": True}, "--nms none cuts off"),
        (mirror(), {"outputs": ["msk"], "postprocess": True}, "--outputs chooses among out0, mask"),
        (mirror(), {"preprocess": "BGR"}, "choose bgr or rgb"),
    ],
)
def test_what_does_not_go_together_is_refused(model, options, cause, tmp_path):
    assert cause in refusal(release(tmp_path, model, segmenter({"Resize": {"target_size": 8}})), **options)


def test_the_new_inputs_and_outputs_can_be_chosen_and_named(tmp_path):
    options = {"outputs": ["out0", "mask"], "rename": {"image": "pixels", "mask": "classes"}}
    shape = ("batch", "height", "width", 3)
    model = Converted(release(tmp_path, mirror(), HALVES), postprocess=True, input_shapes={"image": shape}, **options)
    assert model.report.inputs == [("pixels", "uint8", shape)]
    assert [each.name for each in model.report.outputs] == ["out0", "classes"]
    scores, classes = model(SOURCE)
    np.testing.assert_array_equal(classes, scores.argmax(1))


@pytest.mark.parametrize(
    "saved",
    ["中\n \n\u3000\n", "中\n \n\u3000", "\ufeff中\r\n \r\n\u3000\r\n", "中\r \r\u3000", "中\n \n\u3000\n\n\n"],
)
def test_a_dictionary_is_the_same_however_it_was_saved(saved, tmp_path):
    release(tmp_path, LINES, transforms(after={"name": "CTCLabelDecode", "character_dict": ["other"]}))
    (file := tmp_path / "keys.txt").write_bytes(saved.encode())
    assert metadata_of(tmp_path, labels=file)["character"] == "中\n \n\u3000"
    assert metadata_of(tmp_path, metadata_files={"character": file})["character"] == "中\n \n\u3000"
    assert metadata_of(tmp_path, labels=file, postprocess=True)["character"] == "中\n \n\u3000\n "


@pytest.mark.parametrize(
    ("content", "cause"),
    [("中".encode("gbk"), "not text in UTF-8"), ("a".encode("utf-16-le"), "not text in UTF-8"), (b"\n", "is empty")],
)
def test_a_list_that_cannot_be_read_is_named(content, cause, tmp_path):
    (tmp_path / "keys.txt").write_bytes(content)
    assert re.search(f"keys.txt .*{cause}", refusal(release(tmp_path, mirror(), HALVES), labels=tmp_path / "keys.txt"))


def test_labels_alone_tell_what_an_older_model_is(tmp_path):
    (file := tmp_path / "names.txt").write_text("0 sea lion\n1 b\n2 c\n")
    LINES.save(tmp_path)
    model = Converted(tmp_path, postprocess=True, labels=file)
    assert model.report.steps == ["DecodeImage", "RecResizeImg", "CTCLabelDecode"]
    assert "no configuration file" in model.report.warnings[0]
    assert model(SOURCE)[0].tolist() == [[0, 1, 2, 3, -1]]
    oracle(np.float32([[1, 3, 2]])).save(tmp_path)
    assert metadata_of(tmp_path, labels=file) == {"labels": "sea lion\nb\nc"}
    model = Converted(tmp_path, preprocess=None, postprocess=True, labels=file)
    assert model(np.zeros((3, 2, 2), np.float32))[0].tolist() == [[1, 2, 0]]
    assert "no steps under PreProcess" in refusal(tmp_path, labels=file)


def test_a_named_configuration_replaces_the_one_beside_the_graph(tmp_path):
    release(tmp_path, mirror(), transforms(after={"character_dict": ["a"]}))
    (tmp_path / "mine.txt").write_text(yaml.safe_dump(HALVES))
    (tmp_path / "notes.txt").write_bytes("\ufeffé\r\nb\r\n".encode())
    model = Converted(tmp_path, metadata_files={"inference.yml": tmp_path / "mine.txt", "n": tmp_path / "notes.txt"})
    assert (model.report.steps, model.metadata["n"], "character" in model.metadata) == (["Normalize"], "é\nb\n", False)
    with pytest.raises(package.ConversionError, match="is one of the input files"):
        package.convert(tmp_path, tmp_path / "notes.txt", metadata_files={"n": tmp_path / "notes.txt"})


def test_a_path_in_a_configuration_is_not_followed(tmp_path):
    (tmp_path / "keys.txt").write_text("a\nb\nc\n")
    release(
        tmp_path, LINES, transforms(after={"name": "CTCLabelDecode", "character_dict_path": str(tmp_path / "keys.txt")})
    )
    assert "add --labels FILE" in refusal(tmp_path, preprocess=None, postprocess=True)


def test_the_documented_step_works_and_others_replace_built_in_ones(tmp_path):
    (shown,) = re.findall(r"```yaml\n(.*?)```", (ROOT / "docs/processing.md").read_text(encoding="utf-8"), re.DOTALL)
    (spec := tmp_path / "steps.yaml").write_text(
        shown + "  Mask: {inputs: [results], outputs: [total], emit: 'ReduceSum(results[0], [1, 2, 3], keepdims=0)'}\n"
    )
    model = Converted(release(tmp_path, mirror(), segmenter({"Gamma": {"power": 2}})), postprocess=True, specs=[spec])
    assert (model.report.steps, model.report.outputs[0].name) == (["Gamma", "Mask"], "total")
    np.testing.assert_allclose(model(SOURCE)[0], [((SOURCE / 255) ** 2 * 255).sum()], 1e-4)


@pytest.mark.parametrize(
    ("step", "cause"),
    [
        ("{inputs: [image], emit: image}", "steps.yaml:2: a step that computes something needs 'outputs'"),
        ("{attrs: [n: side], defaults: {n: 0}, outputs: [a], emit: n}", "the default of 'n' must be from 1"),
        ("{attrs: [n: sight], outputs: [a], emit: n}", "unknown type 'sight'"),
        ("{inputs: [image], outputs: [image], emit: 'size(image, 0)'}", "image must be float32"),
        ("{inputs: [image], outputs: [image, b], emit: image}", "it must give 2 results"),
        ("{inputs: [depth], outputs: [image], emit: depth}", "the value depth, which no step before it gives"),
        ("{inputs: [source], outputs: [image], emit: 'source[5]'}", "steps.yaml:2 failed: IndexError"),
    ],
)
def test_a_mistake_in_a_users_step_is_named(step, cause, tmp_path):
    (tmp_path / "steps.yaml").write_text(f"steps:\n  Mine: {step}\n")
    assert cause in refusal(release(tmp_path, mirror(), transforms({"Mine": None})), specs=[tmp_path / "steps.yaml"])
