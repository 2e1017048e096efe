"""Emit a recipe's steps. They hand values to one another, and to the model, by name."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from ..base.dims import derived
from ..base.dtypes import DType
from ..base.errors import ConversionError, Origin, Refusal, printable, unknown
from ..graph import Value
from ..helpers.shapes import expand, size, sizes, unsqueeze
from ..helpers.values import cast
from ..paddle.rules.builder import RuleBuilder
from ..patterns.pixels import swap_channels
from .recipe import Call, Recipe
from .step import Step, bind_arguments

StepTables = Sequence[Mapping[str, Step]]  # of two that have a step, the first counts
Sides = Sequence[int | None]

_NO_ANSWERS = ("results", "names")
_LACKING = {
    "source": "the size of the source picture: add --preprocess",
    "names": "the model's dictionary, which the file lacks: add --labels FILE",
}


def fixed_sides(shape: Sequence[object]) -> list[int | None]:
    """The height and width that a model's input of [N, 3, H, W] insists on."""
    return [side if isinstance(side, int) else None for side in shape[2:]]


class Chain:
    def __init__(self, g: RuleBuilder, recipe: Recipe, tables: StepTables, names: list[str] | None) -> None:
        self.g, self.recipe, self.tables = g, recipe, tables
        self.taken: list[str] = []
        self.values: dict[str, Any] = {
            "model_name": recipe.model_name,
            "names": names,
            "pads_rows": g.settings.pads_detections,
            "share": g.tensor([1.0, 1.0]),
            "scale_factor": g.tensor([[1.0, 1.0]]),
        }

    def prepare(self, picture: Value, order: str, fixed: Sides) -> None:
        """Take uint8 [N, H, W, 3] through the steps before the model."""
        g = self.g
        g.origin = Origin("preprocess", "preprocess")
        source, image = sizes(picture)[1:3], g.Transpose(g.cast(picture, "float32"), perm=[0, 3, 1, 2])
        self.values |= {
            "image": swap_channels(g, image) if order == "bgr" else image,
            "source": source,
            "fixed": list(fixed),
            "is_bytes": self.recipe.kind != "segmentation" or bool(self.recipe.model_name),
            "im_shape": unsqueeze(cast(g, source, "float32"), [0]),
        }
        self._run(self.recipe.before(any(fixed)))
        image = self.values["image"]
        if any(side not in (None, own) for side, own in zip(fixed, image.shape[2:], strict=True)):
            found, wanted = (" x ".join(str(n or "any") for n in s) for s in (fixed_sides(image.shape), fixed))
            raise self.recipe.error(f"its steps give a picture of {found} pixels, but the model takes {wanted}")

    def start_at(self, image: Value, others: Mapping[str, Value]) -> None:
        """Take the model's own inputs, in place of the steps before it."""
        self.g.origin = Origin("postprocess", "postprocess")
        own_shape = unsqueeze(cast(self.g, sizes(image)[2:], "float32"), [0])
        self.values |= {"image": image, "im_shape": others.get("im_shape", own_shape)}
        self.values["scale_factor"] = others.get("scale_factor", self.values["scale_factor"])

    def input(self, name: str, dtype: DType, shape: Sequence[object]) -> Value:
        """Give one of the model's inputs beside the picture, with a row for each picture."""
        value = self.values.get(name)
        if not isinstance(value, Value) or len(shape) != value.rank or value.rank < 2:
            raise self.recipe.error(f"no step gives the model's input '{name}'")
        if any(
            isinstance(wanted, int) and wanted != own for wanted, own in zip(shape[1:], value.shape[1:], strict=True)
        ):
            raise self.recipe.error(f"the steps give '{name}' the shape {list(value.shape)}, which the model rejects")
        self.g.origin = Origin("preprocess", name)
        return expand(self.g.cast(value, dtype), [size(self.values["image"], 0), *sizes(value)[1:]])

    def conclude(self, results: Sequence[Value], input_count: int) -> dict[str, Value]:
        """Take the model's outputs through the steps after it."""
        self.values["results"] = list(results)
        given = self._run(self.recipe.after(input_count, len(results)))
        answers = {name: value for name, value in given.items() if name not in _NO_ANSWERS and value is not None}
        if not answers or not all(isinstance(value, Value) for value in answers.values()):
            raise self.recipe.error("the steps after the model must give tensors, and at least one")
        return answers

    def _run(self, calls: Sequence[Call]) -> dict[str, Any]:
        given: dict[str, Any] = {}
        for call, step in zip(calls, self._find(calls), strict=True):
            self.g.origin = Origin(call.name, call.name)
            try:
                given |= self._apply(step, call)
            except Refusal as refusal:
                raise self.recipe.error(f"the step {call.name}: {refusal}{self._findings(step)}") from refusal
            self.taken += [call.name] * bool(step.handler)
        return given

    def _findings(self, step: Step) -> str:
        """What a step after the model has met, since a spec's refusal cannot quote it."""
        results, names = (self.values.get(name) if name in step.inputs else None for name in ("results", "names"))
        shapes = (f"[{', '.join(str(n) if isinstance(n, int) else '?' for n in x.shape)}]" for x in results or ())
        counted = f"; there are {len(names)} names" if names else ""
        return f" (the model gives {', '.join(shapes)}{counted})" if results else ""

    def _find(self, calls: Sequence[Call]) -> list[Step]:
        prefix, known = f"{self.recipe.kind}.", dict[str, Step]()
        for table in reversed(self.tables):
            known |= {name: step for name, step in table.items() if "." not in name}
            known |= {name.removeprefix(prefix): step for name, step in table.items() if name.startswith(prefix)}
        if strange := dict.fromkeys(call.name for call in calls if call.name not in known):
            lines = [printable(f"{self.recipe.file}: {unknown('step', name, known)}") for name in strange]
            raise ConversionError("\n".join([*lines, "To add a step, write it under `steps` in a file for --spec."]))
        return [known[call.name] for call in calls]

    def _apply(self, step: Step, call: Call) -> dict[str, Any]:
        arguments = bind_arguments(step, call.arguments)
        if step.handler is None:
            return {}
        for name, is_optional in step.inputs.items():
            if self.values.get(name) is None and not is_optional:
                raise Refusal(f"it needs {_LACKING.get(name, f'the value {name}, which no step before it gives')}")
        results = step.handler(self.g, *map(self.values.get, step.inputs), **arguments)
        results = [results] if len(step.outputs) == 1 else results
        if not isinstance(results, list | tuple) or len(results) != len(step.outputs):
            raise Refusal(f"it must give {len(step.outputs)} results (rule at {step.source})")
        given = dict(zip(step.outputs, results, strict=True))
        if problem := _problem(given):
            raise Refusal(f"{problem} (rule at {step.source})")
        if "image" in given:
            _simplify_sides(given["image"], self.values["image"])
        self.values |= given
        return given


def _problem(given: Mapping[str, Any]) -> str:
    image, names, results = given.get("image"), given.get("names", []), given.get("results", [])
    if "image" in given and not (isinstance(image, Value) and image.dtype == "float32" and image.rank == 4):
        return "image must be float32 [N, C, H, W]"
    if not isinstance(names, list) or not all(isinstance(name, str) for name in names):
        return "names must be a list of texts"
    if not isinstance(results, list) or not all(isinstance(result, Value) for result in results):
        return "results must be a list of tensors"
    return ""


def _simplify_sides(image: Value, before: Value) -> None:
    """Trade the formula of a new side for one symbol, so that the model's sizes are understood as well as ever."""
    sides = [
        side if isinstance(side, int) or side == old else derived("side", object())
        for side, old in zip(image.shape[2:], before.shape[2:], strict=True)
    ]
    image.shape = (*image.shape[:2], *sides)
