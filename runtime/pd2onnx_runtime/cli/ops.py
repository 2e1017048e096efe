"""`pd2onnx ops`: the supported ops, or one op's rule."""

from __future__ import annotations

import json
from collections.abc import Sequence

from ..api.functions import Api
from .arguments import add_spec_argument, new_parser


def main(api: Api, arguments: Sequence[str]) -> int:
    parser = new_parser("ops", "List the Paddle ops that have a rule, or show one op's rule.")
    parser.add_argument("name", metavar="NAME", nargs="?", help="a Paddle op, such as conv2d")
    add_spec_argument(parser)
    parser.add_argument("--json", action="store_true", help="print JSON")
    args = parser.parse_args(arguments)
    if args.name is None:
        names = api.supported_ops(specs=args.spec)
        print(json.dumps(names, indent=2) if args.json else "\n".join(names))
        return 0
    rule = api.describe_op(args.name, specs=args.spec)
    if args.json:
        print(json.dumps(rule, indent=2))
        return 0
    print(f"{rule['name']}, from {rule['source']}")
    for key in ("inputs", "attrs", "require"):
        if rule[key]:
            print(f"  {key}: {', '.join(f'{name}: {kind}' for name, kind in rule[key].items())}")
    if rule["skip"]:
        print(f"  skip: {', '.join(rule['skip'])}")
    print(f"\n{rule['lowering']}", end="")
    return 0
