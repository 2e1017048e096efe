"""Export the specs' examples as the models that the fuzzers start from: `python -m tests.fuzz.seeds FOLDER`.

Paddle 3 gives PIR files, and Paddle 2 gives ProgramDesc files of the examples that it knows.
"""

import json
import os
import subprocess
import sys
from pathlib import Path

from tests.support.example import Example

CONTROL_FLOW = [
    {"call": "paddle.static.nn.cond(x.sum() > 0, lambda: x + 1, lambda: x * x)", "x": "float32[N, 3]"},
    {
        "call": "paddle.static.nn.while_loop(lambda i, y: i < 3, lambda i, y: [i + 1, y * x], [i, x + 1])",
        "i": "int64[1]",
        "x": "float32[N, 3]",
    },
]
_MAX_GRAPH_BYTES = 40_000


def examples():
    from pd2onnx_codegen.build import load_specs
    from pd2onnx_codegen.mistakes import Mistakes
    from tests.support.command import ROOT

    rules = [rule for family in load_specs(ROOT, Mistakes()) for rule in family.rules]
    return CONTROL_FLOW + [entry for rule in rules for _, entry in rule.examples]


def build(python, folder):
    """Export in another process, and go on after an example that brings Paddle down."""
    if (folder / "done").exists():
        return
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "examples").write_text(json.dumps(examples()))
    command = [python, "-m", "tests.fuzz.seeds", folder, "--child"]
    while True:
        tried = len(list(folder.iterdir()))
        done = subprocess.run(command, capture_output=True, text=True)
        if not done.returncode:
            break
        assert len(list(folder.iterdir())) > tried, done.stderr
    (folder / "done").touch()


def graphs(folder, suffix):
    return [path for path in sorted(folder.glob(f"*/model{suffix}")) if path.stat().st_size <= _MAX_GRAPH_BYTES]


def _export(folder):
    from tests.support import real_paddle

    for index, entry in enumerate(json.loads((folder / "examples").read_text())):
        if (own := folder / f"{index:04}").exists():
            continue
        own.mkdir()
        example = Example.parse(entry)
        try:
            real_paddle.export_example(example, own / "model", dynamic=index % 2 == 0)
        except Exception as error:  # this release of Paddle lacks the function
            print(f"{entry['call']}: {error!r:.200}")


if __name__ == "__main__":
    if sys.argv[2:]:
        _export(Path(sys.argv[1]))
    else:
        build(sys.executable, Path(sys.argv[1], "pir"))
        build(os.environ["LEGACY_PYTHON"], Path(sys.argv[1], "legacy"))
