"""Argument forms that several subcommands share."""

from __future__ import annotations

import argparse
from collections.abc import Sequence


def new_parser(command: str, description: str, epilog: str | None = None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog=f"pd2onnx {command}".strip(), description=description, epilog=epilog, allow_abbrev=False
    )
    parser.add_argument("--debug", action="store_true", help="show the traceback of an internal error")
    return parser


def pair(text: str) -> tuple[str, str]:
    name, separator, value = text.partition("=")
    if not name or not separator:
        raise argparse.ArgumentTypeError(f"expected NAME=VALUE, not {text!r}")
    return name, value


def by_name(parser: argparse.ArgumentParser, flag: str, pairs: Sequence[tuple[str, str]]) -> dict[str, str]:
    names = [name for name, _ in pairs]
    for name in names:
        if names.count(name) > 1:
            parser.error(f"{flag} names {name!r} twice")
    return dict(pairs)
