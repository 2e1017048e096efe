"""Hold a model of sequences against Paddle 1.8.5: as one sequence and as a batch, with the lengths of its outputs."""

import numpy as np

from pd2onnx_runtime.paddle.normalize.sequences import lengths_name
from tests.paddle1.client import AGES
from tests.paddle1.fluid_wire import Lod, plain
from tests.support import engine
from tests.support.conversion import convert_with_warnings

WORDS = ("int64", [-1, 1], 1)
FULL = ([3, 6, 1, 4], [1, 1], [5], [1])
GAPPY = (*FULL, [0, 2, 0, 3, 0])
VOCABULARY = 9


def frames(*sizes, levels=1, dtype="float32"):
    return dtype, [-1, *sizes], levels


def seeded(rng, declared, levels):
    """A plain input has a row for each sequence."""
    dtype, shape, depth = declared
    sizes = [sum(levels[-1]) if depth else len(levels[0]), *shape[1:]]
    array = (rng.randint(0, VOCABULARY, sizes) if dtype.startswith("int") else rng.uniform(-1, 1, sizes)).astype(dtype)
    return Lod(array, levels[-depth:]) if depth else array


def feeds_for(inputs, batches, own_lengths=()):
    """A batch is a list of lengths, or of levels. Inputs in `own_lengths` have others, for as many sequences."""
    rng, feeds = np.random.RandomState(0), []
    for batch in batches:
        levels = batch if isinstance(batch[0], list) else [batch]
        others = [*levels[:-1], [length % 3 + 1 for length in levels[-1]]]
        feeds.append({name: seeded(rng, inputs[name], others if name in own_lengths else levels) for name in inputs})
    return feeds


def with_lengths_inputs(feed):
    arrays = {name: plain(tensor) for name, tensor in feed.items()}
    for name, tensor in feed.items():
        for depth, level in enumerate(tensor.lengths[::-1] if isinstance(tensor, Lod) else ()):
            arrays[lengths_name(name, depth)] = np.array(level, "int64")
    return arrays


def is_one_sequence(feed):
    return all(len(level) == 1 for tensor in feed.values() if isinstance(tensor, Lod) for level in tensor.lengths)


def compare(paddle1, folder, feeds, opsets, tolerance=None):
    """Also try fixed sizes, and the file as older releases wrote it. Return the models for one and a batch."""
    runs = paddle1.run(folder, feeds)
    depths = [len(output.lengths) if isinstance(output, Lod) else 0 for output in runs[0]]
    names = _with_lengths_outputs(folder, depths)
    expected = [
        [*map(plain, run), *(np.int64(level) for y in run if isinstance(y, Lod) for level in y.lengths[::-1])]
        for run in runs
    ]
    singles = [index for index, feed in enumerate(feeds) if is_one_sequence(feed)]
    arrays = [with_lengths_inputs(feed) for feed in feeds]
    for opset in (opset for opset in opsets if opset >= 11):
        one, batch = (_convert(folder, opset, outputs=names, lengths=flag) for flag in (False, True))
        engine.assert_runs_as(one, [arrays[i] for i in singles], [expected[i] for i in singles], tolerance)
        engine.assert_runs_as(batch, arrays, expected, tolerance)
    engine.assert_shapes_hold(batch, arrays[0])
    for index, flag in ((0, True), *((single, False) for single in singles[:1])):
        shapes = {entry.name: arrays[index][entry.name].shape for entry in (batch if flag else one).graph.input}
        fixed = _convert(folder, opset, outputs=names, lengths=flag, input_shapes=shapes)
        engine.assert_runs_as(fixed, [arrays[index]], [expected[index]], tolerance)
    for how in AGES:
        paddle1.ask("age", str(folder), how)
        names = _with_lengths_outputs(folder, depths) if how == "early" else names
        engine.assert_runs_as(_convert(folder, opset, outputs=names, lengths=True), arrays, expected, tolerance)
    return one, batch


def _with_lengths_outputs(folder, depths):
    names = [output.name for output in _convert(folder, 17).graph.output]
    return names + [lengths_name(name, depth) for name, n in zip(names, depths, strict=True) for depth in range(n)]


def _convert(folder, opset, **options):
    model, warned = convert_with_warnings(folder, opset, **options)
    assert not warned or "any size is accepted" in warned, warned  # the width of an aged recognizer
    return model
