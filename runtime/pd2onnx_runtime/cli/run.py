"""`pd2onnx run`: run a converted file on stored inputs, or on pictures."""

from __future__ import annotations

import sys
from collections.abc import Mapping, Sequence
from contextlib import closing
from pathlib import Path

from ..api.functions import Api
from ..base.dtypes import Array
from ..base.errors import ConversionError, printable
from ..verify import is_picture
from ..verify.arrays import load_array, save_arrays
from ..verify.engines import ENGINE_HELP, Session, default_engine, run_file
from ..write.atomic import check_output
from .arguments import add_spec_argument, by_name, expanded, named_input, new_parser


def main(api: Api, arguments: Sequence[str]) -> int:
    parser = new_parser("run", "Run an ONNX file.")
    add = parser.add_argument
    add("model", metavar="MODEL.onnx", type=Path)
    forms, what = "PICTURE|NAME=FILE.npy", "a picture to print the answer for, or an input's value"
    add("--input", metavar=forms, type=named_input, action="extend", nargs="+", default=[], help=what)
    add("-o", "--output", metavar="OUT.npz", type=Path, help="where to store the outputs, under their names")
    add("--draw", metavar="OUT.png", type=Path, help="draw the boxes or the mask on the picture")
    add("--engine", metavar="NAME", help=ENGINE_HELP)
    add_spec_argument(parser)
    args = parser.parse_args(arguments)
    pictures = [*map(Path, expanded([file for _, file in args.input if is_picture(file)]))]
    stored = [(name, Path(file)) for name, file in args.input if not is_picture(file)]
    if (args.draw and len(pictures) != 1) or (args.output and len(pictures) > 1):
        parser.error("--draw and -o go with one picture")
    if args.draw and not is_picture(args.draw):
        parser.error("--draw needs the name of a picture, such as out.png")
    files = by_name(parser, "--input", stored)
    for output in filter(None, (args.output, args.draw)):
        check_output(output, [args.model, *files.values(), *pictures, *map(Path, args.spec)])
    arrays = {name: load_array(file) for name, file in files.items()}
    if not pictures:
        _report(run_file(args.model, arrays, args.engine), args.output)
        return 0
    from ..verify.picture_files import read_picture

    with closing(Session(args.model, args.engine or default_engine(), str(args.model))) as session:
        viewer = api.viewer(session, str(args.model), args.spec)
        for path in pictures:
            outputs, answer, doubt = viewer.look(picture := read_picture(path), path, arrays)
            if args.draw:
                if answer is None or (answer.outlines is None and answer.mask is None):
                    raise ConversionError(doubt or "there is nothing to draw: this model gives no boxes and no mask")
                from ..verify.drawing import save_drawing

                save_drawing(args.draw, picture, answer)
            if doubt:
                print(f"warning: the outputs are not decoded: {doubt}", file=sys.stderr)
            _report(outputs, args.output, answer and answer.lines, f"{printable(path)}: " * (len(pictures) > 1))
    return 0


def _report(outputs: Mapping[str, Array], file: Path | None, lines: list[str] | None = None, prefix: str = "") -> None:
    if file:
        save_arrays(file, outputs)
    if lines is None:
        lines = [f"{name}: {array.dtype}{list(array.shape)}" for name, array in outputs.items()]
    elif not lines:
        print(f"{prefix}nothing found", file=sys.stderr)
    for line in lines:
        print(prefix + "\u3000".join(map(printable, line.split("\u3000"))))  # the wide space is text like any other
