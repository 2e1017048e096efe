"""Models of many short chains: a layer and two ops. Engines fuse and reorder such neighbours by rules of their own."""

import functools
import itertools
import random
from typing import NamedTuple

import numpy as np
import paddle

from tests.engines.chain_steps import FAMILIES
from tests.engines.drawn_layers import DrawnLayers
from tests.support import real_paddle


class Chains(NamedTuple):
    shape: tuple  # without the batch
    is_quantized: bool
    sources: tuple

    def feed(self, batch):
        draw = np.random.default_rng(0)
        return {name: draw.normal(0.2, 1, (batch, *self.shape)).astype("float32") for name in "xy"}

    def halves(self):
        middle = len(self.sources) // 2
        return self._replace(sources=self.sources[:middle]), self._replace(sources=self.sources[middle:])

    def export(self, prefix):
        """A chain has the same weights in any company. One more output keeps both inputs in use."""
        ranges = [None] * len(self.sources)
        if self.is_quantized:
            inputs = {name: paddle.to_tensor(array) for name, array in self.feed(2).items()}
            ranges = [layers.seen for layers, _ in self._run(ranges, **inputs)]
        shape = [-1, *self.shape]
        real_paddle.export_program(
            lambda x, y: [*(result for _, result in self._run(ranges, x=x, y=y)), x - y], prefix, x=shape, y=shape
        )

    def _run(self, ranges, **inputs):
        for source, own in zip(self.sources, ranges, strict=True):
            layers = DrawnLayers(list(source.encode()), own, self.shape[0])
            yield layers, layers.run(f"{source}; t", n=self.shape[0], **inputs)[0]


def source_of(layer, *steps):
    return "; ".join([f"t = u = {layer}", *(f"t = {step}" for step in steps)])


@functools.cache
def _shuffled(family):
    kind = FAMILIES[family]
    chains = list(itertools.product(kind.layers, kind.steps, kind.steps))
    random.Random(0).shuffle(chains)
    return chains


def drawn(family, is_quantized, seed, count):
    """Seeds in a row give each chain once."""
    chosen = _shuffled(family)[seed * count : (seed + 1) * count]
    shape = (FAMILIES[family].sizes[seed % 3 == 1],) * (FAMILIES[family].rank - 1)
    return Chains(shape, is_quantized, tuple(source_of(*chain) for chain in chosen))
