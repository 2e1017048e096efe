"""`pd2onnx targets`: the engines that `--target` can name."""

from __future__ import annotations

import json
from collections.abc import Sequence

from ..api.functions import Api
from ..fit.errors import describe_opsets
from .arguments import add_spec_argument, new_parser
from .formatting import table_lines


def main(api: Api, arguments: Sequence[str]) -> int:
    parser = new_parser("targets", "List the engines that --target can name.")
    add_spec_argument(parser)
    parser.add_argument("--json", action="store_true", help="print JSON")
    args = parser.parse_args(arguments)
    targets = api.targets(specs=args.spec)
    if args.json:
        print(json.dumps(targets, indent=2))
        return 0
    rows = [("target", "tested", "opset", "opsets", "needs")]
    rows += [
        (
            each["name"],
            each["tested"] or "-",
            str(each["opset"]),
            describe_opsets(each["opsets"]),
            "; ".join(each["needs"]),
        )
        for each in targets
    ]
    print("\n".join(table_lines(rows)))
    return 0
