"""`make bench`: pd2onnx beside p2o and paddle2onnx, in conversion cost and in the graphs that they write."""

import argparse
import sys
from pathlib import Path

from pd2onnx_runtime.paddle.read.locate import locate
from tests.support import engine

from . import models
from .chart import render_chart
from .converters import Tools, table
from .latency import compare_latency, make_feed

CONVERTERS = ("pd2onnx", "p2o", "paddle2onnx")
SECTIONS = ("conversion", "latency", "large", "scaling")
WORK = Path("build/bench").resolve()


def built(name, build, argument):
    folder = WORK / "models" / name.replace(" ", "_")
    if not (folder / "built").exists():
        build(folder, argument)
        (folder / "built").touch()
    return folder / "model.json"


def compare_conversion(tools, graphs):
    costs, output = {}, WORK / "converted.onnx"
    for name, graph in graphs.items():
        costs[name] = {
            converter: tools.measure(
                tools.command(converter, graph, output), output, runs=1 if converter == "paddle2onnx" else 5
            )
            for converter in CONVERTERS
        }
    table(["Model", *CONVERTERS], [[name, *(cost or "fails" for cost in row.values())] for name, row in costs.items()])
    return costs


def compare_large(tools):
    costs, rows, output = {}, [], WORK / "large.onnx"
    for gigabytes in (1, 3):
        graph = built(name := f"{gigabytes} GB", models.matmul_chain, gigabytes)
        costs[name] = {peer: tools.measure(tools.command(peer, graph, output), output) for peer in CONVERTERS[1:]}
        copy = tools.measure(["cp", graph.with_suffix(".pdiparams"), output], output, runs=3)
        costs[name]["pd2onnx"] = tools.measure(tools.command("pd2onnx", graph, output), output, runs=3)
        session = engine.open_session(output)
        (result,) = engine.run(session, make_feed(session))
        del session
        rows.append(
            [name, *(costs[name][c] or "fails" for c in CONVERTERS), f"{copy.seconds:.2f} s", list(result.shape)]
        )
    for file in WORK.glob("large.onnx*"):
        file.unlink()
    table(["Weights", *CONVERTERS, "cp", "Our file runs, giving"], rows)
    return costs


def show_scaling(tools):
    graphs = {f"{count:,} ops": (models.long_chain, count) for count in (10_000, 100_000)}
    graphs |= {f"{depth} nested loops": (models.nested_loops, depth) for depth in (7, 14, 28)}
    output = WORK / "scaling.onnx"
    commands = {name: tools.command("pd2onnx", built(name, *recipe), output) for name, recipe in graphs.items()}
    table(["Graph", "pd2onnx"], [[name, tools.measure(command, output, runs=2)] for name, command in commands.items()])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="*", type=Path, help="model folders; latency is measured on these alone")
    parser.add_argument("--only", choices=SECTIONS, action="append", help="run just these sections")
    args = parser.parse_args()
    WORK.mkdir(parents=True, exist_ok=True)
    tools, sections, costs = Tools(WORK), args.only or SECTIONS, {}
    print("import numpy:", tools.measure([sys.executable, "-c", "import numpy"], runs=9), flush=True)
    graphs = {folder.name: locate(folder).graph for folder in args.folders}
    own = {name: (models.vision_model, name) for name in ("mobilenet_v3_small", "resnet18")}
    if "conversion" in sections:
        costs |= compare_conversion(tools, {name: built(name, *recipe) for name, recipe in own.items()} | graphs)
    if "latency" in sections:
        compare_latency(tools, graphs or {name: built(name, *recipe) for name, recipe in own.items()})
    if "large" in sections:
        costs |= compare_large(tools)
    if "scaling" in sections:
        show_scaling(tools)
    if costs:
        (WORK / "conversion.svg").write_text(render_chart(costs), encoding="utf-8")


if __name__ == "__main__":
    main()
