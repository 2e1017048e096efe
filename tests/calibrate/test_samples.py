"""Sample files, whole and broken."""

import numpy as np
import pytest

from pd2onnx import ConversionError
from pd2onnx_runtime.calibrate.samples import load_samples
from pd2onnx_runtime.write.model import TensorSpec

INPUTS = [TensorSpec("x", "float32", ("n", 3, "w")), TensorSpec("ids", "int64", (2,))]
X, IDS = np.arange(60, dtype="float32").reshape(4, 3, 5), np.arange(8).reshape(4, 2)


def loaded(folder, **arrays):
    np.savez(folder / "samples.npz", **arrays)
    return load_samples(folder / "samples.npz", INPUTS, {"image": "x"})


@pytest.mark.parametrize(
    "arrays", [{"x": X, "ids": IDS}, {"x": X[:, None], "ids": IDS.ravel()}, {"image": X, "ids": IDS}]
)
def test_the_first_axis_is_the_batch_or_one_more(arrays, tmp_path):
    feeds = loaded(tmp_path, **arrays)
    np.testing.assert_array_equal([feed["x"] for feed in feeds], X[:, None])
    np.testing.assert_array_equal([feed["ids"] for feed in feeds], IDS)


def test_the_last_fixed_batch_overlaps():
    feeds = load_samples({"ids": np.arange(5)}, INPUTS[1:], {})
    assert [feed["ids"].tolist() for feed in feeds] == [[0, 1], [2, 3], [3, 4]]


def test_a_list_of_feeds_may_differ_in_size():
    feeds = load_samples([{"x": X[:1]}, {"x": X[:2, :, :4]}], INPUTS[:1], {})
    assert [feed["x"].shape for feed in feeds] == [(1, 3, 5), (2, 3, 4)]


@pytest.mark.parametrize(
    ("arrays", "complaint"),
    [
        ({"x": X}, "lack the input 'ids'"),
        ({"x": X, "ids": IDS, "idz": IDS}, "unknown input 'idz'; did you mean 'ids'"),
        ({"x": X, "image": X, "ids": IDS}, "'x' twice"),
        ({"x": X.astype("float64"), "ids": IDS}, r"must be float32\[n, 3, w\], not float64"),
        ({"x": X[:, :2], "ids": IDS}, r"not float32\[1, 2, 5\]"),
        ({"x": X[0], "ids": IDS}, "along the first axis"),
        ({"x": X, "ids": IDS[0, :1]}, "one whole batch"),
        ({"x": X[:3], "ids": IDS}, "3 of 'x', 4 of 'ids'"),
        ({"x": X[:0], "ids": IDS[:0]}, "no samples"),
        ({"x": np.where(X == 31, np.nan, X), "ids": IDS}, "sample 2 of 'x' holds NaN"),
        ({"x": np.array([{}]), "ids": IDS}, "not a whole NumPy file of numbers"),
    ],
)
def test_bad_samples_are_refused(arrays, complaint, tmp_path):
    with pytest.raises(ConversionError, match=complaint):
        loaded(tmp_path, **arrays)


def test_bad_files_are_refused(tmp_path):
    np.save(tmp_path / "bare.npy", X)
    (tmp_path / "text.npz").write_text("x")
    complaints = {"bare.npy": "without a name", "text.npz": "not a whole", "absent.npz": "cannot read"}
    for name, complaint in complaints.items():
        with pytest.raises(ConversionError, match=complaint):
            load_samples(tmp_path / name, INPUTS, {})
    with pytest.raises(ConversionError, match="calibrate must be"):
        load_samples(X, INPUTS, {})
