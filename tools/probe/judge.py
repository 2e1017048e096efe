"""Run trials on an engine, and hold the results against ONNX Runtime's or the reference's."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import onnx

from pd2onnx_runtime.base.dtypes import Array
from pd2onnx_runtime.base.errors import ConversionError, Refusal
from pd2onnx_runtime.onnx_ops.creation import RANDOM_OPS
from pd2onnx_runtime.verify.engines import find_engine

from ..engine_runs import run_on, session_on
from .graphs import Boundary, Trial, build
from .ops import FORMS

_TOLERANCE, _HALF_TOLERANCE, _CHANCE = 1e-4, 1e-2, 0.15  # as shares of the largest value, or of the deviation
# These show whether a dtype can cross the boundary at all.
_CARRIERS = ("Transpose", "Concat", "Add", "Not", "Where")


class Invalid(Exception):
    """ONNX does not allow the trial, or nothing here can say what it should give."""


class _Prepared(NamedTuple):
    trial: Trial
    key: bytes  # trials that make the same model share their verdict
    expected: list[Array]


def expected_of(model: onnx.ModelProto, feed: dict[str, Array]) -> list[Array]:
    try:
        onnx.checker.check_model(model, full_check=True)
        try:
            return run_on("onnxruntime", model, feed)
        except ConversionError:
            return run_on("numpy", model, feed)
    except (onnx.checker.ValidationError, onnx.shape_inference.InferenceError, ConversionError) as error:
        raise Invalid(" ".join(str(error).split())) from error


class Judge:
    """Up to `batch` trials share a model, for engines that are slow to load one."""

    def __init__(self, engine: str, opset: int, batch: int = 1) -> None:
        self._engine, self._opset, self._batch = engine, opset, batch
        self._verdicts: dict[bytes, str] = {}
        self._carried: dict[tuple[str, Boundary], bool] = {}
        self.failures: dict[str, str] = {}

    def passes(self, trials: Sequence[Trial]) -> list[bool]:
        reasons: dict[int, dict[str, str]] = {index: {} for index in range(len(trials))}
        for boundary in Boundary:
            crossing = {index: trials[index]._replace(boundary=boundary) for index in reasons}
            open_ = {i: t for i, t in crossing.items() if all(self._carries(dtype, boundary) for dtype in t.fed_dtypes)}
            for index, reason in zip(open_, self._reasons(list(open_.values())), strict=True):
                if reason:
                    reasons[index].setdefault(reason, boundary.value)
                else:
                    del reasons[index]
        for index, found in reasons.items():
            lines = [f"[{boundary}] {reason}" for reason, boundary in found.items()]
            self.failures[str(trials[index])] = "\n    ".join(lines) or "no input of this dtype reaches an op"
        return [index not in reasons for index in range(len(trials))]

    def _carries(self, dtype: str, boundary: Boundary) -> bool:
        if (dtype, boundary) not in self._carried:
            forms = [FORMS[op] for op in _CARRIERS]
            trials = (
                Trial(form, {variable: dtype}, boundary)
                for form in forms
                for variable, dtypes in form.types.items()
                if dtype in dtypes
            )
            self._carried[dtype, boundary] = dtype == "float32" or any(self._reasons([t]) == [""] for t in trials)
        return self._carried[dtype, boundary]

    def _reasons(self, trials: Sequence[Trial]) -> list[str]:
        """Say why each trial fails; an empty reason is a pass."""
        keys, pending = [], dict[bytes, _Prepared]()
        for trial in trials:
            key = str(trial).encode()
            try:
                model, feed = build([trial], trial.opset(self._opset))
                key = model.SerializeToString() + b"".join(array.tobytes() for array in feed.values())
                if key not in self._verdicts and key not in pending:
                    pending[key] = _Prepared(trial, key, expected_of(model, feed))
            except (Invalid, Refusal) as error:
                self._verdicts[key] = f"not probed: {error}"
            keys.append(key)
        shared = [entry for entry in pending.values() if self._can_share(entry.trial)]
        # An engine tends to take or reject a dtype for many ops alike.
        self._in_batches(sorted(shared, key=lambda entry: sorted(entry.trial.fed_dtypes)))
        for key, entry in pending.items():
            if key not in self._verdicts:
                self._verdicts[key] = self._alone(entry)
        return [self._verdicts[key] for key in keys]

    def _can_share(self, trial: Trial) -> bool:
        return self._batch > 1 and trial.form.op not in RANDOM_OPS and trial.opset(self._opset) == self._opset

    def _in_batches(self, queue: list[_Prepared]) -> None:
        """A batch grows while it runs and is halved when it does not. Only a trial on its own can fail."""
        size = 1
        while queue:
            batch = queue[:size]
            if len(batch) == 1:
                self._verdicts[batch[0].key] = self._alone(batch[0])
                size = 1 if self._verdicts[batch[0].key] else 2
            else:
                try:
                    results = iter(run_on(self._engine, *build([entry.trial for entry in batch], self._opset)))
                except ConversionError:
                    size = max(1, len(batch) // 4)
                    continue
                for entry in batch:
                    if not self._difference(entry, [next(results) for _ in entry.expected]):
                        self._verdicts[entry.key] = ""
                size = min(2 * size, self._batch)
            del queue[: len(batch)]

    def _alone(self, entry: _Prepared) -> str:
        model, feed = build([entry.trial], entry.trial.opset(self._opset))
        try:
            with session_on(self._engine, model) as session:
                results = session.run(feed)
                if entry.trial.form.op in RANDOM_OPS:
                    return _unlike_draws(results[0], session.run(feed)[0], entry.expected[0])
        except ConversionError as error:
            return str(error)
        return self._difference(entry, results)

    def _difference(self, entry: _Prepared, results: Sequence[Array]) -> str:
        rounding = min(find_engine(self._engine).rounding, _HALF_TOLERANCE)
        share = _HALF_TOLERANCE if "float16" in entry.trial.point.values() else max(_TOLERANCE, rounding)
        for got, wanted in zip(results, entry.expected, strict=True):
            if (got.dtype, got.shape) != (wanted.dtype, wanted.shape):
                return f"wrong result: {got.dtype}{list(got.shape)}, not {wanted.dtype}{list(wanted.shape)}"
            largest = float(np.abs(wanted.astype("float64")).max(initial=0))
            allowed = share * largest if wanted.dtype.kind == "f" else 0
            if np.array_equal(wanted, np.round(wanted.astype("float64"))):
                allowed = min(allowed, 0.5)  # these may be integers, cast on their way out
            apart = np.abs(got.astype("float64") - wanted)
            if not (apart <= allowed).all():
                return f"wrong value: off by {apart.max():.3g} where the largest is {largest:.3g}"
        return ""


def _unlike_draws(first: Array, second: Array, wanted: Array) -> str:
    if first.shape != wanted.shape:
        return f"wrong result: {list(first.shape)}, not {list(wanted.shape)}"
    if np.array_equal(first, second):
        return "wrong value: every run draws the same"
    got, wanted = first.astype("float64"), wanted.astype("float64")
    if not max(abs(got.mean() - wanted.mean()), abs(got.std() - wanted.std())) <= _CHANCE * wanted.std():
        return f"wrong value: draws {got.mean():.2f} +- {got.std():.2f}, not {wanted.mean():.2f} +- {wanted.std():.2f}"
    return ""
