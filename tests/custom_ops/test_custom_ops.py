"""The suites' custom ops, from both formats, against the plain implementations of formulas.py."""

import math

import numpy as np
import pytest

import pd2onnx
from tests.custom_ops import formulas
from tests.custom_ops.files import flat_feed, write_legacy, write_pir
from tests.support import engine
from tests.support.conversion import convert_with_warnings

WRITERS = [write_pir, write_legacy]


def uniform(seed, shape, low=-1, high=1):
    return np.random.RandomState(seed).uniform(low, high, shape).astype("float32")


@pytest.fixture(params=WRITERS, ids=["pir", "legacy"])
def check(request, tmp_path, opsets):
    def check(op, feeds, compute, outputs, dynamic_axes=(0,), **attrs):
        """Each feed gives the slots. The first runs with static sizes too."""
        expected = [list(compute(*slots.values())) for slots in feeds]

        def dynamic(array):
            return [-1 if axis in dynamic_axes else size for axis, size in enumerate(array.shape)]

        for count, shape_of, tried in ((1, np.shape, [17]), (len(feeds), dynamic, [o for o in opsets if o >= 11])):
            results = dict(zip(outputs, expected[0], strict=True))
            path = request.param(tmp_path / shape_of.__name__, op, feeds[0], results, attrs, shape_of)
            for opset in tried:
                model, warned = convert_with_warnings(path, opset)
                assert not warned and {entry.domain for entry in model.opset_import} == {""}
                engine.assert_runs_as(model, map(flat_feed, feeds[:count]), expected[:count])

    return check


def attention_operands(seed, batch, queries, shapes, dtype="int64"):
    cells = np.prod(shapes, 1)
    return {
        "value": uniform(seed, [batch, cells.sum(), 2, 3]),
        "spatial_shapes": np.array(shapes, dtype),
        "level_start_index": np.array(cells.cumsum() - cells, dtype),
        "sampling_locations": uniform(seed + 1, [batch, queries, 2, 2, 3, 2], -0.3, 1.3),
        "attention_weights": uniform(seed + 2, [batch, queries, 2, 2, 3]),
    }


@pytest.mark.parametrize(
    ("op", "slots", "order", "attrs"),
    [
        ("ms_deformable_attn", "Value SpatialShapes LevelIndex SamplingLocations AttentionWeights", range(5), {}),
        (
            "ms_deform_attn",
            "value sampling_locations attention_weights spatial_shapes level_start_index",
            [0, 3, 4, 1, 2],
            {"im2col_step": 64},
        ),
        ("ms_deform_attn", "value spatial_shapes level_start_index sampling_loc attn_weight", range(5), {}),
    ],
    ids=["detection", "3d", "port"],
)
def test_deformable_attention(check, op, slots, order, attrs):
    operands = attention_operands(0, 2, 3, [[3, 4], [2, 1]]), attention_operands(3, 1, 2, [[2, 3], [1, 2]])
    feeds = [dict(zip(slots.split(), (list(each.values())[i] for i in order), strict=True)) for each in operands]

    def compute(*arrays):
        return [formulas.deformable_attention(*(arrays[list(order).index(i)] for i in range(5)))]

    check(op, feeds, compute, ["Out"], (0, 1), **attrs)


def rotated(seed, count, spread=20):
    return uniform(seed, [count, 5], [500, 900, 2, 2, -4], [500 + spread, 900 + spread, 14, 14, 4])


# Equal, turned by right angles, inside one another, sharing an edge, touching, apart, and too thin.
AWKWARD = np.float32(
    [
        *([0, 0, 4, 2, angle] for angle in (0, 1e-7, math.pi / 2, math.pi, -math.pi / 4)),
        *([[0, 0, 1, 1, 0.3], [1, 0, 2, 2, 0], [4, 0, 4, 2, 0], [3, 2, 2, 2, 0], [0, 900, 4, 2, 1]]),
        *([[0, 0, 0.005, 3, 0], [0, 0, 0, 0, 0], [0, 0, 3, -2, 0], [0, 0, 2000, 0.02, 0.5]]),
    ]
)


def test_overlap_of_all_pairs(check):
    def compute(first, second):
        return [np.float32([[formulas.overlap(a, b) for b in second] for a in first]).reshape(len(first), len(second))]

    pairs = (rotated(0, 20), rotated(1, 30)), (AWKWARD, AWKWARD), (rotated(0, 0), rotated(1, 2))
    check("rbox_iou", [{"RBox1": a, "RBox2": b} for a, b in pairs], compute, ["Output"])


def test_overlap_of_matched_pairs(check):
    def compute(first, second):
        return [np.float32(list(map(formulas.overlap, first, second)))]

    feeds = [{"RBOX1": rotated(0, count, 5), "RBOX2": rotated(1, count, 5)} for count in (50, 0)]
    check("matched_rbox_iou", feeds, compute, ["Output"])


@pytest.mark.parametrize("threshold", [0.0, 0.3])
def test_nms_rotated(check, threshold):
    feeds = [
        {"Boxes": b, "Scores": uniform(2, len(b))} for b in (rotated(0, 40), AWKWARD, rotated(1, 1), rotated(1, 0))
    ]

    def compute(boxes, scores):
        return [formulas.nms_rotated(boxes, scores, threshold)]

    check("nms_rotated", feeds, compute, ["Output"], threshold=threshold)


def test_nms_of_3d_boxes(check):
    feeds = [
        {"boxes": uniform(count, [count, 7], [0, 0, 0, 1, 1, 1, -4], [9, 9, 9, 5, 3, 2, 4])} for count in (40, 1, 0)
    ]
    check("nms_gpu", feeds, lambda b: formulas.nms_gpu(b, 0.1), ["keep", "num_to_keep"], nms_overlap_thresh=0.1)


def test_hard_voxelize(check):
    attrs = {"voxel_size": [0.5, 0.25, 2.0], "point_cloud_range": [-1.0, 0.0, -2.0, 0.5, 1.0, 2.0]}
    attrs |= {"max_num_points_in_voxel": 3, "max_voxels": 20}
    on_the_bounds = np.float32([[-1, 0, -2, 1], [0.5, 0, 0, 2], [0, 1, 0, 3], [np.nan, 0, 0, 4], [-1, 0.1, -1, 5]])
    clouds = (
        uniform(0, [300, 4], -1.2, 1.2),
        uniform(1, [25, 4]),
        on_the_bounds,
        uniform(0, [3, 4], 5, 6),
        uniform(0, [0, 4]),
    )
    outputs = ["VOXELS", "COORS", "NUM_POINTS_PER_VOXEL", "num_voxels"]
    feeds = [{"POINTS": points} for points in clouds]
    check("hard_voxelize", feeds, lambda points: formulas.hard_voxelize(points, **attrs), outputs, **attrs)


def test_bev_pool(check):
    def feed(lengths, starts):
        rng, shape = np.random.RandomState(0), [1, 2, 2, 3]
        ranks = [rng.randint(0, 48, 12), rng.randint(0, 12, 12), np.repeat([17, 0, 5, 9], 3)]
        arrays = [uniform(0, [1, 2, 4, 2, 3]), uniform(1, [*shape, 5]), *map(np.int32, [*ranks, lengths, starts])]
        slots = "_depth _feat _ranks_depth _ranks_feat _ranks_bev _interval_lengths _interval_starts"
        return dict(zip(slots.split(), arrays, strict=True))

    def compute(*arrays):
        return [formulas.bev_pool(*arrays, [1, 1, 4, 5, 5])]

    feeds = [feed([3, 3, 3, 3], [0, 3, 6, 9]), feed([2, 4], [9, 1]), feed([], [])]
    check("bev_pool_v2", feeds, compute, ["out"], _bev_feat_shape=[1.0, 1.0, 4.0, 5.0, 5.0])


@pytest.mark.parametrize("with_velocity", [False, True])
def test_centerpoint_postprocess(check, with_velocity):
    attrs = {"voxel_size": [0.2, 0.25, 8.0], "point_cloud_range": [-5.0, -4.0, -5.0, 5.0, 4.0, 3.0]}
    attrs |= {"post_center_range": [-0.9, -1.0, -0.8, 1.0, 0.9, 1.0], "num_classes": [0, 2], "down_ratio": 4}
    attrs |= {"score_threshold": 0.4, "nms_iou_threshold": 0.2, "nms_pre_max_size": 20, "nms_post_max_size": 12}
    attrs |= {"with_velocity": with_velocity}

    def feed(height, width, shift):
        channels = {"HM": 2, "REG": 2, "HEIGHT": 1, "DIM": 3, "VEL": 2, "ROT": 2}
        slots = {
            f"{head}@VECTOR": [uniform(2 * seed + task, [1, count, height, width]) for task in range(2)]
            for seed, (head, count) in enumerate(channels.items())
        }
        slots["HM@VECTOR"][1] += shift
        return slots

    feeds, outputs = [feed(6, 7, 0), feed(3, 4, -9)], ["BBOXES", "SCORES", "LABELS"]
    check("centerpoint_postprocess", feeds, lambda *heads: formulas.centerpoint(heads, attrs), outputs, (2, 3), **attrs)


@pytest.mark.parametrize("write", WRITERS)
@pytest.mark.parametrize("name", ["rbox_iou", "custom_op.rbox_iou"])
def test_a_users_rule_wins(write, name, tmp_path):
    slots = {"RBOX1": rotated(0, 2), "RBOX2": rotated(1, 2)}
    path = write(tmp_path, "rbox_iou", slots, {"Output": slots["RBOX1"]}, {"gain": 2.0}, np.shape)
    (spec := tmp_path / "mine.yaml").write_text(f"{name}: {{inputs: [a, b], attrs: [gain], emit: a * gain - b}}")
    model = convert_with_warnings(path, specs=[spec])[0]
    engine.assert_runs_as(model, [flat_feed(slots)], [[slots["RBOX1"] * 2 - slots["RBOX2"]]])


@pytest.mark.parametrize("write", WRITERS)
def test_another_op_of_the_same_name_is_refused(write, tmp_path):
    slots = {"boxes": uniform(0, [2, 7]), "keep": np.int64([0, 0])}
    path = write(
        tmp_path, "nms_gpu", slots, {"out": slots["keep"]}, {"nms_overlap_thresh": 0.1, "device_id": 0}, np.shape
    )
    with pytest.raises(pd2onnx.ConversionError, match="nms_gpu"):
        pd2onnx.to_proto(path)
