"""Argument forms that several subcommands share."""

from __future__ import annotations

import argparse
import os
from collections.abc import Sequence
from typing import TypeVar

from ..verify import is_picture

_T = TypeVar("_T")


def new_parser(command: str, description: str, epilog: str | None = None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog=f"pd2onnx {command}".strip(), description=description, epilog=epilog, allow_abbrev=False
    )
    parser.add_argument("--debug", action="store_true", help="show the traceback of an internal error")
    return parser


def add_model_arguments(parser: argparse.ArgumentParser, several: bool = False) -> None:
    add, forms = parser.add_argument, "a model's folder, archive, graph file or path prefix"
    if several:
        add("models", metavar="MODEL", nargs="+", help=f"{forms}; several need -o FOLDER")
    else:
        add("model", metavar="MODEL", help=forms)
    add("--params", metavar="FILE", help="the weight file, if it is not beside the graph")
    add_spec_argument(parser)


def add_spec_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--spec", metavar="RULES.yaml", action="append", default=[], help="add rules, rewrites, steps or an engine"
    )


def expanded(paths: Sequence[str]) -> list[str]:
    """Expand `*` and `?`, which the shells of Windows leave to the program. A path that comes twice counts once."""
    found: list[str] = []
    for path in paths:
        matches = []
        if {"*", "?"} & set(path) and not os.path.lexists(path):
            import glob

            matches = sorted(glob.glob(path.replace("[", "[[]")))
        found += matches or [path]
    return list(dict.fromkeys(found))


def pair(text: str) -> tuple[str, str]:
    name, separator, value = text.partition("=")
    if not name or not separator:
        raise argparse.ArgumentTypeError(f"expected NAME=VALUE, not {text!r}")
    return name, value


def named_input(text: str) -> tuple[str, str]:
    """Read `x=FILE`, or a picture, which needs no name."""
    return ("image", text) if is_picture(text) and ("=" not in text or os.path.exists(text)) else pair(text)


def named_shape(text: str) -> tuple[str, list[int | str]]:
    """Read `x=batch,3,-1`; `x=` is a scalar. The conversion judges the sizes."""
    name, sizes = pair(text)
    words = [word.strip() for word in sizes.strip("[]() ").split(",")] if sizes.strip("[]() ") else []
    return name, [int(word) if word.removeprefix("-").isdecimal() else word for word in words]


def by_name(parser: argparse.ArgumentParser, flag: str, pairs: Sequence[tuple[str, _T]]) -> dict[str, _T]:
    names = [name for name, _ in pairs]
    for name in names:
        if names.count(name) > 1:
            parser.error(f"{flag} names {name!r} twice")
    return dict(pairs)
