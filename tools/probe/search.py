"""Choose the trials for each op, and sum up those that pass."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from .forms import Form, Point, points
from .graphs import Trial

Box = dict[str, list[Any]]  # every combination of these values passes
Passes = Callable[[Sequence[Trial]], list[bool]]


def survey(forms: Sequence[Form], passes: Passes) -> dict[str, list[Box]]:
    """Find a point at which each op runs, and from there vary its dtypes, and then its attributes."""

    def passing(plan: Mapping[Form, list[Point]]) -> dict[Form, list[Point]]:
        verdicts = iter(passes([Trial(form, point) for form, planned in plan.items() for point in planned]))
        found = {form: [point for point in planned if next(verdicts)] for form, planned in plan.items()}
        return {form: passed for form, passed in found.items() if passed}

    starts = passing({form: [_ordinary(form)] for form in forms})
    starts |= passing({form: _second_chances(form) for form in forms if form not in starts})
    by_type = passing({form: [start | p for p in points(_type_axes(form))] for form, (start, *_) in starts.items()})
    by_choice = passing({form: [start | p for p in points(_choice_axes(form))] for form, (start, *_) in starts.items()})
    return {
        form.op: [
            _without_full_choices(form, types | choices)
            for types in cover(by_type[form], _type_axes(form))
            for choices in cover(by_choice[form], _choice_axes(form))
        ]
        for form in starts
    }


def cover(passed: Sequence[Point], axes: Mapping[str, Sequence[Any]]) -> list[Box]:
    """Find a few boxes that together hold all the points that passed, and no other."""
    good = {tuple(point[name] for name in axes) for point in passed}
    boxes: list[Box] = []
    for point in passed:
        if any(all(point[name] in values for name, values in box.items()) for box in boxes):
            continue
        box = {name: [point[name]] for name in axes}
        for name in reversed(list(axes)):
            box[name] = [v for v in axes[name] if all(tuple(p.values()) in good for p in points(box | {name: [v]}))]
        boxes.append(box)
    return boxes


def _type_axes(form: Form) -> Mapping[str, Sequence[Any]]:
    return {**form.types, **form.choices} if form.is_joint else form.types


def _choice_axes(form: Form) -> Mapping[str, Sequence[Any]]:
    return {} if form.is_joint else form.choices


def _ordinary(form: Form) -> Point:
    return {name: values[0] for name, values in {**form.types, **form.choices}.items()}


def _second_chances(form: Form) -> list[Point]:
    """Change one thing in a form that fails. Where float32 fails, only int32 is worth a try."""
    if form.is_joint:
        return points(_type_axes(form))
    start, axes = _ordinary(form), {**form.types, **form.choices}
    main = next(iter(axes))
    if start[main] == "float32":
        axes[main] = [dtype for dtype in axes[main] if dtype == "int32"]
    return [start | {name: value} for name, values in axes.items() for value in values if value != start[name]]


def _without_full_choices(form: Form, box: Box) -> Box:
    return {name: values for name, values in box.items() if values != list(form.choices.get(name, ()))}
