"""The course of a verification."""

from __future__ import annotations

import importlib.util
from collections.abc import Iterator, Mapping
from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np

from ..base.dtypes import Array
from ..base.errors import ConversionError, printable
from ..paddle.normalize.interface import Interface
from ..paddle.program import Program, TensorType
from ..paddle.read import read_model
from ..write.model import EncodedModel
from .compare import BFLOAT, HALF, SINGLE, Tolerance
from .cuts import Misfit, paddle_outputs, with_cut_inputs, without_padding
from .dataflow import Dataflow
from .detections import cutoffs_of
from .engines import Session, find_engine, has_onnxruntime
from .evidence import Evidence, Trial
from .feeds import Feed
from .given import given_inputs, in_order_of, stored_outputs
from .inner import InnerValues
from .judge import Judge
from .outcome import USE_EXPECTED, OutputCheck, VerificationError, check_lines, doubts
from .paddle_child import nudged
from .paddle_process import PaddleFailure, PaddleProcess, PaddleTimeout
from .randomness import random_outputs
from .sequences import seeded_feeds
from .stand_ins import as_current_scalars, as_fed, as_paddle_gives
from .subject import Subject
from .variations import livelier_feeds, shuffled_feeds


class Verifier:
    """Made before the conversion, so that a missing package or file is reported at once."""

    def __init__(self, subject: Subject, inputs: Mapping[str, Any], expected: Any) -> None:
        if subject.engine == "onnxruntime" and not has_onnxruntime():
            raise ConversionError("--verify needs ONNX Runtime: pip install onnxruntime")
        if expected is None and importlib.util.find_spec("paddle") is None:
            raise ConversionError(f"--verify needs Paddle: pip install paddlepaddle. Without it, {USE_EXPECTED}")
        self.subject, self.rename = subject, subject.interface.rename
        self.flow = Dataflow(read_model(subject.files, subject.table), subject.table, subject.interface)
        self.program = self.flow.program
        self.fed = self.flow  # the model whose inputs are fed: Paddle starts at its own, wherever the cut is
        if (interface := subject.interface).inputs and expected is None:
            shapes = {
                name: shape for name, shape in interface.input_shapes.items() if name in self.flow.declared_shapes
            }
            whole = Interface(shapes, lengths=interface.lengths)
            self.fed = Dataflow(read_model(subject.files, subject.table), subject.table, whole)
        self.given = given_inputs(self.fed.program.inputs, inputs, self.rename)
        self.expected = None if expected is None else stored_outputs(expected)
        self.tolerance = _tolerance(self.program, subject.is_half).allowing(find_engine(subject.engine).rounding)

    def verify(self, path: Path, model: EncodedModel) -> list[OutputCheck]:
        for tensor in (*model.inputs, *model.outputs):
            if tensor.dtype == "bfloat16":
                raise ConversionError(printable(f"cannot verify: '{tensor.name}' is bfloat16, which NumPy lacks"))
        try:
            session = Session(path, self.subject.engine, "the converted model")
        except ConversionError as error:
            raise VerificationError(str(error)) from error
        with closing(session):  # Windows can neither rename nor remove a file that an engine holds open
            checks = (
                self._with_paddle(session) if self.expected is None else self._against_stored(session, self.expected)
            )
        if self.subject.is_strict and (unproven := doubts(checks)):
            lines = ["--strict needs proof, so nothing was written:", *check_lines(checks), *unproven]
            raise VerificationError("\n".join(lines), checks)
        return checks

    def _with_paddle(self, session: Session) -> list[OutputCheck]:
        with TemporaryDirectory(prefix="pd2onnx-", ignore_cleanup_errors=True) as name:
            try:
                paddle = PaddleProcess(self.subject.files, self.fed.program, Path(name))
            except OSError as error:
                raise ConversionError(printable(f"cannot copy the model for Paddle: {error.strerror}")) from error
            with closing(paddle):
                return self._against_paddle(session, paddle, Path(name))

    def _against_stored(self, session: Session, stored: list[tuple[str | None, Array]]) -> list[OutputCheck]:
        expected = in_order_of(session.outputs, stored, self.rename)
        given = {self.rename.get(name, name) for name in self.given}
        if missing := [name for name in session.inputs if name not in given]:
            raise ConversionError(
                printable(f"--expected needs the inputs that gave it: add --input {missing[0]}=FILE.npy")
            )

        def rerun(nudge: tuple[int, float]) -> list[Array]:
            generator = np.random.default_rng(nudge[0])
            return self._run(
                session, {name: nudged(array, nudge[1], generator) for name, array in self.given.items()}, expected
            )

        judge, actual = self._judge(session), self._run(session, self.given, expected)
        found = judge.differences(expected, actual, actual, rerun)
        checks = judge.checks(self._title(self.given), session.outputs, *found)
        if any(check.verdict == "differs" for check in checks):
            raise _mismatch("the expected outputs", checks, "Without --expected, Paddle helps to find the op at fault.")
        evidence = self._evidence(session, judge)
        evidence.add(Trial(self.given, expected, actual, checks))
        return evidence.checks()

    def _against_paddle(self, session: Session, paddle: PaddleProcess, folder: Path) -> list[OutputCheck]:
        judge, outputs = self._judge(session), self.program.body.yields
        evidence = self._evidence(session, judge)
        history: list[OutputCheck] = []

        def inner(feed: Feed) -> InnerValues:
            return InnerValues(self.subject, self.flow, self.tolerance, paddle, feed, folder)

        def trial(title: str, feed: Feed, expected: list[Array]) -> Trial:
            def rerun(nudge: tuple[int, float]) -> list[Array] | None:
                with suppress(PaddleFailure):
                    return paddle_outputs(paddle, self.flow, feed, nudge)
                return None

            whole = with_cut_inputs(paddle, self.flow, feed)
            actual = self._run(session, whole, expected)
            checks = judge.checks(title, session.outputs, *judge.differences(expected, actual, expected, rerun))
            if wrong := [var for var, check in zip(outputs, checks, strict=True) if check.verdict == "differs"]:
                raise _mismatch("Paddle", history + checks, *inner(feed).explanation(wrong))
            return Trial(whole, expected, actual, checks)

        feeds = []
        for feed, expected in self._accepted_feeds(paddle):
            evidence.add(trial(self._title(feed), feed, expected))
            history = evidence.checks()
            feeds.append(feed)
        extras = self._extra_feeds(paddle, feeds[0])
        while evidence.unproven and (extra := next(extras, None)):
            evidence.add(trial(*extra), is_extra=True)
        if evidence.unproven:
            self._look_inside(inner(feeds[0]), evidence)
        return evidence.checks()

    def _look_inside(self, inner: InnerValues, evidence: Evidence) -> None:
        """Inner values can show a fault. They cannot clear the ops after them, so the verdicts otherwise stay."""
        try:
            found = inner.compare_last_with_signal([self.program.body.yields[i] for i in sorted(evidence.unproven)])
        except ConversionError:  # Paddle cannot fetch every value, nor is every cut a model that converts
            return
        if wrong := {var: difference for var, difference in found.items() if difference.misses}:
            title = f"{self._title(inner.feed)}, inner values"
            checks = [OutputCheck(title, self.flow.labels[var], d.error, "differs", d.note) for var, d in wrong.items()]
            raise _mismatch("Paddle", evidence.checks() + checks, *inner.explanation(list(wrong)))

    def _extra_feeds(self, paddle: PaddleProcess, first: Feed) -> Iterator[tuple[str, Feed, list[Array]]]:
        """Yield the livelier feeds that Paddle runs without overflowing, with a title and Paddle's outputs."""
        for style, feed in livelier_feeds(self.fed.program, first, self.given, self.tolerance != SINGLE):
            try:
                outputs = paddle_outputs(paddle, self.flow, feed, None)
                with_cut_inputs(paddle, self.flow, feed)
            except (PaddleFailure, Misfit):
                continue
            except PaddleTimeout:
                return
            if not any(np.isnan(array).any() for array in outputs):
                yield f"{self._title(feed)}, {style}", feed, outputs

    def _accepted_feeds(self, paddle: PaddleProcess) -> Iterator[tuple[Feed, list[Array]]]:
        """Yield the first two feeds that Paddle runs, with its outputs."""
        failure, titles = "", set()
        for feed in seeded_feeds(self.fed.program, self.given, self.flow.declared_shapes):
            if (title := self._title(feed)) in titles:
                continue
            try:
                outputs = paddle_outputs(paddle, self.flow, feed, None)
                with_cut_inputs(paddle, self.flow, feed)
            except Misfit as error:
                failure = failure or f"on {title}, {error}"
                continue
            except PaddleFailure as error:
                failure = failure or printable(f"Paddle itself cannot run this model on {title}: {error}")
                continue
            yield feed, outputs
            titles.add(title)
            if len(titles) == 2:
                return
        if not titles:
            raise ConversionError(f"cannot verify: {failure}\nGive inputs that suit it with --input, or {USE_EXPECTED}")

    def _evidence(self, session: Session, judge: Judge) -> Evidence:
        def run_on_others(feed: Feed) -> Iterator[list[Array]]:
            lengths = {entry.name: feed[entry.name] for entry in self.program.inputs if entry.lengths_of}
            for other in shuffled_feeds(feed):
                with suppress(VerificationError):  # shuffled values need not suit the model
                    yield self._run(session, other | lengths)

        return Evidence(judge, [var not in self.flow.variable for var in self.program.body.yields], run_on_others)

    def _judge(self, session: Session) -> Judge:
        return Judge(self.tolerance, cutoffs_of(self.program), random_outputs(session.graph))

    def _run(self, session: Session, feed: Feed, expected: list[Array] | None = None) -> list[Array]:
        renamed = {self.rename.get(name, name): array for name, array in feed.items()}
        try:
            actual = session.run(as_fed(session.graph, {name: renamed[name] for name in session.inputs}))
        except ConversionError as error:
            raise VerificationError(printable(f"on {self._title(feed)}: ") + str(error)) from error
        if expected and self.program.format == "legacy":
            actual = as_current_scalars(actual, expected)
        if expected and session.engine.is_loose:
            actual = as_paddle_gives(self.program, actual, expected)
        return without_padding(actual, expected) if expected and self.subject.interface.nms == "fixed" else actual

    def _title(self, feed: Feed) -> str:
        names = [entry.name for entry in self.fed.program.inputs if entry.name in feed]
        return " ".join(f"{self.rename.get(n, n)}{list(feed[n].shape)}" for n in names) or "no inputs"


def _mismatch(reference: str, checks: list[OutputCheck], advice: str, op: str | None = None) -> VerificationError:
    lines = [f"the converted model differs from {reference}, so nothing was written:", *check_lines(checks), advice]
    return VerificationError("\n".join(lines), checks, op)


def _tolerance(program: Program, is_half: bool) -> Tolerance:
    """The coarsest float that the model computes in decides."""
    types = (var.type for op in program.body.walk() for var in op.results if var is not None)
    dtypes = {recorded.dtype for recorded in types if isinstance(recorded, TensorType)}
    return BFLOAT if "bfloat16" in dtypes else HALF if is_half or "float16" in dtypes else SINGLE
