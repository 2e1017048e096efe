"""Inputs that hold sequences: seeded ones, and the LoD that Paddle is to get with them."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

import numpy as np

from ..base.dtypes import Array
from ..paddle.program import Input, Program
from .feeds import Feed, Shapes, candidate_feeds

# In the order of trial. Sequences of one row suit the first step of a search, and even lengths a reshape.
_LENGTHS = ((7, 1, 4), (3, 6), (1, 1), (12, 24))


def lods_of(inputs: Sequence[Input], feed: Mapping[str, Array]) -> dict[str, list[list[int]]]:
    """Return each input's levels, from the outermost. Without inputs for its lengths, it is one sequence."""
    lods = {}
    for entry in inputs:
        if entry.var.levels and entry.shape and entry.name in feed:
            given = [feed[other.name].tolist() for other in reversed(inputs) if other.lengths_of is entry.var]
            lods[entry.name] = given or [*[[1]] * (entry.var.levels - 1), [len(feed[entry.name])]]
    return lods


def seeded_feeds(program: Program, given: Mapping[str, Array], declared: Shapes) -> Iterator[Feed]:
    """Yield feeds to try. Seeded sequences are equally long in all inputs, and a plain input has a row for each."""
    nested = [entry for entry in program.inputs if entry.var.levels and entry.shape]
    if not nested:
        yield from candidate_feeds(program, given, declared)
        return
    for seed, usual in enumerate(_LENGTHS):
        own = {entry.var: _lengths(entry, program.inputs, given, usual) for entry in nested}
        shared = next((lengths for lengths, is_settled in own.values() if is_settled), own[nested[0].var][0])
        known, inputs = dict(given), []
        for entry in program.inputs:
            rows = len(shared)
            if entry.var in own:
                lengths, is_settled = own[entry.var]
                lengths = lengths if is_settled else [1] * len(shared) if entry.var.levels > 1 and seed > 1 else shared
                names = [other.name for other in program.inputs if other.lengths_of is entry.var]
                for depth, name in enumerate(names):
                    known.setdefault(name, np.array([1] * len(lengths) if depth else lengths, np.int64))
                rows = sum(lengths)
            is_free = entry.shape and not isinstance(entry.shape[0], int) and entry.name not in given
            inputs.append(replace(entry, shape=(rows, *entry.shape[1:])) if is_free and not entry.lengths_of else entry)
        fixed = {entry.name: entry.shape for entry in inputs}
        yield next(candidate_feeds(replace(program, inputs=inputs), known, fixed))


def _lengths(
    entry: Input, inputs: Sequence[Input], given: Mapping[str, Array], usual: Sequence[int]
) -> tuple[list[int], bool]:
    """Return an input's lengths, and whether what the user gives or fixes has settled them."""
    own = next((other for other in inputs if other.lengths_of is entry.var), None)
    if own and own.name in given:
        return given[own.name].tolist(), True
    rows = len(given[entry.name]) if entry.name in given else entry.shape[0]
    count = own.shape[0] if own else 1
    if not isinstance(rows, int):
        lengths = [usual[index % len(usual)] for index in range(count)] if isinstance(count, int) else list(usual)
        return lengths, own is not None and isinstance(count, int)
    count = max(count, 1) if isinstance(count, int) else min(len(usual), max(rows, 1))
    return [rows // count + (index < rows % count) for index in range(count)], True
