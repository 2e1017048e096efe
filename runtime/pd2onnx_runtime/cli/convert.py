"""`pd2onnx MODEL`: convert, and print a summary."""

from __future__ import annotations

import argparse
import sys
from collections.abc import Sequence
from contextlib import redirect_stdout
from typing import Any

from .. import VERSION
from ..api.compat import is_old_command, run_old_command
from ..api.functions import Api, PathLike, Report
from ..api.options import CHANNEL_ORDERS, DEFAULT_OPSET, NMS_FORMS
from ..base.errors import printable
from ..calibrate.outcome import precision_lines
from ..verify.outcome import check_lines
from .arguments import add_model_arguments, by_name, expanded, named_input, named_shape, new_parser, pair
from .formatting import file_size, print_json, tensor_line
from .progress_bar import progress_bar


def main(api: Api, arguments: Sequence[str]) -> int:
    if is_old_command(arguments):
        print_report(run_old_command(api, arguments))
        return 0
    parser = _parser()
    args = parser.parse_args(arguments)
    models = expanded(args.models)
    is_several = len(args.models) > 1 or models != args.models
    _check_usage(parser, args, is_several)
    keywords = _keywords(parser, args)

    def convert(model: str, output: PathLike | None) -> Report:
        with progress_bar(not args.quiet and not args.json) as progress:
            return api.convert(model, output, progress=progress, **keywords)

    if is_several:
        from .several import convert_each

        return convert_each(convert, models, args)
    if args.output == "-":
        from .piping import convert_to_stdout

        report = convert_to_stdout(convert, models[0])
    else:
        report = convert(models[0], args.output)
    if args.json:
        print_json(report)
    elif not args.quiet:
        with redirect_stdout(sys.stderr if args.output == "-" else sys.stdout):
            print_report(report)
    return 0


def _keywords(parser: argparse.ArgumentParser, args: argparse.Namespace) -> dict[str, Any]:
    """The flags, as keywords of `convert`."""
    return {
        "params": args.params,
        "opset": args.opset,
        "target": args.target,
        "strict": args.strict,
        "optimize": not args.no_optimize,
        "fp16": args.fp16,
        "int8": args.int8,
        "calibrate": args.calibrate,
        "input_shapes": by_name(parser, "--input-shape", args.input_shape),
        "outputs": args.outputs,
        "rename": by_name(parser, "--rename", args.rename),
        "metadata": by_name(parser, "--metadata", args.metadata),
        "specs": args.spec,
        "external_data": args.external_data,
        "check": args.check,
        "verify": args.verify,
        "nms": args.nms,
        "inputs": args.inputs,
        "feeds": by_name(parser, "--input", args.input),
        "expected": args.expected,
        "lengths": args.lengths,
        "preprocess": args.preprocess,
        "postprocess": args.postprocess,
        "labels": args.labels,
        "metadata_files": by_name(parser, "--metadata-file", args.metadata_file),
    }


def _check_usage(parser: argparse.ArgumentParser, args: argparse.Namespace, is_several: bool) -> None:
    if not args.verify and (args.input or args.expected is not None):
        parser.error("--input and --expected need --verify")
    if is_several and (args.output in (None, "-") or args.output.lower().endswith(".onnx")):
        parser.error("several models need -o FOLDER; for one, write MODEL -o OUT.onnx")
    if is_several and (args.params is not None or args.expected is not None):
        parser.error("--params and --expected belong to one model")
    if args.output == "-" and (args.json or args.external_data):
        parser.error("with -o -, standard output holds the model alone: leave out --json and --external-data")
    if args.output == "-" and sys.stdout.isatty():
        parser.error("-o - writes binary data: pipe or redirect it")


def print_report(report: Report) -> None:
    for warning in report.warnings:
        print(f"warning: {warning}", file=sys.stderr)
    for role, tensors in (("input", report.inputs), ("output", report.outputs)):
        for tensor in tensors:
            print(tensor_line(role, *tensor))
    if report.steps:
        print(printable(f"steps  {', '.join(report.steps)}"))
    for line in precision_lines(report.precision) + check_lines(report.verification):
        print(line)
    print(printable(f"wrote  {report.path} (opset {report.opset}, {file_size(report.size)})"))


def _parser() -> argparse.ArgumentParser:
    parser = new_parser(
        "",
        "Convert a PaddlePaddle inference model to ONNX.",
        "Other commands, each with its own --help: pd2onnx inspect, pd2onnx ops, pd2onnx run, pd2onnx targets.",
    )
    add_model_arguments(parser, several=True)
    add = parser.add_argument
    add("-o", "--output", metavar="OUT", help="the file, a FOLDER/, or - for stdout (default: NAME.onnx, here)")
    add("--opset", type=int, metavar="N", help=f"the ONNX opset, 9 to 23 (default: {DEFAULT_OPSET}, or the target's)")
    add("-q", "--quiet", action="store_true", help="print errors only")
    add("--json", action="store_true", help="print the report as JSON, and nothing else")
    add("--version", action="version", version=f"pd2onnx {VERSION}")

    add = parser.add_argument_group("know that it is right").add_argument
    add("--strict", action="store_true", help="refuse, instead of warning, where precision or behaviour would change")
    add("--check", action="store_true", help="run ONNX's full checker on the result")
    add("--verify", action="store_true", help="compare the result, on its engine, with the original, on Paddle")
    repeated: dict[str, Any] = {"action": "append", "default": []}
    add("--input", metavar="PICTURE|NAME=FILE.npy", type=named_input, help="verify on this input", **repeated)
    add("--expected", metavar="FILE.npz", help="verify against these outputs, by name or in order; needs no Paddle")

    add = parser.add_argument_group("from a picture to an answer").add_argument
    add("--preprocess", choices=CHANNEL_ORDERS, help="take uint8 pictures of any size, with the channels in this order")
    add("--postprocess", action="store_true", help="give text, labels, boxes or a mask, instead of raw scores")
    add("--labels", metavar="FILE", help="a dictionary or a list of labels, one a line")
    add("--metadata-file", metavar="KEY=FILE", type=pair, help="add a text file to the metadata", **repeated)

    add = parser.add_argument_group("fit the engine").add_argument
    add("--target", metavar="NAME", help="the engine that will run the file; see pd2onnx targets")
    add("--input-shape", metavar="NAME=SIZES", type=named_shape, help="fix or name sizes: x=batch,3,48,320", **repeated)
    names: dict[str, Any] = {"metavar": "A,B", "type": lambda text: text.split(","), "action": "extend"}
    add("--inputs", help="start at these inner values", **names)
    add("--outputs", help="keep or cut at these", **names)
    add("--nms", choices=NMS_FORMS, default="exact", help="a detector's NMS: as in Paddle, cut off, or of a fixed size")
    add("--lengths", action="store_true", help="take a batch of sequences in each LoD input, with NAME_lengths")
    add("--rename", metavar="OLD=NEW", type=pair, help="rename an input or output", **repeated)
    add("--metadata", metavar="KEY=VALUE", type=pair, help="add to the file's metadata", **repeated)
    add("--fp16", action="store_true", help="store and compute in half precision; inputs and outputs stay float32")
    add("--int8", action="store_true", help="quantize the weights and, with --calibrate, the activations")
    add("--calibrate", metavar="SAMPLES.npz", help="choose on these inputs what --int8 or --fp16 leaves in float32")
    add("--external-data", action="store_true", help="put the weights in OUT.onnx.data, as is done above 2 GB")
    add("--no-optimize", action="store_true", help="leave the graph as the rules emit it")
    return parser
