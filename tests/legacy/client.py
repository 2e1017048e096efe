"""Have Paddle 2, in another process, export and run examples; then hold their conversions against it."""

import json
import os
import subprocess
from pathlib import Path

import numpy as np

from tests.support import engine
from tests.support.command import ROOT
from tests.support.example import Example
from tests.support.replay import convert_with_warnings


class Paddle2Error(Exception):
    """Paddle 2 cannot export or run something."""


class Paddle2:
    def __init__(self):
        self.python = Path(os.environ.get("LEGACY_PYTHON", ROOT / ".venv-legacy/bin/python")).absolute()
        assert self.python.exists(), f"no Paddle 2 at {self.python}: run make test, or set LEGACY_PYTHON"
        self.process = None

    def ask(self, *request):
        if self.process is None:
            command = [self.python, "-m", "tests.legacy.paddle2"]
            self.process = subprocess.Popen(command, cwd=ROOT, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        print(json.dumps(request), file=self.process.stdin, flush=True)
        if not (line := self.process.stdout.readline()):
            self.close()
            raise Paddle2Error("Paddle 2 crashed")
        if "error" in (answer := json.loads(line)):
            raise Paddle2Error(answer["error"])
        return answer["result"]

    def close(self):
        if self.process is not None:
            self.process.kill()
            self.process.communicate()
            self.process = None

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
