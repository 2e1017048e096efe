"""Run converted models on ONNX Runtime, and hold them against expected results."""

import numpy as np
import onnx
import onnxruntime

_TOLERANCES = {"float16": 1e-2, "float32": 1e-4, "float64": 1e-9}


def as_real(array):
    array = np.asarray(array)
    return np.stack([array.real, array.imag], -1) if array.dtype.kind == "c" else array


def open_session(model):
    """Open a path or a ModelProto."""
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads, options.log_severity_level = 1, 4
    source = model.SerializeToString() if isinstance(model, onnx.ModelProto) else str(model)
    return onnxruntime.InferenceSession(source, options, ["CPUExecutionProvider"])


def run(session, feed):
    return session.run(None, {entry.name: as_real(feed[entry.name]) for entry in session.get_inputs()})


def assert_same(outputs, expected, tolerance=None, values=True):
    assert len(outputs) == len(expected), f"{len(outputs)} outputs, expected {len(expected)}"
    for index, (got, want) in enumerate(zip(outputs, map(as_real, expected), strict=True)):
        described = f"output {index} is {got.dtype}{list(got.shape)}, expected {want.dtype}{list(want.shape)}"
        assert (got.dtype, got.shape) == (want.dtype, want.shape), described
        if values and want.dtype.kind == "f":
            limit = tolerance or _TOLERANCES[want.dtype.name]
            np.testing.assert_allclose(got, want, rtol=limit, atol=limit / 10, err_msg=f"output {index}")
        elif values:
            np.testing.assert_array_equal(got, want, err_msg=f"output {index}")


def assert_runs_as(model, feeds, expected, tolerance=None, values=True):
    """Check a ModelProto with ONNX's full checker, and its results on each feed."""
    onnx.checker.check_model(model, full_check=True)
    session = open_session(model)
    for feed, wanted in zip(feeds, expected, strict=True):
        assert_same(run(session, feed), wanted, tolerance, values)


def assert_shapes_hold(model, feed):
    """Check every recorded shape of the main graph against a run: sizes, and that one symbol is one size."""
    probe = onnx.ModelProto()
    probe.CopyFrom(model)
    recorded = [info for info in [*model.graph.output, *model.graph.value_info] if info.type.HasField("tensor_type")]
    recorded = [info for info in recorded if info.type.tensor_type.elem_type != onnx.TensorProto.BFLOAT16]
    del probe.graph.output[:], probe.graph.value_info[:]
    probe.graph.output.extend(onnx.ValueInfoProto(name=info.name) for info in recorded)
    arrays = [as_real(feed[info.name]) for info in model.graph.input] + run(open_session(probe), feed)
    symbols = {}
    for info, array in zip([*model.graph.input, *recorded], arrays, strict=True):
        dims = info.type.tensor_type.shape.dim
        assert len(dims) == array.ndim, f"{info.name} is recorded at rank {len(dims)}, but has shape {array.shape}"
        for dim, size in zip(dims, array.shape, strict=True):
            if not dim.WhichOneof("value"):
                continue
            claimed = symbols.setdefault(dim.dim_param, size) if dim.dim_param else dim.dim_value
            assert claimed == size, f"{info.name} has shape {array.shape}, against a recorded {claimed}"


def op_types(graph):
    """List the ops of a GraphProto and of all its subgraphs."""
    inner = [attribute.g for node in graph.node for attribute in node.attribute if attribute.HasField("g")]
    return [node.op_type for node in graph.node] + [op for subgraph in inner for op in op_types(subgraph)]
