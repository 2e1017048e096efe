"""What generated code hands to the runtime about ONNX graphs: rewrites and engines, each loaded on first use."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping, Sequence
from types import MappingProxyType
from typing import NamedTuple

from ..base.errors import ConversionError, printable, unknown
from ..graph.site import Rewrite, Rewrites, joined
from .engine import Engine, EngineFile, resolve

DEFAULT_ENGINE = "default"  # what a file is fitted to without --target


class RewriteTable(NamedTuple):
    tidying_files: Sequence[str]
    fusion_files: Sequence[str]
    expansion_files: Mapping[str, Mapping[str, int]]  # op to file to the highest `below` of its rewrites there
    load_rewrites: Callable[[str, str], Rewrites]  # by folder and file
    engines: tuple[str, ...]
    load_engine: Callable[[str], EngineFile]
    finishing: Rewrites = MappingProxyType({})  # the user's

    def tidying(self) -> Rewrites:
        return joined(self.load_rewrites("optimizations", file) for file in self.tidying_files)

    def fusions(self) -> Rewrites:
        return joined(self.load_rewrites("optimizations", file) for file in self.fusion_files)

    def expansions(self, op: str, needed_at: int = -1) -> list[Rewrite]:
        """All of an op's expansions, or those that an opset needs even where it has the op."""
        files = [file for file, below in self.expansion_files.get(op, {}).items() if below > needed_at]
        found = (rewrite for file in files for rewrite in self.load_rewrites("expansions", file)[op])
        return [rewrite for rewrite in found if rewrite.below > needed_at]

    @property
    def targets(self) -> list[str]:
        return [name for name in self.engines if name != DEFAULT_ENGINE]

    def engine(self, name: str | None = None) -> Engine:
        """`NAME-VERSION` is served by the file of that engine's latest release up to the version."""
        if name is None or name in self.targets:
            return resolve(name or DEFAULT_ENGINE, self.load_engine)
        family, wanted = _release(name)
        releases = {version: other for other in self.engines for of, version in [_release(other)] if of == family}
        if not wanted or not any(releases):
            raise ConversionError(printable(unknown("target", name, self.targets) + " (see pd2onnx targets)"))
        if () in releases:
            releases[_release(f"{family}-{self.engine(family).settings.tested}")[1][:2]] = releases.pop(())
        if wanted < min(releases):
            raise ConversionError(printable(f"{name} is too old: the oldest target is {releases[min(releases)]}"))
        engine = self.engine(releases[max(version for version in releases if version <= wanted)])
        return engine._replace(name=name, settings=engine.settings._replace(runner=name))


def _release(name: str) -> tuple[str, tuple[int, ...]]:
    match = re.fullmatch(r"(.+)-([0-9]{1,4}(?:\.[0-9]{1,4}){1,2})", name)
    return (match[1], tuple(map(int, match[2].split(".")))) if match else (name, ())
