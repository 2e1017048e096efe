"""End a detector where its non-maximum suppression would begin."""

from __future__ import annotations

from collections.abc import Sequence

from ...base.errors import ConversionError, printable
from ..program import CANDIDATES, COMBINE, SPLIT, Block, Op, Program, TensorType, Var

_TAKE_SCORES = ("multiclass_nms", "multiclass_nms2", "multiclass_nms3", "matrix_nms")
_PICK_ROWS = ("gather", "gather_nd", "index_select")
_KEEP_ENTRIES = (COMBINE, SPLIT, "broadcast_tensors", "cast", "reshape", "stack", "unsqueeze")


def end_before_nms(program: Program, values: dict[str, Var], wanted: Sequence[str]) -> None:
    """Make `boxes` and `scores` the first outputs, and drop those that come after an NMS.

    `values` are the inner ones, and `wanted` the names that the user will select afterwards.
    """
    named = values | dict(zip(program.output_names, program.body.yields, strict=True))
    needed = _needed(program.body, [*program.body.yields, *(named[name] for name in wanted if name in named)])
    first, behind = _first_suppressions(needed)
    if not first:
        raise ConversionError(_why_none(needed))
    producers = {var: op for op in needed for var in op.results if var is not None}
    outputs: dict[str, Var] = {}
    for number, (operands, op) in enumerate({_candidates(op, producers): op for op in first}.items()):
        names = [f"{name}_{number}" if number else name for name in ("boxes", "scores")]
        boxes, scores, _ = operands
        if boxes is None or scores is None or len(_shape(scores)) != 3:
            boxes, scores = map(Var, names)
            program.body.ops.append(Op(CANDIDATES, list(operands), [boxes, scores], {}, op.origin))
        outputs |= zip(names, (boxes, scores), strict=True)
    for name in wanted:
        if name not in outputs and named.get(name) in behind:
            raise ConversionError(printable(f"'{name}' comes after the NMS, so --nms none cannot give it"))
    own = zip(program.output_names, program.body.yields, strict=True)
    others = [(name, var) for name, var in own if var not in behind]
    program.output_names = [*outputs, *(name for name, _ in others)]
    program.body.yields = [*outputs.values(), *(var for _, var in others)]


def _kind(op: Op) -> str:
    return op.name.removeprefix("legacy.")


def _suppresses(op: Op) -> bool:
    return _kind(op) in (*_TAKE_SCORES, "nms")


def _read_by(op: Op) -> set[Var | None]:
    holders = list(Block(ops=[op]).walk())
    yielded = {var for holder in holders for block in holder.blocks for var in block.yields}
    return {var for holder in holders for var in holder.operands if var is not None} | yielded


def _needed(body: Block, outputs: Sequence[Var]) -> list[Op]:
    live: set[Var | None] = set(outputs)
    needed = []
    for op in reversed(body.ops):
        if live.intersection(op.results):
            live |= _read_by(op)
            needed.append(op)
    return needed[::-1]


def _first_suppressions(ops: Sequence[Op]) -> tuple[list[Op], set[Var]]:
    """Return the NMS ops that follow no other, and all values that follow one."""
    first: list[Op] = []
    behind: set[Var] = set()
    for op in ops:
        if behind.isdisjoint(_read_by(op)):
            if hidden := [inner for block in op.blocks for inner in block.walk() if _suppresses(inner)]:
                raise ConversionError(
                    printable(
                        f"--nms none cannot end the model before {hidden[0].origin}, which is inside a branch or a "
                        "loop: cut before that with --outputs (see pd2onnx inspect --values)"
                    )
                )
            if not _suppresses(op):
                continue
            first.append(op)
        behind.update(var for var in op.results if var is not None)
    return first, behind


def _why_none(ops: Sequence[Op]) -> str:
    names = {_kind(op) for op in Block(ops=list(ops)).walk()}
    cause = "suppresses only inside generate_proposals" if "generate_proposals" in names else "has no NMS op"
    return f"--nms none has nothing to cut at, since this model {cause}: leave the option out, or cut with --outputs"


def _candidates(op: Op, producers: dict[Var, Op]) -> tuple[Var | None, ...]:
    """Return the boxes, their scores, and each image's number of boxes."""
    operands = (*op.operands, None, None, None)[:3]
    if operands[0] is None:
        raise ConversionError(printable(f"{op.origin} is malformed: it has no boxes"))
    if _kind(op) in _TAKE_SCORES:
        return operands
    # A plain nms takes no scores, but boxes that have been sorted by them.
    picking = producers.get(operands[0])
    if picking is None or picking.name not in _PICK_ROWS or len(picking.operands) < 2:
        return operands
    boxes, order = picking.operands[:2]
    while order in producers and (source := producers[order]).name in _KEEP_ENTRIES and source.operands:
        if source.name == COMBINE and len(source.operands) > 1:
            break
        order = source.operands[0]
    sorting = None if order is None else producers.get(order)
    if sorting and sorting.name == "argsort" and sorting.attrs.get("descending") and sorting.results[1:] == [order]:
        scores = sorting.operands[0]
        if len(_shape(scores)) == 1 and _shape(boxes) == (*_shape(scores), 4):
            return boxes, scores, None
    return operands


def _shape(var: Var | None) -> tuple[int, ...]:
    return var.type.shape if var is not None and isinstance(var.type, TensorType) else ()
