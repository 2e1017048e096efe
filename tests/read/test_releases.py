"""A file's ops mean what they did in the release that wrote it. The numbers are those that the releases give."""

import numpy as np
import pytest

import pd2onnx
from tests.legacy.handmade import Model
from tests.support import engine, pir
from tests.support.conversion import convert_with_warnings

HALVES = np.float32([0.5, 1.5, -2.5])
SEVENS = np.int64([-7, 7])


def run(path, x, **options):
    model, warned = convert_with_warnings(path, **options)
    return engine.run(engine.open_session(model), {"x": x})[0].tolist(), warned


def unary(version, op, folder, **attrs):
    model = pir.Model(version)
    model.output(model.op(op, model.input("x", [3]), **attrs))
    return model.save(folder)


def division(op, version, folder, **op_versions):
    model = Model(version, x=("int64", [-1]))
    model.op_versions = op_versions
    model.weight("two", np.int64([2]))
    model.apply(op, {"X": "x", "Y": "two"}, "y", "int64")
    return model.fetch("y").save(folder)


@pytest.mark.parametrize(("version", "expected"), [(1, [1, 2, -3]), (2, [0, 2, -2]), (4, [0, 2, -2])])
@pytest.mark.parametrize("op", ["round", "round_"])
def test_the_version_of_pir_tells_the_release(op, version, expected, tmp_path):
    assert run(unary(version, op, tmp_path, decimals=0), HALVES) == (expected, "")


def test_a_version_that_two_releases_share_is_remarked_on(tmp_path):
    result, warned = run(unary(2, "hardshrink", tmp_path, threshold=0.5), HALVES, strict=True)
    assert result == HALVES.tolist()
    assert "3.1.1 is assumed, and before 3.1.1 the threshold itself became zero" in warned


@pytest.mark.parametrize(
    ("op", "version", "op_versions", "expected", "assumed"),
    [
        ("elementwise_mod", 1_008_005, {}, [-1, 1], None),
        ("elementwise_mod", 2_000_000, {"leaky_relu": 1}, [1, 1], None),
        ("elementwise_mod", 0, {}, [-1, 1], "1.8.5"),
        ("elementwise_mod", 0, {"leaky_relu": 1}, [1, 1], None),
        ("elementwise_floordiv", 0, {}, [-3, 3], None),
        ("elementwise_floordiv", 2_004_002, {"leaky_relu": 1, "set_value": 3}, [-3, 3], None),
        ("elementwise_floordiv", 2_006_002, {}, [-4, 3], None),
        ("elementwise_floordiv", 2_004_002, {"leaky_relu": 1, "set_value": 4}, [-4, 3], "2.6.2"),
        ("elementwise_floordiv", 0, {"set_value": 4, "round": 1}, [-4, 3], None),
    ],
)
def test_a_legacy_file_is_dated_by_its_versions(op, version, op_versions, expected, assumed, tmp_path):
    result, warned = run(division(op, version, tmp_path, **op_versions), SEVENS, strict=True)
    assert result == expected
    assert f"{assumed} is assumed" in warned if assumed else not warned


def test_nothing_is_said_where_the_release_makes_no_difference(tmp_path):
    model = Model(0, x=("float32", [-1, 3, 4, 4]))
    model.apply("leaky_relu", {"X": "x"}, "a", shape=[-1] * 4, alpha=0.1)
    model.apply("pool2d", {"X": "a"}, "b", shape=[-1] * 4, ksize=[2, 2], pooling_type="avg", exclusive=0, ceil_mode=1)
    model.apply("shape", {"Input": "b"}, "sizes", shape=[4])  # declared as float32, as before 1.4
    model.apply("elementwise_mod", {"X": "sizes", "Y": "sizes"}, "y", shape=[4])
    assert run(model.fetch("y").save(tmp_path), np.ones([1, 3, 4, 4], "float32")) == ([0] * 4, "")


def test_integers_that_early_releases_stored_as_floats(tmp_path):
    model = Model(0, x=("float32", [-1]))
    model.apply("slice", {"Input": "x"}, "y", axes=[0], starts=[1], ends=[1e19])
    assert run(model.fetch("y").save(tmp_path), HALVES) == ([1.5, -2.5], "")


def test_a_users_rule_serves_every_release(tmp_path):
    (spec := tmp_path / "mine.yaml").write_text("round: {inputs: [x], require: {decimals: 0}, emit: Floor(x)}")
    assert run(unary(1, "round", tmp_path, decimals=0), HALVES, specs=[spec])[0] == [0, 1, -3]


def test_freed_sizes_are_named_until_the_user_gives_them(tmp_path):
    model = Model(1_008_005, x=("float32", [-1, 3, 32, 100]))
    model.apply("relu", {"X": "x"}, "y", shape=[-1] * 4)
    prefix, output = model.fetch("y").save(tmp_path), tmp_path / "out.onnx"
    (warning,) = pd2onnx.convert(prefix, output, strict=True).warnings
    assert "declares 32 on axis 2 and 100 on axis 3" in warning
    assert pd2onnx.convert(prefix, output, input_shapes={"x": [-1, 3, 32, "width"]}).warnings == []
