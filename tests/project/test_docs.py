"""The docs against the product."""

import re
from collections import Counter

import onnx
import pytest

from pd2onnx import targets
from pd2onnx_codegen import budget, document, expressions
from pd2onnx_codegen.load import lowerings
from pd2onnx_runtime.api import metadata
from pd2onnx_runtime.base import checked, limits
from pd2onnx_runtime.fit import workarounds
from pd2onnx_runtime.fit.engine import REWRITE_LISTS, Settings
from pd2onnx_runtime.onnx_ops import KERNELS
from pd2onnx_runtime.onnx_ops.schemas import RULE_OPSET
from pd2onnx_runtime.paddle import read as reading
from pd2onnx_runtime.paddle.read import archives, locate
from pd2onnx_runtime.paddle.read import release_metadata as configuration
from pd2onnx_runtime.processing import recipe
from tests.support.command import ROOT, pd2onnx
from tests.support.manual import PAGES


def read(name):
    return (ROOT / name).read_text(encoding="utf-8")


def prose(page):
    return re.sub(r"^ *```.*?^ *```", "", read(page), flags=re.DOTALL | re.MULTILINE)


def anchors(page):
    """Each heading's, as GitHub makes them."""
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    names = Counter(re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings)
    return {f"{name}-{index}" if index else name for name, count in names.items() for index in range(count)}


def leads_somewhere(page, link):
    file, _, anchor = link.partition("#")
    target = page.parent / file if file else page
    return target.exists() and (not anchor or anchor in anchors(target))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https://)([^)\s]+)\)", prose(page))
    assert [link for link in links if not leads_somewhere(page, link)] == []


def test_the_readme_counts_the_ops_as_their_table_does():
    table = read("docs/operators.md")
    current, legacy = re.search(r"(\d+) Paddle ops have", table)[1], re.search(r"those of the (\d+) ops", table)[1]
    assert f"{current} of Paddle's ops have a rule, and so do {legacy} legacy ones" in read("README.md")


def test_the_readme_lists_every_page():
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in read("README.md")] == []


@pytest.mark.parametrize("command", [[], ["inspect"], ["ops"], ["run"], ["targets"]])
def test_every_flag_is_documented(command):
    flags = set(re.findall(r"--[a-z][\w-]+", pd2onnx(*command, "--help").stdout)) - {"--help"}
    assert flags
    assert sorted(flag for flag in flags if flag not in read("docs/command.md")) == []


def test_the_rule_shown_is_the_real_one():
    (shown,) = re.findall(r"```yaml\n(hardsigmoid:.*?)```", read("docs/adding-an-op.md"), re.DOTALL)
    assert shown in read("specs/ops/activation.yaml")


@pytest.mark.parametrize(
    ("row", "figures"),
    [
        ("A graph file", f"{reading.MAX_GRAPH_BYTES >> 20} MiB"),
        ("Branches and loops", f"{limits.MAX_NESTING} levels"),
        ("Axes of a tensor", limits.MAX_RANK),
        ("Elements of one tensor", f"2^{limits.MAX_ELEMENTS.bit_length() - 1}"),
        ("A list that converting", f"{checked.MAX_LENGTH:,} entries"),
        ("Folders that are searched", f"{locate.MAX_FOLDERS:,}"),
        ("Members of an archive", f"{archives.MAX_MEMBERS:,}"),
        ("What an archive", f"{archives.ALWAYS_UNPACKED_BYTES >> 20} MiB plus {archives.MAX_GROWTH} times"),
        ("A configuration file", f"{configuration.MAX_BYTES >> 20} MiB, {configuration.MAX_DEPTH} levels"),
        ("A configuration file", f"{configuration.MAX_NODES:,} keys"),
        ("The steps of", recipe.MAX_STEPS),
        ("`--labels`", f"{metadata.MAX_TEXT_BYTES >> 20} MiB"),
        ("The file", f"{document.MAX_BYTES >> 20} MiB, {document.MAX_DEPTH} levels"),
        ("The file", f"{document.MAX_NODES:,} keys"),
        ("An expression", f"{lowerings.MAX_EXPRESSION_LENGTH:,} characters, {expressions.MAX_DEPTH} levels"),
        ("The calls", f"{budget.MAX_STEPS:,}"),
        ("The entries", f"{budget.MAX_ENTRIES:,}"),
    ],
)
def test_the_limits_are_those_of_the_code(row, figures):
    (line,) = (line for line in read("docs/errors.md").splitlines() if line.startswith(f"| {row}"))
    assert f" {figures} " in line


def test_the_architecture_names_every_part():
    folders = [path for top in ("runtime/pd2onnx_runtime", "specs") for path in (ROOT / top).iterdir() if path.is_dir()]
    names = [path.stem for path in [*folders, *ROOT.glob("codegen/pd2onnx_codegen/*.py")] if path.name[0] != "_"]
    names += [f"make {target}" for target in re.search(r"^\.PHONY:(.*)", read("Makefile"), re.MULTILINE)[1].split()]
    assert [name for name in names if f"`{name}`" not in read("docs/architecture.md")] == []


def test_the_ops_without_a_kernel_are_listed():
    (listed,) = (part for part in read("docs/rule-language.md").split("\n\n") if "has no kernel" in part)
    schemas = onnx.defs.get_all_schemas_with_history()
    ops = {schema.name for schema in schemas if not schema.domain and schema.since_version <= RULE_OPSET}
    assert set(re.findall(r"`(\w+)`", listed)) == ops - set(KERNELS)


def test_each_key_of_an_engine_is_documented():
    keys = [*Settings._fields, *REWRITE_LISTS, *workarounds.NAMES]
    assert [key for key in keys if f"`{key}`" not in read("docs/engine-files.md")] == []


def test_each_engine_is_shown_with_its_tested_version():
    rows = {found[1]: found[0] for found in re.finditer(r".*MODEL --target ([\w.-]+)", read("docs/engines.md"))}
    shown = [each for each in targets() if each["name"] in rows or not each["name"].startswith("onnxruntime-1")]
    assert [each["name"] for each in shown if f"{each['tested']} |" not in rows[each["name"]].lower()] == []
