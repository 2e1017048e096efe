"""Run changed copies of a graph on the samples, and compare them with the original."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ..base.dtypes import Array
from ..base.errors import ConversionError, printable
from ..base.progress import Progress
from ..fit import fit
from ..fit.target import Target
from ..graph import Builder, Graph, Value
from ..graph.copying import copied
from ..passes.dead_code import remove_dead_nodes
from ..quantize.layers import Layer, find_layers
from ..verify import USUAL_ENGINE
from ..verify.compare import relative_error
from ..verify.engines import Session
from ..write.model import encode_model
from ..write.wire import chunks_of
from .samples import Feed
from .watching import find_watch

# Work is counted, never timed, so that the same samples give the same file. A unit is about a second of one core.
_WORK_PER = {"product": 4e-11, "element": 2.5e-9, "node": 3e-4, "weight": 3e-8}
_SURVEY_WORK, _CHECK_WORK = 10.0, 1.0
_MOST_SURVEYED, _MOST_CHECKED = 3, 16  # samples
_FEWEST_TRIALS = 8

Twin = Callable[[Value], Value]
Change = Callable[[Builder, Sequence[Layer], Twin], None]  # of a copy, given its layers and its twin of any value


class Errors(NamedTuple):
    watched: float  # the largest, by which layers are chosen
    inner: float | None  # the same without the graph's outputs
    outputs: dict[int, float]


class Trials:
    """The graph itself is never changed."""

    def __init__(self, g: Builder, target: Target, samples: list[Feed], folder: Path, progress: Progress) -> None:
        self.g, self.target, self.samples, self.folder, self.progress = g, target, samples, folder, progress
        self.layers = find_layers(g.graph)
        self.watch = find_watch(g.graph, self.layers)
        self.fetched = list(dict.fromkeys([*self.watch.values, *(g.graph.outputs[i] for i in self.watch.outputs)]))
        self.runs = 0
        self.products, run_work = self._count_work()
        weights = sum(layer.weight.count or 0 for layer in self.layers)
        load_work = _WORK_PER["node"] * len(list(g.graph.walk())) + _WORK_PER["weight"] * weights
        self.checked = _spread(len(samples), min(_MOST_CHECKED, max(2, int(_CHECK_WORK / run_work))))
        share = int(_SURVEY_WORK / max(len(self.layers), 1) / run_work)
        self.surveyed = [self.checked[i] for i in _spread(len(self.checked), min(_MOST_SURVEYED, max(1, share)))]
        self.allowance = max(_FEWEST_TRIALS, int(_SURVEY_WORK / (load_work + run_work * len(self.surveyed))))
        self.expected = dict(zip(self.checked, self.results(self._fetching(None), self.checked), strict=True))

    def errors(self, change: Change, is_survey: bool = False) -> Errors:
        """A survey only ranks layers, on fewer samples."""
        numbers = self.surveyed if is_survey else self.checked
        actual = list(self.results(self._fetching(change), numbers))
        errors = {
            value: relative_error([self.expected[n][index] for n in numbers], [arrays[index] for arrays in actual])
            for index, value in enumerate(self.fetched)
        }
        outputs = {index: errors[self.g.graph.outputs[index]] for index in self.watch.outputs}
        inner = [errors[value] for value in self.watch.values if value not in self.g.graph.outputs]
        return Errors(max(map(errors.__getitem__, self.watch.values), default=0), max(inner, default=None), outputs)

    def results(self, change: Change, numbers: Sequence[int]) -> Iterator[list[Array]]:
        """Yield the outputs of the changed graph for each of these samples."""
        self.runs += 1
        self.progress("calibrating", self.runs, self.runs + 20)
        if not self._write(change):
            yield from ([] for _ in numbers)
            return
        with closing(Session(self.folder / "trial.onnx", USUAL_ENGINE, "the model", spins=False)) as session:
            for number in numbers:
                try:
                    yield session.run(self.samples[number])
                except ConversionError as error:
                    raise ConversionError(printable(f"cannot calibrate on sample {number}: ") + str(error)) from error

    def _write(self, change: Change) -> bool:
        original = self.g.graph
        with copied(self.g) as g:
            twins = dict(zip(_values(original), _values(g.graph), strict=True))
            nodes = dict(zip(original.walk(), g.graph.walk(), strict=True))
            layers = [layer._replace(node=nodes[layer.node], result=twins[layer.result]) for layer in self.layers]
            change(g, layers, lambda value: twins.get(value, value))
            if not g.graph.outputs:
                return False
            remove_dead_nodes(g.graph)
            fit(g, self.target)
            model = encode_model(g.graph, [""] * len(g.graph.outputs), self.target.opset)
        for name, pieces in ("trial.onnx", model.referring_to("weights")), ("weights", model.external_data()):
            try:
                with (self.folder / name).open("wb") as file:
                    file.writelines(chunks_of(pieces))
            except OSError as error:
                raise ConversionError(printable(f"cannot calibrate in {self.folder}: {error.strerror}")) from error
        return True

    def _fetching(self, change: Change | None) -> Change:
        def fetch(g: Builder, layers: Sequence[Layer], twin: Twin) -> None:
            g.graph.outputs = [twin(value) for value in self.fetched]
            if change and self.fetched:
                change(g, layers, twin)

        return fetch

    def _count_work(self) -> tuple[dict[int, float], float]:
        """The multiplications of each layer that can compute in int8, and the work of one run on the largest sample."""
        counted = [index for index in self.watch.layers if self.layers[index].can_compute]

        def fetch_shapes(g: Builder, layers: Sequence[Layer], twin: Twin) -> None:
            g.graph.outputs = [g.Shape(layers[index].result) for index in counted]

        largest = max(range(len(self.samples)), key=lambda n: sum(array.size for array in self.samples[n].values()))
        (shapes,) = self.results(fetch_shapes, [largest])
        products, elements = {}, 1
        for index, shape in zip(counted, shapes, strict=True):
            layer, count = self.layers[index], math.prod(shape.tolist())
            products[index] = count * (layer.weight.count or 0) / max(int(shape[layer.channel_axis]), 1)
            elements += count
        return products, _WORK_PER["product"] * sum(products.values()) + _WORK_PER["element"] * elements


def _values(graph: Graph) -> list[Value]:
    return [*graph.inputs, *(value for node in graph.walk() for value in node.outputs)]


def _spread(count: int, most: int) -> list[int]:
    return sorted({int(position) for position in np.linspace(0, count - 1, min(count, most)).round()})
