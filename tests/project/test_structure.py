"""The direction of imports, the public surface and the committed tables."""

import ast
import graphlib
import re

import pd2onnx
from tests.support.command import ROOT
from tools import onnx_tables

RUNTIME = ROOT / "runtime/pd2onnx_runtime"
LAYERS = (
    *("base", "onnx_ops", "graph", "paddle", "helpers", "patterns", "lower"),
    *("passes", "processing", "quantize", "fit", "write", "verify", "calibrate", "api", "cli"),
)


def absolute_imports(path):
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            yield node.module.partition(".")[0]


def importers(folder, *packages):
    files = sorted(folder.rglob("*.py"))
    assert files
    return [path.name for path in files if set(absolute_imports(path)) & set(packages)]


def test_the_runtime_imports_neither_generated_code_nor_the_generator():
    assert importers(RUNTIME, "pd2onnx", "pd2onnx_codegen", "jinja2") == []


def modules():
    paths = sorted(RUNTIME.rglob("*.py"))
    return {".".join(path.relative_to(RUNTIME).with_suffix("").parts).removesuffix(".__init__"): path for path in paths}


def runtime_imports():
    """Each module's imports of others, also those inside functions and those for types alone."""
    known, imports = modules(), {}
    for name, path in known.items():
        package, found = path.relative_to(RUNTIME).parts[:-1], imports.setdefault(name, set())
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.ImportFrom) and node.level:
                source = [*package[: len(package) + 1 - node.level], *filter(None, [node.module])]
                for alias in node.names:
                    member = ".".join([*source, alias.name])
                    found.add(member if member in known else ".".join(source))
        found.discard("")
    return imports


def test_each_package_imports_only_from_those_before_it():
    assert {name.partition(".")[0] for name in modules()} == {"__init__", *LAYERS}
    assert importers(RUNTIME, "pd2onnx_runtime") == []
    upwards = [
        (name, other)
        for name, others in runtime_imports().items()
        for other in others
        if LAYERS.index(other.partition(".")[0]) > LAYERS.index(name.partition(".")[0])
    ]
    assert upwards == []


def test_no_modules_import_each_other():
    assert len(list(graphlib.TopologicalSorter(runtime_imports()).static_order())) == len(modules())


def test_the_generator_does_not_import_its_output():
    assert importers(ROOT / "codegen", "pd2onnx") == []


def test_the_public_surface_is_documented():
    manual = (ROOT / "docs/api.md").read_text(encoding="utf-8")
    assert [name for name in pd2onnx.__all__ if f"`{name}" not in manual] == []


def test_the_tables_match_onnx_and_onnx_runtime():
    assert onnx_tables.SCHEMAS.read_text() == onnx_tables.render(onnx_tables.schema_table()), "run make tables"
    assert onnx_tables.file_of(onnx_tables.NEWEST).read_text() == onnx_tables.engine_file(), "run make tables"


def test_no_python_outside_verify_names_an_engine():
    names = re.compile(r"\bonnx.?runtime|openvino|opencv|tensorrt|\b(ort|mnn|ncnn|pnnx|rknn|tract)\b", re.IGNORECASE)
    sources = [path for folder in (RUNTIME, ROOT / "codegen") for path in folder.rglob("*.py")]
    naming = {path for path in sources if names.search(path.read_text(encoding="utf-8"))}
    assert naming
    assert sorted(str(path) for path in naming if RUNTIME / "verify" not in path.parents) == []
