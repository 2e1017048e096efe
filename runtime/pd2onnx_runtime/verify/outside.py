"""A recipe's steps as small models of their own, for a file that does not have them inside."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from ..base.dims import named_size
from ..base.dtypes import Array, dtype_of
from ..base.progress import no_progress
from ..fit import fit
from ..fit.target import Target
from ..graph import Value
from ..paddle.rules.builder import RuleBuilder
from ..paddle.rules.settings import Settings
from ..paddle.rules.table import OpTable
from ..passes.dead_code import remove_dead_nodes
from ..processing.chain import Chain, StepTables, fixed_sides
from ..processing.recipe import Recipe
from ..processing.wrapping import PICTURE, picture_position
from ..write.files import write_model
from ..write.model import EncodedModel, TensorSpec, encode_model
from .engines import Session, default_engine
from .stand_ins import as_fed

Feed = dict[str, Array]


class Machine(NamedTuple):
    target: Target
    engine: str


def plain_machine(target: Target) -> Machine:
    """Spell `Resize` out: NumPy has no quick one, and an engine's own is then held against something else.

    A user's rewrites stay out for the same reason.
    """
    engine = target.engine._replace(ops={**target.engine.ops, "Resize": ()})
    return Machine(Target(target.opset, engine, target.table._replace(finishing={})), default_engine())


class Outside(NamedTuple):
    recipe: Recipe
    names: list[str] | None
    inputs: Sequence[TensorSpec]  # the model's own
    ops: OpTable
    steps: StepTables
    machine: Machine
    pads_rows: bool = False

    def feed(self, pictures: Array, declared: Sequence[int | str] | None = None) -> Feed:
        """Take RGB of [N, H, W, 3] through the steps before the model. By default they are built for this one size."""
        chain = self._prepared(declared or pictures.shape)
        position = picture_position(self.inputs)
        values = {
            entry.name: chain.values[PICTURE] if index == position else chain.input(*entry)
            for index, entry in enumerate(self.inputs)
        }
        return self._run(chain.g, values, {PICTURE: pictures})

    def answers(self, results: Sequence[Array], source: Array | Feed) -> tuple[Feed, list[str] | None]:
        """Take the model's outputs through the steps after it, given its pictures, or else what it was fed."""
        if isinstance(source, dict):
            chain = self._chain()
            fed = {name: _declare(chain.g, name, array) for name, array in source.items()}
            chain.start_at(fed[self.inputs[picture_position(self.inputs)].name], fed)
        else:
            chain, source = self._prepared(source.shape), {PICTURE: source}
        named = {f"result {index}": array for index, array in enumerate(results)}
        answers = chain.conclude([_declare(chain.g, *pair) for pair in named.items()], len(self.inputs))
        return self._run(chain.g, answers, source | named), chain.values["names"]

    def _chain(self) -> Chain:
        return Chain(RuleBuilder(self.ops, Settings(self.pads_rows)), self.recipe, self.steps, self.names)

    def _prepared(self, shape: Sequence[int | str]) -> Chain:
        chain = self._chain()
        picture = chain.g.placeholder(
            "uint8", tuple(n if isinstance(n, int) else named_size(n) for n in shape), PICTURE
        )
        chain.g.graph.inputs.append(picture)
        chain.prepare(picture, "rgb", fixed_sides(self.inputs[picture_position(self.inputs)].shape))
        return chain

    def _run(self, g: RuleBuilder, outputs: Mapping[str, Value], feed: Feed) -> Feed:
        g.graph.outputs = list(outputs.values())
        remove_dead_nodes(g.graph)
        fit(g, self.machine.target)
        names, opset = [f"output {index}" for index in range(len(outputs))], self.machine.target.opset
        model = encode_model(g.graph, names, opset, {}, self.machine.target.engine.settings.ir_version, False)
        with written(model) as path, closing(Session(path, self.machine.engine, "the steps by themselves")) as session:
            return dict(zip(outputs, session.run(as_fed(session.graph, feed)), strict=True))


@contextmanager
def written(model: EncodedModel) -> Iterator[Path]:
    with TemporaryDirectory(prefix="pd2onnx-", ignore_cleanup_errors=True) as folder:
        with write_model(model, path := Path(folder, "model.onnx"), False, no_progress):
            pass
        yield path


def _declare(g: RuleBuilder, name: str, array: Array) -> Value:
    g.graph.inputs.append(g.placeholder(dtype_of(array), array.shape, name))
    return g.graph.inputs[-1]
