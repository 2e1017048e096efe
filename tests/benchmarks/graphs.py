"""Node counts, and latency on ONNX Runtime with one thread."""

import time

import numpy as np
import onnx

from tests.support import engine

_SECONDS_PER_MODEL = 4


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


def latencies(paths):
    """Return each file's best time in ms. The files take turns, so that noise falls on all alike."""
    sessions, feed = {}, None
    for name, path in paths.items():
        try:
            session = engine.open_session(path)
            feed = feed or make_feed(session)
            engine.run(session, feed)
        except Exception as error:  # a peer's file may not load
            print(f"  {name}: its file does not run: {str(error)[:100]}")
        else:
            sessions[name] = session
    best, rounds, deadline = dict.fromkeys(sessions, np.inf), 0, time.perf_counter() + _SECONDS_PER_MODEL
    while rounds < 4 or (sessions and time.perf_counter() < deadline):
        rounds += 1
        for name, session in sessions.items():
            start = time.perf_counter()
            engine.run(session, feed)
            best[name] = min(best[name], (time.perf_counter() - start) * 1e3)
    return best
