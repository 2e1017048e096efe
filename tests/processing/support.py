"""Models that show what the steps feed them or give chosen outputs, and configuration files for them."""

import cv2
import numpy as np
import onnxruntime
import yaml

import pd2onnx as package
from tests.support import pir

MEAN, STD = [0.485, 0.456, 0.406], [0.229, 0.224, 0.225]
ANY_SIZE = (-1, 3, -1, -1)


def picture(height, width, seed=0):
    """BGR with both slopes and noise, so that a shift of a fraction of a pixel shows."""
    generator = np.random.default_rng(seed)
    smooth = cv2.resize(generator.uniform(0, 255, (5, 7, 3)), (width, height))
    return np.clip(smooth + generator.normal(0, 40, smooth.shape), 0, 255).astype(np.uint8)


def mirror(shape=ANY_SIZE, **others):
    """It gives back its inputs. `others` are their widths, or their widths and dtypes."""
    model = pir.Model()
    inputs = [model.input("x", shape)]
    for name, form in others.items():
        width, dtype = form if isinstance(form, tuple) else (form, "float32")
        inputs.append(model.input(name, [-1, width], dtype))
    for value in inputs:
        model.output(model.op("assign", value))
    return model


def oracle(*outputs, shape=ANY_SIZE, **others):
    """It gives these arrays whatever it sees, in a way that cannot be folded."""
    model = pir.Model()
    mean = model.op("mean_all", model.input("x", shape), gives=("float32", []))
    zero = model.op("multiply", mean, model.weight("zero", np.float32(0)))
    for name, width in others.items():
        model.input(name, [-1, width])
    for index, array in enumerate(outputs):
        value = model.op("add", model.weight(f"w{index}", array.astype(np.float32)), zero)
        model.output(model.op("cast", value, gives=(array.dtype.name, array.shape), dtype=array.dtype.name))
    return model


def convolution(weight, padding):
    model = pir.Model()
    operands = model.input("x", ANY_SIZE), model.weight("w", weight)
    form = {"padding_algorithm": "EXPLICIT", "dilations": [1, 1], "groups": 1, "data_format": "NCHW"}
    gives = ("float32", [-1, len(weight), -1, -1])
    model.output(model.op("conv2d", *operands, gives=gives, strides=[1, 1], paddings=[padding] * 2, **form))
    return model


def release(folder, model, configuration, name="inference.yml"):
    model.save(folder)
    text = configuration if isinstance(configuration, str) else yaml.safe_dump(configuration, allow_unicode=True)
    (folder / name).write_text(text, encoding="utf-8")
    return folder


def named(name):
    return {"Global": {"model_name": name}} if name else {}


def transforms(*steps, name="", after=None):
    """A file of PaddleOCR or PaddleClas."""
    return named(name) | {"PreProcess": {"transform_ops": list(steps)}} | ({"PostProcess": after} if after else {})


def typed(steps):
    return [{"type": name, **(arguments or {})} for step in steps for name, arguments in step.items()]


def detector(*steps, name="", **keys):
    return named(name) | {"Preprocess": typed(steps), **keys}


def segmenter(*steps, name=""):
    return named(name) | {"Deploy": {"transforms": typed(steps)}}


class Converted:
    def __init__(self, folder, **options):
        self.report = package.convert(folder, folder / "out.onnx", **{"preprocess": "bgr", "check": True} | options)
        settings = onnxruntime.SessionOptions()
        settings.intra_op_num_threads, settings.log_severity_level = 1, 4
        self.session = onnxruntime.InferenceSession(self.report.path, settings, ["CPUExecutionProvider"])
        self.metadata = self.session.get_modelmeta().custom_metadata_map

    def __call__(self, *pictures):
        return self.session.run(None, {self.report.inputs[0].name: np.stack(pictures)})
