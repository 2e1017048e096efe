"""The functions that `pd2onnx` exports, bound to a table of rules."""

from __future__ import annotations

import os
import warnings
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..base.errors import ConversionError, UnsupportedModel, printable
from ..base.progress import Progress, no_progress
from ..base.scratch import scratch_space
from ..calibrate.outcome import Precision
from ..paddle.normalize.interface import InputShape
from ..paddle.read import read_model, read_program
from ..paddle.read.locate import ModelFiles, locate
from ..verify import is_picture
from ..verify.outcome import OutputCheck, doubts
from ..write.atomic import check_output
from ..write.files import PROTOBUF_LIMIT, data_path, write_model
from ..write.model import EncodedModel, TensorSpec
from ..write.wire import chunks_of, length_of
from .destination import output_path
from .metadata import named_files, with_metadata
from .options import Options
from .pipeline import Conversion, convert_program
from .tables import Tables

if TYPE_CHECKING:
    import onnx

    from ..base.dtypes import Array
    from ..calibrate.verifying import Int8Verifier
    from ..verify.engines import Session
    from ..verify.verifier import Verifier
    from ..verify.viewing import Viewer
    from .verifying_steps import StepsVerifier

    Samples = str | os.PathLike[str] | Mapping[str, Array] | Sequence[Mapping[str, Array]]

PathLike = str | os.PathLike[str]
SpecCompiler = Callable[[Tables, Sequence[Path]], Tables]  # adds users' specs to the tables


@dataclass(frozen=True)
class Report:
    """What `convert` wrote. `size` is in bytes, external data included."""

    path: Path
    opset: int
    size: int
    inputs: list[TensorSpec]
    outputs: list[TensorSpec]
    warnings: list[str]
    verification: list[OutputCheck] = field(default_factory=list)
    precision: Precision | None = None
    steps: list[str] = field(default_factory=list)


class Api:
    def __init__(self, tables: Tables, compile_specs: SpecCompiler) -> None:
        self._built_in = tables
        self._compile_specs = compile_specs

    @scratch_space()
    def convert(
        self,
        model: PathLike,
        output: PathLike | None = None,
        params: PathLike | None = None,
        opset: int | None = None,
        *,
        target: str | None = None,
        strict: bool = False,
        optimize: bool = True,
        fp16: bool = False,
        input_shapes: Mapping[str, InputShape] | None = None,
        outputs: Sequence[str] | None = None,
        rename: Mapping[str, str] | None = None,
        metadata: Mapping[str, str] | None = None,
        specs: Sequence[PathLike] = (),
        external_data: bool = False,
        check: bool = False,
        verify: bool = False,
        nms: str = "exact",
        inputs: Sequence[str] | Mapping[str, Array | PathLike] | None = None,
        feeds: Mapping[str, Array | PathLike] | None = None,
        expected: PathLike | Sequence[Array] | Mapping[str, Array] | None = None,
        progress: Progress | None = None,
        lengths: bool = False,
        int8: bool = False,
        calibrate: Samples | None = None,
        preprocess: str | None = None,
        postprocess: bool = False,
        labels: PathLike | None = None,
        metadata_files: Mapping[str, PathLike] | None = None,
    ) -> Report:
        """Convert a model, given as its folder, graph file or path prefix, and write the ONNX file.

        `output` is a file or a folder, by default NAME.onnx here. Raises `ConversionError`, leaving it untouched.
        `verify` holds the result against Paddle, or against `expected`, on `feeds` or on seeded inputs.
        `inputs` names the values to cut at; as a mapping, it stands for `feeds`.
        """
        if isinstance(inputs, Mapping):
            if feeds is not None:
                raise ConversionError("with feeds, inputs must be a list of names")
            inputs, feeds = None, inputs
        options = Options(
            opset,
            strict,
            optimize,
            fp16,
            input_shapes or {},
            outputs or (),
            rename or {},
            metadata or {},
            inputs or (),
            nms,
            target,
            lengths=lengths,
            int8=int8,
            calibrate=calibrate,
            preprocess=preprocess,
            postprocess=postprocess,
        )
        files, progress = _locate(model, params), progress or no_progress
        path = output_path(output, model, files.name)
        if not verify and (feeds or expected is not None):
            raise ConversionError("arrays as inputs, feeds and expected are for verifying: add verify=True")
        data = [
            Path(file) for file in (*(feeds or {}).values(), expected, calibrate) if isinstance(file, str | os.PathLike)
        ]
        sources = [*files.on_disk, *map(Path, specs), *data]
        sources += named_files(labels, metadata_files)
        check_output(path, sources)
        check_output(data_path(path), sources)
        tables = self._tables(specs)
        options, notes = with_metadata(options, files, tables, labels, metadata_files)
        verifier = _any_verifier(files, tables, options, feeds or {}, expected) if verify else None
        encoded, opset, losses, precision, steps = self._run(files, tables, options, progress)
        with write_model(encoded, path, external_data, progress) as staged:
            if check:
                _check(staged.path)
            checks = verifier.verify(staged.path, encoded) if verifier else []
        notes += losses + doubts(checks)
        return Report(path, opset, staged.size, encoded.inputs, encoded.outputs, notes, checks, precision, list(steps))

    @scratch_space()
    def to_proto(
        self,
        model: PathLike,
        params: PathLike | None = None,
        opset: int | None = None,
        *,
        target: str | None = None,
        strict: bool = False,
        optimize: bool = True,
        fp16: bool = False,
        input_shapes: Mapping[str, InputShape] | None = None,
        outputs: Sequence[str] | None = None,
        rename: Mapping[str, str] | None = None,
        metadata: Mapping[str, str] | None = None,
        specs: Sequence[PathLike] = (),
        nms: str = "exact",
        inputs: Sequence[str] | None = None,
        lengths: bool = False,
        int8: bool = False,
        calibrate: Samples | None = None,
        preprocess: str | None = None,
        postprocess: bool = False,
        labels: PathLike | None = None,
        metadata_files: Mapping[str, PathLike] | None = None,
    ) -> onnx.ModelProto:
        """Convert a model in memory. Losses are reported through Python's `warnings`."""
        import onnx

        options = Options(
            opset,
            strict,
            optimize,
            fp16,
            input_shapes or {},
            outputs or (),
            rename or {},
            metadata or {},
            inputs or (),
            nms,
            target,
            lengths=lengths,
            int8=int8,
            calibrate=calibrate,
            preprocess=preprocess,
            postprocess=postprocess,
        )
        files, tables = _locate(model, params), self._tables(specs)
        options, notes = with_metadata(options, files, tables, labels, metadata_files)
        encoded, _, losses, *_ = self._run(files, tables, options, no_progress)
        if length_of(pieces := encoded.inline()) > PROTOBUF_LIMIT:
            raise ConversionError("the model is larger than the 2 GB that a ModelProto can hold: use convert")
        for loss in notes + losses:
            warnings.warn(loss, stacklevel=3)
        return onnx.load_model_from_string(b"".join(chunks_of(pieces)))

    @scratch_space()
    def inspect(
        self,
        model: PathLike,
        params: PathLike | None = None,
        *,
        specs: Sequence[PathLike] = (),
        values: bool = False,
        input_shapes: Mapping[str, InputShape] | None = None,
        nms: str = "exact",
        lengths: bool = False,
    ) -> dict[str, Any]:
        """Describe a model: its interface, weights and ops, what is unsupported, and where it converts."""
        from .inspection import describe_model

        files, tables = _locate(model, params), self._tables(specs)
        program = (read_model if files.params else read_program)(files, tables.ops)
        options = Options(input_shapes=input_shapes or {}, nms=nms, lengths=lengths)
        return describe_model(program, tables, options, values)

    def targets(self, *, specs: Sequence[PathLike] = ()) -> list[dict[str, Any]]:
        """Describe the engines that `target` can name."""
        from .targets import describe_target

        table = self._tables(specs).rewrites
        return [describe_target(table.engine(name)) for name in table.targets]

    def supported_ops(self, *, specs: Sequence[PathLike] = ()) -> list[str]:
        """List the Paddle ops that have a rule."""
        return sorted({name.removeprefix("custom_op.") for name in self._tables(specs).ops.families})

    def describe_op(self, name: str, *, specs: Sequence[PathLike] = ()) -> dict[str, Any]:
        """Describe one op's rule."""
        from .inspection import describe_op

        return describe_op(self._tables(specs).ops, name)

    def viewer(self, session: Session, title: str, specs: Sequence[PathLike]) -> Viewer:
        """For `pd2onnx run`, which shows pictures to a file."""
        from .pictures import viewer_of

        return viewer_of(session, title, self._tables(specs))

    def _tables(self, specs: Sequence[PathLike]) -> Tables:
        if isinstance(specs, str | os.PathLike):
            raise ConversionError("specs must be a list of files, not one file")
        return self._compile_specs(self._built_in, [*map(Path, specs)]) if specs else self._built_in

    def _run(self, files: ModelFiles, tables: Tables, options: Options, progress: Progress) -> Conversion:
        try:
            return convert_program(read_model(files, tables.ops), tables, options, progress)
        except UnsupportedModel as refusal:
            refusal.model = str(files.graph)
            raise


def _locate(model: PathLike, params: PathLike | None) -> ModelFiles:
    return locate(Path(model), None if params is None else Path(params))


def _any_verifier(
    files: ModelFiles, tables: Tables, options: Options, feeds: Mapping[str, Any], expected: Any
) -> Verifier | Int8Verifier | StepsVerifier:
    if not feeds and isinstance(options.calibrate, str | os.PathLike) and os.path.isdir(options.calibrate):
        from ..verify.picture_files import pictures_in

        feeds = {"image": pictures_in(Path(options.calibrate))[0]}
    if options.has_steps:
        from .verifying_steps import Int8StepsVerifier, StepsVerifier

        steps = StepsVerifier(files, tables, options, feeds, expected, partial(_verifier, files, tables))
        return Int8StepsVerifier(steps) if options.int8 else steps
    if any(map(is_picture, feeds.values())):
        from .pictures import outside_of, with_picture_prepared

        outside = outside_of(read_program(files, tables.ops), tables, options, "a picture as --input")
        feeds = with_picture_prepared(feeds, outside, options.rename)
    return _verifier(files, tables, options, feeds, expected)


def _verifier(
    files: ModelFiles, tables: Tables, options: Options, inputs: Mapping[str, Any], expected: Any
) -> Verifier | Int8Verifier:
    from ..verify.subject import Subject
    from ..verify.verifier import Verifier

    if options.int8:
        from ..calibrate.verifying import Int8Verifier

        whole = replace(options, int8=False, calibrate=None)
        plain = _verifier(files, tables, whole, inputs, expected)
        assert isinstance(plain, Verifier)
        return Int8Verifier(
            plain, lambda: convert_program(read_model(files, tables.ops), tables, whole).model, options.calibrate
        )

    def convert_up_to(values: Sequence[str]) -> EncodedModel:
        cut = replace(options, outputs=values, rename={}, strict=False, may_drop_inputs=True)
        return convert_program(read_model(files, tables.ops), tables, cut).model

    engine = tables.target(options).engine.settings.runner
    subject = Subject(files, tables.ops, options.interface, options.fp16, convert_up_to, options.strict, engine)
    return Verifier(subject, inputs, expected)


def _check(path: Path) -> None:
    import onnx

    try:
        onnx.checker.check_model(path, full_check=True)
    except (onnx.checker.ValidationError, onnx.shape_inference.InferenceError) as error:
        raise ConversionError(printable(f"ONNX's checker rejects the result: {error}")) from error
