"""What `--verify` reports. The work is in the package `verify`, which a plain conversion never imports."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal, NamedTuple

from ..base.errors import ConversionError, printable

Verdict = Literal["ok", "reordered", "inconclusive", "unstable", "random", "differs"]
USE_EXPECTED = "compare with stored outputs: --input NAME=FILE.npy --expected FILE.npz"


class OutputCheck(NamedTuple):
    """One output on one set of inputs. `error` is the largest absolute one, or None if no values were compared."""

    feed: str
    name: str
    error: float | None
    verdict: Verdict
    note: str = ""


class VerificationError(ConversionError):
    """The results differ, or with `strict` prove nothing. `op` labels the first Paddle op that differs."""

    def __init__(self, message: str, checks: Sequence[OutputCheck] = (), op: str | None = None) -> None:
        super().__init__(message)
        self.checks = list(checks)
        self.op = op


def doubts(checks: Sequence[OutputCheck]) -> list[str]:
    """Name the outputs whose verdict proves nothing."""
    found = {check.name: check.verdict for check in checks if check.verdict in ("inconclusive", "unstable")}
    advice = "Use --input with a real input, on which the model finds something."
    return [printable(f"the output '{name}' is not verified: it is {found[name]}. {advice}") for name in found]


def check_lines(checks: Sequence[OutputCheck]) -> list[str]:
    lines = []
    for index, (feed, name, error, verdict, note) in enumerate(checks):
        if index == 0 or feed != checks[index - 1].feed:
            lines.append(f"verify {feed}")
        details = [] if error is None else [f"largest error {error:.3g}"]
        lines.append(f"       {name}: {', '.join([verdict, *details])}" + (f" ({note})" if note else ""))
    return [printable(line) for line in lines]
