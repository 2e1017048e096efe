"""Have Paddle 1.8.5, in another process, save and run fluid programs; then hold their conversions against it.

A program is Python whose last line gives the outputs. It sees its tensors, `fluid`, `L` for `fluid.layers`, `np`, and
`op` of fluid_server.py. A tensor with a LoD, fed or returned, is a `Lod`.
"""

from tests.paddle1.fluid_wire import pack, plain, unpack
from tests.support import engine
from tests.support.child import Child
from tests.support.conversion import convert_with_warnings
from tests.support.example import Example

AGES = ("integers", "defaults", "early", "reused")  # each builds on the one before


class Paddle1(Child):
    def __init__(self):
        super().__init__("tests.paddle1.fluid_server", "PADDLE1_PYTHON", ".venv-paddle1")

    def export(self, call, folder, weights=None, params=None, **inputs):
        """Each input is (dtype, shape) or (dtype, shape, LoD levels). `params` names one file for all weights."""
        declared = {name: [*entry, 0][:3] for name, entry in inputs.items()}
        self.ask("export", call, str(folder), declared, _packed(weights or {}), params)
        return folder

    def run(self, folder, feeds, params=None):
        runs = self.ask("run", str(folder), [_packed(feed) for feed in feeds], params)
        return [[unpack(output) for output in outputs] for outputs in runs]

    def export_example(self, entry, folder, dynamic=True):
        """Save an example that is written as in a spec, and return its feeds."""
        example = Example.parse(entry)
        inputs = {t.name: (t.dtype, t.declared_shape(dynamic)) for t in example.tensors if not t.is_weight}
        self.export(example.call, folder, example.weights(), **inputs)
        return example.feeds(dynamic)

    def compare(self, folder, feeds, onnx_feeds=None, tolerance=None, values=True, **options):
        """Convert with `options` and compare. ONNX gets the feeds without their LoD, unless it has feeds of its own."""
        expected = [list(map(plain, outputs)) for outputs in self.run(folder, feeds)]
        model, warned = convert_with_warnings(folder, **options)
        onnx_feeds = onnx_feeds or [{name: plain(tensor) for name, tensor in feed.items()} for feed in feeds]
        engine.assert_runs_as(model, onnx_feeds, expected, tolerance, values)
        return model, warned

    def compare_at_every_age(self, folder, feeds, tolerance=None, values=True):
        """Also store the model as earlier releases did. Return the warnings for each age."""
        expected = [list(map(plain, outputs)) for outputs in self.run(folder, feeds)]
        warnings = []
        for how in (None, *AGES):
            if how:
                self.ask("age", str(folder), how)
            model, warned = convert_with_warnings(folder)
            plain_feeds = [{name: plain(tensor) for name, tensor in feed.items()} for feed in feeds]
            engine.assert_runs_as(model, plain_feeds, expected, tolerance, values)
            warnings.append(warned)
        return warnings

    def check(self, entry, folder, dynamic=True, **options):
        """Check an example that is written as in a spec. Return the model and its warnings."""
        feeds = self.export_example(entry, folder, dynamic)
        return self.compare(folder, feeds, None, entry.get("tolerance"), entry.get("check") != "shape", **options)


def _packed(tensors):
    return {name: pack(tensor) for name, tensor in tensors.items()}
