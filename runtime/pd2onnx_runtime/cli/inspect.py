"""`pd2onnx inspect`: look at a model before converting it."""

from __future__ import annotations

import json
import textwrap
from collections.abc import Iterator, Sequence
from typing import Any

from ..api.functions import Api
from ..api.options import NMS_FORMS
from ..base.errors import printable
from ..fit.errors import describe_opsets
from .arguments import add_model_arguments, by_name, named_shape, new_parser
from .formatting import file_size, tensor_line


def main(api: Api, arguments: Sequence[str]) -> int:
    parser = new_parser("inspect", "Describe a Paddle model, and say whether it converts. The weights may be absent.")
    add_model_arguments(parser)
    parser.add_argument("--values", action="store_true", help="also list the inner values at which --outputs can cut")
    parser.add_argument("--json", action="store_true", help="print JSON")
    shape: dict[str, Any] = {"metavar": "NAME=SIZES", "type": named_shape, "action": "append", "default": []}
    parser.add_argument("--input-shape", help="try the opsets and targets with these sizes", **shape)
    parser.add_argument("--nms", choices=NMS_FORMS, default="exact", help="try them with this form of NMS")
    parser.add_argument("--lengths", action="store_true", help="try them on a batch of sequences in each LoD input")
    args = parser.parse_args(arguments)
    shapes = by_name(parser, "--input-shape", args.input_shape)
    description = api.inspect(
        args.model,
        args.params,
        specs=args.spec,
        values=args.values,
        input_shapes=shapes,
        nms=args.nms,
        lengths=args.lengths,
    )
    print(json.dumps(description, indent=2) if args.json else "\n".join(_lines(description)))
    return 0


def _lines(description: dict[str, Any]) -> Iterator[str]:
    weights, ops = description["weights"], description["ops"]
    yield f"format {description['format']}, version {description['version']}"
    for role in ("input", "output", "value"):
        yield from (tensor_line(role, **tensor) for tensor in description.get(f"{role}s", []))
    for name, levels in description.get("sequences", {}).items():
        nesting = f" of {levels} levels" if levels > 1 else ""
        yield printable(f"{name} has a LoD{nesting}: it is one sequence, or with --lengths a batch")
    yield f"weights: {weights['count']} tensors, {weights['elements']:,} numbers, {file_size(weights['bytes'])}"
    counts = ", ".join(f"{op}:{count}" for op, count in sorted(ops.items(), key=lambda item: -item[1]))
    yield textwrap.fill(printable(f"{sum(ops.values())} ops: {counts}"), 100, subsequent_indent="  ")
    for entry in description["unsupported"]:
        yield printable(f"unsupported {entry['op']} ({entry['count']}, first at {entry['first']}): {entry['reason']}")
    targets = description["targets"]
    for name, (first, *others) in ((name, obstacles) for name, obstacles in targets.items() if obstacles):
        yield f"not for {name}: {first}" + (f", and {len(others)} more" if others else "")
    yield f"targets that work: {', '.join(name for name, obstacles in targets.items() if not obstacles) or 'none'}"
    yield f"opsets that work: {describe_opsets(description['opsets']) or 'none'}"
