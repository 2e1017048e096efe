"""Older releases of ONNX Runtime: their tables of kernels, and every rule's examples on them.

The oldest release that pyproject.toml allows runs the default file, and each other the file for its target.
"""

import tomllib
import traceback

import pytest

from pd2onnx import ConversionError
from pd2onnx_runtime.api.options import DEFAULT_OPSET
from tests.engines.conftest import SELECTED
from tests.rules.test_examples import RULES
from tests.support import real_paddle
from tests.support.command import ROOT
from tests.support.engine import as_real, assert_same
from tests.support.example import Example
from tests.support.replay import convert_with_warnings, expected_of, is_due
from tests.support.tables import REWRITES
from tools import onnx_tables
from tools.engine_runs import session_on
from tools.install_engines import RELEASES

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
(FLOOR,) = (each.replace(">=", "-") for each in PROJECT["optional-dependencies"]["verify"] if "onnxruntime" in each)
CHOSEN = [name for name in SELECTED if name.startswith("onnxruntime-")]


def test_the_floor_and_each_release_with_a_file_are_installed():
    assert set(RELEASES) == {FLOOR, *onnx_tables.releases()}


@pytest.mark.parametrize("release", [name for name in onnx_tables.releases() if name in SELECTED])
def test_the_file_matches_the_registry(release):
    assert onnx_tables.file_of(release).read_text() == onnx_tables.engine_file(release), "run make tables"
    assert REWRITES.engine(release).settings.opsets[1] == onnx_tables.last_opset(release)


@pytest.mark.parametrize("rule", RULES if CHOSEN else [])
def test_examples_agree_with_paddle(rule, tmp_path, opsets):
    failures = []
    for index, (place, entry) in enumerate(rule.examples):
        example = Example.parse(entry)
        for dynamic in [] if "refused" in entry else example.modes:
            prefix, feeds = tmp_path / f"{index}-{dynamic}" / "model", example.feeds(dynamic)
            real_paddle.export_example(example, prefix, dynamic)
            runs = list(zip(feeds, expected_of(example, prefix, feeds), strict=True))
            for release, opset in releases_at(opsets):
                try:
                    check(prefix, release, opset, runs, example.options)
                except (AssertionError, ConversionError) as error:
                    cause = "".join(traceback.format_exception_only(error))[-800:]
                    failures.append(f"{place}, {release}, opset {opset}, {dynamic=}: {cause}")
    assert not failures, "\n".join(failures)


def releases_at(opsets):
    """A release's last opset stands in for those that it does not read."""
    lasts = {release: REWRITES.engine(release).settings.opsets[1] for release in CHOSEN}
    return sorted({(release, min(opset, last)) for release, last in lasts.items() for opset in opsets})


def check(prefix, release, opset, runs, options):
    try:
        model, _ = convert_with_warnings(prefix, opset, target=None if release == FLOOR else release)
    except ConversionError as error:
        if not is_due(error, opset, options):
            raise
        return
    with session_on(release, model) as session:
        for feed, expected in runs:
            results = session.run({name: as_real(feed[name]) for name in session.inputs})
            assert_same(results, expected, options.get("tolerance"), options.get("check") != "shape")


@pytest.mark.engines("onnxruntime-1.16", "onnxruntime-1.17", "onnxruntime-1.18")
def test_a_second_run_with_other_sizes(engine, tmp_path):
    """These sizes get the same plan of memory, which recorded inner shapes would spoil."""
    call = "x.topk(k[0], largest=False), x.argsort(0, descending=True), x.sort(1, descending=True)"
    sizes = {"N": (2, 3), "W": (5, 4)}
    example = Example.parse({"call": call, "x": "float32[N, W]", "k": "int32[1] = [2]", "sizes": sizes})
    prefix, feeds = tmp_path / "model", example.feeds(True)
    real_paddle.export_example(example, prefix, True)
    check(prefix, engine, DEFAULT_OPSET, zip(feeds, expected_of(example, prefix, feeds), strict=True), {})
