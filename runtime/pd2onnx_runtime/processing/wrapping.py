"""Put a recipe's steps around a model, and give the result the inputs and outputs that the user asks for."""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ..base.errors import ConversionError, Origin, printable, unknown
from ..graph import Value
from ..lower.boundary import declare_input, pack
from ..paddle.normalize.interface import Interface, fix_input_shapes, rename
from ..paddle.program import Input, Program, TensorType, Var
from ..paddle.rules.builder import RuleBuilder
from ..paddle.rules.table import Item
from ..passes.dead_code import remove_dead_nodes
from .chain import Chain, StepTables, fixed_sides
from .folding import fold_into_convolution
from .recipe import Recipe, Shapes, find_recipe, likely_names_key

PICTURE = "image"
# The metadata that says what is inside: the order of the channels, the inputs that the steps feed, what each output is.
PREPROCESS, FED, POSTPROCESS = "preprocess", "preprocess_feeds", "postprocess"

_WHERE_TO_GET_ONE = (
    "the model's inference.yml, infer_cfg.yml or deploy.yaml, and none with steps lies beside the graph. "
    "Name one with --metadata-file inference.yml=FILE. An older text recognizer needs only --labels DICTIONARY"
)


class Wishes(NamedTuple):
    order: str | None  # of the picture's channels; None leaves the steps before the model out
    has_answers: bool
    interface: Interface
    metadata: Mapping[str, str]


def recorded_shapes(program: Program) -> tuple[Shapes, Shapes]:
    outputs = [var.type.shape if isinstance(var.type, TensorType) else () for var in program.body.yields]
    return [entry.shape for entry in program.inputs], outputs


def with_labels(metadata: Mapping[str, str], labels: Sequence[str], program: Program) -> dict[str, str]:
    inputs, outputs = recorded_shapes(program)
    recipe = find_recipe(metadata, inputs, outputs)
    return {**metadata, recipe.names_key if recipe else likely_names_key(outputs): "\n".join(labels)}


def recipe_of(shapes: tuple[Shapes, Shapes], metadata: Mapping[str, str], user: str) -> Recipe:
    if recipe := find_recipe(metadata, *shapes):
        return recipe
    raise ConversionError(f"{user} needs {_WHERE_TO_GET_ONE}")


def picture_position(inputs: Sequence[tuple[str, str, Sequence[object]]]) -> int:
    """Find, among names, dtypes and shapes, the input that takes the picture."""
    fitting = [
        index
        for index, (_, dtype, shape) in enumerate(inputs)
        if dtype == "float32" and len(shape) == 4 and (shape[1] == 3 or not isinstance(shape[1], int))
    ]
    if len(fitting) != 1:
        raise ConversionError(f"the steps need one input of float32 [N, 3, H, W], and the model has {len(fitting)}")
    return fitting[0]


class Wrapping:
    """Make it from the program as it was read; then `normalize` with `interface`, `lower` with `feed`, and `finish`."""

    def __init__(self, program: Program, wishes: Wishes, tables: StepTables) -> None:
        self.program, self.wishes, self.tables = program, wishes, tables
        self.metadata = dict(wishes.metadata)
        flag = "--preprocess" if wishes.order else "--postprocess"
        self.recipe = recipe_of(recorded_shapes(program), wishes.metadata, flag)
        asked = wishes.interface
        if asked.inputs:
            raise ConversionError("--inputs cuts off the input that the steps work on: leave one of the two out")
        if wishes.has_answers and asked.nms == "none":
            raise ConversionError("--nms none cuts off the rows that --postprocess works on: leave one of the two out")
        self.position = picture_position([(entry.name, entry.dtype, entry.shape) for entry in program.inputs])
        self.picture = Input(PICTURE, Var(PICTURE), "uint8", (None, None, None, 3))
        shapes = dict(asked.input_shapes)
        if wishes.order and PICTURE in shapes:
            self._fix_picture(shapes.pop(PICTURE))
        self.interface = asked._replace(
            input_shapes=shapes, rename={}, outputs=() if wishes.has_answers else asked.outputs
        )
        self.own = program.inputs[self.position]

    def feed(self, g: RuleBuilder) -> list[Item]:
        """Give the values of the model's inputs."""
        self.chain = chain = Chain(g, self.recipe, self.tables, self.recipe.names(self.metadata))
        entries = self.program.inputs
        if self.own not in entries:
            raise ConversionError(printable(f"no output depends on '{self.own.name}' once the model is cut"))
        self._settle_batch()
        if not self.wishes.order:
            items = {entry.name: pack(declare_input(g, entry)) for entry in entries}
            chain.start_at(items[self.own.name], items)
            return list(items.values())
        if self.recipe.is_assumed:
            g.origin = Origin("preprocess", "RecResizeImg")
            g.warn("the model has no configuration file, so it gets the steps of PaddleOCR's recognizers")
        chain.prepare(pack(declare_input(g, self.picture)), self.wishes.order, fixed_sides(self.own.shape))
        self.metadata[PREPROCESS] = self.wishes.order
        self.metadata[FED] = json.dumps([(entry.name, entry.dtype, entry.shape) for entry in entries])
        return [chain.values[PICTURE] if e is self.own else chain.input(e.name, e.dtype, e.shape) for e in entries]

    def finish(self, g: RuleBuilder, may_fold: bool, may_rescale: bool) -> None:
        image = self.chain.values[PICTURE]
        if self.wishes.has_answers:
            self._answer(g)
        if self.wishes.order:
            self.program.inputs = [self.picture]
        if self.recipe.is_assumed:
            self.metadata[self.recipe.file] = self.recipe.text
        rename(self.program, self.wishes.interface.rename)
        for value, entry in zip(g.graph.inputs, self.program.inputs, strict=True):
            value.name = entry.name
        if self.wishes.order and may_fold:
            remove_dead_nodes(g.graph)
            fold_into_convolution(g, image, may_rescale)

    def _fix_picture(self, shape: Sequence[int | str | None]) -> None:
        is_listed = isinstance(shape, list | tuple) and len(shape) == 4
        if not is_listed or shape[3] not in (3, -1, None) or 0 in shape:
            raise ConversionError(printable(f"with --preprocess, '{PICTURE}' is [N, H, W, 3], so it cannot be {shape}"))
        fix_input_shapes([self.picture], {PICTURE: shape})

    def _settle_batch(self) -> None:
        """The model, the user and a detector that does not count its rows may each have fixed it."""
        inputs = [self.picture, *self.program.inputs] if self.wishes.order else [self.own]
        batches = [entry.shape[0] for entry in inputs if entry.shape and entry.shape[0] is not None]
        fixed, cause = {batch for batch in batches if isinstance(batch, int)}, "the model"
        if self.wishes.has_answers and self.recipe.is_detector and len(self.program.output_names) == 1:
            fixed, cause = fixed | {1}, "a detector that does not say which rows are whose"
        if len(fixed) > 1:
            raise ConversionError(f"{cause} takes one size of batch, not {' and '.join(map(str, sorted(fixed)))}")
        inputs[0].shape = (next(iter([*fixed, *batches]), None), *inputs[0].shape[1:])

    def _answer(self, g: RuleBuilder) -> None:
        own = dict(zip(self.program.output_names, g.graph.outputs, strict=True))
        answers = self.chain.conclude(g.graph.outputs, len(self.program.inputs))
        known: dict[str, Value] = own | answers
        chosen = list(self.wishes.interface.outputs or answers)
        for name in chosen:
            if name not in known:
                choices = f"With --postprocess, --outputs chooses among {', '.join(known)}"
                raise ConversionError(printable(f"{unknown('output', name, known).rstrip('?')}. {choices}"))
        if len(set(chosen)) < len(chosen):
            raise ConversionError("--outputs names an output twice")
        self.program.output_names, g.graph.outputs = chosen, [known[name] for name in chosen]
        self.metadata[POSTPROCESS] = ",".join(name if name in answers else "" for name in chosen)
        if names := self.chain.values["names"]:
            self.metadata[self.recipe.names_key] = "\n".join(names)
