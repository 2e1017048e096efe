"""Small models with each kind of suppression, in the notation of rule examples."""

from tests.support import real_paddle
from tests.support.example import Example

BOXES = "paddle.concat([p, p + s], -1)"
SHARED = {"p": "float32[N, L, 2] in 0..1", "s": "float32[N, L, 2] in 0.3..1", "c": "float32[N, 3, L] in 0..1"}
# Whole coordinates and few distinct scores make ties, and boxes that touch or have no area, common.
COARSE = {"p": "int32[N, L, 2] in 0..4", "s": "int32[N, L, 2] in 0..3", "c": "int32[N, 3, L] in 0..8"}
PROPOSALS = {
    "c": "float32[N, 2, D, 3]",
    "d": "float32[N, 8, D, 3]",
    "i": "float32[N, 2] in 15..30",
    "p": "float32[D, 3, 2, 2] in 0..20",
    "s": "float32[D, 3, 2, 2] in 4..12",
    "v": "float32[D, 3, 2, 4] in 0.1..0.6",
}


def multiclass(*options, boxes=BOXES, scores="c", counts=None):
    return f"[paddle._C_ops.multiclass_nms3({boxes}, {scores}, {counts}, *options) for options in {list(options)}]"


def proposals(*options):
    call = f"paddle.vision.ops.generate_proposals(c, d, i, {BOXES}, v, *options, return_rois_num=True)"
    return f"[{call} for options in {list(options)}]"


CASES = {
    "shared": {
        "call": multiclass(
            (0.3, 5, 6, 0.4, True, 1.0, -1), (0.1, -1, 50, 0.5, True, 1.0, 0), (0.2, 4, -1, 0.7, False, 1.0, 2)
        ),
        **SHARED,
    },
    "nothing found": {
        "call": multiclass(
            *[(low, *limits, 0.4, True, 1.0, -1) for low, *limits in [(2.0, 5, 6), (0.1, 0, 6), (0.1, 5, 0)]]
        ),
        **SHARED,
    },
    "no boxes": {
        "call": multiclass((0.5, 5, 6, 0.4, True, 1.0, -1), (0.5, -1, 6, 0.4, True, 1.0, -1), boxes="b"),
        "b": "float32[N, Z, 4]",
        "c": "float32[N, 2, Z] in 0..1",
    },
    "without area": {
        "call": multiclass(
            *[(0.25, top, 30, most, True, 1.0, -1) for top, most in [(-1, 0.0), (9, 0.13), (-1, 0.41)]],
            *[(0.25, -1, 30, most, False, 1.0, -1) for most in (0.0, 0.41)],
            boxes=f"{BOXES}.astype('float32')",
            scores="c.astype('float32') / 8",
        ),
        "sizes": {"L": [12, 20]},
        **COARSE,
    },
    "inverted": {
        "call": multiclass((0.1, -1, 30, 0.2, True, 1.0, -1), boxes="paddle.concat([p, p + s + w], -1)"),
        "w": "float32[2] = [-0.6, 0]",
        **SHARED,
    },
    "per class": {
        "call": multiclass((0.2, 3, 4, 0.3, True, 1.0, 1), (0.2, -1, 20, 0.3, True, 1.0, -1), counts="n"),
        "p": "float32[?9, C, 2] in 0..1",
        "s": "float32[?9, C, 2] in 0.5..1",
        "c": "float32[?9, C] in 0..1",
        "n": "int32[?3] = [4, 0, 5]",
    },
    "matrix": {
        "call": f"""[paddle.vision.ops.matrix_nms({BOXES}, c, 0.2, 0.1, top, 10, gaussian, 2.0, skipped, gaussian, True)
                     for top, gaussian, skipped in [(4, False, 0), (-1, True, -1)]]""",
        **SHARED,
    },
    "proposals": {"call": proposals((20, 8, 0.5, 2.0, 1.0, False), (12, 0, 0.3, 0.1, 1.0, True)), **PROPOSALS},
    "proposals, all or none": {"call": proposals((99, 3, 0.0, 5.0), (9, 3, 0.5, 500.0)), **PROPOSALS},
    "plain": {
        "call": f"b = {BOXES}\nkept = paddle.vision.ops.nms(b, 0.2, c)\nkept, paddle.gather(b, kept)",
        "p": "float32[L, 2] in 0..1",
        "s": "float32[L, 2] in 0.3..1",
        "c": "float32[L]",
    },
    "read by the model": {
        "call": f"rows = {multiclass((0.3, 5, 30, 0.4, True, 1.0, -1))}[0][0]\nrows[:, 2:] * 2, rows.sum(0)",
        **SHARED,
    },
}


def saved(entry, folder, dynamic):
    example, prefix = Example.parse(entry), folder / "model"
    real_paddle.export_example(example, prefix, dynamic)
    return prefix, example.feeds(dynamic)
