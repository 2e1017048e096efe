"""Find a model's files from a folder, an archive, a graph file or a path prefix."""

from __future__ import annotations

from pathlib import Path
from typing import NamedTuple

from ...base.errors import ConversionError, printable
from ...base.paths import archive_stem
from .diagnose import LITE_ADVICE
from .free_names import has_own_files, only_combined_file
from .storage import Archive, Disk, storage_of

MAX_FOLDERS = 2000  # that are searched for a model
_MAX_LISTED = 20
_SCAN_BYTES = 1 << 16
_SEPARATE_WEIGHTS_STEM = "__model__"
_LEGACY_SUFFIX = ".pdmodel"
GRAPH_SUFFIXES = (".json", _LEGACY_SUFFIX)
_COMBINED_WEIGHTS = ("__params__", "params")  # in a folder of Paddle 1
# Each with the section that tells it from another tool's file of that name.
CONFIGURATIONS = {"inference.yml": None, "infer_cfg.yml": "Preprocess", "deploy.yaml": "Deploy"}
_YAML_SUFFIXES = (".yml", ".yaml", ".YML", ".YAML", ".Yml", ".Yaml")


class ModelFiles(NamedTuple):
    """The paths may lead into an archive: only `storage` can read them."""

    graph: Path
    params: Path | None  # None where no combined weight file was named or found
    storage: Disk

    @property
    def name(self) -> str:
        if isinstance(self.storage, Archive):
            return archive_stem(self.storage.path.name) or "model"
        is_unnamed = self.graph.stem == _SEPARATE_WEIGHTS_STEM or self.graph.name == "model"
        return self.graph.parent.resolve().name if is_unnamed else self.graph.stem

    @property
    def may_have_separate_weights(self) -> bool:
        if self.graph.stem == _SEPARATE_WEIGHTS_STEM:
            return True
        return not self.params and _is_legacy(self.graph) and has_own_files(self.storage, self.graph)

    @property
    def configurations(self) -> dict[str, Path]:
        """The configuration files beside the graph, each by its usual name. The folder may be too large to list."""
        found = {}
        for name in CONFIGURATIONS:
            stem = name.partition(".")[0]
            spellings = (each + end for each in (stem, stem.upper(), stem.capitalize()) for end in _YAML_SUFFIXES)
            if path := next(filter(self.storage.is_file, map(self.graph.with_name, (name, *spellings))), None):
                found[name] = path
        return found

    @property
    def on_disk(self) -> list[Path]:
        """The files that an output must not replace."""
        paths = [self.graph, self.params, *self.configurations.values()]
        if self.may_have_separate_weights and not self.params:
            paths += [path for path in self.storage.files_in(self.graph.parent) if ".onnx" not in path.suffixes]
        return [self.storage.container(path) for path in paths if path]

    def read(self, path: Path) -> bytes:
        return self.storage.span(path).read()


def locate(model: Path, params: Path | None = None) -> ModelFiles:
    try:
        storage = storage_of(model)
        graph = _find_graph(storage, model)
        params = params or _find_params(storage, graph)
        return ModelFiles(graph, params or (only_combined_file(storage, graph) if _is_legacy(graph) else None), storage)
    except OSError as error:
        raise ConversionError(printable(f"cannot read {error.filename}: {error.strerror}")) from error


def _find_graph(storage: Disk, model: Path) -> Path:
    if storage.is_file(model):
        return model
    if storage.is_folder(model):
        return _only_graph_in(storage, model)
    if storage.is_folder(model.parent):
        pir, legacy = (storage.find(model.parent, model.name, suffix) for suffix in GRAPH_SUFFIXES)
        if graph := (pir if pir and (not legacy or _is_graph(storage, pir)) else legacy):
            return graph
    raise ConversionError(printable(f"no model at {model}: give a model's folder, archive, graph file or path prefix"))


def _is_legacy(graph: Path) -> bool:
    return graph.suffix.lower() != ".json"


def _find_params(storage: Disk, graph: Path) -> Path | None:
    combined = (graph.parent / name for name in _COMBINED_WEIGHTS if not graph.suffix)
    return storage.find(graph.parent, graph.stem, ".pdiparams") or next(filter(storage.is_file, combined), None)


def _only_graph_in(storage: Disk, top: Path) -> Path:
    """Unpacking often puts a folder inside a folder, so one that has no model is searched further."""
    graphs, folders, others = list[Path](), [top], list[Path]()
    for count, folder in enumerate(folders):
        if count == MAX_FOLDERS:
            raise ConversionError(printable(f"{top} holds over {MAX_FOLDERS} folders: name the one with the model"))
        try:
            found = _graphs_in(storage, folder)
        except PermissionError:
            if folder == top:
                raise
            continue
        graphs += found
        if not found:
            others += storage.files_in(folder)
            folders += [inner for inner in storage.folders_in(folder) if not inner.name.startswith((".", "__MACOSX"))]
    if not graphs:
        raise ConversionError(printable(f"no Paddle inference model in {top}: {_advice(storage, others)}"))
    if len(graphs) > 1:
        shown = graphs if len(graphs) <= _MAX_LISTED else [*graphs[:_MAX_LISTED], "..."]
        listing = "".join(f"\n  {printable(path)}" for path in shown)
        raise ConversionError(f"{printable(top)} holds {len(graphs)} models; name one of them:{listing}")
    return graphs[0]


def _graphs_in(storage: Disk, folder: Path) -> list[Path]:
    """Of a model that is saved in both formats, take the newer."""
    graphs = [path for path in storage.files_in(folder) if _is_graph(storage, path)]
    pir_stems = {path.stem for path in graphs if path.suffix.lower() == ".json"}
    return [path for path in graphs if path.suffix.lower() == ".json" or path.stem not in pir_stems]


def _advice(storage: Disk, files: list[Path]) -> str:
    suffixes = {path.suffix.lower() for path in files}
    if ".nb" in suffixes:
        return f"a .nb file is {LITE_ADVICE}"
    if ".pdparams" in suffixes:
        return "a .pdparams file is a training checkpoint; export an inference model with paddle.jit.save"
    if archive := next((path for path in files if archive_stem(path.name)), None):
        way = "unpack the outer one first" if isinstance(storage, Archive) else "give that as the model"
        return f"it holds the archive {archive}; {way}"
    return "expected NAME.json, NAME.pdmodel or __model__"


def _is_graph(storage: Disk, path: Path) -> bool:
    """Tell a graph from the other files of a release, without parsing it."""
    if path.name.startswith("._"):
        return False
    if path.name == "model":
        return bool(_find_params(storage, path) or only_combined_file(storage, path) or has_own_files(storage, path))
    if path.suffix.lower() != ".json":
        return path.suffix.lower() == _LEGACY_SUFFIX or path.name == _SEPARATE_WEIGHTS_STEM
    if _find_params(storage, path) and not storage.find(path.parent, path.stem, _LEGACY_SUFFIX):
        return True
    head = storage.span(path).read(_SCAN_BYTES)
    return b'"base_code"' in head or b'"regions"' in head
