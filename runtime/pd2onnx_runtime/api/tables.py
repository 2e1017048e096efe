"""All that the specs say, as generated code hands it to the runtime."""

from __future__ import annotations

from typing import NamedTuple

from ..fit.table import RewriteTable
from ..fit.target import Target
from ..paddle.rules.table import OpTable
from .options import Options


class Tables(NamedTuple):
    ops: OpTable
    rewrites: RewriteTable

    def target(self, options: Options) -> Target:
        return Target(options.opset, self.rewrites.engine(self.rewrites.engines[0]), self.rewrites)
