"""Pictures as the inputs of `run`, `--verify` and `--calibrate`."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from ..base.errors import ConversionError, printable, unknown
from ..paddle.normalize.interface import fix_input_shapes
from ..paddle.program import Program
from ..processing.recipe import Shapes
from ..processing.wrapping import PICTURE, picture_position, recipe_of, recorded_shapes
from ..verify import is_picture
from ..verify.engines import Session
from ..verify.outside import Feed, Machine, Outside, plain_machine
from ..verify.picture_files import pictures_in, read_picture
from ..verify.viewing import Viewer, as_input, batched
from ..write.model import TensorSpec
from .options import Options
from .tables import Tables


def viewer_of(session: Session, title: str, tables: Tables) -> Viewer:
    return Viewer(session, title, tables.ops, tables.load_steps(), _machine(tables))


def outside_of(program: Program, tables: Tables, options: Options, user: str) -> Outside:
    """The steps of a program as it was read, with the sizes that the user gives its own inputs."""
    recipe = recipe_of(recorded_shapes(program), options.metadata, user)
    shapes = {name: shape for name, shape in options.input_shapes.items() if name != PICTURE or not options.preprocess}
    fix_input_shapes(program.inputs, shapes, may_free=program.format == "legacy")
    inputs = [TensorSpec(e.name, e.dtype, tuple("" if n is None else n for n in e.shape)) for e in program.inputs]
    steps, names = tables.load_steps(), recipe.names(options.metadata)
    return Outside(recipe, names, inputs, tables.ops, steps, _machine(tables), options.nms == "fixed")


def with_picture_prepared(feeds: Mapping[str, Any], outside: Outside, rename: Mapping[str, str]) -> dict[str, Any]:
    """Replace the picture among the feeds by the arrays that the steps make of it. Arrays beside it stay."""
    (name, file), *more = ((name, file) for name, file in feeds.items() if is_picture(file))
    entry = outside.inputs[picture_position(outside.inputs)]
    if more or name not in (known := [PICTURE, entry.name, rename.get(entry.name, entry.name)]):
        raise ConversionError(
            "give one picture at a time" if more else printable(unknown("picture input", name, known))
        )
    arrays = {key: value for key, value in feeds.items() if key != name}
    lacking = [each for each in outside.inputs if arrays.keys().isdisjoint({each.name, rename.get(each.name)})]
    return outside._replace(inputs=lacking).feed(batched(read_picture(file), entry.shape)) | arrays


def picture_samples(
    folder: Path, inputs: Sequence[TensorSpec], outputs: Shapes, tables: Tables, options: Options
) -> list[Feed]:
    """A feed for each picture of a folder."""
    paths = pictures_in(folder)
    if options.preprocess:
        return [{inputs[0].name: as_input(read_picture(path), inputs[0], options.preprocess, path)} for path in paths]
    recipe = recipe_of(([entry.shape for entry in inputs], outputs), options.metadata, "a folder of pictures")
    old_names = {new: old for old, new in options.rename.items()}
    own = [entry._replace(name=old_names.get(entry.name, entry.name)) for entry in inputs]
    outside = Outside(recipe, None, own, tables.ops, tables.load_steps(), _machine(tables))
    feeds = (outside.feed(batched(read_picture(path), own[picture_position(own)].shape)) for path in paths)
    return [{new.name: feed[old.name] for new, old in zip(inputs, own, strict=True)} for feed in feeds]


def _machine(tables: Tables) -> Machine:
    return plain_machine(tables.target(Options()))
