"""Find a model's files from a folder, a tar archive, a graph file or a path prefix."""

from __future__ import annotations

from pathlib import Path
from typing import NamedTuple

from ...base.errors import ConversionError, printable
from .storage import Archive, Disk, storage_of

_SCAN_BYTES = 1 << 16
_SEPARATE_WEIGHTS_STEM = "__model__"
_LEGACY_SUFFIX = ".pdmodel"
GRAPH_SUFFIXES = (".json", _LEGACY_SUFFIX)
_COMBINED_WEIGHTS = ("__params__", "params")  # in a folder of Paddle 1


class ModelFiles(NamedTuple):
    """The paths may lead into an archive: only `storage` can read them."""

    graph: Path
    params: Path | None  # None where no combined weight file was named or found
    storage: Disk

    @property
    def name(self) -> str:
        if isinstance(self.storage, Archive):
            return self.storage.path.stem
        is_unnamed = self.may_have_separate_weights or self.graph.name == "model"
        return self.graph.parent.resolve().name if is_unnamed else self.graph.stem

    @property
    def may_have_separate_weights(self) -> bool:
        return self.graph.stem == _SEPARATE_WEIGHTS_STEM

    @property
    def description(self) -> Path:
        """Where a released model has its `inference.yml`."""
        return self.graph.with_name("inference.yml")

    @property
    def on_disk(self) -> list[Path]:
        """The files that an output must not replace."""
        paths = [self.graph, self.params, self.description]
        if self.may_have_separate_weights and not self.params:
            paths += [path for path in self.storage.files_in(self.graph.parent) if ".onnx" not in path.suffixes]
        return [self.storage.container(path) for path in paths if path]

    def read(self, path: Path) -> bytes:
        return self.storage.span(path).read()


def locate(model: Path, params: Path | None = None) -> ModelFiles:
    try:
        storage = storage_of(model)
        graph = _find_graph(storage, model)
        return ModelFiles(graph, params or _find_params(storage, graph), storage)
    except OSError as error:
        raise ConversionError(printable(f"cannot read {error.filename}: {error.strerror}")) from error


def _find_graph(storage: Disk, model: Path) -> Path:
    if storage.is_file(model):
        return model
    if storage.is_folder(model):
        return _only_graph_in(storage, model)
    if storage.is_folder(model.parent):
        pir, legacy = (_with_extension(storage, model, suffix) for suffix in GRAPH_SUFFIXES)
        if graph := (pir if pir and (not legacy or _is_graph(storage, pir)) else legacy):
            return graph
    raise ConversionError(printable(f"no model at {model}: give a model's folder, .tar, graph file or path prefix"))


def _find_params(storage: Disk, graph: Path) -> Path | None:
    combined = (graph.parent / name for name in _COMBINED_WEIGHTS if not graph.suffix)
    return _with_extension(storage, _prefix(graph), ".pdiparams") or next(filter(storage.is_file, combined), None)


def _only_graph_in(storage: Disk, folder: Path) -> Path:
    files = storage.files_in(folder)
    graphs = [path for path in files if _is_graph(storage, path)]
    pir_prefixes = {_prefix(path) for path in graphs if path.suffix.lower() == ".json"}
    graphs = [path for path in graphs if path.suffix.lower() == ".json" or _prefix(path) not in pir_prefixes]
    if not graphs:
        advice = "expected NAME.json, NAME.pdmodel or __model__"
        if any(path.suffix.lower() == ".pdparams" for path in files):
            advice = "a .pdparams file is a training checkpoint; export an inference model with paddle.jit.save"
        raise ConversionError(printable(f"no Paddle inference model in {folder}: {advice}"))
    if len(graphs) > 1:
        listing = "".join(f"\n  {printable(path)}" for path in graphs)
        raise ConversionError(f"{printable(folder)} holds {len(graphs)} models; name one of them:{listing}")
    return graphs[0]


def _is_graph(storage: Disk, path: Path) -> bool:
    """Tell a graph from the other files of a release, without parsing it."""
    if path.name.startswith("._"):
        return False
    if path.name == "model":
        return _find_params(storage, path) is not None
    if path.suffix.lower() != ".json":
        return path.suffix.lower() == _LEGACY_SUFFIX or path.name == _SEPARATE_WEIGHTS_STEM
    if _find_params(storage, path) and not _with_extension(storage, _prefix(path), _LEGACY_SUFFIX):
        return True
    head = storage.span(path).read(_SCAN_BYTES)
    return b'"base_code"' in head or b'"regions"' in head


def _prefix(path: Path) -> Path:
    return path.parent / path.stem


def _with_extension(storage: Disk, prefix: Path, extension: str) -> Path | None:
    """Find a file whose extension may be in any case."""
    if storage.is_file(exact := prefix.parent / (prefix.name + extension)):
        return exact
    files = storage.files_in(prefix.parent)
    return next((path for path in files if path.suffix.lower() == extension and _prefix(path) == prefix), None)
