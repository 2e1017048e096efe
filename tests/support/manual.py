"""Find the commands in the README and the docs, and carry each out among the files of `downloads`."""

import contextlib
import importlib.util
import io
import os
import re
import shlex
import subprocess
import sys
import tomllib
from pathlib import Path
from typing import NamedTuple

import numpy as np

import pd2onnx
from pd2onnx._bound import _api
from pd2onnx_runtime.cli import run_command
from pd2onnx_runtime.verify.engines.catalog import find_engine
from tests.support.command import ROOT
from tests.support.engine import open_session
from tools.install_engines import TESTED

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]

PARTS = re.compile(
    r"^#+ (?P<title>[^\n]*)|^ *```(?P<language>\w*)\n(?P<block>.*?)^ *```|`(?P<span>[^`]+)`", re.M | re.S
)
# Outside a block of shell or code, a command is told by its program.
PROGRAM = re.compile(r"(\w+=\S+ )*(\S*/)?(pd2onnx|paddle2onnx|paddlex|paddleocr|make|pip|npm|python3?|pytest|pnnx) ")
NOT_RUN = {
    "paddlex --paddle2onnx --paddle_model_dir DIR --onnx_model_dir OUT": "test_stand_in.py runs what it calls",
    "paddlex --install paddle2onnx": "it is PaddleX's installer",
    "paddleocr install_hpi_deps": "it is PaddleOCR's installer",
}
# What a synopsis stands for. MODEL, DIR and the YAML files exist under those names.
PLACEHOLDERS = {
    "[options]": "[--check]",
    "MODEL MODEL ...": "MODEL det",
    "MODEL.json MODEL.pdiparams": "inference.json inference.pdiparams",
    "--params FILE": "--params inference.pdiparams",
    "--opset N": "--opset 13",
    "--nms FORM": "--nms fixed",
    "--engine NAME": "--engine numpy",
    "NAME=SIZES": "x=1,3,48,320",
    "NAME=FILE.npy ...": "x=x.npy",
    "PICTURE ...": "page.png",
    "ops [NAME]": "ops [relu]",
    "ops NAME": "ops relu",
    "ENGINES=NAME": "ENGINES=mnn",
}
OPTIONAL = re.compile(r" \[([^]]*)\]")


class Command(NamedTuple):
    page: Path
    section: str
    language: str
    text: str

    @property
    def engine(self):
        """The engine that it needs, if that is not in the main environment."""
        if self.language == "js":
            return "onnxruntime-web"
        if self.text.startswith("pnnx "):
            return "ncnn"
        named = re.search(r"(?:--engine |\bengines/)([a-z][\w.-]*)", self.text)
        return named[1] if named and named[1] in TESTED else None


def commands_of(page):
    """In the page's order. A YAML block counts too, since a command may read it."""
    section = ""
    for part in PARTS.finditer(page.read_text(encoding="utf-8")):
        section = part["title"] or section
        if part["language"] not in (None, "", "sh"):
            yield Command(page, section, part["language"], part["block"])
            continue
        lines = [" ".join(part["span"].split())] if part["span"] else (part["block"] or "").splitlines()
        for line in filter(None, map(str.strip, lines)):
            if part["language"] == "sh" or PROGRAM.match(line):
                yield Command(page, section, "sh", re.sub(r" +#.*", "", line))


def carry_out(command):
    """In the current folder. A kind of command that is not known here fails."""
    try:
        if command.language != "sh":
            LANGUAGES[command.language](command)
        elif command.text not in NOT_RUN:
            for form in forms_of(command.text):
                run_line(shlex.split(form))
    except BaseException as error:
        error.add_note(f"in {command.page.name}, under {command.section}:\n{command.text}")
        raise


def forms_of(text):
    """A synopsis runs without its optional parts, and with them all."""
    for placeholder, value in PLACEHOLDERS.items():
        text = text.replace(placeholder, value)
    return dict.fromkeys([OPTIONAL.sub("", text), OPTIONAL.sub(r" \1", text)])


def run_line(words):
    environment = {}
    while "=" in words[0]:
        name, _, environment[name] = words.pop(0).partition("=")
    program, *arguments = words
    if environment or program.startswith("engines/"):
        in_a_process(Path(sys.executable).with_name(program) if environment else program, *arguments, **environment)
    else:
        assert Path(program).name in PROGRAMS, "no test runs this program"
        PROGRAMS[Path(program).name](arguments)


def in_a_process(*words, cwd=None, **variables):
    done = subprocess.run(words, cwd=cwd, env=os.environ | variables, capture_output=True, text=True, timeout=600)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def run_pd2onnx(arguments):
    if arguments == ["run"]:  # the subcommand's name, in a sentence
        assert "--input" in in_a_process(sys.executable, "-m", "pd2onnx", "run", "--help")
        return
    flags = ("-o", "--draw", "--save_file")
    written = [Path(arguments[index + 1]) for index, word in enumerate(arguments) if word in flags]
    for file in filter(Path.is_file, written):
        file.unlink()
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        assert run_command(_api, arguments) == 0
    assert printed.getvalue() or arguments[0] == "run"  # which may find nothing in a picture
    assert [path for path in written if not path.exists()] == []


def run_stand_in(arguments):
    path = os.pathsep.join([str(ROOT / "shim"), os.environ.get("PYTHONPATH", "")])
    assert "pd2onnx" in in_a_process(sys.executable, "-m", "paddle2onnx", *arguments, PYTHONPATH=path)


def run_python(arguments):
    if arguments == ["-m", "pd2onnx"]:
        assert pd2onnx.__version__ in in_a_process(sys.executable, *arguments, "--version")
    elif arguments[0] == "-m" and arguments[1].startswith("tests."):  # a benchmark, which is too long to run
        assert importlib.util.find_spec(arguments[1])
    else:
        in_a_process(sys.executable, *arguments)


def run_pytest(arguments):
    assert " passed" in in_a_process(sys.executable, "-m", "pytest", "-p", "no:cacheprovider", *arguments, cwd=ROOT)


def run_pnnx(arguments):
    pd2onnx.convert("MODEL", arguments[0], target="ncnn", input_shapes={"x": [1, 3, 48, 320]})
    (program,) = engine_folder("ncnn").glob("lib/*/site-packages/pnnx/pnnx")
    in_a_process(program, *arguments)
    assert "Convolution" in Path(arguments[0]).with_suffix(".ncnn.param").read_text()


def engine_folder(name):
    return Path(os.environ["PD2ONNX_ENGINES"]) / name


def check_make(arguments):
    """The target exists, and each variable changes what it would run."""

    def plan(*words):
        return in_a_process("make", "--dry-run", "--always-make", *words, cwd=ROOT, MAKEFLAGS="", ENGINES="")

    whole = plan(*arguments)
    assert "python" in whole or "rm " in whole
    for variable in (word for word in arguments if "=" in word):
        assert plan(*(word for word in arguments if word != variable)) != whole


def project_in(folder):
    return tomllib.loads((ROOT / folder / "pyproject.toml").read_text())["project"]


def is_an_engines(*words):
    return list(words) in [shlex.split(find_engine(name).install) for name in ("onnxruntime", *TESTED)]


def check_pip(arguments):
    """It names what the project has or is tested with. test_installation.py and `make engines` do install."""
    action, *packages = arguments
    if action == "uninstall":
        assert packages == [project_in("shim")["name"]]
    elif not is_an_engines("pip", *arguments):
        assert action == "install" and packages
        for package in packages:
            if local := re.fullmatch(r"(\.[\w/]*)(?:\[(\w+)\])?", package):
                assert local[2] in (None, *project_in(local[1]).get("optional-dependencies", ()))
            else:
                assert f"\n{package}==" in (ROOT / "requirements-dev.txt").read_text()


def check_npm(arguments):
    assert is_an_engines("npm", *arguments)


def run_script(command):
    """A fragment gets the names that the text around it speaks of."""
    names = {"np": np, "numpy": np, "pd2onnx": pd2onnx, "model": "MODEL", "keywords": {"strict": True}}
    names["lines"] = np.load("samples.npz")["x"]
    if command.page.name == "sequences.md":
        names["session"] = open_session(pd2onnx.to_proto("senta_model", lengths="_lengths" in command.text))
    exec(command.text, names)
    if "characters" in command.text:  # the loop over a page's lines has run
        assert len(names["characters"]) == 1


def run_javascript(command):
    caller = """
    const { mask } = await answer("web/det.onnx", { data: new Uint8ClampedArray(40 * 50 * 4), width: 50, height: 40 });
    console.log(mask.dims.join());
    """
    Path("node_modules").symlink_to(engine_folder("onnxruntime-web") / "node_modules")
    Path("page.mjs").write_text(command.text + caller)
    assert in_a_process("node", "page.mjs").split() == ["1,40,50"]


def compile_spec(command):
    """It becomes the file that a command of its section passes to --spec, unless an earlier block has."""
    if command.page.name == "legacy.md" or command.section == "In the project":  # these are not for --spec
        return
    passed = [
        name
        for other in commands_of(command.page)
        if other.section == command.section
        for name in re.findall(r"--spec (\S+)", other.text)
    ]
    file = Path(passed[0] if passed and not Path(passed[0]).exists() else "shown.yaml")
    file.write_text(command.text, encoding="utf-8")
    assert pd2onnx.supported_ops(specs=[file])


PROGRAMS = {
    "pd2onnx": run_pd2onnx,
    "paddle2onnx": run_stand_in,
    "python": run_python,
    "pytest": run_pytest,
    "pnnx": run_pnnx,
    "make": check_make,
    "pip": check_pip,
    "npm": check_npm,
}
LANGUAGES = {"python": run_script, "js": run_javascript, "yaml": compile_spec}
