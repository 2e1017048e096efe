"""Runs under Python 3.7: python -m tests.paddle1.fluid_optimizers SOURCE TARGET MODE saves an optimized model.

MODE is `plain` or `onednn` for Paddle Inference 1.8.5, or for Paddle Lite `int8` or a list of places.
"""

import os
import sys


def by_paddle_inference(source, target, mode):
    from paddle.fluid import core

    config = core.AnalysisConfig(source)
    config.disable_gpu()
    if mode == "onednn":
        config.enable_mkldnn()
    os.makedirs(target)
    core.create_paddle_predictor(config).SaveOptimModel(target)


def by_paddle_lite(source, target, places):
    from paddlelite.lite import Opt

    opt = Opt()
    opt.set_model_dir(source)
    if places == "int8":
        opt.set_quant_model(True)
        opt.set_quant_type("QUANT_INT8")
    opt.set_valid_places("arm" if places == "int8" else places)
    opt.set_model_type("protobuf")
    opt.set_optimize_out(target)
    opt.run()


if __name__ == "__main__":
    (by_paddle_inference if sys.argv[3] in ("plain", "onednn") else by_paddle_lite)(*sys.argv[1:])
