"""All that the specs say, as generated code hands it to the runtime."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from ..base.errors import ConversionError, printable
from ..fit.table import RewriteTable
from ..fit.target import Target
from ..paddle.rules.table import OpTable
from .options import Options

if TYPE_CHECKING:
    from ..processing.chain import StepTables


class Tables(NamedTuple):
    ops: OpTable
    rewrites: RewriteTable
    load_steps: Callable[[], StepTables] = list

    def target(self, options: Options) -> Target:
        engine = self.rewrites.engine(options.target)
        opset, (first, last) = options.opset or engine.settings.opset, engine.settings.opsets
        if not first <= opset <= last:
            raise ConversionError(printable(f"{engine.name} takes opsets {first} to {last}, not {opset}"))
        return Target(opset, engine, self.rewrites)
