"""Find a model's files from a folder, a graph file or a path prefix."""

from __future__ import annotations

from pathlib import Path
from typing import NamedTuple

from ..errors import ConversionError, printable

_SCAN_BYTES = 1 << 16
_SEPARATE_WEIGHTS_STEM = "__model__"
_LEGACY_SUFFIX = ".pdmodel"
_COMBINED_WEIGHTS = ("__params__", "params")  # in a folder of Paddle 1


class ModelFiles(NamedTuple):
    graph: Path
    params: Path | None  # None where no combined weight file was named or found

    @property
    def name(self) -> str:
        is_unnamed = self.may_have_separate_weights or self.graph.name == "model"
        return self.graph.resolve().parent.name if is_unnamed else self.graph.stem

    @property
    def may_have_separate_weights(self) -> bool:
        return self.graph.stem == _SEPARATE_WEIGHTS_STEM


def locate(model: Path, params: Path | None = None) -> ModelFiles:
    try:
        graph = _find_graph(model)
        return ModelFiles(graph, params or _find_params(graph))
    except OSError as error:
        raise ConversionError(printable(f"cannot read {error.filename}: {error.strerror}")) from error


def _find_graph(model: Path) -> Path:
    if model.is_file():
        return model
    if model.is_dir():
        return _only_graph_in(model)
    if model.parent.is_dir():
        pir, legacy = (_with_extension(model.parent, model.name, suffix) for suffix in (".json", _LEGACY_SUFFIX))
        if graph := (pir if pir and (not legacy or _is_graph(pir)) else legacy):
            return graph
    raise ConversionError(printable(f"no model at {model}: give a model's folder, its graph file or its path prefix"))


def _find_params(graph: Path) -> Path | None:
    combined = (graph.parent / name for name in _COMBINED_WEIGHTS if not graph.suffix)
    return _with_extension(graph.parent, graph.stem, ".pdiparams") or next(filter(Path.is_file, combined), None)


def _only_graph_in(folder: Path) -> Path:
    graphs = [path for path in sorted(folder.iterdir()) if _is_graph(path)]
    pir_stems = {path.stem for path in graphs if path.suffix.lower() == ".json"}
    graphs = [path for path in graphs if path.suffix.lower() == ".json" or path.stem not in pir_stems]
    if not graphs:
        expected = "NAME.json, NAME.pdmodel or __model__"
        raise ConversionError(printable(f"no Paddle inference model in {folder}: expected {expected}"))
    if len(graphs) > 1:
        listing = "".join(f"\n  {printable(path)}" for path in graphs)
        raise ConversionError(f"{printable(folder)} holds {len(graphs)} models; name one of them:{listing}")
    return graphs[0]


def _is_graph(path: Path) -> bool:
    """Tell a graph from the other files of a release, without parsing it."""
    if path.name.startswith("._") or not path.is_file():
        return False
    if path.name == "model":
        return _find_params(path) is not None
    if path.suffix.lower() != ".json":
        return path.suffix.lower() == _LEGACY_SUFFIX or path.name == _SEPARATE_WEIGHTS_STEM
    if _find_params(path) and not _with_extension(path.parent, path.stem, _LEGACY_SUFFIX):
        return True
    with path.open("rb") as file:
        head = file.read(_SCAN_BYTES)
    return b'"base_code"' in head or b'"regions"' in head


def _with_extension(folder: Path, stem: str, extension: str) -> Path | None:
    """Find a file whose extension may be in any case."""
    if (exact := folder / (stem + extension)).is_file():
        return exact
    matches = (path for path in sorted(folder.iterdir()) if path.stem == stem and path.suffix.lower() == extension)
    return next(matches, None)
