"""The models that the benchmark builds. Each is a folder with model.json and model.pdiparams."""

import numpy as np

from tests.support import pir

SIDE = 4096


def matmul_chain(folder, gigabytes):
    """Products of 4096 x 4096 weights, 67 MB each."""
    model, count = pir.Model(), round(gigabytes * 1e9 / (4 * SIDE * SIDE))
    y = model.input("x", [-1, SIDE])
    for index in range(count):
        y = model.op(
            "matmul", y, model.declare(f"w{index:03}", "float32", [SIDE, SIDE]), transpose_x=False, transpose_y=False
        )
    model.output(y)
    model.save(folder)
    weight = np.random.default_rng(0).standard_normal((SIDE, SIDE), "float32") / np.float32(SIDE**0.5)
    with (folder / "model.pdiparams").open("wb") as file:
        for _ in range(count):
            file.write(pir.record(weight))


def long_chain(folder, count):
    model = pir.Model()
    x = y = model.input("x", [-1, 8])
    for _ in range(count // 2):
        y = model.op("add", model.op("tanh", y), x)
    model.output(y)
    model.save(folder)


def nested_loops(folder, depth):
    """Loops within loops, each of which grows the value that it carries."""
    model = pir.Model()
    x, proceed = model.input("x", [2]), model.input("proceed", [], "bool")

    def grow(y, levels):
        if not levels:
            pair = model.op("0.combine", y, x)
            return model.op("concat", pair, model.full(0, dtype="int32"))
        return model.loop(proceed, y, lambda carried: grow(carried, levels - 1))

    model.output(grow(x, depth))
    model.save(folder)


def vision_model(folder, name):
    """An architecture of paddle.vision, with its initial weights."""
    import paddle

    paddle.seed(0)
    network = getattr(paddle.vision.models, name)()
    network.eval()
    paddle.jit.save(network, str(folder / "model"), [paddle.static.InputSpec([-1, 3, 224, 224], "float32", "x")])
