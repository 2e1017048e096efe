"""The suppression that PicoDet's predictor runs after the model: each class by itself, with no limit on the total."""

from __future__ import annotations

from ..graph import Value
from ..helpers.shapes import along, expand, reshape, size, sizes, unsqueeze
from ..helpers.values import iota
from ..paddle.rules.builder import RuleBuilder
from .straight_nms.greedy import surviving_scores
from .straight_nms.ranking import candidate_scores, highest, is_present, look_up
from .suppression import Criteria

_SOME_EXTENT = 1e-30  # each side of a box lies a positive distance from its cell's centre


def select(
    g: RuleBuilder,
    boxes: Value,
    scores: Value,
    least_score: float,
    most_overlap: float,
    most_candidates: int,
    most_kept: int,
) -> Value:
    """Take [N, M, 4] and [N, C, M]. Return [N, rows, 6] of class, score and box, with the class -1 for a loser."""
    batch, classes, count = sizes(scores)
    best, places = highest(g, candidate_scores(g, scores, least_score, -1), most_candidates)
    room = size(best, 2)
    corners = look_up(g, reshape(boxes, [batch * count, 4]), places + along(iota(g, batch) * count, 0, 3))
    criteria = Criteria(least_score, most_overlap, 1, False, most_candidates, most_kept, _SOME_EXTENT)
    groups = reshape(corners, [batch * classes, room, 4]), reshape(best, [batch * classes, 1, room])
    is_kept = is_present(reshape(surviving_scores(g, *groups, criteria, True), [batch, classes, room]))
    labels = expand(along(g.cast(iota(g, classes), "float32"), 1, 3), [batch, classes, room])
    columns = (unsqueeze(g.Where(is_kept, column, -1), [3]) for column in (labels, best))
    return reshape(g.Concat(*columns, corners, axis=3), [batch, classes * room, 6])
