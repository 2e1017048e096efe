"""Find the layers that cost the least error for what they gain."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence

Measure = Callable[[Sequence[int]], float]  # the error with these layers changed


def ranked(gains: Mapping[int, float], survey: Measure, allowance: int) -> list[int]:
    """Put the cheapest first. With too few trials for each layer alone, runs of neighbours share one."""
    layers = list(gains)
    count = len(layers) if len(layers) <= allowance else allowance // 2
    runs = [tuple(layers[len(layers) * part // count : len(layers) * (part + 1) // count]) for part in range(count)]
    errors = {run: survey(run) for run in runs}
    for _ in range((allowance - count) // 2):
        if not (long := [run for run in errors if len(run) > 1]):
            break
        del errors[worst := max(long, key=errors.__getitem__)]
        errors.update((half, survey(half)) for half in (worst[: len(worst) // 2], worst[len(worst) // 2 :]))
    # Independent errors add as squares.
    order = sorted(errors, key=lambda run: errors[run] ** 2 / sum(gains[layer] for layer in run))
    return [layer for run in order for layer in run]


def longest_start(order: Sequence[int], check: Measure, limit: float, least: int = 0) -> list[int]:
    """As many of the first layers as stay within the limit. All of them do not, and the first `least` do."""
    good, bad = least, len(order)
    while bad - good > 1 + len(order) // 64:
        middle = (good + bad) // 2
        good, bad = (middle, bad) if check(order[:middle]) <= limit else (good, middle)
    return list(order[:good])
