"""Latency on Paddle Inference and on OpenVINO, with one thread. It runs as a script, in the engine's environment.

python other_engines.py ENGINE FEED.npz RESULT.json FILE...
"""

import functools
import json
import sys
import time
from pathlib import Path

import numpy as np


def best_times(runs, seconds, least_rounds):
    """Return each function's best time in ms. They take turns, so that noise falls on all alike."""
    best, rounds, deadline = dict.fromkeys(runs, np.inf), 0, time.perf_counter() + seconds
    while runs and (rounds < least_rounds or time.perf_counter() < deadline):
        rounds += 1
        for name, run in runs.items():
            start = time.perf_counter()
            run()
            best[name] = min(best[name], (time.perf_counter() - start) * 1e3)
    return best


def on_paddle(graph, feed, has_onednn=True):
    from paddle import inference

    config = inference.Config(graph, str(Path(graph).with_suffix(".pdiparams")))
    config.disable_gpu()
    config.disable_glog_info()
    (config.enable_mkldnn if has_onednn else config.disable_mkldnn)()
    config.set_cpu_math_library_num_threads(1)
    predictor = inference.create_predictor(config)

    def run():
        for name in predictor.get_input_names():
            predictor.get_input_handle(name).copy_from_cpu(feed[name])
        predictor.run()
        return [predictor.get_output_handle(name).copy_to_cpu() for name in predictor.get_output_names()]

    return run


def on_openvino(file, feed):
    import openvino

    options = {"INFERENCE_PRECISION_HINT": "f32", "INFERENCE_NUM_THREADS": 1, "ENABLE_CPU_PINNING": False}
    compiled = openvino.Core().compile_model(file, "CPU", options)
    given = {name: feed[name] for port in compiled.inputs for name in port.names & feed.keys()}
    request = compiled.create_infer_request()
    return lambda: request.infer(given)


ENGINES = {"paddle": on_paddle, "plain paddle": functools.partial(on_paddle, has_onednn=False), "openvino": on_openvino}


def main(engine, feed_file, result_file, *files):
    feed, runs = dict(np.load(feed_file)), {}
    for file in files:
        try:
            run = ENGINES[engine](file, feed)
            run()
        except Exception as error:  # not each engine runs each file
            print(f"  {Path(file).name} does not run on {engine}: {' '.join(str(error).split())[-120:]}")
        else:
            runs[file] = run
    Path(result_file).write_text(json.dumps(best_times(runs, seconds=1, least_rounds=3)), encoding="utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
