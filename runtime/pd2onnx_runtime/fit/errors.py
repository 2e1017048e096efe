"""Why a node, or a whole model, does not fit a target."""

from __future__ import annotations

import itertools
from collections.abc import Sequence

from ..base.errors import Finding, Refusal, UnsupportedModel


class Unfit(Refusal):
    """A refusal that says itself which opset or engine is in the way."""


class UnsupportedOpset(UnsupportedModel):
    """The ops that the opset asked for cannot express, and the opsets that can express the whole model."""

    def __init__(self, findings: Sequence[Finding], opsets: Sequence[int]) -> None:
        super().__init__(findings, f"It converts at opset {describe_opsets(opsets)}." if opsets else "No opset helps.")
        self.args = (findings, opsets)
        self.opsets = list(opsets)


def describe_opsets(opsets: Sequence[int]) -> str:
    """Give, for example, `9, 11 to 21`."""
    runs = [[n for _, n in run] for _, run in itertools.groupby(enumerate(opsets), lambda pair: pair[1] - pair[0])]
    return ", ".join(str(run[0]) if len(run) == 1 else f"{run[0]} to {run[-1]}" for run in runs)
