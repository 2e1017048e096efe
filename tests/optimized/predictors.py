"""Save networks as Paddle Inference optimizes them. Paddle 2 and 3 both run this file, each in its own process.

python -m tests.optimized.predictors FOLDER writes FOLDER/NETWORK/MODE/_optimized.*, and in FOLDER/NETWORK/runs.npz the
feeds and what the network computes from them.
"""

import contextlib
import sys
from pathlib import Path

import numpy as np
import paddle
from paddle import inference

from .networks import NETWORKS, randomized

IS_PIR = int(paddle.__version__[0]) >= 3
# What Paddle runs for a GPU. Its passes need none, but only a GPU can run what they write.
GPU_PASSES = [
    *("conv2d_bn_fuse_pass", "conv2d_add_act_fuse_pass", "conv2d_add_fuse_pass"),
    *("embedding_eltwise_layernorm_fuse_pass", "multihead_matmul_fuse_pass", "matmul_add_act_fuse_pass"),
    *("fc_elementwise_layernorm_fuse_pass", "add_norm_fuse_pass", "group_norm_silu_fuse_pass"),
    *("matmul_scale_fuse_pass", "matmul_transpose_fuse_pass", "transpose_flatten_concat_fuse_pass", "silu_fuse_pass"),
] if IS_PIR else [
    *("is_test_pass", "simplify_with_basic_ops_pass", "conv_bn_fuse_pass", "conv_eltwiseadd_bn_fuse_pass"),
    *("multihead_matmul_fuse_pass_v2", "vit_attention_fuse_pass"),
    *("gpu_cpu_map_matmul_v2_to_mul_pass", "gpu_cpu_map_matmul_v2_to_matmul_pass", "matmul_scale_fuse_pass"),
    *("multihead_matmul_fuse_pass_v3", "gpu_cpu_map_matmul_to_mul_pass", "fc_fuse_pass"),
    *("fc_elementwise_layernorm_fuse_pass", "skip_layernorm_fuse_pass", "constant_folding_pass"),
    *("conv_elementwise_add_act_fuse_pass", "conv_elementwise_add2_act_fuse_pass", "conv_elementwise_add_fuse_pass"),
    *("transpose_flatten_concat_fuse_pass",),
]  # fmt: skip
MODES = ("plain", "onednn", "gpu")


def feeds_of(network):
    rng = np.random.RandomState(0)
    return [
        {
            name: (rng.randint(0, 9, sizes) if dtype == "int64" else rng.uniform(-2, 2, sizes)).astype(dtype)
            for name, (dtype, shape) in network.inputs.items()
            for sizes in [[size if size > 0 else length if axis else batch for axis, size in enumerate(shape)]]
        }
        for batch, length in ((2, 8), (3, 12))
    ]


def optimize(prefix, folder, mode):
    config = inference.Config(f"{prefix}.{'json' if IS_PIR else 'pdmodel'}", f"{prefix}.pdiparams")
    config.disable_gpu()
    config.disable_glog_info()
    if mode == "onednn":
        config.enable_mkldnn()
        config.delete_pass("conv_concat_activation_onednn_fuse_pass")  # Paddle 3's fails
    elif IS_PIR:
        config.disable_mkldnn()
    if mode == "gpu" and IS_PIR:
        config.enable_custom_passes(GPU_PASSES, True)
    elif mode == "gpu":
        config.pass_builder().set_passes(GPU_PASSES)
    folder.mkdir(parents=True)
    config.set_optim_cache_dir(str(folder))
    config.enable_save_optim_model(True)
    with contextlib.suppress(*[RuntimeError] * (mode == "gpu")):  # it saves first, and then finds no kernels
        inference.create_predictor(config)


def save(name, folder):
    paddle.seed(0)
    network, prefix = randomized(NETWORKS[name]()), folder / "model"
    specs = [paddle.static.InputSpec(shape, dtype, name) for name, (dtype, shape) in network.inputs.items()]
    feeds = feeds_of(network)
    runs = [network(*map(paddle.to_tensor, feed.values())) for feed in feeds]
    runs = [run if isinstance(run, list | tuple) else [run] for run in runs]
    paddle.jit.save(paddle.jit.to_static(network, input_spec=specs, full_graph=True), str(prefix))
    arrays = {f"in {run} {name}": array for run, feed in enumerate(feeds) for name, array in feed.items()}
    arrays |= {f"out {run} {index}": y.numpy() for run, outputs in enumerate(runs) for index, y in enumerate(outputs)}
    np.savez(folder / "runs.npz", **arrays)
    for mode in MODES:
        optimize(prefix, folder / mode, mode)


if __name__ == "__main__":
    for name in NETWORKS:
        save(name, Path(sys.argv[1]) / name)
