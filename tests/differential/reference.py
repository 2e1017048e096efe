"""Save a random program, and record what Paddle computes from the saved file."""

import contextlib
import faulthandler
import multiprocessing
import os
import warnings
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool

import numpy as np
import paddle

from tests.support import real_paddle

from .comparison import Case, is_close
from .programs import NAMES, RandomProgram, variables_in, weight_values


def cases(seeds, folder, is_plain=False):
    """Build each program in another process, since Paddle crashes on some empty tensors."""
    pending = list(seeds)
    while pending:
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as worker:
            while pending:
                seed = pending.pop(0)
                try:
                    case = worker.submit(make_case, seed, folder / str(seed) / "model", is_plain).result()
                except BrokenProcessPool:
                    break
                if case:
                    yield case


def chosen_seeds(default_count):
    first = int(os.environ.get("SEED", "0"))
    return range(first, first + int(os.environ.get("PROGRAMS", default_count)))


def make_case(seed, prefix, is_plain):
    """Return None where Paddle cannot save or run the program. This may end the process, as Paddle does."""
    faulthandler.dump_traceback_later(120, exit=True)
    try:
        return _make_case(seed, prefix, is_plain)
    finally:
        faulthandler.cancel_dump_traceback_later()


def _make_case(seed, prefix, is_plain):
    warnings.simplefilter("ignore")
    paddle.set_flags({"FLAGS_use_stride_kernel": False})  # a saved program has no views
    program = RandomProgram(seed, is_plain)
    try:
        source, fetched = _export(program, prefix)
        saved = _run(prefix, program.feeds)
    except Exception:  # Paddle's refusals share no narrower base
        return None
    # Where Paddle's two modes disagree, one of them is at fault, and neither is a reference.
    eager = [[program.draw.scope[name][feed] for name in fetched] for feed in range(len(saved))]
    agreed = [feed for feed, outputs in enumerate(saved) if outputs and all(map(is_close, outputs, eager[feed]))]
    feeds, expected = [program.feeds[feed] for feed in agreed], [saved[feed] for feed in agreed]
    has_empty = [feed in program.feeds_with_empty for feed in agreed]
    floats = [array for arrays in program.draw.scope.values() for array in arrays if array.dtype.kind == "f"]
    largest = max(float(np.abs(array).max(initial=1)) for array in floats)
    return Case(f"# SEED={seed}\n{source}", prefix, feeds, expected, has_empty, largest) if agreed else None


def _export(program, prefix):
    main, startup, d = paddle.static.Program(), paddle.static.Program(), program.draw
    with real_paddle.static_mode(), paddle.static.program_guard(main, startup):
        inputs = {name: paddle.static.data(name, shape, d.dtype(name)) for name, shape in program.declared.items()}
        weights = {name: d.weights[name] for name in variables_in("\n".join(program.statements)) if name in d.weights}
        names = NAMES | inputs | {name: _parameter(name, shape) for name, shape in weights.items()}
        kept = []
        for statement in program.statements:
            with contextlib.suppress(Exception):  # such as a dynamic size where a static one is needed
                exec(statement, names)
                kept.append(statement)
        source = "\n".join(kept)
        results = [name for name in variables_in(source) if name[0] == "v" and name in names]
        unread = [name for name in results if sum(name in variables_in(statement) for statement in kept) == 1]
        fetched = [*inputs, *(name for name in results if name in unread or d.chance(0.1))]  # no input may be unused
        executor = paddle.static.Executor(paddle.CPUPlace())
        executor.run(startup)
        outputs = [names[name].clone() for name in fetched]
        paddle.static.save_inference_model(str(prefix), list(inputs.values()), outputs, executor, program=main)
    return f"# inputs {program.declared}, weights {weights}\n{source}\n# outputs {fetched}", fetched


def _parameter(name, shape):
    initializer = paddle.nn.initializer.Assign(weight_values(name, shape))
    return paddle.create_parameter(shape, "float32", name, default_initializer=initializer)


def _run(prefix, feeds):
    """Give None for a feed that Paddle refuses, or on which it leaves an output unset."""
    runs = []
    for feed in feeds:
        try:
            (outputs,) = real_paddle.run_saved(prefix, [feed])
            runs.append(None if any(output is None for output in outputs) else outputs)
        except Exception:
            runs.append(None)
    return runs
