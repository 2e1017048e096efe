"""`pd2onnx A B C -o FOLDER`: convert each, whatever becomes of the others."""

from __future__ import annotations

import argparse
import sys
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from ..api.destination import file_names
from ..api.functions import Report
from ..base.errors import printable
from ..calibrate.outcome import precision_lines
from ..verify.outcome import check_lines
from .failures import Failure, failure_of
from .formatting import file_size, plain_data, print_json, table_lines


def convert_each(convert: Callable[[str, Path], Report], models: Sequence[str], args: argparse.Namespace) -> int:
    results: dict[str, Report | Failure] = {}
    for model, name in zip(models, file_names([*map(Path, models)]), strict=True):
        try:
            results[model] = report = convert(model, Path(args.output, name))
        except Exception as error:
            results[model] = failure = failure_of(error, args.debug)
            print(f"pd2onnx: {printable(model)}: {failure.message}", file=sys.stderr)
            continue
        if not args.quiet and not args.json:
            for warning in report.warnings:
                print(f"warning: {printable(model)}: {warning}", file=sys.stderr)
            for line in precision_lines(report.precision) + check_lines(report.verification):
                print(f"{printable(model)}: {line}")
    if args.json:
        print_json([{"model": model, **_fields(result)} for model, result in results.items()])
    elif not args.quiet:
        print("\n".join(_table(results)))
    return max((result.code for result in results.values() if isinstance(result, Failure)), default=0)


def _fields(result: Report | Failure) -> dict[str, object]:
    return {"error": result.message} if isinstance(result, Failure) else {"error": None, **plain_data(result)}


def _table(results: dict[str, Report | Failure]) -> Iterator[str]:
    rows = [("model", "result", "opset", "size", "warnings")]
    for model, result in results.items():
        if isinstance(result, Failure):
            rows.append((model, "failed", "", "", ""))
        else:
            rows.append((model, str(result.path), str(result.opset), file_size(result.size), str(len(result.warnings))))
    yield from table_lines(rows)
    yield f"converted {sum(isinstance(result, Report) for result in results.values())} of {len(results)}"
