"""Verify a file with steps inside: the bare model against Paddle, then the file against that model and the steps."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ..base.dtypes import Array
from ..base.errors import ConversionError, printable
from ..write.model import EncodedModel, TensorSpec
from .compare import Tolerance
from .detections import Cutoffs
from .engines import Session
from .judge import Judge, Rerun
from .outcome import OutputCheck, VerificationError, check_lines, doubts
from .outside import Feed, Machine, Outside, written
from .paddle_child import nudged
from .stand_ins import as_fed, as_integers
from .verifier import Verifier

_MOST_LEVELS = 2.5  # of 255, by which two right resizes differ: each of two passes may round the other way


class Wrapped(NamedTuple):
    """The conversion that is to be verified."""

    outside: Outside
    machine: Machine  # the one that runs the file
    order: str | None
    roles: Callable[[Session], Sequence[str]]  # what each of the file's outputs is called before any renaming
    bare: Callable[[Feed], tuple[EncodedModel, Verifier]]  # the model without steps, at the sizes of a feed
    tolerance: Tolerance
    is_strict: bool


def verify_wrapped(
    subject: Wrapped, path: Path, model: EncodedModel, given: Array | Feed, expected: list[Array] | None
) -> list[OutputCheck]:
    """`given` is RGB pictures if the file takes them, else the model's own inputs."""
    engine = subject.machine.engine
    feed = file_feed(model, given, subject.order)
    title = " ".join(f"{name}{list(array.shape)}" for name, array in feed.items())
    try:
        session = Session(path, engine, "the converted model")
    except ConversionError as error:
        raise VerificationError(str(error)) from error
    with closing(session):
        actual = _run(session, feed)
        if expected is None:
            checks = _against_parts(subject, session, model.inputs[0], given, actual, title)
        else:
            checks = _judged(
                subject, session, title, expected, actual, actual, lambda n: _run(session, _moved(feed, n))
            )
    if any(check.verdict == "differs" for check in checks):
        reference = "the model and its steps, run one after the other" if expected is None else "the expected outputs"
        lines = [f"the converted model differs from {reference}, so nothing was written:", *check_lines(checks)]
        raise VerificationError("\n".join(lines), checks)
    if subject.is_strict and (unproven := doubts(checks)):
        lines = ["--strict needs proof, so nothing was written:", *check_lines(checks), *unproven]
        raise VerificationError("\n".join(lines), checks)
    return checks


def file_feed(model: EncodedModel, given: Array | Feed, order: str | None) -> Feed:
    arrays = [*given.values()] if isinstance(given, dict) else [given[..., ::-1] if order == "bgr" else given]
    return {entry.name: np.ascontiguousarray(array) for entry, array in zip(model.inputs, arrays, strict=True)}


def _against_parts(
    subject: Wrapped, whole: Session, first: TensorSpec, given: Array | Feed, actual: list[Array], title: str
) -> list[OutputCheck]:
    feed = given if isinstance(given, dict) else _checked_feed(subject, given, first.shape)
    bare, verifier = subject.bare(feed)
    roles = subject.roles(whole)
    with written(bare) as path:
        checks = verifier.verify(path, bare)
        with closing(Session(path, subject.machine.engine, "the model without its steps")) as session:

            def outputs(nudge: tuple[int, float] | None = None) -> list[Array]:
                """Whatever a change within the tolerance of the bare model's outputs does to an answer is no fault."""
                own = {name: feed[name] for name in session.inputs}
                results = _run(session, _moved(own, nudge) if nudge else own)
                found = dict(zip(session.outputs, results, strict=True))
                if not roles:
                    return results
                if nudge:
                    results = [*_moved(found, (nudge[0], np.sign(nudge[1]) * subject.tolerance.relative)).values()]
                found |= subject.outside.answers(results, given)[0]
                return [found[role] for role in roles]

            wanted = outputs()
            return checks + _judged(subject, whole, f"{title}, with the steps", wanted, actual, wanted, outputs)


def _checked_feed(subject: Wrapped, pictures: Array, declared: Sequence[int | str]) -> Feed:
    """The engine's own resize feeds the bare model, so that both round alike; it must agree with plain arithmetic."""
    outside = subject.outside
    feed, plain = outside._replace(machine=subject.machine).feed(pictures, declared), outside.feed(pictures)
    black, white = (outside.feed(np.full_like(pictures, value)) for value in (0, 255))
    for name, array in plain.items():
        level = np.abs(white[name] - black[name].astype(float)).max() / 255
        if array.shape != feed[name].shape or not np.allclose(feed[name], array, 1e-5, _MOST_LEVELS * level):
            raise VerificationError(
                printable(f"{subject.machine.engine} computes the steps that give '{name}' wrongly")
            )
    return feed


def _judged(
    subject: Wrapped,
    session: Session,
    title: str,
    wanted: list[Array],
    actual: list[Array],
    baseline: list[Array],
    rerun: Rerun,
) -> list[OutputCheck]:
    cutoffs = Cutoffs((), ()) if subject.outside.recipe.is_detector else None
    if session.engine.is_loose:
        actual = [as_integers(ours, theirs.dtype) for ours, theirs in zip(actual, wanted, strict=True)]
    judge = Judge(subject.tolerance, cutoffs, [False] * len(wanted))
    checks = judge.checks(title, session.outputs, *judge.differences(wanted, actual, baseline, rerun))
    for index, role in enumerate(subject.roles(session)):
        check, theirs, ours = checks[index], wanted[index], actual[index]
        is_outline = role == "mask" and theirs.dtype.kind == "i" and theirs.shape == ours.shape
        if is_outline and check.verdict == "unstable" and np.mean(theirs != ours) < subject.tolerance.relative:
            checks[index] = check._replace(verdict="ok", note=f"{check.note} lie at a threshold")
        elif role in ("mask", "characters", "tokens", "boxes") and check.verdict == "ok" and len(np.unique(ours)) < 2:
            checks[index] = check._replace(verdict="inconclusive", note="the model finds nothing")
    return checks


def _run(session: Session, feed: Feed) -> list[Array]:
    try:
        return session.run(as_fed(session.graph, feed))
    except ConversionError as error:
        raise VerificationError(str(error)) from error


def _moved(arrays: Mapping[str, Array], nudge: tuple[int, float]) -> Feed:
    """Pixels move by one level, as they do between two programs' resizes."""
    generator = np.random.default_rng(nudge[0])
    return {
        name: np.clip(array + generator.integers(-1, 2, array.shape) * np.sign(nudge[1]), 0, 255).astype(np.uint8)
        if array.dtype == np.uint8
        else nudged(array, nudge[1], generator)
        for name, array in arrays.items()
    }
