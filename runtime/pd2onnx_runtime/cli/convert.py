"""`pd2onnx MODEL`: convert, and print a summary."""

from __future__ import annotations

import argparse
import sys
from collections.abc import Sequence

from .. import VERSION
from ..api import Api, Report
from ..errors import printable
from ..pipeline import DEFAULT_OPSET
from .arguments import new_parser


def main(api: Api, arguments: Sequence[str]) -> int:
    args = _parser().parse_args(arguments)
    report = api.convert(args.model, args.output, args.params, args.opset, strict=args.strict)
    for warning in report.warnings:
        print(f"warning: {warning}", file=sys.stderr)
    print(_summary(report))
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = new_parser("", "Convert a PaddlePaddle inference model to ONNX.", "See also: pd2onnx run --help")
    add = parser.add_argument
    add("model", metavar="MODEL", help="the model's folder, graph file or path prefix")
    add("-o", "--output", metavar="OUT.onnx", help="the file to write (default: NAME.onnx in the current folder)")
    add("--params", metavar="FILE", help="the weight file, if it is not beside the graph")
    add("--opset", type=int, default=DEFAULT_OPSET, metavar="N", help="the ONNX opset, 9 to 23 (default: %(default)s)")
    add("--strict", action="store_true", help="refuse, instead of warning, where precision or behaviour would change")
    add("--version", action="version", version=f"pd2onnx {VERSION}")
    return parser


def _summary(report: Report) -> str:
    lines = [
        f"{role:7}{tensor.name}: {tensor.dtype}[{', '.join(map(str, tensor.shape))}]"
        for role, tensors in (("input", report.inputs), ("output", report.outputs))
        for tensor in tensors
    ]
    size = f"{report.size / 1e6:.1f} MB" if report.size >= 1e6 else f"{report.size / 1e3:.1f} kB"
    return "\n".join(map(printable, [*lines, f"wrote  {report.path} (opset {report.opset}, {size})"]))
