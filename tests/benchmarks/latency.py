"""The latency of each converter's file on ONNX Runtime and on OpenVINO, and of the model itself on Paddle Inference."""

import functools
import hashlib
import json
import os
import statistics
import subprocess
import sys
from pathlib import Path

import numpy as np
import onnx

from pd2onnx_runtime.verify.engines.catalog import environment_python
from tests.support import engine

from . import other_engines
from .converters import PEERS, table

_SECONDS_PER_MODEL, _LEAST_ROUNDS = 6, 20


def node_count(path):
    return len(engine.op_types(onnx.load(path, load_external_data=False).graph))


def make_feed(session):
    """A batch of one; any other dynamic size is 320 in an image and 32 elsewhere."""
    rng, feed = np.random.default_rng(0), {}
    for entry in session.get_inputs():
        dynamic = 320 if len(entry.shape) == 4 else 32
        shape = [size if isinstance(size, int) else dynamic if axis else 1 for axis, size in enumerate(entry.shape)]
        dtype = entry.type.removeprefix("tensor(").rstrip(")").replace("float", "float32")
        feed[entry.name] = rng.uniform(1, 2, shape).astype(dtype)
    return feed


def peers_files(tools, name, graph):
    """They are kept from run to run, as long as the model and the peers stay the same."""
    stamp = f"{PEERS} {graph.with_suffix('.pdiparams').stat().st_size}".encode() + graph.read_bytes()
    folder = tools.folder / "files" / f"{name}-{hashlib.sha256(stamp).hexdigest()[:8]}"
    if not (folder / "done").exists():
        folder.mkdir(parents=True, exist_ok=True)
        for peer in ("p2o", "paddle2onnx"):
            file, slim = folder / f"{peer}.onnx", folder / f"{peer} + onnxslim.onnx"
            if tools.measure(tools.command(peer, graph, file), file):
                tools.measure([tools.program("onnxslim"), file, slim], slim)
        (folder / "done").touch()
    return {file.stem: file for file in sorted(folder.glob("*.onnx"))}


def on_onnx_runtime(files, feed):
    runs = {}
    for name, file in files.items():
        try:
            run = functools.partial(engine.run, engine.open_session(file), feed)
            run()
        except Exception as error:  # a peer's file may not load
            print(f"  {file.name} does not run on ONNX Runtime: {str(error)[:100]}")
        else:
            runs[name] = run
    return other_engines.best_times(runs, _SECONDS_PER_MODEL, _LEAST_ROUNDS)


def elsewhere(tools, python, name, files, feed):
    """An engine that crashes has no figures."""
    feed_file, result = tools.folder / "feed.npz", tools.folder / "times.json"
    np.savez(feed_file, **feed)
    result.unlink(missing_ok=True)
    command = [python, "-I", other_engines.__file__, name, feed_file, result, *files.values()]
    subprocess.run(command, env=os.environ | {"OMP_NUM_THREADS": "1"}, stderr=subprocess.DEVNULL, check=False)
    times = json.loads(result.read_text(encoding="utf-8")) if result.exists() else {}
    return {converter: times[str(file)] for converter, file in files.items() if str(file) in times}


def on_paddle(tools, graph, feed):
    """With oneDNN, Paddle 3.3.1 fails on some of its own models."""
    for name, remark in (("paddle", ""), ("plain paddle", " (no oneDNN)")):
        if times := elsewhere(tools, sys.executable, name, {"model": graph}, feed):
            return _shown(times["model"]) + remark
    return _shown(None)


def _best(times):
    return f"{min(times.values()):.3g} ({min(times, key=times.get)})" if times else "none"


def _shown(time):
    return "fails" if time is None else f"{float(f'{time:.3g}'):g}"


def compare_latency(tools, graphs):
    openvino = environment_python(Path(os.environ.get("PD2ONNX_ENGINES", ".venv-engines")).absolute() / "openvino")
    rows, other_rows, ratios = [], [], {}
    for name, graph in graphs.items():
        print(name, flush=True)
        ours, own = tools.folder / "pd2onnx.onnx", tools.folder / "pd2onnx for OpenVINO.onnx"
        subprocess.run(tools.command("pd2onnx", graph, ours), check=True, capture_output=True)
        files, feed = {"pd2onnx": ours, **peers_files(tools, name, graph)}, make_feed(engine.open_session(ours))
        times = on_onnx_runtime(files, feed)
        time, nodes = times.pop("pd2onnx"), min((node_count(files[peer]) for peer in times), default="none")
        rows.append([name, node_count(ours), nodes, _shown(time), _best(times), "-"])
        if times:
            ratios[name] = time / min(times.values())
            rows[-1][-1] = f"{ratios[name]:.2f}"

        has_own = tools.measure([*tools.command("pd2onnx", graph, own), "--target", "openvino"], own)
        times = elsewhere(tools, openvino, "openvino", files | ({"target": own} if has_own else {}), feed)
        there = [_shown(times.pop(file, None)) for file in ("pd2onnx", "target")]
        other_rows.append([name, _shown(time), on_paddle(tools, graph, feed), *there, _best(times)])
    table(["Model", "Nodes", "Best peer's", "Latency, ms", "Best peer's", "Ratio"], rows)
    if ratios:
        mean, worst = statistics.geometric_mean(ratios.values()), max(ratios, key=ratios.get)
        print(f"Over the {len(ratios)} models that a peer converts, latency is {mean:.2f} of the best peer's", end=" ")
        print(f"in the geometric mean, and at worst {ratios[worst]:.2f} ({worst}).")
    header = ["Model", "ONNX Runtime", "Paddle Inference", "OpenVINO", "With `--target openvino`", "Best peer's there"]
    table(header, other_rows)
