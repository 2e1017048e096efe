"""Probe engines, and rewrite the `probed` section of each one's file in specs/engines.

python -m tools.probe [NAME ...]

Why each trial failed goes to build/probe/NAME.log.
"""

from __future__ import annotations

import argparse
from pathlib import Path

import onnxruntime

from ..engine_runs import run_on
from ..install_engines import TESTED
from .graphs import Trial, build
from .judge import Judge
from .ops import FORMS
from .search import survey
from .section import render, replace_section

ROOT = Path(__file__).parents[2]
USUAL_OPSET, OTHER_OPSETS = 17, {"opencv4": 13, "rknn": 19}
BATCHES = {"ncnn": 16, "rknn": 16}  # these are slow to load a model


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("names", nargs="*", metavar="name")
    parser.add_argument("--file", type=Path, help="rewrite this file instead, and put the log beside it")
    parser.add_argument("--ops", nargs="+", choices=FORMS, metavar="OP", help="print the findings for these ops only")
    parser.add_argument("--opset", type=int, help="default: the engine's usual one")
    arguments = parser.parse_args()
    if arguments.file and len(arguments.names) != 1:
        parser.error("--file takes one engine")
    onnxruntime.set_default_logger_severity(4)
    # ONNX Runtime has a registry of its kernels, which `make tables` reads.
    for name in arguments.names or [name for name in TESTED if not name.startswith("onnxruntime")]:
        opset = arguments.opset or OTHER_OPSETS.get(name, USUAL_OPSET)
        # An engine that is not installed must stop the probe, and not be recorded as running nothing.
        run_on(name, *build([Trial(FORMS["Relu"], {"T": "float32"})], opset))
        judge = Judge(name, opset, BATCHES.get(name, 1))
        found = survey([FORMS[op] for op in arguments.ops or FORMS], judge.passes)
        failures = "".join(f"{trial}\n    {reason}\n" for trial, reason in sorted(judge.failures.items()))
        if arguments.ops:
            print(failures + render(found), end="")
            continue
        file = arguments.file or ROOT / f"specs/engines/{name}.yaml"
        log = file.with_suffix(".log") if arguments.file else ROOT / f"build/probe/{name}.log"
        above = file.read_text(encoding="utf-8") if file.exists() else ""
        for path, text in ((file, replace_section(above, render(found))), (log, failures)):
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text, encoding="utf-8", newline="\n")
        print(f"{name} runs {len(found)} of {len(FORMS)} ops at opset {opset}; {log} has the failures", flush=True)


if __name__ == "__main__":
    main()
