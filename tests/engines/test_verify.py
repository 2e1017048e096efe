"""`--verify --target NAME` runs the file on that engine."""

import pytest

from pd2onnx_runtime.verify.engines import find_engine
from tests.support.command import ROOT, pd2onnx

MISTAKE = """
rewrites:
  - match: Relu(x)
    emit: Sigmoid(x)
"""


@pytest.fixture
def arguments(engine, tmp_path):
    model = ROOT / "tests/example/model"
    return [model, "-o", tmp_path / "out.onnx", "--input-shape=image=1,1,16,12", "--verify", "--target", engine]


def test_a_right_file_passes_and_a_wrong_one_does_not_replace_it(arguments, tmp_path):
    assert ": ok," in pd2onnx(*arguments, "--strict").stdout
    written = (tmp_path / "out.onnx").read_bytes()
    (tmp_path / "mistake.yaml").write_text(MISTAKE)
    done = pd2onnx(*arguments, "--spec", tmp_path / "mistake.yaml", expect=1)
    assert "differs" in done.stdout + done.stderr
    assert (tmp_path / "out.onnx").read_bytes() == written


def test_no_other_engine_stands_in_for_a_missing_one(engine, arguments, tmp_path):
    if engine == "opencv5":
        pytest.skip("the tests of processing install it beside pd2onnx")
    done = pd2onnx(*arguments, env={"PD2ONNX_ENGINES": str(tmp_path)}, expect=1)
    assert find_engine(engine).install in done.stderr
    assert not (tmp_path / "out.onnx").exists()
