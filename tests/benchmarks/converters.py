"""pd2onnx and its peers, each peer in an environment of its own, and how to time a process."""

import os
import subprocess
import sys
import venv
from pathlib import Path
from typing import NamedTuple

PEERS = {
    "p2o": ["p2o==0.1.2"],
    "paddle2onnx": ["paddle2onnx==2.1.0", "paddlepaddle==3.3.1", "onnxoptimizer", "packaging", "setuptools"],
    "onnxslim": ["onnxslim", "onnxruntime"],
}
# pip compiles what it installs, except a checkout: there the first run must be free to cache the bytecode.
_NOT_INHERITED = ("OPENBLAS_", "PYTHONDONTWRITEBYTECODE")
_ENVIRONMENT = {name: value for name, value in os.environ.items() if not name.startswith(_NOT_INHERITED)}
# A child's peak memory starts from its parent's, so a small process does the launching.
_LAUNCHER = """
import os, sys, time
start = time.perf_counter()
_, status, usage = os.wait4(os.posix_spawnp(sys.argv[2], sys.argv[2:], os.environ), 0)
open(sys.argv[1], "w").write(f"{time.perf_counter() - start} {usage.ru_maxrss} {status}")
"""


class Cost(NamedTuple):
    seconds: float
    megabytes: float

    def __str__(self):
        return f"{self.seconds:.2f} s, {self.megabytes:.0f} MB"


class Tools:
    def __init__(self, folder):
        self.folder = folder

    def program(self, name):
        home = self.folder / name
        if not (home / "installed").exists():
            venv.create(home, symlinks=True, clear=True)
            pip = [sys.executable, "-m", "pip", "--python", home / "bin/python", "install", "-q", *PEERS[name]]
            subprocess.run(pip, check=True)
            (home / "installed").touch()
        return home / "bin" / name

    def command(self, name, graph, output):
        weights = graph.with_suffix(".pdiparams")
        if name == "pd2onnx":
            return [Path(sys.executable).with_name("pd2onnx"), graph, "-o", output]
        if name == "p2o":
            return [self.program(name), graph, weights, output, "--opset", "17"]
        files = ["-m", graph.parent, "-mf", graph.name, "-pf", weights.name, "-s", output]
        # Its default optimizer installs packages while it runs.
        return [self.program(name), *files, "-ov", "17", "--optimize_tool", "onnxoptimizer"]

    def measure(self, command, output=None, runs=1):
        """Return the best whole-process time and the largest peak memory, or None if the command fails."""
        costs, record = [], self.folder / "cost.txt"
        for _ in range(runs):
            for stale in output.parent.glob(f"{output.name}*") if output else ():
                stale.unlink()
            os.sync()
            launch = [sys.executable, "-S", "-c", _LAUNCHER, record, *command]
            subprocess.run(launch, env=_ENVIRONMENT, capture_output=True, check=True)
            seconds, kilobytes, status = record.read_text().split()
            if int(status) or (output and not output.exists()):
                return None
            costs.append(Cost(float(seconds), int(kilobytes) * 1024 / 1e6))
        return Cost(min(cost.seconds for cost in costs), max(cost.megabytes for cost in costs))


def table(header, rows):
    lines = [header, ["---"] * len(header), *rows]
    print("\n" + "\n".join(f"| {' | '.join(map(str, line))} |" for line in lines) + "\n", flush=True)
