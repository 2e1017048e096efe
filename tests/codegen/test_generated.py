"""The committed output of `make generate`."""

import os
import subprocess
import sys

from pd2onnx_codegen.build import generate, write_generated
from tests.support.command import ROOT

RULE = """
shift:
  inputs: [x]
  require: {epsilon: 1e-5, mode: "1"}
  lower:
    - when: x.rank == 0
      refuse: 'a "quoted" reason \\ with {braces}'
    - emit: x + 1e-5
"""


def package_files(root):
    paths = (root / "generated/pd2onnx").rglob("*")
    return {path.relative_to(root).as_posix() for path in paths if path.is_file() and path.suffix != ".pyc"}


def test_the_committed_files_are_what_the_specs_give():
    files = generate(ROOT)
    stale = [name for name, text in files.items() if (ROOT / name).read_text(encoding="utf-8") != text]
    assert not stale, "run make generate"
    assert package_files(ROOT) <= files.keys()


def test_generation_is_deterministic():
    digest = "import pathlib, pd2onnx_codegen.build as build; print(ascii(build.generate(pathlib.Path())))"
    runs = [
        subprocess.check_output([sys.executable, "-c", digest], cwd=ROOT, env=os.environ | {"PYTHONHASHSEED": seed})
        for seed in "12"
    ]
    assert runs[0] == runs[1]


def test_a_file_that_no_spec_gives_is_removed(tmp_path):
    (tmp_path / "specs/ops").mkdir(parents=True)
    (tmp_path / "specs/ops/old.yaml").write_text(RULE)
    write_generated(tmp_path)
    (tmp_path / "specs/ops/old.yaml").rename(tmp_path / "specs/ops/new.yaml")
    write_generated(tmp_path)
    handlers = {path.name for path in (tmp_path / "generated/pd2onnx/handlers").iterdir()}
    assert handlers == {"__init__.py", "new.py"}


def test_numbers_are_numbers_and_text_stays_text(tmp_path):
    (tmp_path / "specs/ops").mkdir(parents=True)
    (tmp_path / "specs/ops/family.yaml").write_text(RULE)
    module = {}
    exec(generate(tmp_path)["generated/pd2onnx/handlers/family.py"], module)
    rule = module["RULES"]["shift"]
    assert rule.required == {"epsilon": (1e-5,), "mode": ("1",)}
    assert rule.source == rule.handler.__doc__ == "specs/ops/family.yaml:2"
    assert 'a "quoted" reason \\ with {braces}' in rule.handler.__code__.co_consts
