import numpy as np
import pytest

from pd2onnx_runtime.fit.structure import remove_control_flow, remove_sequences
from pd2onnx_runtime.graph.control import Step, branch, loop
from pd2onnx_runtime.graph.sizes import size_of
from tests.fit.harness import build, sample
from tests.fit.structure import assert_same_runs, ops_of

X = sample((2, 3))
CONTROL = {"If", "Loop"}


def flatten(g):
    remove_control_flow(g)
    remove_sequences(g)


def check_flat(emit, feeds, is_dynamic=False):
    g = assert_same_runs(emit, feeds, flatten, is_dynamic)
    assert not {op for op in ops_of(g) if op in CONTROL or "Sequence" in op}
    return g


def with_each(*numbers, x=X):
    return [[x, np.array(number)] for number in numbers]


@pytest.mark.parametrize("trips", [0, 1, 4])
def test_a_given_count_with_collected_values(trips):
    def emit(g, x):
        return loop(g, lambda i, y: Step([y * 2], collected=[y + g.cast(i, "float32")]), [x], trips=trips)

    assert check_flat(emit, [[X]]).graph.outputs[1].shape == (trips, 2, 3)


@pytest.mark.parametrize("is_dynamic", [False, True])
def test_a_counter_makes_what_follows_static(is_dynamic):
    def emit(g, x):
        def body(_, i, y):
            (z,) = branch(g, g.Equal(i % 2, 0), lambda: [g.Concat(y, x, axis=0)], lambda: [-y])
            return Step([i + 1, z], i + 1 < 5)

        y = loop(g, body, [g.tensor(0), x])[1]
        return branch(g, g.tensor(size_of(y, 0)) > 7, lambda: [y], lambda: [y * 2])

    g = check_flat(emit, [[X]], is_dynamic)
    assert is_dynamic or g.graph.outputs[0].shape == (8, 3)


def test_nested_loops_whose_count_is_the_outer_counter():
    def emit(g, x):
        def outer(i, y):
            return Step(loop(g, lambda _, z: Step([g.Sin(z) + x]), [y], trips=i))

        return loop(g, outer, [x], trips=4)

    assert ops_of(check_flat(emit, [[X]])).count("Sin") == 6


@pytest.mark.parametrize("is_dynamic", [False, True])
def test_an_early_exit_holds_the_values(is_dynamic):
    def emit(g, x, limit):
        def body(_, i, y):
            return Step([i + 1, y * 2], (i + 1 < 6) & (g.ReduceMax(y, keepdims=0) < limit), [y])

        return loop(g, body, [g.tensor(0), x], proceed=limit > 0)[: 3 - is_dynamic]

    check_flat(emit, with_each(*np.float32([-1, 0.1, 9, 1e9])), is_dynamic)


def test_a_decoder_that_counts_and_grows_only_while_it_is_not_done():
    def emit(g, x, last):
        def body(_, i, tokens, members):
            token = g.Slice(tokens, [-1], [99], [0]) + 1
            more = ~g.Reshape(g.Equal(token, last), [])
            i, tokens = branch(g, more, lambda: [i + 1, g.Concat(tokens, token, axis=0)], lambda: [i, tokens])
            return Step([i, tokens, g.SequenceInsert(members, x * g.cast(token, "float32"))], more & (i < 5))

        i, tokens, members = loop(g, body, [g.tensor(0), g.tensor([0]), g.SequenceEmpty(dtype="float32")])
        return [i, tokens, g.ConcatFromSequence(members, axis=1), g.SequenceAt(members, -1)]

    check_flat(emit, with_each(1, 2, 5, 6, 99))


def test_the_rows_that_are_read_bound_the_count():
    def emit(g, x, count):
        _, sums = loop(g, lambda i, y: Step([y + g.Gather(x, i)], collected=[y]), [g.Gather(x, 0)], trips=count)
        return loop(g, lambda i, y: Step([y * g.Gather(sums, -1 - i)]), [g.Gather(x, 1)], trips=count)

    check_flat(emit, with_each(0, 1, 3, 4, x=sample((4, 3))))


def test_a_capped_count():
    def emit(g, x, count):
        def body(_, i, y):
            return Step([i + 1, y + x], i + 1 < g.Min(count, 4))

        return [*loop(g, body, [g.tensor(0), x]), *loop(g, lambda _, y: Step([y * 2]), [x], trips=g.Min(count, 3))]

    check_flat(emit, with_each(0, 2, 4, 50))


def test_an_index_and_a_divisor_that_only_the_condition_makes_valid():
    def emit(g, x, n):
        return branch(g, (n > 0) & (n < 2), lambda: [g.Gather(x, n), 12 / n], lambda: [g.Gather(x, 0), n])

    check_flat(emit, with_each(0, 1, 7))


def test_the_best_few_if_there_are_more():
    def emit(g, x):
        def best():
            return [g.Gather(x, g.several("TopK", x, [3])[1])]

        return branch(g, size_of(x, 0) > 3, best, lambda: [x])

    check_flat(emit, [[sample((n,))] for n in (5, 3, 2, 0)], is_dynamic=True)


@pytest.mark.parametrize("shape", [[2, 3], [2, 1], [1, 2], [0, 3]])
def test_branches_of_any_sizes_and_with_infinities(shape):
    def emit(g, x, flag):
        return branch(g, flag, lambda: [x / 0.0, x > 0], lambda: [g.Slice(x, [0, 0], shape), x < 1])

    check_flat(emit, with_each(True, False))


def test_a_reshape_that_may_fail_stays_in_its_branch():
    def emit(g, x):
        return branch(g, g.Equal(size_of(x, 0) % 2, 0), lambda: [g.Reshape(x, [-1, 2])], lambda: [g.Unsqueeze(x, [1])])

    assert "If" in ops_of(assert_same_runs(emit, [[sample((4,))], [sample((3,))]], flatten, is_dynamic=True))


def test_a_branch_that_always_fails_does_not_end_the_loop_around_it():
    def emit(g, x, count):
        def body(i, y):
            return Step(branch(g, count > 50, lambda: [y + g.Gather(x, i)], lambda: [y * 2]))

        return loop(g, body, [x], trips=g.Min(count, 5))

    assert_same_runs(emit, with_each(1, 5), flatten)


def test_a_loop_without_a_bound_stays():
    def emit(g, x, count):
        return loop(g, lambda _, y: Step([g.Sin(y)], collected=[y]), [x], trips=count)

    assert ops_of(assert_same_runs(emit, with_each(1, 3), flatten)) == ["Loop", "Sin"]


@pytest.mark.parametrize(("trips", "stays"), [(90, False), (110, True), (2**40, True)])
def test_growth_is_bounded(trips, stays):
    g = build(lambda g, x: loop(g, lambda _, y: Step([g.Sin(y)]), [x], trips=trips), [X])
    remove_control_flow(g, max_growth=100)
    assert ops_of(g) == (["Loop", "Sin"] if stays else ["Sin"] * trips)


@pytest.mark.parametrize("removed", ["If", "Loop"])
def test_only_the_ops_asked_for_go(removed):
    def emit(g, x, flag):
        (y,) = branch(g, flag, lambda: [x], lambda: [-x])
        return loop(g, lambda _, z: Step([g.Sin(z)]), [y], trips=2)

    g = assert_same_runs(emit, with_each(True, False), lambda g: remove_control_flow(g, [removed]))
    assert CONTROL & set(ops_of(g)) == CONTROL - {removed}


def test_copies_of_a_seeded_draw_differ():
    g = build(lambda g, x: loop(g, lambda _: Step([], collected=[g.RandomUniformLike(x, seed=3.0)]), [], trips=3), [X])
    remove_control_flow(g)
    assert len({node.attrs["seed"] for node in g.graph.nodes if node.op == "RandomUniformLike"}) == 3


@pytest.mark.parametrize("index", [0, -1])
def test_a_read_from_an_axis_that_may_be_empty(index):
    def emit(g, x):
        return branch(g, size_of(x, 0) > 0, lambda: [g.Gather(x, index)], lambda: [g.tensor(-1.0)])

    check_flat(emit, [[sample((n,))] for n in (3, 1, 0)], is_dynamic=True)


def test_a_loop_over_a_slice_is_bounded_by_what_was_sliced():
    def emit(g, x, count):
        rows = g.Slice(g.Slice(x, [0], [count], [0]), [-1], [-99], [0], [-1])
        return loop(g, lambda i, y: Step([y * 2 + g.Gather(rows, i)]), [g.Gather(x, 0)], trips=size_of(rows, 0))

    check_flat(emit, with_each(0, 1, 4, 9, x=sample((4, 3))))
