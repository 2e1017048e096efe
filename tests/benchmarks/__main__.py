"""`make bench`: pd2onnx beside p2o and paddle2onnx, in conversion cost and in the graphs that they write."""

import argparse
import statistics
import sys
from pathlib import Path

from pd2onnx_runtime.paddle.read.locate import locate
from tests.support import engine

from . import models
from .chart import render_chart
from .converters import Tools
from .graphs import latencies, make_feed, node_count

CONVERTERS = ("pd2onnx", "p2o", "paddle2onnx")
SECTIONS = ("models", "large", "scaling")
WORK = Path("build/bench").resolve()


def built(name, build, argument):
    folder = WORK / "models" / name.replace(" ", "_")
    if not (folder / "built").exists():
        build(folder, argument)
        (folder / "built").touch()
    return folder / "model.json"


def table(header, rows):
    lines = [header, ["---"] * len(header), *rows]
    print("\n" + "\n".join(f"| {' | '.join(map(str, line))} |" for line in lines) + "\n", flush=True)


def compare_models(tools, graphs):
    costs, rows, node_ratios, latency_ratios = {}, [], [], []
    for name, graph in graphs.items():
        files = {converter: WORK / f"{converter}.onnx" for converter in CONVERTERS}
        costs[name] = {
            converter: tools.measure(
                tools.command(converter, graph, file), file, runs=1 if converter == "paddle2onnx" else 5
            )
            for converter, file in files.items()
        }
        files = {converter: file for converter, file in files.items() if costs[name][converter]}
        for peer in files.keys() - {"pd2onnx"}:
            slim = WORK / f"slim-{peer}.onnx"
            if tools.measure([tools.program("onnxslim"), files[peer], slim], slim):
                files[f"{peer} + onnxslim"] = slim
        times = latencies(files)
        nodes = {converter: node_count(files[converter]) for converter in times}
        ours = nodes.pop("pd2onnx"), times.pop("pd2onnx")
        rows.append([name, ours[0], min(nodes.values(), default="none"), f"{ours[1]:.3g}"])
        rows[-1].append(f"{min(times.values()):.3g} ({min(times, key=times.get)})" if times else "none")
        if times:
            node_ratios.append(ours[0] / min(nodes.values()))
            latency_ratios.append(ours[1] / min(times.values()))
    table(["Model", *CONVERTERS], [[name, *(cost or "fails" for cost in row.values())] for name, row in costs.items()])
    table(["Model", "Nodes", "Best peer's nodes", "Latency, ms", "Best peer's latency, ms"], rows)
    if node_ratios:
        means = map(statistics.geometric_mean, (node_ratios, latency_ratios))
        print("Against the best peer, geometric mean: nodes {:.2f}, latency {:.2f}".format(*means), end="")
        print(f"; worst latency {max(latency_ratios):.2f}")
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
    parser.add_argument("folders", nargs="*", type=Path, help="further model folders")
    parser.add_argument("--only", choices=SECTIONS, action="append", help="run just these sections")
    args = parser.parse_args()
    WORK.mkdir(parents=True, exist_ok=True)
    tools, sections, costs = Tools(WORK), args.only or SECTIONS, {}
    print("import numpy:", tools.measure([sys.executable, "-c", "import numpy"], runs=9), flush=True)
    if "models" in sections:
        graphs = {name: built(name, models.vision_model, name) for name in ("mobilenet_v3_small", "resnet18")}
        costs |= compare_models(tools, graphs | {folder.name: locate(folder).graph for folder in args.folders})
    if "large" in sections:
        costs |= compare_large(tools)
    if "scaling" in sections:
        show_scaling(tools)
    if costs:
        (WORK / "conversion.svg").write_text(render_chart(costs), encoding="utf-8")


if __name__ == "__main__":
    main()
