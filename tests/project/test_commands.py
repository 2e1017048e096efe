"""Every command in the README and the docs runs. Those that need another engine are left to tests/engines."""

import shutil

import pytest

from tests.support.downloads import save_downloads
from tests.support.manual import NOT_RUN, PAGES, carry_out, commands_of

COMMANDS = {page.name: commands for page in PAGES if (commands := list(commands_of(page)))}
MODELS = {"adding-an-op.md": "custom"}  # what a page means by MODEL, if not a text recognizer


@pytest.fixture(scope="module")
def downloads(tmp_path_factory):
    return save_downloads(tmp_path_factory.mktemp("downloads"))


@pytest.fixture
def folder(downloads, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(downloads, tmp_path / "downloads"))
    return tmp_path / "downloads"


@pytest.mark.parametrize("page", COMMANDS)
def test_the_commands_of_a_page(page, folder):
    if page in MODELS:
        shutil.rmtree(folder / "MODEL")
        shutil.copytree(folder / MODELS[page], folder / "MODEL")
    for command in COMMANDS[page]:
        if command.engine is None:
            carry_out(command)


def test_each_excuse_is_for_a_command_that_is_shown():
    assert set(NOT_RUN) <= {command.text for commands in COMMANDS.values() for command in commands}


@pytest.mark.parametrize(
    "text",
    [
        "```sh\ncurl -O model.tar\n```",
        "```bash\npd2onnx MODEL\n```",
        "```\npd2onnx absent\n```",
        "| A row | `pd2onnx MODEL --target absent` |",
        "Run `pd2onnx run MODEL.onnx --input x=x.npy\n--engine absent`.",
        "```python\npd2onnx.convert('MODEL', absent=True)\n```",
        "```yaml\nrelu: {inputs: [x], emit: Absent(x)}\n```",
        "`make absent`",
        "`make bench ABSENT=1`",
        "`pip install '.[absent]'`",
        "`pip install absent`",
        "`python -m tests.benchmarks.absent`",
    ],
)
def test_a_wrong_or_unknown_command_fails(text, folder):
    (folder / "page.md").write_text(text)
    (command,) = commands_of(folder / "page.md")
    assert command.engine is None
    with pytest.raises(Exception, match=r"in page\.md"):
        carry_out(command)
