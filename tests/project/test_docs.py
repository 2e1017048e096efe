"""The docs against the product."""

import re

import pytest

from tests.support.command import ROOT, pd2onnx

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def read(name):
    return (ROOT / name).read_text(encoding="utf-8")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\(([\w./-]+)(?:#[\w-]+)?\)", read(page))
    assert [target for target in targets if not (page.parent / target).exists()] == []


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
