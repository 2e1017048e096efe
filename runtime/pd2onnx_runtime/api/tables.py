"""All that the specs say, as generated code hands it to the runtime."""

from __future__ import annotations

from typing import NamedTuple

from ..base.errors import ConversionError, printable
from ..fit.table import RewriteTable
from ..fit.target import Target
from ..paddle.rules.table import OpTable
from .options import Options


class Tables(NamedTuple):
    ops: OpTable
    rewrites: RewriteTable

    def target(self, options: Options) -> Target:
        engine = self.rewrites.engine(options.target)
        opset, (first, last) = options.opset or engine.settings.opset, engine.settings.opsets
        if not first <= opset <= last:
            raise ConversionError(printable(f"{engine.name} takes opsets {first} to {last}, not {opset}"))
        return Target(opset, engine, self.rewrites)
