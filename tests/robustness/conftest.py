import pytest

from pd2onnx_codegen.user_specs import extend_tables
from pd2onnx_runtime.api.functions import Api
from pd2onnx_runtime.cli import run_command
from tests.support.tables import TABLES


@pytest.fixture
def command():
    return lambda *arguments: run_command(Api(TABLES, extend_tables), [*map(str, arguments)])


@pytest.fixture
def refusal(command, tmp_path, capsys):
    """Run a conversion that must exit 1 with a short message and change no file. Return the message."""

    def contents():
        return {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()}

    def refuse(model, *flags, output=None):
        (tmp_path / "old.onnx").write_bytes(b"old")
        before = contents()
        assert command(model, "-o", output or tmp_path / "old.onnx", *flags) == 1, capsys.readouterr().err
        lines = capsys.readouterr().err.splitlines()
        assert 1 <= len(lines) <= 2 and all(line.isprintable() and len(line) < 500 for line in lines), lines
        assert contents() == before
        return "\n".join(lines)

    return refuse
