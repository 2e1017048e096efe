"""The LSTM and GRU of Paddle 1, over sequences whose rows are already multiplied by the input weights.

They become ONNX's ops where those compute the same, and loops otherwise.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from ..base.dims import never_negative
from ..base.errors import Refusal
from ..graph import Builder, Size, Value
from ..graph.control import Step, loop
from ..helpers.lengths import agree, only_lengths_of, provided, with_lengths
from ..helpers.ragged import common_length, padded, unpadded
from ..helpers.shapes import flatten, flip, narrow, reshape, size, sizes, squeeze, transpose, unsqueeze
from ..helpers.values import full, iota, like, lowest
from ..paddle.rules.builder import RuleBuilder

_ACTIVATIONS = {"sigmoid": "Sigmoid", "tanh": "Tanh", "relu": "Relu"}
_LSTM_GATES = (1, 3, 2, 0)  # where Paddle keeps ONNX's input, output and forget gates and the candidate


class _Affine(NamedTuple):
    """The sum of some products with constant matrices, and of constant rows."""

    products: list[tuple[Value, Value]]
    biases: list[Value]


def lstm(
    g: RuleBuilder, x: Value, weight: Value, bias: Value, h0: Value | None, c0: Value | None, **attrs: Any
) -> tuple[Value, ...]:
    activations = [attrs[f"{role}_activation"] for role in ("gate", "candidate", "cell")]
    if g.wants(1) or not _suits_onnx(x, activations):
        return projected_lstm(g, x, weight, None, bias, h0, c0, **attrs)
    width, lengths = _width(x, weight, 4), only_lengths_of(g, x)
    bias, peepholes = _lstm_bias(bias, width, attrs["use_peepholes"])

    def arranged(rows: Value) -> Value:
        return g.Concat(*(narrow(rows, 0, gate * width, (gate + 1) * width) for gate in _LSTM_GATES), axis=0)

    states = [_start(g, state, lengths) for state in (h0, c0)]
    extra = [unsqueeze(g.Concat(*(peepholes[gate] for gate in (0, 2, 1)), axis=0), [0])] if peepholes else []
    y = _whole(g, "LSTM", x, weight, bias, arranged, states, extra, activations, attrs["is_reverse"])
    return (with_lengths(g, y, lengths),)


def projected_lstm(
    g: RuleBuilder,
    x: Value,
    weight: Value,
    proj_weight: Value | None,
    bias: Value,
    h0: Value | None,
    c0: Value | None,
    *,
    use_peepholes: bool,
    is_reverse: bool,
    gate_activation: str,
    cell_activation: str,
    candidate_activation: str,
    proj_activation: str = "identity",
    cell_clip: float = 0,
    proj_clip: float = 0,
) -> tuple[Value, ...]:
    width, lengths = _width(x, weight, 4), only_lengths_of(g, x)
    bias, peepholes = _lstm_bias(bias, width, use_peepholes)

    def projected(hidden: Value) -> Value:
        if proj_weight is None:
            return hidden
        # Paddle applies the cell's activation, whichever one is named for the projection.
        return _activated(g, hidden @ proj_weight, cell_activation if proj_activation in _ACTIVATIONS else "identity")

    def advance(row: Value, hidden: Value, cell: Value) -> list[Value]:
        sums = row + hidden @ weight
        fresh, *gates = (narrow(sums, 1, gate * width, (gate + 1) * width) for gate in range(4))

        def opened(gate: int, cell: Value) -> Value:
            return _activated(g, gates[gate] + cell * peepholes[gate] if peepholes else gates[gate], gate_activation)

        cell = _activated(g, fresh, candidate_activation) * opened(0, cell) + cell * opened(1, cell)
        cell = _clipped(g, cell, cell_clip)
        return [_clipped(g, projected(opened(2, cell) * _activated(g, cell, cell_activation)), proj_clip), cell]

    if h0 is not None and h0.shape[1:] == (width,) != weight.shape[:1]:  # as the first releases take it
        h0 = projected(h0)
    starts = [_start(g, h0, lengths, x, size(weight, 0)), _start(g, c0, lengths, x, width)]
    return _stepwise(g, x + bias, lengths, starts, advance, is_reverse)


def gru(
    g: RuleBuilder,
    x: Value,
    weight: Value,
    bias: Value | None,
    h0: Value | None,
    *,
    activation: str,
    gate_activation: str,
    is_reverse: bool,
    origin_mode: bool,
) -> Value:
    width, lengths = _width(x, weight, 3), only_lengths_of(g, x)
    bias = full(g, [3 * width], 0, x.dtype) if bias is None else flatten(bias)
    # The weight holds two matrices one after the other, not side by side.
    gate_weight = reshape(narrow(flatten(weight), 0, 0, 2 * width * width), [width, 2 * width])
    state_weight = reshape(narrow(flatten(weight), 0, 2 * width * width), [width, width])

    def arranged(rows: Value) -> Value:
        """ONNX's update gate keeps the old state, where Paddle's admits the new one: 1 - sigmoid(a) = sigmoid(-a)."""
        return rows if origin_mode else g.Concat(-narrow(rows, 0, 0, width), narrow(rows, 0, width), axis=0)

    def advance(row: Value, hidden: Value) -> list[Value]:
        gates = _activated(g, narrow(row, 1, 0, 2 * width) + hidden @ gate_weight, gate_activation)
        update, reset = narrow(gates, 1, 0, width), narrow(gates, 1, width)
        fresh = _activated(g, narrow(row, 1, 2 * width) + (reset * hidden) @ state_weight, activation)
        return [fresh + update * (hidden - fresh) if origin_mode else hidden + update * (fresh - hidden)]

    activations = [gate_activation, activation]
    if not _suits_onnx(x, activations) or not (origin_mode or gate_activation == "sigmoid"):
        return _stepwise(g, x + bias, lengths, [_start(g, h0, lengths, x, width)], advance, is_reverse)[0]
    joined, states = g.Concat(gate_weight, state_weight, axis=1), [_start(g, h0, lengths)]
    return with_lengths(g, _whole(g, "GRU", x, joined, bias, arranged, states, [], activations, is_reverse), lengths)


def fused_gru(
    g: RuleBuilder, x: Value, weight_x: Value, weight_h: Value, bias: Value | None, h0: Value | None, **attrs: Any
) -> Value:
    return gru(g, _through(g, x, weight_x), weight_h, bias, h0, **attrs)


def fused_lstm(g: RuleBuilder, x: Value, weight_x: Value, *others: Any, **attrs: Any) -> tuple[Value, ...]:
    return lstm(g, _through(g, x, weight_x), *others, **attrs)


def embedded_lstm(
    g: RuleBuilder, ids: Value, embeddings: Value, weight_h: Value, bias: Value, *states: Any, **attrs: Any
) -> tuple[Value, ...]:
    """The table has absorbed the input weights and the gates' biases."""
    rows, flat = with_lengths(g, g.Gather(embeddings, flatten(ids)), only_lengths_of(g, ids)), flatten(bias)
    peepholes = g.Where(iota(g, size(flat, 0)) < size(weight_h, 1), like(g, 0, flat), flat)
    return lstm(g, rows, weight_h, peepholes, *states, **attrs)


def attention_lstm(
    g: RuleBuilder,
    x: Value,
    c0: Value,
    h0: Value | None,
    attention_weight: Value,
    attention_bias: Value | None,
    attention_scalar: Value | None,
    attention_scalar_bias: Value | None,
    weight: Value,
    bias: Value,
    *,
    gate_activation: str,
    cell_activation: str,
    candidate_activation: str,
) -> tuple[Value, ...]:
    """Each step reads the whole sequence, weighted by how well its rows suit the cell."""
    width, lengths = _width(x, weight, 4), only_lengths_of(g, x)

    def shifted(scores: Value, shift: Value | None) -> Value:
        return scores if shift is None else scores + shift

    rows, depth = padded(g, x, lengths), size(x, 1)
    own_scores = shifted(squeeze(rows @ narrow(attention_weight, 0, 0, depth), [2]), attention_bias)
    is_inside = iota(g, size(rows, 1)) < unsqueeze(lengths, [1])

    def advance(_: Value, hidden: Value, cell: Value) -> list[Value]:
        scores = g.Relu(own_scores + cell @ narrow(attention_weight, 0, depth))
        if attention_scalar is not None:
            scores = g.Relu(shifted(scores * attention_scalar, attention_scalar_bias))
        context = squeeze(unsqueeze(g.Softmax(g.Where(is_inside, scores, lowest(x)), axis=1), [1]) @ rows, [1])
        sums = g.Concat(hidden, context, axis=1) @ weight + bias
        *gates, fresh = (narrow(sums, 1, gate * width, (gate + 1) * width) for gate in range(4))
        keep, admit, show = (_activated(g, gate, gate_activation) for gate in gates)
        cell = keep * cell + admit * _activated(g, fresh, candidate_activation)
        return [show * _activated(g, cell, cell_activation), cell]

    return _stepwise(g, x, lengths, [_start(g, state, lengths, x, width) for state in (h0, c0)], advance, False)


def _through(g: RuleBuilder, x: Value, weight: Value) -> Value:
    return with_lengths(g, reshape(x, [size(x, 0), size(weight, 0)]) @ weight, only_lengths_of(g, x))


def _suits_onnx(x: Value, activations: Sequence[str]) -> bool:
    """Engines run these ops in single precision."""
    return x.dtype != "float64" and set(activations) <= _ACTIVATIONS.keys()


def _whole(
    g: RuleBuilder,
    op: str,
    x: Value,
    weight: Value,
    bias: Value,
    arranged: Callable[[Value], Value],
    states: Sequence[Value | None],
    extra: Sequence[Value],
    activations: Sequence[str],
    is_reverse: bool,
) -> Value:
    """Run ONNX's op. It has input weights of its own: those of the layer before, or else an identity matrix."""
    lengths, rows, gates = only_lengths_of(g, x), size(x, 0), size(weight, 1)
    if (layer := _affine(x)) and layer.products:
        sources, matrices = zip(*layer.products, strict=True)
        x, matrix = _joined(g, sources, 1), arranged(transpose(_joined(g, matrices, 0), [1, 0]))
        bias = sum(map(flatten, layer.biases), bias)
    else:
        matrix = arranged(g.cast(g.Equal(unsqueeze(iota(g, gates), [1]), iota(g, gates)), x.dtype))
    biases = g.Concat(arranged(bias), full(g, [gates], 0, x.dtype), axis=0)
    weights = [unsqueeze(part, [0]) for part in (matrix, arranged(transpose(weight, [1, 0])), biases)]
    attrs: dict[str, Any] = {"hidden_size": size(weight, 0), "direction": "reverse" if is_reverse else "forward"}
    if list(activations) != ["sigmoid", "tanh", "tanh"][: len(activations)]:
        attrs["activations"] = [_ACTIVATIONS[name] for name in activations]
    ends = g.cast(lengths, "int32") if common_length(lengths) is None else None
    initial = [None if state is None else unsqueeze(state, [0]) for state in states]

    def run(steps: Value) -> Value:
        return squeeze(g.emit(op, steps, *weights, ends, *initial, *extra, **attrs), [1])

    if lengths.shape != (1,) or never_negative(x.shape[0] - 1):
        return unpadded(g, run(padded(g, x, lengths, time_first=True)), lengths, rows, time_first=True)
    # An engine may crash on no steps at all, so a sequence on its own ends with a step that is dropped.
    spare = full(g, [1, size(x, 1)], 0, x.dtype)
    y = squeeze(run(unsqueeze(g.Concat(*([spare, x] if is_reverse else [x, spare]), axis=0), [1])), [1])
    return narrow(y, 0, 1) if is_reverse else narrow(y, 0, 0, -1)


def _affine(x: Value) -> _Affine | None:
    if x.is_constant:
        return _Affine([], [x]) if x.rank and x.count == x.shape[-1] else None
    if x.node is None or x.rank != 2:
        return None
    parts = [value for value in x.node.inputs if value is not None]
    if x.node.op == "MatMul":
        return _Affine([(parts[0], parts[1])], []) if parts[1].is_constant and parts[1].rank == 2 else None
    if x.node.op != "Add" or not all(part.rank and part.shape[-1] == x.shape[1] for part in parts):
        return None
    a, b = map(_affine, parts)
    if a is None or b is None or len({source.shape[0] for source, _ in a.products + b.products}) > 1:
        return None
    return _Affine(a.products + b.products, a.biases + b.biases)


def _stepwise(
    g: RuleBuilder,
    x: Value,
    lengths: Value,
    starts: Sequence[Any],
    advance: Callable[..., list[Value]],
    is_reverse: bool,
) -> tuple[Value, ...]:
    """Return each state after each row. Going backwards, a sequence's states wait for its last row."""
    rows = padded(g, x, lengths, time_first=True)
    steps, must_wait = size(rows, 0), is_reverse and common_length(lengths) is None

    def one_step(iteration: Value, *states: Value) -> Step:
        step = steps - 1 - iteration if is_reverse else iteration
        following = advance(g.Gather(rows, step), *states)
        if must_wait:
            following = [g.Where(step < unsqueeze(lengths, [1]), *pair) for pair in zip(following, states, strict=True)]
        following = [reshape(after, sizes(before)) for after, before in zip(following, states, strict=True)]
        return Step(following, collected=following[: 1 + g.wants(1)])

    series = loop(g, one_step, starts, trips=steps)[len(starts) :]
    series = [reshape(states, [steps, *sizes(start)]) for states, start in zip(series, starts, strict=False)]
    ordered = (flip(states, [0] * is_reverse) for states in series)
    return tuple(with_lengths(g, unpadded(g, y, lengths, size(x, 0), time_first=True), lengths) for y in ordered)


def _start(g: Builder, given: Value | None, lengths: Value, x: Value | None = None, width: Size = 0) -> Value | None:
    """Return an initial state. One that is not given is zeros like `x`, or else None."""
    if given is None:
        return None if x is None else full(g, [size(lengths, 0), width], 0, x.dtype)
    return provided(g, given, agree(g, size(given, 0), size(lengths, 0)), "each sequence needs one initial state")


def _width(x: Value, weight: Value, gates: int) -> int:
    if not (x.rank == weight.rank == 2 and isinstance(total := weight.shape[1], int) and total % gates == 0):
        raise Refusal(f"its input and its weight must be matrices, with a known number of columns for {gates} gates")
    return total // gates


def _lstm_bias(bias: Value, width: int, use_peepholes: bool) -> tuple[Value, list[Value]]:
    """The peepholes of the input, forget and output gates follow the four biases."""
    flat = flatten(bias)
    if flat.shape != ((7 if use_peepholes else 4) * width,):
        raise Refusal(f"its bias has the shape {list(bias.shape)}, which does not suit {width} cells")
    peepholes = [narrow(flat, 0, gate * width, (gate + 1) * width) for gate in range(4, 7) if use_peepholes]
    return narrow(flat, 0, 0, 4 * width) if use_peepholes else flat, peepholes


def _activated(g: Builder, x: Value, name: str) -> Value:
    return g.emit(_ACTIVATIONS[name], x) if name in _ACTIVATIONS else x


def _clipped(g: Builder, x: Value, limit: float) -> Value:
    return g.Clip(x, like(g, -limit, x), like(g, limit, x)) if limit > 0 else x


def _joined(g: Builder, parts: Sequence[Value], axis: int) -> Value:
    return parts[0] if len(parts) == 1 else g.Concat(*parts, axis=axis)
