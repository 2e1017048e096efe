"""Show pictures to a converted file, which may have the steps before the model inside, those after it, both or none."""

from __future__ import annotations

import json
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from ..base.dtypes import Array
from ..base.errors import ConversionError, printable
from ..paddle.rules.table import OpTable
from ..processing.chain import StepTables
from ..processing.recipe import find_recipe
from ..processing.wrapping import FED, POSTPROCESS, PREPROCESS, picture_position
from ..write.model import TensorSpec
from .answers import Answer, read_answer
from .engines import Session
from .engines.declared import tensor_spec
from .outside import Feed, Machine, Outside
from .stand_ins import as_integers

_INTEGERS = ("characters", "labels", "tokens", "counts", "mask")


class View(NamedTuple):
    outputs: Feed  # the file's own
    answer: Answer | None
    doubt: str = ""  # why there is no answer


def batched(picture: Array, shape: tuple[int | str, ...]) -> Array:
    """Repeat a picture for a file whose batch is fixed."""
    return np.repeat(picture[None], shape[0] if isinstance(shape[0], int) else 1, axis=0)


def as_input(picture: Array, entry: TensorSpec, order: str, title: object) -> Array:
    """Turn RGB into the input of a file with the steps inside."""
    if any(isinstance(side, int) and side != own for side, own in zip(entry.shape[1:3], picture.shape, strict=False)):
        wanted, own = (" x ".join(map(str, shape)) for shape in (entry.shape[1:3], picture.shape[:2]))
        raise ConversionError(
            printable(f"{title} has {own} pixels (height x width), but the model is fixed at {wanted}")
        )
    return batched(picture[..., ::-1] if order == "bgr" else picture, entry.shape).astype(entry.dtype)


class Viewer:
    def __init__(self, session: Session, title: str, ops: OpTable, steps: StepTables, machine: Machine) -> None:
        self.session, self.metadata = session, session.metadata
        self.inputs, outputs = ([*map(tensor_spec, side)] for side in (session.graph.input, session.graph.output))
        self.order = self.metadata.get(PREPROCESS, "")
        if [entry.shape[3:] for entry in self.inputs] != [(3,)]:
            self.order = ""
        roles = self.metadata.get(POSTPROCESS, "").split(",")
        self.roles = roles if any(roles) and len(roles) == len(outputs) else []
        recipe = find_recipe(self.metadata, [each.shape for each in self.inputs], [each.shape for each in outputs])
        if recipe is None:
            raise ConversionError(
                printable(f"{title} does not say how to prepare a picture: ")
                + "convert the model with its configuration file beside it, or give arrays, as --input NAME=FILE.npy"
            )
        self.outside = Outside(recipe, recipe.names(self.metadata), self.inputs, ops, steps, machine)

    def look(self, picture: Array, title: object, arrays: Mapping[str, Array]) -> View:
        """`arrays` take the place of what the steps give for those inputs."""
        if self.order:
            feed = {self.inputs[0].name: as_input(picture, self.inputs[0], self.order, title)}
            pictures = batched(picture, self.inputs[0].shape)
        else:
            pictures = batched(picture, self.inputs[picture_position(self.inputs)].shape)
            feed = self.outside._replace(inputs=[e for e in self.inputs if e.name not in arrays]).feed(pictures)
        outputs = dict(zip(self.session.outputs, self.session.run({**feed, **arrays}), strict=True))
        try:
            answers, names = self._answers(list(outputs.values()), pictures)
        except ConversionError as error:
            return View(outputs, None, str(error))
        return View(outputs, read_answer(answers, names, self.outside.recipe))

    def _answers(self, results: list[Array], pictures: Array) -> tuple[Feed, list[str] | None]:
        outside = self.outside._replace(inputs=self._inputs_of_model()) if self.order else self.outside
        if not self.roles:
            return outside.answers(results, pictures)
        answers = dict(zip(self.roles, results, strict=True))
        for role in answers.keys() & _INTEGERS:  # an engine may have floats only
            answers[role] = as_integers(answers[role], np.dtype(np.int32))
        # Without the steps before it, the file answers in the pixels that it was fed: take the last step again.
        if not self.order and "mask" in answers:
            return outside.answers([answers["mask"][:, None]], pictures)
        if not self.order and {"boxes", "counts"} <= answers.keys():
            return outside.answers([answers["boxes"], answers["counts"]], pictures)
        return answers, outside.names

    def _inputs_of_model(self) -> list[TensorSpec]:
        try:
            return [TensorSpec(name, dtype, tuple(shape)) for name, dtype, shape in json.loads(self.metadata[FED])]
        except (KeyError, TypeError, ValueError, RecursionError) as error:
            raise ConversionError(f"the metadata '{FED}' does not list the inputs that the steps feed") from error
