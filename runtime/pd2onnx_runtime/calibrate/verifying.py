"""`--verify` with `--int8`, whose results are not Paddle's to within rounding."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from contextlib import closing, suppress
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

from ..base.dtypes import Array
from ..base.errors import ConversionError
from ..base.progress import no_progress
from ..verify.compare import HALF, compare, relative_error
from ..verify.engines import Session
from ..verify.feeds import candidate_feeds
from ..verify.outcome import OutputCheck, Verdict, VerificationError, check_lines, doubts
from ..verify.randomness import random_outputs
from ..verify.verifier import Verifier
from ..write.files import write_model
from ..write.model import EncodedModel
from .samples import Feed, load_samples
from .watching import CHOOSING

LARGEST_ERROR = 0.3
_MOST_FEEDS = 8


class Int8Verifier:
    """Holds the float32 conversion against Paddle, and then the int8 file against that, on the target's engine."""

    def __init__(self, plain: Verifier, convert_plainly: Callable[[], EncodedModel], samples: object) -> None:
        self.plain, self.convert_plainly, self.samples = plain, convert_plainly, samples

    def verify(self, path: Path, model: EncodedModel) -> list[OutputCheck]:
        engine, whole = self.plain.subject.engine, self.convert_plainly()
        with (
            TemporaryDirectory(prefix="pd2onnx-", ignore_cleanup_errors=True) as folder,
            write_model(whole, Path(folder, "float.onnx"), False, no_progress) as staged,
        ):
            checks = self._verify_floats(staged.path, whole)
            with closing(Session(staged.path, engine, "the converted model")) as session:
                title, feeds = self._feeds(session, model)
                expected = [session.run(feed) for feed in feeds]
                chooses = any(node.op_type in CHOOSING or node.op_type == "Loop" for node in session.graph.node)
                is_random = random_outputs(session.graph)
        try:
            with closing(Session(path, engine, "the int8 model")) as session:
                actual = [session.run(feed) for feed in feeds]
        except ConversionError as error:
            raise VerificationError(str(error), checks) from error
        for index, output in enumerate(model.outputs):
            before, after = ([arrays[index] for arrays in runs] for runs in (expected, actual))
            found = (None, "random", "") if is_random[index] else _judged(before, after, chooses)
            checks.append(OutputCheck(f"int8 against float32, on {title}", output.name, *found))
        if any(check.verdict == "differs" for check in checks):
            advice = "Use --calibrate and --input with real inputs, or convert without --int8."
            lines = [
                "the int8 model is far from the float32 one, so nothing was written:",
                *check_lines(checks),
                advice,
            ]
            raise VerificationError("\n".join(lines), checks)
        if self.plain.subject.is_strict and (unproven := doubts(checks)):
            lines = ["--strict needs proof, so nothing was written:", *check_lines(checks), *unproven]
            raise VerificationError("\n".join(lines), checks)
        return checks

    def _verify_floats(self, path: Path, whole: EncodedModel) -> list[OutputCheck]:
        return self.plain.verify(path, whole)

    def _feeds(self, session: Session, model: EncodedModel) -> tuple[str, list[Feed]]:
        """Seeded inputs are not what the ranges were calibrated for, so the samples come before them."""
        plain = self.plain
        if self.samples is not None and not plain.given:
            return "the samples", load_samples(self.samples, model.inputs, plain.rename)[:_MOST_FEEDS]
        for feed in islice(candidate_feeds(plain.program, plain.given, plain.flow.declared_shapes), _MOST_FEEDS):
            with suppress(ConversionError):
                session.run(renamed := _renamed(feed, plain.rename, session))
                return "the given inputs" if plain.given else "seeded inputs", [renamed]
        raise ConversionError("cannot verify the int8 model: give samples with --calibrate")


def _renamed(feed: Feed, rename: Mapping[str, str], session: Session) -> Feed:
    return {own: array for name, array in feed.items() if (own := rename.get(name, name)) in session.inputs}


def _judged(before: list[Array], after: list[Array], chooses: bool) -> tuple[float | None, Verdict, str]:
    differences = [compare(a, b, HALF) for a, b in zip(before, after, strict=True)]
    largest = max((each.error for each in differences if each.error is not None), default=None)
    error = relative_error(before, after)
    if error <= LARGEST_ERROR:
        return largest, "ok", f"{error:.2%} of the spread"
    if not any(each.misses for each in differences):
        return largest, "inconclusive", "it hardly varies"
    if chooses:
        return largest, "unstable", "the model sorts or selects, and int8 changes what it picks"
    return largest, "differs", f"{error:.2%} of the spread"
