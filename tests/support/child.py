"""A long-lived process of another Python, which answers one JSON request per line."""

import json
import os
import subprocess
from pathlib import Path

from .command import ROOT


class ChildError(Exception):
    """The other release of Paddle cannot export or run something."""


class Child:
    def __init__(self, module, variable, environment):
        self.module = module
        self.python = Path(os.environ.get(variable, ROOT / environment / "bin/python")).absolute()
        assert self.python.exists(), f"no Paddle at {self.python}: run the tests through make, or set {variable}"
        self.process = None

    def ask(self, *request):
        if self.process is None:
            command = [self.python, "-m", self.module]
            self.process = subprocess.Popen(command, cwd=ROOT, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        print(json.dumps(request), file=self.process.stdin, flush=True)
        if not (line := self.process.stdout.readline()):
            self.close()
            raise ChildError("Paddle crashed")
        if "error" in (answer := json.loads(line)):
            raise ChildError(answer["error"])
        return answer["result"]

    def close(self):
        if self.process is not None:
            self.process.kill()
            self.process.communicate()
            self.process = None
