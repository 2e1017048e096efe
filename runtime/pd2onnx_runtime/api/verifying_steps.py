"""`--verify` for a conversion with `--preprocess` or `--postprocess`."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from ..base.dtypes import Array
from ..base.errors import ConversionError
from ..calibrate.verifying import Int8Verifier
from ..paddle.program import Input, Var
from ..paddle.read import read_model, read_program
from ..paddle.read.locate import ModelFiles
from ..processing.wrapping import PICTURE, POSTPROCESS, picture_position
from ..verify import is_picture, pictures
from ..verify.engines import Session
from ..verify.given import given_inputs, in_order_of
from ..verify.outcome import OutputCheck
from ..verify.outside import Feed, Machine
from ..verify.picture_files import read_picture
from ..verify.verifier import Verifier
from ..verify.viewing import as_input, batched
from ..verify.wrapped import Wrapped, file_feed, verify_wrapped
from ..write.model import EncodedModel, TensorSpec
from .options import Options
from .pictures import outside_of, with_picture_prepared
from .pipeline import convert_program
from .tables import Tables

_PAGE, _LINE = (203, 310), (37, 290)  # sizes that every step has to change


class StepsVerifier:
    """Made before the conversion, so that a missing package or file is reported at once."""

    def __init__(
        self,
        files: ModelFiles,
        tables: Tables,
        options: Options,
        feeds: Mapping[str, Any],
        expected: Any,
        verifier_of: Callable[[Options, Mapping[str, Any], Any], Verifier | Int8Verifier],
    ) -> None:
        self.files, self.tables, self.options, self.feeds, self.verifier_of = files, tables, options, feeds, verifier_of
        if expected is not None and not feeds:
            raise ConversionError("--expected needs the input that gave it: add --input PICTURE")
        self.outside = outside_of(read_program(files, tables.ops), tables, options, "--verify")
        self.usual = self._verifier(self._bare_options({}), {}, expected)
        self.picture = next((read_picture(file) for file in feeds.values() if is_picture(file)), None)

    def verify(self, path: Path, model: EncodedModel) -> list[OutputCheck]:
        options, stored = self.options, self.usual.expected
        machine = Machine(self.tables.target(options), self.usual.subject.engine)
        subject = Wrapped(
            self.outside, machine, options.preprocess, self._roles, self._bare, self.usual.tolerance, options.strict
        )
        given = self.given(model)
        names = [entry.name for entry in model.outputs]
        return verify_wrapped(
            subject, path, model, given, None if stored is None else in_order_of(names, stored, options.rename)
        )

    def given(self, model: EncodedModel) -> Array | Feed:
        return self._pictures(model.inputs[0]) if self.options.preprocess else self._own_feed()

    def _verifier(self, options: Options, feeds: Mapping[str, Any], expected: Any) -> Verifier:
        verifier = self.verifier_of(options, feeds, expected)
        assert isinstance(verifier, Verifier)  # the bare model is never int8
        return verifier

    def _roles(self, session: Session) -> list[str]:
        if not self.options.postprocess:
            return []
        return list(self.options.outputs or session.metadata[POSTPROCESS].split(","))

    def _bare_options(self, shapes: Mapping[str, tuple[int, ...]]) -> Options:
        options = self.options
        outputs = () if options.postprocess else options.outputs
        options = replace(options, preprocess=None, postprocess=False, int8=False, calibrate=None)
        return replace(options, input_shapes=shapes, outputs=outputs, rename={})

    def _bare(self, feed: Feed) -> tuple[EncodedModel, Verifier]:
        program = read_model(self.files, self.tables.ops)
        shapes = {name: array.shape for name, array in feed.items()}
        options = self._bare_options(shapes)
        return convert_program(program, self.tables, options).model, self._verifier(options, feed, None)

    def _seeded(self, sides: tuple[int | str, ...] = ("", "")) -> Array:
        recipe = self.outside.recipe
        is_text = recipe.unclip_ratio is not None or recipe.names_key == "character"
        usual = _LINE if is_text and isinstance(self._picture_input.shape[2], int) else _PAGE
        height, width = (side if isinstance(side, int) else size for side, size in zip(sides, usual, strict=True))
        drawn = (pictures.text if is_text else pictures.shapes)(height, width, np.random.default_rng(0))
        return np.broadcast_to(np.round((drawn + 1) * 127.5), (height, width, 3)).astype(np.uint8)

    @property
    def _picture_input(self) -> TensorSpec:
        return self.outside.inputs[picture_position(self.outside.inputs)]

    def _pictures(self, entry: TensorSpec) -> Array:
        """RGB, whatever the file takes."""
        arrays = {name: file for name, file in self.feeds.items() if not is_picture(file)}
        if self.picture is not None and len(self.feeds) > 1:
            raise ConversionError("with --preprocess the model has one input, so give one picture")
        if not arrays:
            picture = self._seeded(entry.shape[1:3]) if self.picture is None else self.picture
            return as_input(
                picture, entry._replace(dtype="uint8"), "rgb", next(iter(self.feeds.values()), "the picture")
            )
        given = given_inputs([Input(PICTURE, Var(PICTURE), "uint8", entry.shape)], arrays, self.options.rename)[PICTURE]
        return given[..., ::-1] if self.options.preprocess == "bgr" else given

    def _own_feed(self) -> Feed:
        outside, feeds = self.outside, self.feeds
        if self.picture is not None:
            feeds = with_picture_prepared(feeds, outside, self.options.rename)
        elif not feeds and not outside.recipe.is_assumed:
            feeds = outside.feed(batched(self._seeded(), self._picture_input.shape))
        declared = [Input(entry.name, Var(entry.name), entry.dtype, entry.shape) for entry in outside.inputs]
        given = given_inputs(declared, feeds, self.options.rename)
        if missing := [entry.name for entry in declared if entry.name not in given]:
            raise ConversionError(f"--verify with --postprocess needs every input: add --input {missing[0]}=FILE.npy")
        return {entry.name: given[entry.name] for entry in declared}


class Int8StepsVerifier(Int8Verifier):
    """The float32 file that the int8 one is held against has the steps too."""

    def __init__(self, steps: StepsVerifier) -> None:
        floats = replace(steps.options, int8=False, calibrate=None)

        def convert_plainly() -> EncodedModel:
            return convert_program(read_model(steps.files, steps.tables.ops), steps.tables, floats).model

        super().__init__(steps.usual, convert_plainly, None)
        self.steps = steps

    def _verify_floats(self, path: Path, whole: EncodedModel) -> list[OutputCheck]:
        return self.steps.verify(path, whole)

    def _feeds(self, session: Session, model: EncodedModel) -> tuple[str, list[Feed]]:
        return "the same input", [file_feed(model, self.steps.given(model), self.steps.options.preprocess)]
