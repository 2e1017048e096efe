"""The script that drives an engine: `child.py RUNNER NODE_FOLDER MEMORY_LIMIT`. It needs only NumPy and the engine.

It states the engine's version, and then answers each line of JSON with another. A request's folder holds the model and
the arrays. Those are .npz files, since the two sides may have different versions of NumPy.
"""

from __future__ import annotations

import faulthandler
import json
import mmap
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Callable, Sequence
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any, NamedTuple, TextIO

import numpy as np

MODEL, WEIGHTS, INPUTS, OUTPUTS = "model.onnx", "model.onnx.data", "inputs.npz", "outputs.npz"
Run = Callable[[list[Any]], Sequence[Any]]  # from the inputs to the outputs, both in the graph's order
CRASHED = "it crashed, with the exit code"
_NO_BATCH_AXIS = 233  # as ncnn spells it


class Request(NamedTuple):
    action: str  # load or run
    folder: str
    inputs: list[str]
    outputs: list[str]
    timeout: float


def write_arrays(path: str | Path, arrays: Sequence[Any]) -> None:
    np.savez(path, *arrays)


def read_arrays(path: str | Path) -> list[Any]:
    with np.load(path, allow_pickle=False) as stored:
        return [stored[f"arr_{index}"] for index in range(len(stored.files))]


def _narrowed(array: Any, integers: str = "int32") -> Any:
    """Convert for an engine that has one type of floats, and one for integers."""
    narrow = array.astype("float32" if array.dtype.kind == "f" else integers, order="C")
    if array.dtype.kind != "f" and not np.array_equal(narrow.astype(array.dtype), array):
        raise ValueError(f"it holds integers as {integers}, and an input does not fit")
    return narrow


def _load_onnxruntime(request: Request) -> Run:
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.log_severity_level = 4
    session = onnxruntime.InferenceSession(MODEL, options, ["CPUExecutionProvider"])
    return lambda arrays: session.run(None, dict(zip(request.inputs, arrays, strict=True)))


@cache
def _node() -> subprocess.Popen[bytes]:
    program = shutil.which("node")
    if program is None:
        raise ImportError("Node.js is missing")
    command = [program, str(Path(__file__).with_name("web.mjs")), sys.argv[2]]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)


def _ask_node(**request: Any) -> Any:
    node = _node()
    assert node.stdin
    assert node.stdout
    node.stdin.write(json.dumps({"folder": os.getcwd(), **request}).encode() + b"\n")
    node.stdin.flush()
    line = node.stdout.readline()
    if not line:
        sys.exit(node.wait() or 1)
    reply = json.loads(line)
    if "error" in reply:
        raise RuntimeError(reply["error"])
    return reply["result"]


def _load_web(request: Request) -> Run:
    _ask_node(action="load", model=MODEL, weights=[WEIGHTS] if os.path.exists(WEIGHTS) else [])

    def run(arrays: list[Any]) -> list[Any]:
        for index, array in enumerate(arrays):
            array.tofile(f"input{index}.bin")
        inputs = [(name, array.dtype.name, array.shape) for name, array in zip(request.inputs, arrays, strict=True)]
        outputs = _ask_node(action="run", inputs=inputs, outputs=request.outputs)
        return [np.fromfile(f"output{index}.bin", dtype).reshape(shape) for index, (dtype, shape) in enumerate(outputs)]

    return run


@cache
def _openvino_core() -> Any:
    import openvino

    return openvino.Core()


def _load_openvino(request: Request) -> Run:
    # Left alone, it computes in 16 bits wherever the processor can.
    options = {"INFERENCE_PRECISION_HINT": "f32", "ENABLE_CPU_PINNING": False}
    compiled = _openvino_core().compile_model(MODEL, "CPU", options)
    places = list(range(len(request.inputs)))  # by position, because it renames some inputs
    if len(compiled.inputs) != len(places):  # it drops some that nothing reads
        places = [index for port in compiled.inputs for index in places if request.inputs[index] in port.names]
    if len(compiled.inputs) != len(places):
        raise RuntimeError("its inputs are not those of the file")
    return lambda arrays: list(compiled([arrays[index] for index in places]).to_tuple())


def _load_opencv(request: Request) -> Run:
    import cv2

    net = cv2.dnn.readNetFromONNX(MODEL)

    def run(arrays: list[Any]) -> list[Any]:
        for name, array in zip(request.inputs, arrays, strict=True):
            held = _narrowed(array, "float32") if cv2.__version__.startswith("4.") else array
            net.setInput(cv2.Mat(held, wrap_channels=False), name)  # otherwise a third axis counts as channels
        return list(net.forward(request.outputs))

    return run


def _load_mnn(request: Request) -> Run:
    import _tools  # MNN's converter; the mnnconvert command adds a logger that installs packages and reports usage
    from MNN import expr, nn

    _tools.mnnconvert(["mnnconvert", "-f", "ONNX", "--modelFile", MODEL, "--MNNModel", "model.mnn"])
    if not os.path.exists("model.mnn"):
        raise RuntimeError("its converter wrote nothing")
    manager = nn.create_runtime_manager(({"backend": 0, "precision": "high", "numThread": 1},))
    net = nn.load_module_from_file("model.mnn", request.inputs, request.outputs, runtime_manager=manager)

    def run(arrays: list[Any]) -> list[Any]:
        held = [_narrowed(array) for array in arrays]
        inputs = [
            expr.const(a, list(a.shape), expr.NCHW, expr.float if a.dtype.kind == "f" else expr.int) for a in held
        ]
        plain = [expr.convert(y, expr.NCHW) if y.data_format == expr.NC4HW4 else y for y in net.forward(inputs)]
        return [np.array(y.read()).reshape(y.shape) if y.size else np.zeros(y.shape) for y in plain]

    return run


def _pnnx() -> Path:
    """Find the program without importing its package, which needs PyTorch."""
    package = find_spec("pnnx")
    if package is None or package.origin is None:
        raise ImportError("pnnx is missing")
    return Path(package.origin).with_name("pnnx.exe" if sys.platform == "win32" else "pnnx")


def _load_ncnn(request: Request) -> Run:
    import ncnn

    if code := subprocess.run([_pnnx(), MODEL, "fp16=0"], stdin=subprocess.DEVNULL, check=False).returncode:
        raise RuntimeError(f"pnnx ended with the exit code {code}")
    net = ncnn.Net()
    for narrowing in ("fp16_packed", "fp16_storage", "fp16_arithmetic", "bf16_storage"):
        setattr(net.opt, f"use_{narrowing}", False)
    if net.load_param("model.ncnn.param") or net.load_model("model.ncnn.bin"):
        raise RuntimeError("it cannot load what pnnx wrote")
    # Only pnnx's sample script records which axis it took for the batch. The script is read, never run.
    sample = Path("model_ncnn.py").read_text(errors="replace")
    batch_axes = {blob: int(axis) for blob, axis in re.findall(r"(\w+)\.numpy\(\)?,? ?batch_index=(\d+)", sample)}

    def run(arrays: list[Any]) -> list[Any]:
        results = []
        with net.create_extractor() as extractor:
            for index, array in enumerate(arrays):
                held = _narrowed(array)  # a Mat borrows its memory
                mat = ncnn.Mat(held, batch_index=batch_axes.get(f"in{index}", _NO_BATCH_AXIS))
                extractor.input(f"in{index}", mat.clone())
            for index, name in enumerate(request.outputs):
                code, mat = extractor.extract(f"out{index}")
                if code:
                    raise RuntimeError(f"it failed to compute '{name}'")
                results.append(mat.numpy(batch_index=batch_axes.get(f"out{index}", _NO_BATCH_AXIS)).copy())
        return results

    return run


def _load_rknn(request: Request) -> Run:
    from rknn.api import RKNN

    toolkit = RKNN()
    toolkit.config(target_platform="rk3588")
    # Without a target, the runtime is the simulator.
    if toolkit.load_onnx(MODEL) or toolkit.build(do_quantization=False) or toolkit.init_runtime():
        raise RuntimeError("it cannot build the model")
    return lambda arrays: toolkit.inference(arrays, data_format=["nchw"] * len(arrays)) or []


def _load_tract(request: Request) -> Run:
    import tract

    runnable = tract.onnx().load(MODEL).into_model().into_runnable()
    return lambda arrays: [np.array(output.to_numpy()) for output in runnable.run(arrays)]


RUNNERS: dict[str, tuple[str, Callable[[Request], Run]]] = {  # the module to import, and the loader
    "onnxruntime": ("onnxruntime", _load_onnxruntime),
    "web": ("", _load_web),
    "openvino": ("openvino", _load_openvino),
    "opencv": ("cv2", _load_opencv),
    "mnn": ("MNN", _load_mnn),
    "ncnn": ("ncnn", _load_ncnn),
    "rknn": ("rknn.api", _load_rknn),
    "tract": ("tract", _load_tract),
}


def _greeting(runner: str) -> dict[str, str]:
    sys.modules["openvino_telemetry"] = None  # type: ignore[assignment]  # importing OpenVINO would report to it
    try:
        if runner == "web":
            return {"version": _ask_node(action="version")}
        if runner == "ncnn":
            _pnnx()
        return {"version": str(getattr(__import__(RUNNERS[runner][0]), "__version__", ""))}
    except (ImportError, RuntimeError) as error:
        return {"missing": str(error)}


def _serve(runner: str, replies: TextIO, is_busy: Any) -> None:
    run: Run | None = None
    for line in sys.stdin:
        is_busy[0] = 1
        request, reply = Request(*json.loads(line)), {}
        # The parent ends a hanging engine. This is for when the parent is gone.
        faulthandler.dump_traceback_later(request.timeout + 10, exit=True)
        try:
            os.chdir(request.folder)
            if request.action == "load":
                run = None  # frees the last model first
                run = RUNNERS[runner][1](request)
            else:
                assert run
                results = run(read_arrays(INPUTS))
                if len(results) != len(request.outputs):
                    raise RuntimeError(f"it returned {len(results)} of {len(request.outputs)} outputs")
                if not all(isinstance(result, np.ndarray | np.generic) for result in results):
                    raise RuntimeError("it returned an output that is no tensor")
                write_arrays(OUTPUTS, results)
        except Exception as error:  # engines' errors share no narrower base
            reply = {"error": str(error) or type(error).__name__}
        faulthandler.cancel_dump_traceback_later()
        is_busy[0] = 0
        print(json.dumps(reply), file=replies, flush=True)


def main() -> None:
    runner, _, memory_limit = sys.argv[1:]
    if int(memory_limit) and sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (int(memory_limit),) * 2)
    replies = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)  # engines print
    print(json.dumps(_greeting(runner)), file=replies, flush=True)
    is_busy = mmap.mmap(-1, 1)
    if sys.platform == "linux" and runner == "rknn":
        # It takes seconds to import and aborts on what it lacks, so a fork serves, and is replaced when it dies.
        while worker := os.fork():
            code = os.waitstatus_to_exitcode(os.waitpid(worker, 0)[1])
            if not is_busy[0]:
                sys.exit(code)
            is_busy[0] = 0
            print(json.dumps({"error": f"{CRASHED} {code}"}), file=replies, flush=True)
    _serve(runner, replies, is_busy)


if __name__ == "__main__":
    main()
