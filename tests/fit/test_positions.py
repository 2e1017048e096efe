import numpy as np
import pytest

from tests.fit.harness import check, op, sample

X = sample((3, 4, 5))


@pytest.mark.parametrize("reduction", ["add", "mul", "max", "min"])
@pytest.mark.parametrize("dtype", ["float32", "float16", "float64", "int64", "int32", "uint8"])
def test_scatter_reduces_repeated_places(reduction, dtype):
    x, indices = sample((3, 4), "int8").astype(dtype), np.array([[0, -1, 0, 0, 3], [2, 2, 2, 2, 2]])
    rows = np.array([[2], [-1], [0], [2], [2]])
    updates = sample((5, 4), "int8").astype(dtype)
    check(op("ScatterElements", x, indices, updates.reshape(4, 5)[:2], axis=1, reduction=reduction), since=10)
    expected = x.copy()
    {"add": np.add, "mul": np.multiply, "max": np.maximum, "min": np.minimum}[reduction].at(
        expected, rows[:, 0], updates
    )

    def emit(g, x, rows, updates):
        return g.ScatterND(x, g.Unsqueeze(rows, [1]), updates, reduction=reduction)

    check(emit, [x, rows[:, 0].astype("int64"), updates], expected=[expected], since=10)


def test_scatter():
    nothing = np.zeros((0, 4, 5), "int64")
    check(op("ScatterElements", X, nothing, X[:0], reduction="max"), expected=[X], since=10)
    check(op("ScatterElements", X, np.array([[[-1, 0]]]), X[:1, :1, :2] * 2, axis=-2))
    check(op("ScatterND", X, [[0, -1], [2, 1]], sample((2, 5))))
    check(op("ScatterND", X, [[0, -1, 1]] * 3, sample((3,)), reduction="add"))


def test_gather():
    check(op("Gather", X, np.array([[-1, 2]], "int32"), axis=1))
    check(
        op("GatherElements", X, sample((2, 6, 3), "int64"), axis=1),
        expected=[np.take_along_axis(X[:2, :, :3], sample((2, 6, 3), "int64"), 1)],
    )
    check(op("GatherND", X, [[0, -1], [2, 1]]))
    check(op("GatherND", X, sample((3, 2, 1), "int64"), batch_dims=1))
    check(op("GatherND", X, sample((3, 4, 1), "int64"), batch_dims=2))


def test_slice():
    check(op("Slice", X, [1, -3], [2**63 - 1, -1], [0, -1], [1, 1]))
    check(op("Slice", X, [-1, 0], [-(2**63), 9], [1, 2], [-1, 2]))
    check(op("Slice", X, np.array([-9, 1]), np.array([2, -1])))
    check(op("Slice", X, np.array([3]), np.array([1]), [1]))


@pytest.mark.parametrize("mode", ["constant", "reflect", "edge", "wrap"])
def test_pad(mode):
    check(op("Pad", X, [0, 1, 2, 0, 3, 0], mode=mode))
    check(op("Pad", X, np.array([1, 2]), np.float32(1.5), [-1], mode=mode))
    cropped = np.pad(X[:, 1:], [(0, 0), (0, 2), (0, 0)], mode)
    check(op("Pad", X, [0, -1, 0, 0, 2, 0], mode=mode), expected=[cropped])


def test_split():
    check(op("Split", X, axis=1, num_outputs=2))
    check(op("Split", X, axis=-1, num_outputs=3))
    check(op("Split", X, np.array([1, 0, 3]), axis=1))
    check(op("Split", X, axis=1, num_outputs=3), expected=np.split(X, [2, 4], 1), dynamic=False)


def test_masks_and_sizes():
    check(op("Trilu", X, np.array(1)))
    check(op("Trilu", X, -1, upper=0))
    check(op("Flatten", X, axis=-1))
    check(op("Shape", X, start=1, end=-1))
    check(op("Squeeze", X[:, :1], [-2]))
    check(op("DepthToSpace", sample((1, 8, 2, 3)), blocksize=2, mode="CRD"))
    check(op("Range", np.array(7), np.array(-2), np.array(-2)))
    check(op("Range", np.array(3), np.array(1), 1))
    check(op("Range", np.float32(0.5), np.float32(2), 0.25))
    check(lambda g, x: g.Relu(g.Expand(x, [0, 1])), [sample((1, 7))])


def test_reshape_to_an_empty_shape():
    check(op("Reshape", sample((2, 0)), [0, 3, 0], allowzero=1))
    check(op("Reshape", sample((2, 0)), np.array([0, 3]), allowzero=1), expected=[sample((0, 3))])

    def regroup(g, x):
        kept = g.Compress(x, g.Gather(x, 0, axis=1) > 0, axis=0)
        count = g.Gather(g.Shape(kept), 0)
        return g.Reshape(kept, [g.Gather(g.Shape(x), 1), count, 1], allowzero=1)

    check(regroup, [sample((2, 3), low=-2, high=-1)])
    check(regroup, [sample((2, 3), low=1)])

    def swap(g, x):
        return g.Reshape(x, g.Gather(g.Shape(x), [1, 0]), allowzero=1)

    check(swap, [sample((0, 3))])
