"""What generated code hands to the runtime about ONNX graphs: rewrites and engines, each loaded on first use."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from types import MappingProxyType
from typing import NamedTuple

from ..base.errors import ConversionError, printable, unknown
from ..graph.site import Rewrite, Rewrites, joined
from .engine import Engine, EngineFile, resolve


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

    def engine(self, name: str) -> Engine:
        if name not in self.engines:
            raise ConversionError(printable(unknown("target", name, self.engines)))
        return resolve(name, self.load_engine)
