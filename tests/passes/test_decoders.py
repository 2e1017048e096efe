"""Loops that write rows, and choices that need no `If`."""

import pytest

from pd2onnx_runtime.graph.control import Step, branch, loop
from pd2onnx_runtime.helpers.shapes import expand, narrow, size, sizes
from tests.passes.harness import build_model, simplified
from tests.support.tables import simplify


def with_row(g, table, row, position):
    """As `table[:, position] = row` is lowered."""
    head, old = narrow(table, 1, 0, position), narrow(table, 1, position, position + 1)
    new = expand(g.Unsqueeze(row, [1]), sizes(old))
    joined = g.Concat(head, new, narrow(table, 1, size(head, 1) + size(new, 1)), axis=1)
    joined.shape = table.shape
    return joined


def decoder(start=0, end=3, step=1, reads=False, copies=0):
    def build(g, x):
        def body(_, position, row, table, *__):
            new = g.Sin(row + g.Gather(table, 0, axis=1) if reads else row)
            written = with_row(g, table, new, position)
            return Step([position + step, new, *[written] * (1 + copies)], position + step < end)

        return loop(g, body, [g.tensor(start), g.Gather(x, 0, axis=1), x, *[-x] * copies])[2:]

    return build


CASES = {
    "ending early": (decoder(), 1),
    "from the second row": (decoder(start=1), 1),
    "past the end": (decoder(start=2, end=8), 1),
    "carried twice": (decoder(copies=1), 1),
    "from the back": (decoder(start=-3, end=-1), 0),
    "every other row": (decoder(step=2), 0),
    "read in the loop": (decoder(reads=True), 0),
}


@pytest.mark.parametrize(("build", "collected"), CASES.values(), ids=CASES)
def test_written_rows_are_collected(build, collected):
    simplified(build, ("n", 5, 2))
    (node,) = (node for node in build_model(build, ("n", 5, 2), simplify).graph.node if node.op_type == "Loop")
    assert len(node.output) - (len(node.input) - 2) == collected


@pytest.mark.parametrize("least", [0, 4])
def test_an_if_that_only_forwards_is_logic(least):
    def build(g, x):
        flag, other, count = g.Gather(x, 1) > 0, g.Gather(x, 2) > 0, size(x, 0)
        return branch(g, count > least, lambda: [g.tensor(True), flag, count], lambda: [flag, other, g.tensor(7)])

    assert "If" not in simplified(build, ("m",))


@pytest.mark.parametrize("least", [0, 4])
def test_ifs_that_apply_one_mask_become_one(least):
    def build(g, x):
        is_kept = x > 0

        def masked(y):
            return branch(g, size(x, 0) > least, lambda: [g.Where(~is_kept, 0.5, y)], lambda: [y])[0]

        return masked(g.Cos(masked(g.Sin(x))))

    assert simplified(build, ("n", 4)).split().count("If") == 1
