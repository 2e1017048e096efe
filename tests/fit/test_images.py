import numpy as np
import pytest

from tests.fit.harness import check, native, op, sample

IMAGE = sample((2, 4, 5, 6))


def check_against_runtime(case, **options):
    check(case, expected=native(case, case.arrays), **options)


@pytest.mark.parametrize("mode", ["linear", "nearest"])
@pytest.mark.parametrize("padding_mode", ["zeros", "border", "reflection"])
@pytest.mark.parametrize("align_corners", [0, 1])
def test_grid_sample(mode, padding_mode, align_corners):
    attrs = {"mode": mode, "padding_mode": padding_mode, "align_corners": align_corners}
    for x, grid in ((IMAGE, sample((2, 3, 4, 2))), (sample((2, 2, 3, 4, 5)), sample((2, 2, 3, 2, 3), high=1.5))):
        check_against_runtime(op("GridSample", x, grid, **attrs))


@pytest.mark.parametrize("align_corners", [0, 1])
def test_affine_grid(align_corners):
    check(op("AffineGrid", sample((2, 2, 3)), np.array([2, 1, 3, 4]), align_corners=align_corners))
    check(op("AffineGrid", sample((2, 3, 4)), [2, 1, 2, 3, 4], align_corners=align_corners))


def test_deform_conv():
    w, offset, mask = sample((6, 2, 2, 3)), sample((2, 24, 3, 4)), sample((2, 12, 3, 4))
    attrs = {"group": 2, "offset_group": 2, "strides": [2, 1], "pads": [1, 1, 1, 1], "dilations": [1, 2]}

    def emit(g, x, offset, mask):
        return g.DeformConv(x, w, offset, sample((6,)), mask, **attrs)

    check(emit, [IMAGE, offset, mask], expected=native(emit, [IMAGE, offset, mask]))


def test_col2im():
    for dtype in ("float32", "float64"):
        case = op(
            "Col2Im", sample((2, 12, 12), dtype), [5, 6], [2, 3], strides=[2, 1], pads=[1, 1, 1, 1], dilations=[1, 2]
        )
        check(case, since=10, tolerance=1e-6)


@pytest.mark.parametrize("sampling_ratio", [0, 2])
@pytest.mark.parametrize("transform", ["half_pixel", "output_half_pixel"])
def test_roi_align(sampling_ratio, transform):
    rois = np.array([[0, 1, 9, 8], [2, 2, 2.5, 3], [-5, -4, 20, 6], [3, 3, 3, 3]], "float32")
    attrs = {"sampling_ratio": sampling_ratio, "coordinate_transformation_mode": transform, "spatial_scale": 0.5}
    for count in (4, 0):
        batches = np.array([1, 0, 1, 0])[:count]
        case = op("RoiAlign", IMAGE, rois[:count], batches, output_height=2, output_width=3, **attrs)
        check_against_runtime(case)


def test_max_roi_pool():
    rois = np.array([[1, 0, 1, 9, 8], [0, 2, 2, 2.5, 3], [1, -5, -4, 30, 7], [0, 40, 40, 50, 50]], "float32")
    check_against_runtime(op("MaxRoiPool", IMAGE, rois, pooled_shape=[2, 3], spatial_scale=0.5))


@pytest.mark.parametrize("geometry", [([3, 3], [2, 2], [1] * 4), ([2, 2], [2, 2], [1] * 4), ([1, 2], [3, 4], [0] * 4)])
def test_ceil_mode(geometry):
    attrs = dict(zip(("kernel_shape", "strides", "pads"), geometry, strict=True), ceil_mode=1)
    for case in (
        op("MaxPool", IMAGE, **attrs, outputs=2),
        op("AveragePool", IMAGE, **attrs),
        op("AveragePool", IMAGE, **attrs, count_include_pad=1),
        op("LpPool", IMAGE, **attrs),
    ):
        check(case, expected=native(case, case.arrays, 22))


def test_other_pools():
    check(op("AveragePool", IMAGE, kernel_shape=[2, 2], dilations=[2, 1], pads=[1, 0, 1, 0]))
    check(op("MaxPool", IMAGE, kernel_shape=[2, 2], dilations=[2, 1]), since=10)
    check_against_runtime(op("GlobalLpPool", IMAGE, p=3))
    check(op("GlobalAveragePool", IMAGE.astype("float64")))
    check(op("GlobalMaxPool", IMAGE.astype("float64")))


def test_padding_before_a_pool_keeps_its_zeros():
    pads = [0, 0, 1, 1] * 2
    check(lambda g, x: g.MaxPool(g.Pad(x, pads), kernel_shape=[2, 2]), [IMAGE])
    check(lambda g, x: g.AveragePool(g.Pad(x, pads), kernel_shape=[3, 3]), [IMAGE])
    check(lambda g, x: g.AveragePool(g.Pad(x, pads), kernel_shape=[3, 3], pads=[1] * 4), [IMAGE])
    check(lambda g, x: g.AveragePool(g.Pad(x, pads), kernel_shape=[1, 1]), [IMAGE])


@pytest.mark.parametrize("mode", ["nearest", "linear", "cubic"])
@pytest.mark.parametrize("transform", ["half_pixel", "asymmetric", "align_corners", "pytorch_half_pixel"])
def test_resize(mode, transform):
    attrs = {"mode": mode, "coordinate_transformation_mode": transform}
    check_against_runtime(op("Resize", IMAGE, None, None, np.array([7, 3]), axes=[2, 3], **attrs))
    check_against_runtime(op("Resize", IMAGE, None, [1, 1, 2, 0.75], nearest_mode="floor", **attrs))


def test_special_resizes():
    plain = {"coordinate_transformation_mode": "asymmetric", "nearest_mode": "floor"}
    check(op("Resize", IMAGE, None, [2, 3], axes=[-1, 2], **plain), expected=[IMAGE.repeat(3, 2).repeat(2, 3)])
    check(op("Resize", IMAGE.astype("float64"), None, [1, 1, 2, 0.5], mode="linear"))
    for mode in ("linear", "cubic"):
        case = op("Resize", IMAGE, None, None, [3, 8], axes=[2, 3], mode=mode, antialias=1, exclude_outside=1)
        check_against_runtime(case)
