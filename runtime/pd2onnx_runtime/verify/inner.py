"""Compare the values inside a model: to find the op at fault, or a fault that silent outputs hide."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

import numpy as np

from ..base.dtypes import Array
from ..base.errors import ConversionError, printable
from ..base.progress import no_progress
from ..paddle.program import Block, Var
from ..write.files import write_model
from .arrays import as_real
from .blanks import blank_of
from .compare import Difference, Tolerance
from .culprit import BATCH, find_culprit
from .cuts import with_cut_inputs, without_padding
from .dataflow import Dataflow
from .detections import cutoffs_of
from .engines import Session
from .feeds import Feed
from .judge import Judge
from .outcome import USE_EXPECTED
from .paddle_process import PaddleProcess
from .randomness import random_outputs
from .stand_ins import as_fed
from .subject import Subject

_DEQUANTIZE = (
    "This model has a dequantize_linear, which Paddle itself runs wrongly from a saved file, so Paddle's result "
    f"proves nothing. Take the outputs from Paddle's eager mode, and {USE_EXPECTED}"
)


class InnerValues:
    """The inner values on one feed."""

    def __init__(
        self, subject: Subject, flow: Dataflow, tolerance: Tolerance, paddle: PaddleProcess, feed: Feed, folder: Path
    ) -> None:
        self.subject, self.flow, self.tolerance = subject, flow, tolerance
        self.paddle, self.feed, self.folder = paddle, feed, folder

    def compare_last_with_signal(self, outputs: Sequence[Var]) -> dict[Var, Difference]:
        """Walk back from silent outputs, on every path, to the first floats that carry signal."""
        flow, tried = self.flow, set(outputs)
        lively: dict[Var, Array] = {}
        while True:
            silent = flow.upstream(outputs, lambda var: var in lively or var not in flow.variable)
            batch = [var for var in silent if var not in tried and var in flow.probes and var in flow.labels][:BATCH]
            if not batch:
                break
            tried.update(batch)
            for var, array in self._fetch(batch).items():
                if array.dtype.kind == "f" and not blank_of(array, self.tolerance):
                    lively[var] = array
        last = {var for value in silent for var in flow.sources(flow.producers[value])}
        return self._compare({var: array for var, array in lively.items() if var in last})

    def explanation(self, wrong: Sequence[Var]) -> tuple[str, str | None]:
        """Return what to tell the user, and the label of the op at fault."""
        try:
            culprit = find_culprit(self.flow, wrong, lambda values: self._compare(self._fetch(values)))
        except ConversionError as error:
            culprit, advice = None, f"The search for the first op that differs failed: {error}"
        else:
            advice = (
                "No op differs once inner values are outputs, so an optimization may be at fault: try --no-optimize."
            )
        suspects = [culprit.op, *culprit.unchecked] if culprit else self.flow.program.body.ops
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
        if past := culprit.op.former_meaning:
            advice += (
                f" The conversion follows the release that wrote the file, and {past}. If this Paddle is a later one, "
                f"take the outputs from that release, and {USE_EXPECTED}"
            )
        if self.subject.is_half:
            advice += " Half precision may be too coarse for it: verify without --fp16."
        return printable(advice), origin.label

    def _fetch(self, values: Sequence[Var]) -> dict[Var, Array]:
        fetched = zip(values, self.paddle.run(self.feed, [self.flow.probes[var] for var in values]), strict=True)
        # Paddle hands out bfloat16 as uint16.
        return {var: as_real(array) for var, array in fetched if array is not None and array.dtype != np.uint16}

    def _compare(self, theirs: dict[Var, Array]) -> dict[Var, Difference]:
        """Convert again, with the values as outputs."""
        if not theirs:
            return {}
        model = self.subject.convert_up_to([self.flow.labels[var] for var in theirs])
        with (
            write_model(model, self.folder / "inner.onnx", False, no_progress) as staged,
            closing(Session(staged.path, self.subject.engine, "the converted model")) as session,
        ):
            judge = Judge(self.tolerance, cutoffs_of(self.flow.program), random_outputs(session.graph))
            feed = with_cut_inputs(self.paddle, self.flow, self.feed)
            ours = session.run(as_fed(session.graph, {name: feed[name] for name in session.inputs}))
        expected = list(theirs.values())
        if self.subject.interface.nms == "fixed":
            ours = without_padding(ours, expected)
        # Inside a legacy model, a scalar may have rank 0 on one side and rank 1 on the other.
        actual = [b.reshape(a.shape) if a.size == b.size == 1 else b for a, b in zip(expected, ours, strict=True)]

        def rerun(nudge: tuple[int, float]) -> list[Array]:
            moved = self.paddle.run(self.feed, [self.flow.probes[var] for var in theirs], nudge)
            return [as_real(array) for array in moved if array is not None]

        found, excused = judge.differences(expected, actual, expected, rerun)
        return {var: Difference(0, 0) if index in excused else found[index] for index, var in enumerate(theirs)}
