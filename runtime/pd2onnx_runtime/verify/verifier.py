"""The course of a verification."""

from __future__ import annotations

import importlib.util
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import numpy as np

from ..base.dtypes import Array
from ..base.errors import ConversionError, printable
from ..base.progress import no_progress
from ..paddle.normalize.interface import Interface
from ..paddle.program import Block, Program, TensorType, Var
from ..paddle.read import read_model
from ..paddle.read.locate import ModelFiles
from ..paddle.rules.table import OpTable
from ..write.files import write_model
from ..write.model import EncodedModel
from .arrays import as_real
from .compare import BFLOAT, HALF, SINGLE, Difference, Tolerance
from .culprit import find_culprit
from .dataflow import Dataflow
from .detections import cutoffs_of
from .engines import Session, has_onnxruntime
from .feeds import Feed, candidate_feeds
from .given import given_inputs, stored_outputs
from .judge import Judge
from .outcome import OutputCheck, VerificationError, check_lines
from .paddle_child import nudged
from .paddle_process import PaddleFailure, PaddleProcess
from .randomness import random_outputs

_USE_EXPECTED = "compare with stored outputs: --input NAME=FILE.npy --expected FILE.npz"
_DEQUANTIZE = (
    "This model has a dequantize_linear, which Paddle itself runs wrongly from a saved file, so Paddle's result "
    f"proves nothing. Take the outputs from Paddle's eager mode, and {_USE_EXPECTED}"
)


class Subject(NamedTuple):
    """The conversion that is to be verified."""

    files: ModelFiles
    table: OpTable
    interface: Interface
    is_half: bool
    convert_up_to: Callable[[Sequence[str]], EncodedModel]  # the same again, with these inner values as outputs


class Verifier:
    """Made before the conversion, so that a missing package or file is reported at once."""

    def __init__(self, subject: Subject, inputs: Mapping[str, Any], expected: Any) -> None:
        if not has_onnxruntime():
            raise ConversionError("--verify needs ONNX Runtime: pip install onnxruntime")
        if expected is None and importlib.util.find_spec("paddle") is None:
            raise ConversionError(f"--verify needs Paddle: pip install paddlepaddle. Without it, {_USE_EXPECTED}")
        self.subject, self.rename = subject, subject.interface.rename
        self.flow = Dataflow(read_model(subject.files, subject.table), subject.table, subject.interface)
        self.program = self.flow.program
        self.given = given_inputs(self.program.inputs, inputs, self.rename)
        self.expected = None if expected is None else stored_outputs(expected)
        self.tolerance = _tolerance(self.program, subject.is_half)

    def verify(self, path: Path, model: EncodedModel) -> list[OutputCheck]:
        for tensor in (*model.inputs, *model.outputs):
            if tensor.dtype == "bfloat16":
                raise ConversionError(printable(f"cannot verify: '{tensor.name}' is bfloat16, which NumPy lacks"))
        try:
            session = Session(path, "onnxruntime", "the converted model")
        except ConversionError as error:
            raise VerificationError(str(error)) from error
        if self.expected is not None:
            return self._against_stored(session, self.expected)
        with TemporaryDirectory(prefix="pd2onnx-") as name:
            try:
                paddle = PaddleProcess(self.subject.files, self.program, Path(name))
            except OSError as error:
                raise ConversionError(printable(f"cannot copy the model for Paddle: {error.strerror}")) from error
            with closing(paddle):
                return self._against_paddle(session, paddle, Path(name))

    def _against_stored(self, session: Session, expected: list[Array]) -> list[OutputCheck]:
        if len(expected) != len(session.outputs):
            raise ConversionError(f"the model has {len(session.outputs)} outputs, but {len(expected)} are expected")
        given = {self.rename.get(name, name) for name in self.given}
        if missing := [name for name in session.inputs if name not in given]:
            raise ConversionError(
                printable(f"--expected needs the inputs that gave it: add --input {missing[0]}=FILE.npy")
            )

        def rerun(nudge: tuple[int, float]) -> list[Array]:
            generator = np.random.default_rng(nudge[0])
            return self._run(session, {name: nudged(array, nudge[1], generator) for name, array in self.given.items()})

        judge, actual = self._judge(session), self._run(session, self.given)
        checks = judge.checks(
            self._title(self.given), session.outputs, *judge.differences(expected, actual, actual, rerun)
        )
        if any(check.verdict == "differs" for check in checks):
            raise _mismatch("the expected outputs", checks, "Without --expected, Paddle helps to find the op at fault.")
        return checks

    def _against_paddle(self, session: Session, paddle: PaddleProcess, folder: Path) -> list[OutputCheck]:
        judge, checks = self._judge(session), []
        for feed, expected in self._accepted_feeds(paddle):

            def rerun(nudge: tuple[int, float], feed: Feed = feed) -> list[Array] | None:
                with suppress(PaddleFailure):
                    return self._paddle_outputs(paddle, feed, nudge)
                return None

            found = judge.differences(expected, self._run(session, feed), expected, rerun)
            checks += (latest := judge.checks(self._title(feed), session.outputs, *found))
            outputs = zip(self.program.body.yields, latest, strict=True)
            if wrong := [var for var, check in outputs if check.verdict == "differs"]:
                raise _mismatch("Paddle", checks, *self._explanation(paddle, feed, wrong, folder))
        return checks

    def _accepted_feeds(self, paddle: PaddleProcess) -> Iterator[tuple[Feed, list[Array]]]:
        """Yield the first two feeds that Paddle runs, with its outputs."""
        failure, titles = "", set()
        for feed in candidate_feeds(self.program, self.given):
            if (title := self._title(feed)) in titles:
                continue
            try:
                outputs = self._paddle_outputs(paddle, feed)
            except PaddleFailure as error:
                failure = failure or printable(f"Paddle itself cannot run this model on {title}: {error}")
                continue
            yield feed, outputs
            titles.add(title)
            if len(titles) == 2:
                return
        if not titles:
            raise ConversionError(
                f"cannot verify: {failure}\nGive inputs that suit it with --input, or {_USE_EXPECTED}"
            )

    def _paddle_outputs(self, paddle: PaddleProcess, feed: Feed, nudge: tuple[int, float] | None = None) -> list[Array]:
        names, own = self.program.output_names, list(self.flow.own_outputs)
        if not self.subject.interface.outputs:
            arrays = paddle.run(feed, None, nudge)
        else:
            cuts = {name: var for name, var in zip(names, self.program.body.yields, strict=True) if name not in own}
            probes = {name: self.flow.probes[var] for name, var in cuts.items() if var in self.flow.probes}
            by_name = dict(zip(probes, paddle.run(feed, list(probes.values()), nudge), strict=True)) if probes else {}
            if len(cuts) < len(names):
                by_name |= zip(own, paddle.run(feed, None, nudge), strict=True)
            arrays = [by_name.get(name) for name in names]
        if lacking := [name for name, array in zip(names, arrays, strict=True) if array is None]:
            raise ConversionError(printable(f"cannot verify: Paddle has no tensor to fetch for '{lacking[0]}'"))
        return [as_real(array) for array in arrays if array is not None]

    def _explanation(self, paddle: PaddleProcess, feed: Feed, wrong: list[Var], folder: Path) -> tuple[str, str | None]:
        """Return what to tell the user, and the label of the op at fault."""
        try:
            culprit = find_culprit(self.flow, wrong, lambda values: self._compare_inner(paddle, feed, values, folder))
        except ConversionError as error:
            culprit, advice = None, f"The search for the first op that differs failed: {error}"
        else:
            advice = (
                "No op differs once inner values are outputs, so an optimization may be at fault: try --no-optimize."
            )
        suspects = [culprit.op, *culprit.unchecked] if culprit else self.program.body.ops
        if any(inner.origin.op == "dequantize_linear" for op in suspects for inner in Block(ops=[op]).walk()):
            return _DEQUANTIZE, None
        if culprit is None:
            return advice, None
        origin, (error_size, _, note, _) = culprit.op.origin, culprit.difference
        amount = note if error_size is None else f"largest error {error_size:.3g}"
        advice = f"The first Paddle op whose result differs is {origin.op} ({origin}): {amount}."
        if culprit.unchecked:
            others = ", ".join(str(op.origin) for op in culprit.unchecked[:3])
            advice += f" The fault may also lie just before it, where results cannot be compared: {others}."
        if self.subject.is_half:
            advice += " Half precision may be too coarse for it: verify without --fp16."
        return printable(advice), origin.label

    def _compare_inner(
        self, paddle: PaddleProcess, feed: Feed, values: Sequence[Var], folder: Path
    ) -> dict[Var, Difference]:
        """Convert again with the values as outputs, and fetch the same from Paddle."""
        fetched = zip(values, paddle.run(feed, [self.flow.probes[var] for var in values]), strict=True)
        # Paddle hands out bfloat16 as uint16.
        theirs = {var: as_real(array) for var, array in fetched if array is not None and array.dtype != np.uint16}
        if not theirs:
            return {}
        model = self.subject.convert_up_to([self.flow.labels[var] for var in theirs])
        with write_model(model, folder / "inner.onnx", False, no_progress) as staged:
            session = Session(staged.path, "onnxruntime", "the converted model")
            ours = session.run({name: feed[name] for name in session.inputs})
        expected = list(theirs.values())
        # Inside a legacy model, a scalar may have rank 0 on one side and rank 1 on the other.
        actual = [b.reshape(a.shape) if a.size == b.size == 1 else b for a, b in zip(expected, ours, strict=True)]

        def rerun(nudge: tuple[int, float]) -> list[Array]:
            moved = paddle.run(feed, [self.flow.probes[var] for var in theirs], nudge)
            return [as_real(array) for array in moved if array is not None]

        found, excused = self._judge(session).differences(expected, actual, expected, rerun)
        return {var: Difference(0, 0) if index in excused else found[index] for index, var in enumerate(theirs)}

    def _judge(self, session: Session) -> Judge:
        return Judge(self.tolerance, cutoffs_of(self.program), random_outputs(session.graph))

    def _run(self, session: Session, feed: Feed) -> list[Array]:
        renamed = {self.rename.get(name, name): array for name, array in feed.items()}
        try:
            return session.run({name: renamed[name] for name in session.inputs})
        except ConversionError as error:
            raise VerificationError(printable(f"on {self._title(feed)}: ") + str(error)) from error

    def _title(self, feed: Feed) -> str:
        names = [entry.name for entry in self.program.inputs if entry.name in feed]
        return " ".join(f"{self.rename.get(n, n)}{list(feed[n].shape)}" for n in names) or "no inputs"


def _mismatch(reference: str, checks: list[OutputCheck], advice: str, op: str | None = None) -> VerificationError:
    lines = [f"the converted model differs from {reference}, so nothing was written:", *check_lines(checks), advice]
    return VerificationError("\n".join(lines), checks, op)


def _tolerance(program: Program, is_half: bool) -> Tolerance:
    """The coarsest float that the model computes in decides."""
    types = (var.type for op in program.body.walk() for var in op.results if var is not None)
    dtypes = {recorded.dtype for recorded in types if isinstance(recorded, TensorType)}
    return BFLOAT if "bfloat16" in dtypes else HALF if is_half or "float16" in dtypes else SINGLE
