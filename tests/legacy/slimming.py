"""Run by Paddle 2: `slimming.py FOLDER` quantizes one small model in each of PaddleSlim's ways.

Each form gets a folder with the model and `expected.npz`.
"""

import sys
from pathlib import Path

import numpy as np
import paddle
from paddle import static
from paddle.base import core
from paddle.base.framework import IrGraph
from paddle.nn import functional as F
from paddle.static import quantization

FILES = {"model_filename": "model.pdmodel", "params_filename": "model.pdiparams"}
LAYERS = ["conv2d", "depthwise_conv2d", "mul"]
RNG = np.random.RandomState(0)
X = RNG.uniform(-1, 1, (4, 3, 8, 8)).astype("float32")


class _Samples(paddle.io.Dataset):
    def __len__(self):
        return len(X)

    def __getitem__(self, index):
        return [X[index]]


def weight(*shape, low=-1.0, high=1.0):
    values = RNG.uniform(low, high, shape).astype("float32")
    return static.create_parameter(shape, "float32", default_initializer=paddle.nn.initializer.Assign(values))


def normalized(x, channels):
    mean, variance = weight(channels), weight(channels, low=2, high=9)
    return F.batch_norm(x, mean, variance, weight(channels), weight(channels))


def save_float_model(executor, folder):
    with static.program_guard(main := static.Program(), start := static.Program()):
        x = static.data("x", [-1, 3, 8, 8])
        y = F.relu(normalized(F.conv2d(x, weight(64, 3, 3, 3), padding=1), 64))
        y = F.hardswish(normalized(F.conv2d(y, weight(64, 1, 3, 3), stride=2, groups=64), 64))
        y = F.relu(F.conv2d(y, weight(128, 64, 3, 3, low=-0.1, high=0.1), weight(128)))
        y = static.nn.fc(y, 48)
        executor.run(start)
        static.save_inference_model(str(folder / "model"), [x], [y], executor, program=main)


def expect(executor, folder, reference):
    """Paddle Lite alone runs int8 weights, so the reference may be the same numbers in floats."""
    with static.scope_guard(static.Scope()):
        program, _, fetches = static.load_inference_model(str(reference), executor, **FILES)
        np.savez(folder / "expected.npz", x=X, y=executor.run(program, {"x": X}, fetches)[0])


def weights_only(executor, root, name, **options):
    quantizer = quantization.WeightQuantization(str(root / "float"), **FILES)
    names = {f"save_{key}": value for key, value in FILES.items()}
    quantizer.quantize_weight_to_int(str(root / "both"), generate_test_model=True, **names, **options)
    stored, restored = root / name, root / f"{name}_in_floats"
    (root / "both/quantized_model").rename(stored)
    (root / "both/test_model").rename(restored)
    for folder in (stored, restored):
        expect(executor, folder, restored)


def post_training(executor, root, name, **options):
    with static.program_guard(static.Program()):
        feed = [static.data("x", [-1, 3, 8, 8])]
    loader = paddle.io.DataLoader(_Samples(), feed, executor.place, return_list=False, batch_size=2)
    quantizer = quantization.PostTrainingQuantization(
        executor, str(root / "float"), data_loader=loader, quantizable_op_type=LAYERS, **FILES, **options
    )
    quantizer.quantize()
    quantizer.save_quantized_model(str(root / name), **FILES)
    expect(executor, root / name, root / name)


def with_int8_weights(executor, root, name, source):
    with static.scope_guard(scope := static.Scope()):
        program, feeds, fetches = static.load_inference_model(str(root / source), executor, **FILES)
        for op in program.global_block().ops:
            if op.type in LAYERS:  # as after quantization-aware training, which the pass is for
                op._set_attr("quantization_type", "qat_with_weight")
        graph = IrGraph(core.Graph(program.desc), for_test=True)
        program = quantization.ConvertToInt8Pass(scope, executor.place).apply(graph).to_program()
        ends = [[program.global_block().var(each) for each in names] for names in (feeds, [fetches[0].name])]
        static.save_inference_model(str(root / name / "model"), *ends, executor, program=program, clip_extra=False)
    expect(executor, root / name, root / source)


def main(root):
    paddle.enable_static()
    executor = static.Executor(paddle.CPUPlace())
    save_float_model(executor, root / "float")
    weights_only(executor, root, "weights_by_channel")
    weights_only(executor, root, "weights_by_tensor", weight_quantize_type="abs_max")
    weights_only(executor, root, "weights_of_16_bits", weight_bits=16)
    post_training(executor, root, "min_max", algo="min_max")
    post_training(executor, root, "frozen_by_channel", algo="abs_max")
    post_training(executor, root, "frozen_by_tensor", algo="abs_max", weight_quantize_type="abs_max")
    post_training(executor, root, "linear", algo="abs_max", onnx_format=True)
    with_int8_weights(executor, root, "frozen_in_int8", "frozen_by_channel")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
