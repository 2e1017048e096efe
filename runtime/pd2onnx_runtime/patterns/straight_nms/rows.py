"""Results that have a number of rows which the data decides, and their padded twins.

The model's own ops always read the true rows, so padding changes nothing that they compute. Only outputs are padded.
"""

from __future__ import annotations

from collections.abc import Sequence

from ...base.errors import Origin
from ...graph import Size, Value
from ...helpers.shapes import along, narrow, reshape, size, sizes, unsqueeze
from ...helpers.values import full, iota
from ...paddle.rules.builder import RuleBuilder


def true_rows(g: RuleBuilder, tables: Sequence[Value], is_valid: Value) -> tuple[list[Value], Value]:
    """Take tables of [images, rows, columns] with each image's valid rows first. Return those, and their counts."""
    batch, room = sizes(is_valid)
    counts = g.ReduceSum(g.cast(is_valid, "int32"), [1], keepdims=0)
    total = g.ReduceSum(counts, [0], keepdims=0)
    places = g.cast(iota(g, batch * room), "int32")
    is_real = places < total
    listed = [reshape(table, [batch * room, size(table, 2)]) for table in tables]
    if is_valid.shape[0] != 1:
        is_past = g.cast(unsqueeze(places, [1]) >= g.CumSum(counts, 0), "int32")
        skipped = g.ReduceSum(is_past * (g.cast(g.tensor(room), "int32") - counts), [1], keepdims=0)
        listed = [g.Gather(table, g.Where(is_real, places + skipped, 0)) for table in listed]
    padded = [g.Where(along(is_real, 0, 2), table, -1) for table in listed]
    real = iota(g, g.cast(total, "int64"))  # some engines misjudge a Slice whose end the data decides
    rows = [g.Gather(table, real) for table in padded]
    g.padded_twins.update(zip(rows, padded, strict=True))
    return rows, counts


def with_length(g: RuleBuilder, rows: Value, length: Size, fill: int) -> Value:
    """Fill the first axis up to a length that it never exceeds."""
    shape = [length, *sizes(rows)[1:]]
    return reshape(narrow(g.Concat(rows, full(g, shape, fill, rows.dtype), axis=0), 0, 0, length), shape)


def padded_to(g: RuleBuilder, rows: Value, length: Size) -> Value:
    return with_length(g, rows, length, 0 if rows.dtype.startswith(("bool", "uint")) else -1)


def pad_outputs(g: RuleBuilder, names: Sequence[str]) -> None:
    """Pad each output that has a row for each detection."""
    twins = {rows.shape[0]: twin for rows, twin in g.padded_twins.items()}
    for index, (name, output) in enumerate(zip(names, g.graph.outputs, strict=True)):
        g.origin = Origin("fetch", name)
        while output not in g.padded_twins and output.node and output.node.op == "Identity":
            output = output.node.given(0)
        if output in g.padded_twins:
            g.graph.outputs[index] = g.padded_twins[output]
        elif output.rank and not isinstance(output.shape[0], int) and output.shape[0] in twins:
            g.graph.outputs[index] = padded_to(g, output, size(twins[output.shape[0]], 0))
