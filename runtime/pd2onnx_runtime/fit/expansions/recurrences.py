"""`GRU`, `LSTM` and `RNN`, each time with one feature less: two directions, the reverse, lengths, and the op itself."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from ...base.errors import Refusal
from ...graph import Builder, Value
from ...graph.control import Step, loop
from ...helpers.shapes import along, flip, narrow, size, squeeze, transpose, unsqueeze
from ...helpers.values import full, iota
from ..site import FitSite

_MAX_UNROLLED = 128  # steps
_SATURATING = 1e4  # beyond any gate's own input, and within float16
_ACTIVATIONS = {"GRU": ("Sigmoid", "Tanh"), "LSTM": ("Sigmoid", "Tanh", "Tanh"), "RNN": ("Tanh",)}
_LENGTHS = 3  # its place among the inputs that follow the sequence

_Cell = Callable[..., list[Value]]  # from one step's weighted input and the states to the new states


def each_direction(site: FitSite, x: Value, *rest: Value | None, direction: str, **attrs: Any) -> list[Value] | None:
    if direction != "bidirectional" or not _is_ordinary(attrs):
        return None
    names, halves = _activations(site, attrs, 2), []
    for side, way in enumerate(("forward", "reverse")):
        own = [v if v is None or n == _LENGTHS else narrow(v, 0, side, side + 1) for n, v in enumerate(rest)]
        chosen = attrs["activations"] and names[side * len(names) // 2 :][: len(names) // 2]
        halves.append(_again(site, x, *own, direction=way, activations=chosen))
    return [site.g.Concat(*pair, axis=0 if n else 1) for n, pair in enumerate(zip(*halves, strict=True))]


def forwards(site: FitSite, x: Value, *rest: Value | None, direction: str, **attrs: Any) -> list[Value] | None:
    if direction != "reverse" or attrs["layout"]:
        return None
    lengths = site.node.input(1 + _LENGTHS)

    def reverse(steps: Value) -> Value:
        if lengths is None:
            return flip(steps, [0])
        return site.g.ReverseSequence(steps, site.g.cast(lengths, "int64"), batch_axis=1, time_axis=0)

    y, *states = _again(site, reverse(x), *rest, direction="forward")
    return [unsqueeze(reverse(squeeze(y, [1])), [1]), *states]


def without_lengths(
    site: FitSite,
    x: Value,
    w: Value,
    r: Value,
    bias: Value | None = None,
    lengths: Value | None = None,
    *initial: Value | None,
    direction: str,
    **attrs: Any,
) -> list[Value] | None:
    """Run on past each end, and discard what comes of that."""
    if lengths is None or direction != "forward" or not _is_ordinary(attrs):
        return None
    g = site.g
    steps, ends = along(iota(g, size(x, 0)), 0, 3), along(g.cast(lengths, "int64"), 1, 3)
    is_run, y = steps < ends, squeeze(_again(site, x, w, r, bias, None, *initial)[0], [1])
    results = [unsqueeze(g.Where(is_run, y, 0), [1]), g.ReduceSum(g.Where(g.Equal(steps + 1, ends), y, 0), [0])]
    if len(site.node.outputs) > 2:
        if attrs["clip"] is not None or _activations(site, attrs)[0] != "Sigmoid":
            return None
        # No output has the cells of earlier steps. So one more feature shuts the input gate and opens the forget gate.
        hidden = _hidden_size(r)
        levers = [[[gate * _SATURATING] for gate in (-1, 0, 1, 0) for _ in range(hidden)]]
        marked = g.Concat(g.Where(is_run, x, 0), g.cast(steps >= ends, x.dtype), axis=2)
        cells = _again(site, marked, g.Concat(w, g.constant(levers, w.dtype), axis=2), r, bias, None, *initial)[2]
        results.append(g.Where(ends > 0, cells, 0))
    return results[: len(site.node.outputs)]


def step_by_step(
    site: FitSite,
    x: Value,
    w: Value,
    r: Value,
    bias: Value | None = None,
    lengths: Value | None = None,
    *initial: Value | None,
    direction: str,
    **attrs: Any,
) -> list[Value] | None:
    """Unroll a short sequence of a static length, and loop over any other."""
    if lengths is not None or direction != "forward" or not _is_ordinary(attrs):
        return None
    if attrs["clip"] is not None or attrs.get("input_forget"):
        return None
    g, count, hidden = site.g, size(x, 0), _hidden_size(r)
    weighted, recurrent_bias = x @ transpose(squeeze(w, [0]), [1, 0]), None
    if bias is not None:
        input_bias, recurrent_bias = _parts(g, squeeze(bias, [0]), 2, 0)
        weighted = weighted + input_bias
    cell = _cell(site, transpose(squeeze(r, [0]), [1, 0]), recurrent_bias, attrs)
    given = [*initial, None, None][: 2 if site.node.op == "LSTM" else 1]
    states = [full(g, [size(x, 1), hidden], 0, x.dtype) if state is None else squeeze(state, [0]) for state in given]
    if isinstance(count, int) and 0 < count <= _MAX_UNROLLED:
        rows = []
        for row in _parts(g, weighted, count, 0):
            states = cell(squeeze(row, [0]), *states)
            rows.append(unsqueeze(states[0], [0]))
        y = g.Concat(*rows, axis=0)
    else:

        def step(index: Value, *before: Value) -> Step:
            after = cell(g.Gather(weighted, index), *before)
            return Step(after, collected=after[:1])

        *states, y = loop(g, step, states, trips=count)
    return [unsqueeze(y, [1]), *(unsqueeze(state, [0]) for state in states)][: len(site.node.outputs)]


def _cell(site: FitSite, r: Value, bias: Value | None, attrs: dict[str, Any]) -> _Cell:
    g, names, peepholes = site.g, _activations(site, attrs), site.node.input(7)

    def activated(index: int, x: Value) -> Value:
        return g.emit(names[index], x)

    def recurrent(h: Value) -> Value:
        return h @ r if bias is None else h @ r + bias

    def peeping(gate: Value, index: int, c: Value) -> Value:
        return gate if peepholes is None else gate + _parts(g, peepholes, 3, 1)[index] * c

    def lstm(x: Value, h: Value, c: Value) -> list[Value]:
        keep, show, forget, new = _parts(g, x + recurrent(h), 4, 1)
        c = activated(0, peeping(forget, 2, c)) * c + activated(0, peeping(keep, 0, c)) * activated(1, new)
        return [activated(0, peeping(show, 1, c)) * activated(2, c), c]

    def gru(x: Value, h: Value) -> list[Value]:
        given, carried = _parts(g, x, 3, 1), _parts(g, recurrent(h), 3, 1)
        update, reset = (activated(0, given[n] + carried[n]) for n in range(2))
        past = reset * carried[2] if attrs["linear_before_reset"] else _parts(g, recurrent(reset * h), 3, 1)[2]
        new = activated(1, given[2] + past)
        return [new + update * (h - new)]

    cells: dict[str, _Cell] = {"LSTM": lstm, "GRU": gru, "RNN": lambda x, h: [activated(0, x + recurrent(h))]}
    return cells[site.node.op]


def _parts(g: Builder, x: Value, count: int, axis: int) -> Sequence[Value]:
    width = size(x, axis) // count
    return [narrow(x, axis, n * width, (n + 1) * width) for n in range(count)]


def _again(site: FitSite, *inputs: Value | None, **changes: Any) -> list[Value]:
    results = site.again(*inputs, **changes)
    return [results] if isinstance(results, Value) else list(results)


def _activations(site: FitSite, attrs: dict[str, Any], directions: int = 1) -> list[str]:
    usual = _ACTIVATIONS[site.node.op] * directions
    return list(attrs["activations"] or usual)[: len(usual)]


def _is_ordinary(attrs: dict[str, Any]) -> bool:
    """Whether time comes first, and no activation has parameters."""
    return not attrs["layout"] and set(attrs["activations"] or ()) <= {"Relu", "Sigmoid", "Tanh"}


def _hidden_size(r: Value) -> int:
    if not isinstance(hidden := r.shape[2], int):
        raise Refusal("the size of its state is not known")
    return hidden
