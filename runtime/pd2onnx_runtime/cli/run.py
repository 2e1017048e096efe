"""`pd2onnx run`: run a converted file on stored inputs."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from ..api.functions import Api
from ..base.errors import printable
from ..verify.arrays import load_array, save_arrays
from ..verify.engines import ENGINE_HELP, run_file
from ..write.atomic import check_output
from .arguments import by_name, new_parser, pair


def main(api: Api, arguments: Sequence[str]) -> int:
    parser = new_parser("run", "Run an ONNX file.")
    add = parser.add_argument
    add("model", metavar="MODEL.onnx", type=Path)
    add("--input", metavar="NAME=FILE.npy", type=pair, action="extend", nargs="+", default=[], help="an input's value")
    add("-o", "--output", metavar="OUT.npz", type=Path, help="where to store the outputs, under their names")
    add("--engine", metavar="NAME", help=ENGINE_HELP)
    args = parser.parse_args(arguments)
    files = {name: Path(file) for name, file in by_name(parser, "--input", args.input).items()}
    if args.output:
        check_output(args.output, [args.model, *files.values()])
    outputs = run_file(args.model, {name: load_array(file) for name, file in files.items()}, args.engine)
    if args.output:
        save_arrays(args.output, outputs)
    for name, array in outputs.items():
        print(printable(f"{name}: {array.dtype}{list(array.shape)}"))
    return 0
