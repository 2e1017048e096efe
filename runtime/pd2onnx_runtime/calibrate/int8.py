"""Choose by measurement which layers compute in int8, which only store it, and which stay in float."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from ..base.dtypes import DType
from ..quantize.layers import safe_to_store
from ..quantize.pairs import quantize
from ..quantize.plan import Plan
from .choosing import longest_start, ranked
from .spans import measure_spans
from .trials import Errors, Trials

TOLERANCE = 0.08
_OF_WEIGHTS = 0.8  # of the tolerance; the rest is left for activations
_FLOAT_SHARE = 0.15  # of the weights: more stay in float only if the error would be twice the tolerance


def choose_int8(trials: Trials, dtype: DType) -> tuple[Plan, Errors]:
    measured = {index for index in trials.watch.layers if trials.layers[index].is_worth_storing}
    worthy = sorted(measured.union(safe_to_store(trials.g.graph, trials.layers)))
    spans = measure_spans(trials)
    every = Plan(worthy, list(spans), spans, dtype=dtype)
    for plan in (every, every._replace(evens_channels=True)):  # that costs a multiplication, so it comes second
        if (errors := _errors(trials, plan)).watched <= TOLERANCE:
            return plan, errors
    plan = plan._replace(stored=_stored(trials, plan._replace(computed=[])), computed=[])
    plan = plan._replace(computed=_computed(trials, plan))
    return plan, _errors(trials, plan)


def _errors(trials: Trials, plan: Plan, is_survey: bool = False) -> Errors:
    return trials.errors(lambda g, layers, _: quantize(g, plan, layers), is_survey)


def _stored(trials: Trials, plan: Plan) -> list[int]:
    """Size comes first. A layer whose error cannot be measured is stored in int8."""
    sizes = {i: float(trials.layers[i].weight.count or 0) for i in plan.stored if i in trials.watch.layers}
    unmeasured = [index for index in plan.stored if index not in sizes]

    def error(layers: Sequence[int], is_survey: bool = False) -> float:
        return _errors(trials, plan._replace(stored=layers), is_survey).watched

    if error(list(sizes)) <= _OF_WEIGHTS * TOLERANCE:
        return list(plan.stored)
    order = ranked(sizes, lambda layers: error(layers, True), trials.allowance)
    shares = np.cumsum([sizes[index] for index in order]) / sum(sizes.values())
    wanted = order[: int(np.searchsorted(shares, 1 - _FLOAT_SHARE)) + 1]
    if (least := error(wanted)) > 2 * TOLERANCE:
        return unmeasured + longest_start(wanted, error, 2 * TOLERANCE)
    if least > _OF_WEIGHTS * TOLERANCE:
        return unmeasured + wanted
    return unmeasured + longest_start(order, error, _OF_WEIGHTS * TOLERANCE, len(wanted))


def _computed(trials: Trials, plan: Plan) -> list[int]:
    work = sum(trials.products.values()) or 1
    gains = {
        index: trials.products[index] / work + 1 / len(plan.spans)  # a float layer also breaks a run of int8 ones
        for index in plan.spans
        if index in plan.stored or not trials.layers[index].is_worth_storing
    }

    def error(layers: Sequence[int]) -> float:
        return _errors(trials, plan._replace(computed=layers)).watched

    def error_alone(layers: Sequence[int]) -> float:
        return _errors(trials, plan._replace(stored=[], computed=layers), True).watched

    limit = max(TOLERANCE, 1.1 * error([]))
    if error(list(gains)) <= limit:
        return list(gains)
    return longest_start(ranked(gains, error_alone, trials.allowance), error, limit)
