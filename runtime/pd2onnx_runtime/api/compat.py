"""The command lines and the function of paddle2onnx and p2o, so that old scripts need only a new program name."""

from __future__ import annotations

import argparse
import ast
import os
import sys
import warnings
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from .. import VERSION
from ..base.errors import ConversionError
from ..base.paths import archive_stem
from ..onnx_ops.schemas import OPSETS
from ..paddle.normalize.interface import FREE
from ..paddle.read.locate import GRAPH_SUFFIXES
from ..verify import USUAL_ENGINE as USUAL_BACKEND
from .functions import Api, PathLike, Report
from .options import DEFAULT_OPSET
from .rising import Files, Rising, to_lowest

_SHORT_FLAGS = {
    "--model_dir": "-m",
    "--model_filename": "-mf",
    "--params_filename": "-pf",
    "--save_file": "-s",
    "--opset_version": "-ov",
    "--deploy_backend": "-d",
}
# Settings that change nothing here: the values that ask for nothing, and what to say about any other.
_WITHOUT_MEANING: dict[str, tuple[tuple[Any, ...], str]] = {
    "dist_prim_all": ((False,), "ops are converted whole"),
    "verbose": ((False,), "use pd2onnx inspect"),
    "optimize_tool": ((), "pd2onnx optimizes the graph itself"),
    "deploy_backend": ((USUAL_BACKEND,), "choose an engine with --target"),
    "external_file": (("",), "above 2 GB the weights go to OUT.onnx.data"),
    "calibration_file": (("",), "quantization scales stay in the model"),
    "custom_op_info": (("{}", {}), "write a rule and pass it with --spec"),
    "enable_experimental_op": ((True,), "there are no experimental ops"),
    "enable_dev_version": ((True,), "there is one converter"),
    "enable_paddle_fallback": ((False,), "an op without a rule is refused"),
}
_FLAGS_WITHOUT_MEANING = {
    "--enable_dist_prim_all": "dist_prim_all",
    "--enable_verbose": "verbose",
    "--optimize_tool": "optimize_tool",
    "--deploy_backend": "deploy_backend",
    "--external_filename": "external_file",
    "--save_calibration_file": "calibration_file",
    "--custom_ops": "custom_op_info",
    "--enable_dev_version": "enable_dev_version",
    "--enable_paddle_fallback": "enable_paddle_fallback",
}
_SAVING_KEYWORDS = (
    *("output_spec", "input_names_after_prune", "with_hook", "combine_params", "clip_extra", "skip_forward"),
    "skip_prune_program",
)

Say = Callable[[str], None]


def is_old_command(arguments: Sequence[str]) -> bool:
    return _is_paddle2onnx_form(arguments) or _is_p2o_form(arguments)


def run_old_command(api: Api, arguments: Sequence[str]) -> Report:
    if _is_paddle2onnx_form(arguments):
        return run_paddle2onnx(api, arguments, "pd2onnx", f"pd2onnx {VERSION}", to_lowest)
    parser = argparse.ArgumentParser(prog="pd2onnx", allow_abbrev=False)
    for name in ("model", "params", "output"):
        parser.add_argument(name)
    parser.add_argument("--opset", type=int, default=DEFAULT_OPSET)
    parser.add_argument("--strict", action="store_true")
    parser.add_argument("--debug", action="store_true")
    args = parser.parse_args(arguments)
    return api.convert(args.model, args.output, args.params, args.opset, strict=args.strict)


def _is_paddle2onnx_form(arguments: Sequence[str]) -> bool:
    return any(argument.partition("=")[0] in ("--model_dir", "-m", "-v", "--save_file", "-s") for argument in arguments)


def _is_p2o_form(arguments: Sequence[str]) -> bool:
    plain = [word for before, word in zip(["", *arguments], arguments, strict=False) if before != "--opset"]
    files = [word for word in plain if word.partition("=")[0] not in ("--opset", "--strict", "--debug")]
    return len(files) == 3 and not any(word.startswith("-") for word in files) and not _is_a_model(files[2])


def _is_a_model(word: str) -> bool:
    """Three models without -o must not pass for a graph, its weights and an output, which would be replaced."""
    return os.path.isdir(word) or word.lower().endswith(GRAPH_SUFFIXES) or archive_stem(word) is not None


def run_paddle2onnx(api: Api, arguments: Sequence[str], program: str, version: str, rising: Rising) -> Report:
    args = _paddle2onnx_parser(program, version).parse_args(arguments)

    def say(message: str) -> None:
        print(f"note: {message}", file=sys.stderr)

    for flag, setting in _FLAGS_WITHOUT_MEANING.items():
        _note_no_meaning(say, flag, setting, getattr(args, flag[2:]))
    folder = Path(args.model_dir)
    model, params = (
        folder / (args.model_filename or ""),
        folder / args.params_filename if args.params_filename else None,
    )
    names = args.output_names or {}
    if not isinstance(names, dict):
        outputs = [output["name"] for output in api.inspect(model, params)["outputs"]]
        if len(names) != len(outputs):
            raise ConversionError(f"--output_names has {len(names)} names, but the model has {len(outputs)} outputs")
        names = dict(zip(outputs, names, strict=True))
    return _convert_rising(
        api,
        say,
        (model, args.save_file, params),
        args.opset_version,
        rising if args.enable_auto_update_opset else None,
        check=args.enable_onnx_checker,
        optimize=args.enable_optimization,
        fp16=args.export_fp16_model,
        input_shapes={name: _with_free_sizes(sizes) for name, sizes in (args.input_shape_dict or {}).items()},
        rename=names,
    )


def _with_free_sizes(sizes: Any) -> Any:
    """To paddle2onnx, -1 makes a size dynamic even where the model has fixed it."""
    return [FREE if size in (-1, None) else size for size in sizes] if isinstance(sizes, list | tuple) else sizes


def _paddle2onnx_parser(program: str, version: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog=program, description=f"{version}: the flags of paddle2onnx.")

    def add(flag: str, **settings: Any) -> None:
        parser.add_argument(flag, *([_SHORT_FLAGS[flag]] if flag in _SHORT_FLAGS else []), **settings)

    add("--model_dir", required=True)
    add("--model_filename")
    add("--params_filename")
    add("--save_file", required=True)
    add("--opset_version", type=int, default=OPSETS[0])
    for flag in ("--enable_auto_update_opset", "--enable_onnx_checker", "--enable_optimization"):
        add(flag, type=_literal(bool, "True or False"), default=True)
    add("--export_fp16_model", type=_literal(bool, "True or False"), default=False)
    add("--input_shape_dict", type=_literal(dict, "a dictionary such as \"{'x': [1, 3, 224, 224]}\""))
    add("--output_names", type=_literal(list | dict, "a list of new names, or a dictionary from old to new"))
    for flag in _FLAGS_WITHOUT_MEANING:
        add(flag, type=_literal(bool, "True or False") if flag.startswith("--enable") else str)
    add("--debug", action="store_true")
    parser.add_argument("--version", "-v", action="version", version=version)
    return parser


def _literal(kind: Any, expected: str) -> Callable[[str], Any]:
    def parse(text: str) -> Any:
        try:
            value = ast.literal_eval(text or "None")
        except (ValueError, SyntaxError):
            value = text
        if not isinstance(value, kind) and (value is not None or kind is bool):
            raise argparse.ArgumentTypeError(f"expected {expected}, not {text!r}")
        return value

    return parse


def _note_no_meaning(say: Say, name: str, setting: str, value: Any) -> None:
    neutral, reason = _WITHOUT_MEANING[setting]
    if value is not None and value not in neutral:
        say(f"{name} has no effect: {reason}")


def _convert_rising(api: Api, say: Say, files: Files, opset: int, rising: Rising | None, **options: Any) -> Report:
    if rising is None:
        return api.convert(*files, opset, **options)
    report, reason = rising(api, files, opset, options)
    if report.opset != opset:
        say(f"raised the opset from {opset} to {report.opset}, {reason}")
    return report


class Exporters:
    def __init__(self, api: Api, rising: Rising = to_lowest) -> None:
        self._api = api
        self._rising = rising

    def export(
        self,
        model_filename: PathLike,
        params_filename: PathLike | None = None,
        save_file: PathLike | None = None,
        opset_version: int = 7,
        auto_upgrade_opset: bool = True,
        dist_prim_all: bool = False,
        verbose: bool = False,
        enable_onnx_checker: bool = True,
        enable_experimental_op: bool = True,
        enable_optimize: bool = True,
        custom_op_info: Any = None,
        deploy_backend: str = USUAL_BACKEND,
        calibration_file: str = "",
        external_file: str = "",
        export_fp16_model: bool = False,
        optimize_tool: str | None = None,
    ) -> bytes | None:
        """`paddle2onnx.export`. Without `save_file`, return the model's bytes. Notes are Python warnings."""
        settings = locals()
        import tempfile  # not at the top, where it would slow every conversion's start

        notes: list[str] = []
        for setting in _WITHOUT_MEANING:
            _note_no_meaning(notes.append, setting, setting, settings.get(setting))
        with tempfile.TemporaryDirectory() as scratch:
            report = _convert_rising(
                self._api,
                notes.append,
                (model_filename, save_file or Path(scratch, "model.onnx"), params_filename or None),
                opset_version,
                self._rising if auto_upgrade_opset else None,
                check=enable_onnx_checker,
                optimize=enable_optimize,
                fp16=export_fp16_model,
            )
            for note in notes + report.warnings:
                warnings.warn(note, stacklevel=2)
            if save_file:
                return None
            if report.size > report.path.stat().st_size:
                raise ConversionError("the model is larger than 2 GB, so it needs save_file")
            return report.path.read_bytes()

    def export_layer(self, layer: Any, output: PathLike, input_spec: Sequence[Any], **options: Any) -> Report:
        """Convert a live `paddle.nn.Layer` or a function, in evaluation mode. The options are those of `convert`."""
        from .live import saved

        with saved(layer, input_spec) as model:
            return self._api.convert(model, output, **options)

    def dygraph2onnx(
        self,
        layer: Any,
        save_file: PathLike,
        input_spec: Sequence[Any] | None = None,
        opset_version: int = 9,
        **configs: Any,
    ) -> None:
        """`paddle2onnx.dygraph2onnx`. A keyword goes to `paddle.jit.save` if it is one of its own, or to `export`."""
        from .live import saved

        saving = {name: configs.pop(name) for name in _SAVING_KEYWORDS if name in configs}
        with saved(layer, input_spec, **saving) as model:
            self.export(model, None, save_file, opset_version, **configs)
