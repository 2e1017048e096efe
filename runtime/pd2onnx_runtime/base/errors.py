"""Every error that pd2onnx raises, and how text from a model appears in them."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple


class ConversionError(Exception):
    """The base of every error that a user can cause."""


class Refusal(ConversionError):
    """One op cannot be converted. The message is the cause alone: whoever catches it names the op."""


class InvalidNode(Refusal):
    """An ONNX node whose inputs or attributes break the op's contract."""


class CannotRun(InvalidNode):
    """An op that fails in Paddle too, on every run that reaches it: its sizes clash, or it reads what is not there."""


class InternalError(Exception):
    """A bug in pd2onnx. It is never a `ConversionError`."""


class Origin(NamedTuple):
    """The Paddle op that something stems from."""

    op: str
    label: str  # unique in the model; ONNX names start with it
    layer: str = ""

    def __str__(self) -> str:
        return f"{self.label} in {self.layer}" if self.layer else self.label


class Finding(NamedTuple):
    """Why one op was refused, or what it lost."""

    origin: Origin
    cause: str


class Remark(Finding):
    """What was assumed where the file does not tell. It is a warning even under --strict."""


def grouped(findings: Sequence[Finding]) -> list[tuple[Finding, int]]:
    """Return the first finding and the count for each op and cause."""
    groups: dict[tuple[str, str], list[Finding]] = {}
    for finding in dict.fromkeys(findings):
        groups.setdefault((finding.origin.op, finding.cause), []).append(finding)
    return [(group[0], len(group)) for group in groups.values()]


def summarize(findings: Sequence[Finding]) -> list[str]:
    return [
        printable(f"{origin.op}: {cause} ({'once, at' if count == 1 else f'{count} times, first at'} {origin})")
        for (origin, cause), count in grouped(findings)
    ]


class UnsupportedModel(ConversionError):
    """All the ops that stand in the way of a conversion."""

    def __init__(self, findings: Sequence[Finding], advice: str = "") -> None:
        super().__init__(findings, advice)
        self.findings = list(findings)
        self.advice = advice
        self.model = "this model"  # or its file, once that is known

    def __str__(self) -> str:
        lines = [f"cannot convert {printable(self.model)}:", *(f"  {line}" for line in summarize(self.findings))]
        return "\n".join([*lines, self.advice] if self.advice else lines)


def unknown(what: str, name: str, known: Iterable[str]) -> str:
    """Word the complaint about a name, with the nearest known one."""
    import difflib

    nearest = difflib.get_close_matches(name, list(known), n=1)
    return f"unknown {what} '{name}'" + (f"; did you mean '{nearest[0]}'?" if nearest else "")


def printable(text: object) -> str:
    """Escape control characters, so that a name from a model cannot steer a terminal."""
    return "".join(c if c.isprintable() else c.encode("unicode_escape").decode() for c in str(text))
