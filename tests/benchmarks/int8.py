"""`python -m tests.benchmarks.int8 --rec FOLDER --det FOLDER`: what int8 does to PP-OCR's models, on unseen print."""

import argparse
import tempfile
import time
from functools import partial
from pathlib import Path

import numpy as np

import pd2onnx
from tests.support import engine

from . import printed
from .other_engines import best_times

MASK_THRESHOLD = 0.3  # PP-OCR's own


def decoded(probabilities):
    best = probabilities[0].argmax(-1)
    return best[(best != 0) & (best != np.r_[0, best[:-1]])].tolist()


def edit_distance(a, b):
    row = list(range(len(b) + 1))
    for index, wanted in enumerate(a):
        above, row = row, [index + 1]
        for column, found in enumerate(b):
            row.append(min(above[column] + (wanted != found), above[column + 1] + 1, row[-1] + 1))
    return row[-1]


def characters_kept(expected, actual):
    texts = [(decoded(a), decoded(b)) for a, b in zip(expected, actual, strict=True)]
    return 1 - sum(edit_distance(*pair) for pair in texts) / sum(len(text) for text, _ in texts)


def mask_overlap(expected, actual):
    a, b = np.array(expected) > MASK_THRESHOLD, np.array(actual) > MASK_THRESHOLD
    return (a & b).sum() / (a | b).sum()


KINDS = {"rec": (printed.lines, 100, characters_kept), "det": (printed.pages, 16, mask_overlap)}


def opened(path):
    session = engine.open_session(path)
    return lambda picture: engine.run(session, {"x": picture[None]})[0]


def measure(kind, model, counts, folder):
    draw, count, score = KINDS[kind]
    unseen, whole = draw(count, seed=1), pd2onnx.convert(model, folder / "float.onnx")
    in_float = opened(whole.path)
    expected = [*map(in_float, unseen)]
    sets = {"none": None}
    sets |= {f"{count} varied": {"x": draw(count, seed=2)} for count in counts}
    sets |= {f"{min(counts)} clean": {"x": draw(min(counts), seed=3, is_clean=True)}}
    for title, samples in sets.items():
        start = time.process_time()
        report = pd2onnx.convert(model, folder / "int8.onnx", int8=True, calibrate=samples)
        seconds, found = time.process_time() - start, report.precision
        in_int8 = opened(report.path)
        actual = [*map(in_int8, unseen)]
        own, latency = best_times({run: partial(run, unseen[0]) for run in (in_int8, in_float)}, 3, 20).values()
        layers = f"{found.computed}, {found.stored}, {len(found.kept)}"
        figures = f"{score(expected, actual):.3f} | {report.size / whole.size:.2f} | {own / latency:.2f}"
        print(f"| {kind} | {title} | {layers} | {figures} | {seconds:.1f} s |", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    for kind in KINDS:
        parser.add_argument(f"--{kind}", metavar="FOLDER", action="append", default=[], help="a trained model")
    parser.add_argument("--samples", type=int, nargs="+", default=[32, 2], help="the sizes of the calibration sets")
    args = parser.parse_args()
    if not args.rec + args.det:
        parser.error("name a model with --rec or --det")
    print("| Model | Samples | Layers computed, stored, float | Kept | Size | Latency | Conversion |")
    print("|---|---|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        for kind in KINDS:
            for model in getattr(args, kind):
                measure(kind, model, args.samples, Path(folder))


if __name__ == "__main__":
    main()
