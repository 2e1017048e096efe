"""Installed outside the checkout, pd2onnx converts in an environment that has no Paddle."""

import os
import shutil
import subprocess
import sys

import numpy as np
import onnx
import pytest

from tests.support import engine
from tests.support.command import ROOT

SOURCES = ["pyproject.toml", "README.md", "LICENSE", "codegen", "generated", "runtime", "shim"]
# `make test-conda` names the Python of conda-forge here.
BASE_PYTHON = os.environ.get("INSTALL_INTO_PYTHON", sys.executable)
ENVIRONMENT = {
    name: value for name, value in os.environ.items() if name != "PYTHONPATH" and not name.startswith("GIT_")
}


def run(*command, cwd=None):
    done = subprocess.run(command, cwd=cwd, env=ENVIRONMENT, capture_output=True, text=True, timeout=600)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def copy_sources(target):
    target.mkdir()
    for name in SOURCES:
        (shutil.copytree if (ROOT / name).is_dir() else shutil.copy)(ROOT / name, target / name)
    return target


def as_wheel(sources):
    run(sys.executable, "-m", "build", "--outdir", sources / "dist", sources)
    return str(next((sources / "dist").glob("*.whl")))


def as_git_url(sources):
    run("git", "init", "-q", cwd=sources)
    run("git", "add", ".", cwd=sources)
    run("git", "-c", "user.name=test", "-c", "user.email=test@example.invalid", "commit", "-qm", "Test", cwd=sources)
    return f"git+{sources.as_uri()}"


@pytest.mark.parametrize("package", [as_wheel, as_git_url])
def test_installed_copy_converts(package, tmp_path):
    sources = copy_sources(tmp_path / "sources")
    run(BASE_PYTHON, "-m", "venv", tmp_path / "env")
    python = tmp_path / "env/bin/python"
    run(python, "-m", "pip", "install", "--no-compile", package(sources))
    has_shim = package is as_git_url
    if has_shim:
        run(python, "-m", "pip", "install", sources / "shim")
    shutil.rmtree(sources)
    probe = "import importlib.util as u; print(u.find_spec('paddle'), u.find_spec('pd2onnx_codegen') is not None)"
    assert run(python, "-c", probe).split() == ["None", "True"]
    run(python.with_name("pd2onnx"), ROOT / "tests/example/model", cwd=tmp_path)
    answers = np.load(ROOT / "tests/example/answers.npz")
    engine.assert_runs_as(onnx.load(tmp_path / "digits.onnx"), [{"image": answers["images"]}], [[answers["scores"]]])
    assert len(list(tmp_path.glob("env/lib/*/site-packages/pd2onnx*/py.typed"))) == 3
    assert list(tmp_path.glob("env/lib/*/site-packages/pd2onnx_codegen/templates/*.j2"))
    assert python.with_name("paddle2onnx").exists() == has_shim
    if has_shim:
        run(
            python.with_name("paddle2onnx"),
            "-m",
            ROOT / "tests/example/model",
            "-s",
            "old.onnx",
            "-ov",
            "7",
            cwd=tmp_path,
        )
        assert (tmp_path / "old.onnx").read_bytes() == (tmp_path / "digits.onnx").read_bytes()
        probe = "import importlib.metadata as m; print(m.version('paddle2onnx'))"  # how PaddleX looks for it
        assert run(python, "-c", probe).strip().endswith("+pd2onnx")
