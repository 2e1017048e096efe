"""How the cost of converting grows with a model, and what it costs to refuse a file that stands for vast work."""

import json
import os
import subprocess
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from tests.robustness.child import CAP
from tests.support import growing
from tests.support.excess import EXCESS

USUAL = 1000
SERIES = {
    "Appends to an array": growing.appends,
    "The same in a legacy file": growing.legacy_appends,
    "Overwrites of its members": growing.overwrites,
    "Pops from its front": growing.pops,
    "Writes at a position that is an input": growing.writes_at_run_time,
    "Carried values along which a size changes": growing.carried_chain,
    "Carried arrays that fill one by one": growing.carried_arrays,
    "Carried scalars that take a rank one by one": growing.carried_scalars,
}


def cost(arguments, folder, limits, expected_code):
    """CPU time and peak memory of the whole process, which is stopped at the limits."""
    command = [sys.executable, "-m", "tests.robustness.child", json.dumps({"limits": limits}), *arguments]
    environment, quiet = os.environ | {"OPENBLAS_NUM_THREADS": "1"}, subprocess.DEVNULL
    child = subprocess.Popen([*command, "-o", folder / "out.onnx"], env=environment, stdout=quiet, stderr=quiet)
    _, status, usage = os.wait4(child.pid, 0)
    child.returncode = os.waitstatus_to_exitcode(status)
    if child.returncode != expected_code:
        sys.exit(f"{arguments} ended with {child.returncode}")
    return f"{usage.ru_utime + usage.ru_stime:.2f} s, {usage.ru_maxrss * 1024 / 1e6:.0f} MB"


def saved(build, count, folder):
    """In a process of its own, since a child's peak memory starts from its parent's."""
    with ProcessPoolExecutor(1) as pool:
        return pool.submit(_save, build, count, folder).result()


def _save(build, count, folder):
    return build(count).save(folder)


def main():
    with tempfile.TemporaryDirectory() as scratch:
        print(f"| Repeated | {USUAL:,} times | {10 * USUAL:,} times |\n|---|---|---|")
        for name, build in SERIES.items():
            folder = Path(tempfile.mkdtemp(dir=scratch))
            costs = [
                cost([saved(build, count, folder)], folder, {"RLIMIT_CPU": 120}, 0) for count in (USUAL, 10 * USUAL)
            ]
            print(f"| {name} | {' | '.join(costs)} |", flush=True)
        print("\n| Refused | Cost |\n|---|---|")
        for name, (arguments, _) in EXCESS.items():
            folder = Path(tempfile.mkdtemp(dir=scratch))
            print(f"| {name.capitalize()} | {cost(arguments(folder), folder, CAP, 1)} |", flush=True)


if __name__ == "__main__":
    main()
