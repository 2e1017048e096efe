"""Have Paddle 2, in another process, export and run examples; then hold their conversions against it."""

import numpy as np

from tests.support import engine
from tests.support.child import Child
from tests.support.conversion import convert_with_warnings
from tests.support.example import Example


class Paddle2(Child):
    def __init__(self):
        super().__init__("tests.legacy.paddle2", "LEGACY_PYTHON", ".venv-legacy")

    def outputs(self, prefix, *request):
        """Make a request that runs a model, and return its outputs for each feed."""
        counts = self.ask(*request)
        with np.load(f"{prefix}.npz") as saved:
            return [[saved[f"{run}_{index}"] for index in range(count)] for run, count in enumerate(counts)]

    def run(self, prefix, feeds):
        described = [{name: (array.dtype.name, array.tolist()) for name, array in feed.items()} for feed in feeds]
        return self.outputs(prefix, "run", str(prefix), described)

    def check(self, entry, prefix, dynamic=True, opsets=(17,)):
        """Check an example that is written as in a spec. Return the last model and its warnings."""
        feeds = Example.parse(entry).feeds(dynamic)
        expected = self.outputs(prefix, "export", entry, str(prefix), dynamic)
        for opset in opsets:
            model, warned = convert_with_warnings(prefix, opset)
            engine.assert_runs_as(model, feeds, expected, entry.get("tolerance"), entry.get("check") != "shape")
        return model, warned
