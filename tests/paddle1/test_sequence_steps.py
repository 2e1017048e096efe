"""DynamicRNN and StaticRNN, and lengths that pass through branches, loops and arrays."""

import pytest

from tests.paddle1.sequence_models import FULL, GAPPY, frames

RNN = """
rnn = L.DynamicRNN()
with rnn.block():
    {}
"""
NESTED = ([[2, 1, 3], [3, 1, 4, 2, 2, 1]], [[3], [4, 1, 2]], [[1], [4]], [[1, 1], [1, 1]])
X, BOOT = {"x": frames(4)}, {"h": frames(3, levels=0)}


def rnn(*steps, then="rnn()"):
    return RNN.format("\n    ".join(steps)) + then


def cell(memory, source="step"):
    return f"old = rnn.memory({memory})", f"new = L.fc([{source}, old], 3, act='tanh')", "rnn.update_memory(old, new)"


STEP = "step = rnn.step_input(x)"
ONES = "g = L.sequence_unpad(L.unsqueeze(h, [1]), L.fill_constant_batch_size_like(h, [-1], 'int64', 1))"
CASES = {
    "zero state": (
        rnn(STEP, *cell("shape=[3], value=0.1"), "rnn.output(new, old)", then="rnn(), L.sequence_last_step(rnn()[0])"),
        GAPPY,
        X,
    ),
    "given state": (rnn(STEP, *cell("init=h, need_reorder=True"), "rnn.output(new)"), FULL, X | BOOT),
    "state that is not reordered": (rnn(STEP, *cell("init=h"), "rnn.output(new)"), FULL, X | BOOT),
    "state with a LoD": (
        ONES + rnn(STEP, *cell("init=g, need_reorder=True"), "rnn.output(new)"),
        FULL,
        X | BOOT,
    ),
    "state that gains a LoD": (
        ONES
        + rnn(
            STEP, *cell("init=h, need_reorder=True", "rnn.static_input(g), step"), "rnn.output(L.fc([step, old], 2))"
        ),
        FULL,
        X | BOOT,
    ),
    "two inputs and a static one": (
        rnn(
            STEP,
            "step = L.concat([step, rnn.step_input(z), rnn.static_input(h)], 1)",
            *cell("shape=[3]"),
            "rnn.output(new)",
        ),
        FULL,
        X | BOOT | {"z": frames(2)},
    ),
    "attention": (
        rnn(
            STEP,
            "source, old = rnn.static_input(y), rnn.memory(init=h, need_reorder=True)",
            "scores = L.fc(L.tanh(source + L.sequence_expand(L.fc(old, 5), source)), 1)",
            "weights = L.reshape(L.sequence_softmax(scores), [-1])",
            "context = L.sequence_pool(L.elementwise_mul(source, weights, axis=0), 'sum')",
            "new = L.gru_unit(L.fc([context, step], 9), old, 9)[0]",
            "rnn.update_memory(old, new)",
            "rnn.output(L.fc(new, 6, act='softmax'))",
        ),
        FULL,
        X | BOOT | {"y": frames(5)},
    ),
    "lstm_unit": (
        rnn(
            STEP,
            "states = [rnn.memory(shape=[3]) for _ in range(2)]",
            "results = L.lstm_unit(step, *states, forget_bias=1.0)",
            "[rnn.update_memory(*pair) for pair in zip(states, results)]",
            "rnn.output(results[0])",
        ),
        FULL,
        X,
    ),
    "steps that are sequences": (
        rnn(STEP, *cell("shape=[3]", "L.sequence_pool(step, 'max')"), "rnn.output(new, L.sequence_reverse(step))"),
        NESTED,
        {"x": frames(4, levels=2)},
    ),
    "steps of the inner level": (
        rnn("step = rnn.step_input(x, level=1)", *cell("shape=[3]"), "rnn.output(new)"),
        NESTED,
        {"x": frames(4, levels=2)},
    ),
    "nested": (
        rnn(
            STEP,
            "inner = L.DynamicRNN()",
            "with inner.block():",
            "    word, old = inner.step_input(step), inner.memory(shape=[3])",
            "    new = L.fc([word, old], 3, act='tanh')",
            "    inner.update_memory(old, new)",
            "    inner.output(new)",
            "rnn.output(L.sequence_last_step(inner()), inner())",
        ),
        NESTED,
        {"x": frames(4, levels=2)},
    ),
    "StaticRNN": (
        """
steps, lengths = L.sequence_pad(x, L.zeros([1], 'float32'), 6)
steps, rnn = L.transpose(steps, [1, 0, 2]), L.StaticRNN()
with rnn.step():
    step = rnn.step_input(steps)
    old = rnn.memory(shape=[-1, 3], batch_ref=step, init_value=0.5)
    new = L.fc([step, old, L.sequence_pool(L.sequence_expand_as(old, x) * L.fc(x, 3), 'max')], 3, act='tanh')
    rnn.update_memory(old, new)
    rnn.step_output(new)
L.sequence_unpad(L.transpose(rnn(), [1, 0, 2]), lengths)""",
        FULL,
        X,
    ),
    "branch": (
        """
z = L.cond(L.reduce_sum(x) > 0, lambda: L.sequence_concat([x, y]), lambda: y * 2)
z, op('sequence_reverse', ['Y'], X=z)""",
        GAPPY,
        X | {"y": frames(4)},
    ),
    "IfElse": (
        """
choice = L.IfElse(L.less_than(L.slice(h, [1], [0], [1]), L.slice(h, [1], [1], [2])))
for block, factor in ((choice.true_block, 2.0), (choice.false_block, -3.0)):
    with block():
        choice.output(*(L.scale(choice.input(each), factor) for each in (h, x)))
choice()""",
        (*FULL, [2, 1, 1, 3, 2, 4, 1]),
        X | BOOT,
    ),
    "loop": (
        """
i, n, z = L.zeros([1], 'int64'), L.fill_constant([1], 'int64', 3), x * 2
proceed = L.less_than(i, n)
with L.While(proceed).block():
    L.assign(L.sequence_concat([L.sequence_reverse(z), y]), z)
    L.less_than(L.increment(i), n, cond=proceed)
z, L.sequence_pool(z, 'last')""",
        GAPPY,
        X | {"y": frames(4)},
    ),
    "array": (
        """
i, n = L.zeros([1], 'int64'), L.fill_constant([1], 'int64', 3)
array, proceed = L.array_write(x, i), L.less_than(i, n)
with L.While(proceed).block():
    longer = L.sequence_concat([y, L.array_read(array, i)])
    L.array_write(longer, L.increment(i), array)
    L.less_than(i, n, cond=proceed)
[op('sequence_reverse', ['Y'], X=L.array_read(array, L.fill_constant([1], 'int64', k))) for k in (0, 2)]""",
        GAPPY,
        X | {"y": frames(4)},
    ),
}


@pytest.mark.parametrize("name", CASES)
def test_control_flow(name, check_sequences):
    call, batches, inputs = CASES[name]
    check_sequences(call, batches, own_lengths=["y"], **inputs)
