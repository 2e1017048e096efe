"""Stacked recurrent layers, as one LSTM, GRU or RNN node each."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

from ..base.errors import Refusal
from ..graph import Builder, Value
from ..helpers.shapes import narrow, reshape, size, squeeze, transpose, unsqueeze


class _Cell(NamedTuple):
    op: str
    gates: tuple[int, ...]  # where Paddle keeps each of ONNX's gates
    activation: str | None = None


_CELLS = {
    "LSTM": _Cell("LSTM", (0, 3, 1, 2)),
    "GRU": _Cell("GRU", (1, 0, 2)),
    "RNN_TANH": _Cell("RNN", (0,), "Tanh"),
    "RNN_RELU": _Cell("RNN", (0,), "Relu"),
}


def stack(
    g: Builder,
    x: Value,
    pre_state: list[Value],
    weight_list: list[Value],
    sequence_length: Value | None,
    *,
    dropout_prob: float,
    is_bidirec: bool,
    hidden_size: int,
    num_layers: int,
    mode: str,
    is_test: bool,
) -> tuple[Value, None, list[Value]]:
    """Run a time-major sequence through the layers. Return the last one's outputs and every one's final states."""
    cell, directions = _CELLS[mode], 1 + is_bidirec
    if dropout_prob and num_layers > 1 and not is_test:
        raise Refusal("it drops values at random between layers: export the model in eval mode")
    if len(weight_list) != 4 * directions * num_layers:
        raise Refusal(f"it has {len(weight_list)} weights, not two matrices and two biases per layer and direction")
    attrs: dict[str, Any] = {"hidden_size": hidden_size, "direction": "bidirectional" if is_bidirec else "forward"}
    if cell.activation:
        attrs["activations"] = [cell.activation] * directions
    if cell.op == "GRU":
        attrs["linear_before_reset"] = 1
    lengths = None if sequence_length is None else g.cast(sequence_length, "int32")

    def arranged(weights: Sequence[Value], per_direction: int = 1) -> Value:
        gates = [_gate(weight, gate, hidden_size) for weight in weights for gate in cell.gates]
        rows = per_direction * len(cell.gates) * hidden_size
        return reshape(_joined(g, gates), [directions, rows, *(size(gates[0], 1) for _ in gates[0].shape[1:])])

    finals = []
    for layer in range(num_layers):
        first, last = layer * directions, (layer + 1) * directions
        # All matrices come first, in pairs for the input and the state; then all biases, paired likewise.
        matrices = weight_list[2 * first : 2 * last]
        biases = weight_list[len(weight_list) // 2 :][2 * first : 2 * last]
        initial = [state if num_layers == 1 else narrow(state, 0, first, last) for state in pre_state]
        weights = arranged(matrices[::2]), arranged(matrices[1::2]), arranged(biases, 2)
        y, *states = g.several(cell.op, x, *weights, lengths, *initial, outputs=1 + len(initial), **attrs)
        if lengths is not None:
            # An empty sequence keeps its initial state, where engines give zeros.
            is_run = unsqueeze(lengths > 0, [1])
            states = [g.Where(is_run, after, before) for after, before in zip(states, initial, strict=True)]
        finals.append(states)
        x = g.Reshape(transpose(y, [0, 2, 1, 3]), [0, 0, 2 * hidden_size]) if is_bidirec else squeeze(y, [1])
    return x, None, [_joined(g, states) for states in zip(*finals, strict=True)]


def _gate(weight: Value, index: int, hidden_size: int) -> Value:
    if weight.shape[0] == hidden_size:
        return weight
    return narrow(weight, 0, index * hidden_size, (index + 1) * hidden_size)


def _joined(g: Builder, parts: Sequence[Value]) -> Value:
    return parts[0] if len(parts) == 1 else g.Concat(*parts, axis=0)
