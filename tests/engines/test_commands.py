"""The commands of the docs that need another engine, each with the rest of its section."""

import pytest

from tests.support.downloads import save_downloads
from tests.support.manual import PAGES, carry_out, commands_of

COMMANDS = [command for page in PAGES for command in commands_of(page)]


@pytest.mark.engines(*{command.engine for command in COMMANDS if command.engine})
def test_the_commands_for_an_engine(engine, tmp_path, monkeypatch):
    monkeypatch.chdir(save_downloads(tmp_path))
    sections = {(command.page, command.section) for command in COMMANDS if command.engine == engine}
    for command in COMMANDS:
        if (command.page, command.section) in sections and command.engine in (None, engine):
            carry_out(command)


@pytest.mark.engines("opencv5", "mnn")
def test_the_recipe_that_serves_several_engines(engine, tmp_path, monkeypatch):
    monkeypatch.chdir(save_downloads(tmp_path))
    recipe = [command for command in COMMANDS if command.section == "OpenVINO, OpenCV 5 and MNN"]
    assert recipe
    for command in recipe:
        carry_out(command._replace(text=command.text.replace("openvino", engine)))
