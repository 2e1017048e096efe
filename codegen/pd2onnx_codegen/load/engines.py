"""The `engine` section: what an engine runs, and the rewrites that it alone needs."""

from __future__ import annotations

import re
from typing import Any

from pd2onnx_runtime.base.dtypes import ONNX_CODES
from pd2onnx_runtime.fit import workarounds
from pd2onnx_runtime.fit.engine import Settings
from pd2onnx_runtime.fit.speed import PASSES
from pd2onnx_runtime.onnx_ops import KERNELS
from pd2onnx_runtime.onnx_ops.schemas import OPSETS, Schema, find_schema

from ..document import Node
from ..mistakes import unknown
from ..model import EngineSpec, RewriteSpec
from .rewrites import RewriteLoader

# The engine's lists of rewrites, and the section that each is compiled as.
ENGINE_SECTIONS = {
    "lacks": "lacks",
    "preparations": "preparation",
    "own_ops": "fusion",
    "optimizations": "speedup",
    "rewrites": "repair",
}

_NAME = re.compile(r"[a-z][a-z0-9_.-]*")
_RANGE = re.compile(r"(\d\d?)\.\.(\d\d?)")
_WORDS = {
    "int8": ("weights", "asymmetric", "symmetric"),
    "control_flow": ("If", "Loop", "Scan"),
    "passes": tuple(PASSES),
    "last_resort": ("If", "Loop"),
} | dict.fromkeys(("input_dtypes", "output_dtypes", "may_round"), (*ONNX_CODES,))
_BOUNDS = {"opset": OPSETS, "ir_version": range(3, 12), "integer_bits": range(8, 65)}
_KINDS = {bool: "true or false", int: "a whole number"}


class EngineLoader(RewriteLoader):
    def engine(self, node: Node) -> tuple[EngineSpec, list[RewriteSpec]]:
        keys = self.mapping(node, ("name", "from", *Settings._fields, *ENGINE_SECTIONS, "workarounds", "ops", "probed"))
        name = self.text(keys.get("name"), "a name")
        if not _NAME.fullmatch(name):
            self.mistakes.add(node.place, "an engine needs a 'name' of lower-case letters, digits, '-' and '.'")
        if keys.keys().isdisjoint(("from", "ops", "probed")):
            self.mistakes.add(node.place, "an engine needs 'ops', or 'from' to start from another")
        spec = EngineSpec(
            name,
            node.place,
            self.text(keys.get("from"), "an engine's name"),
            {key: self.setting(key, keys[key]) for key in Settings._fields if key in keys},
            self.workarounds(keys.get("workarounds")),
            self.ops(keys["probed"]) if "probed" in keys else None,
            self.ops(keys.get("ops")),
        )
        rewrites = [each for key, section in ENGINE_SECTIONS.items() for each in self.rewrites(keys.get(key), section)]
        for rewrite in rewrites:
            if not rewrite.because:
                self.mistakes.add(rewrite.place, "what an engine needs is learned from a failure: say 'because'")
        return spec, rewrites

    def workarounds(self, node: Node | None) -> tuple[str, ...]:
        reasons = self.mapping(node, workarounds.NAMES)
        return tuple(name for name, reason in reasons.items() if self.text(reason, "the reason"))

    def setting(self, key: str, node: Node) -> Any:
        kind = type(Settings._field_defaults[key])
        if key in _WORDS:
            words = [] if node.text == "none" else self.text(node).split()
            for word in set(words) - set(_WORDS[key]):
                self.mistakes.add(node.place, unknown(f"value of {key}", word, _WORDS[key]))
            return " ".join(words)
        if kind is str:
            return self.text(node)
        if kind is tuple:
            return self.opsets(node)
        value = node.literal()
        if kind is not type(value) or node.text is None or node.text.startswith("-"):
            self.mistakes.add(node.place, f"expected {_KINDS[kind]}")
        elif key in _BOUNDS and value not in (bounds := _BOUNDS[key]):
            self.mistakes.add(node.place, f"expected a number from {bounds[0]} to {bounds[-1]}")
        return value

    def opsets(self, node: Node) -> tuple[int, int]:
        bounds = _RANGE.fullmatch(node.text or "")
        if not bounds or not OPSETS[0] <= int(bounds[1]) <= int(bounds[2]) <= OPSETS[-1]:
            self.mistakes.add(node.place, f"expected a range of opsets within {OPSETS[0]}..{OPSETS[-1]}")
            return OPSETS[0], OPSETS[-1]
        return int(bounds[1]), int(bounds[2])

    def ops(self, node: Node | None) -> dict[str, tuple[dict[str, str], ...]]:
        table: dict[str, tuple[dict[str, str], ...]] = {}
        for op, entry in self.mapping(node).items():
            if (schema := find_schema(op)) is None:
                self.mistakes.add(entry.place, unknown("ONNX op", op, KERNELS))
            elif entry.text == "none":
                table[op] = ()
            else:
                alternatives = [entry] if entry.items is None else entry.items
                table[op] = tuple(self.alternative(schema, item) for item in alternatives)
        return table

    def alternative(self, schema: Schema, node: Node) -> dict[str, str]:
        if node.text == "any":
            return {}
        keys = ("opsets", *schema.types, *schema.attrs)
        limits = self.mapping(node, keys) if node.text is None else {(schema.inputs or schema.outputs)[0].type: node}
        for key, value in limits.items():
            if key == "opsets":
                self.opsets(value)
            for dtype in self.text(value).split() if key in schema.types else ():
                if dtype not in ONNX_CODES:
                    self.mistakes.add(value.place, unknown("dtype", dtype, ONNX_CODES))
        return {key: self.text(value) for key, value in limits.items()}
