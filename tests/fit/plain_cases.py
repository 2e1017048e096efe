"""Small graphs for an engine that has only float32 and four axes, and that guesses a batch axis."""

import numpy as np

from pd2onnx_runtime.base.errors import Origin
from pd2onnx_runtime.fit import fit
from pd2onnx_runtime.fit.outputs import own_outputs
from pd2onnx_runtime.fit.target import Target
from tests.fit.harness import build, feed, sample, to_model
from tests.support.engine import open_session
from tests.support.tables import REWRITES

WHOLE = np.array([[3, -3, 0, 3, -1], [2, 2, -4, 5, 0], [-2, 7, 7, -2, 1]], np.float32)  # with ties and zeros
IMAGES = sample((2, 4, 6, 2))
IDS = np.array([[4, 0, 2], [1, 1, 3]])


def fitted(emit, arrays):
    g = build(emit, arrays)
    fit(g, Target(17, REWRITES.engine("ncnn"), REWRITES))
    return to_model(g, 17), g.losses


def expected(emit, arrays):
    """What ONNX Runtime computes from the graph as it was built, in float32."""
    g = build(emit, arrays)
    own_outputs(g, g.graph)
    return [y.astype(np.float32) for y in open_session(to_model(g, 21)).run(None, feed(arrays))]


def integers(g, x, low=-9, high=9):
    return g.cast(g.Clip(x, low, high), "int64")


def convolved(g, x):
    return g.Conv(x, sample((x.shape[1], x.shape[1], *[1] * (x.rank - 2)), low=-1, high=1))


def embedded(g, ids):
    g.origin = Origin("embedding", "embedding")
    return g.Gather(g.tensor(sample((5, 4))), ids)


def comparisons(g, x):
    return [x > 0, x >= 2, ~g.Equal(x, 3), (x < 0) | (x > 4), (x <= 0) ^ (x > -3), g.cast(x, "bool") & (x < 3)]


def choices(g, x):
    hidden = [g.Where(x > 0, g.Sqrt(x) + g.Log(x), x), g.Where(g.Equal(x, 0), 1, 3 / x)]
    return [*hidden, g.Softmax(g.Where(x > 0, x, -np.inf)), g.Where(x > 0, x, g.tensor(np.full(5, np.inf, "float32")))]


def arithmetic(g, x):
    n = integers(g, x * 1.7)
    return [
        n,
        n * 7 / 7,
        n / -2,
        n % 3,
        g.ReduceSum(n, [0]),
        g.CumSum(n, 1),
        g.cast(g.cast(x / 7, "float16"), "float32"),
    ]


def searches(g, x):
    places = [g.ArgMax(x, axis=1), g.ArgMax(x, axis=1, select_last_index=1), g.ArgMin(x, keepdims=0)]
    return [*places, *g.several("TopK", x, [3]), *g.several("TopK", x, [2], axis=0, largest=0)]


def lookups(g, x):
    constant = [g.Gather(x, [4, 0, 1], axis=1), g.Slice(x, [0], [5], [1], [2]), g.Gather(x, [2, 0] * 40)]
    return [*constant, g.Gather(x, integers(g, x, -5, 4), axis=1), g.GatherElements(x, integers(g, x, -3, 2))]


def writes(g, x):
    rows, first = integers(g, x, -3, 2), g.Slice(x, [0], [2], [0])
    return [
        g.ScatterND(x, [[2], [0]], -first),
        g.ScatterND(x, g.Slice(rows, [0], [2], [1]), g.ReduceMax(x, [1], keepdims=0), reduction="add"),
        g.ScatterElements(x, rows, x * 2, reduction="add"),
        g.ScatterElements(x, integers(g, first, -5, 4), -first, axis=1),
    ]


def embeddings(g, ids):
    return [g.Where(g.Unsqueeze(g.Equal(ids, 1), [2]), 0, embedded(g, ids)), embedded(g, g.Slice(ids, [1], [3], [1]))]


def high_ranks(g, x):
    high = g.Reshape(x, [2, 2, 2, 3, 2, 2])
    results = [
        g.Transpose(high, perm=[5, 3, 1, 4, 2, 0]),
        high * sample((2, 1, 2, 1, 2, 1)),
        g.Softmax(g.Concat(high, -high, axis=3), axis=3),
        g.ReduceMax(g.Pad(high, [0, 1, 0, 0, 1, 0] * 2), [2, 4]),
        g.Slice(high, [1, 1], [2, 3], [1, 3]) @ sample((2, 1, 2, 2, 3)),
    ]
    return [g.Reshape(result, [-1]) for result in results]


def across_the_batch(g, x):
    y = convolved(g, x)
    mixed = [g.Concat(y, -y, axis=0), y - g.ReduceMean(y, [0]), g.Softmax(y, axis=0), y + sample(y.shape)]
    return [convolved(g, each) for each in (*mixed, g.Slice(y, [1], [2], [0]))]


def stored_batches(g, x):
    return [g.GridSample(x, sample((2, 3, 3, 2), low=-1, high=1))]


def bare_outputs(g, x):
    return [x, -x, -x, g.tensor([1.5, 2.5]), g.ReduceMax(x, keepdims=0), g.ReduceMin(x, keepdims=0) + x]


def recurrences(g, x):
    steps = g.Transpose(convolved(g, x), perm=[2, 0, 1])
    w, r = sample((2, 8, 4), low=-1, high=1), sample((2, 8, 2), low=-1, high=1)
    return [g.LSTM(steps, w, r, hidden_size=2, direction="bidirectional"), g.LSTM(steps, w[:1], r[:1], hidden_size=2)]


def volumes(g, x):
    return [g.Relu(convolved(g, g.Abs(x))), g.Transpose(x, perm=[1, 0, 4, 3, 2])]


CASES = {
    **{emit.__name__: (emit, [WHOLE]) for emit in (comparisons, choices, arithmetic, searches, lookups, writes)},
    **{emit.__name__: (emit, [IMAGES]) for emit in (high_ranks, across_the_batch, stored_batches, bare_outputs)},
    "across_a_batch_of_single_numbers": (across_the_batch, [sample((3, 1, 1))]),
    "embeddings": (embeddings, [IDS]),
    "recurrences": (recurrences, [sample((2, 4, 5))]),
    "volumes": (volumes, [sample((2, 3, 2, 4, 5))]),
}
