"""The kernels against ONNX's own node test cases."""

import warnings

import numpy as np
import onnx
import pytest
from onnx.backend.test.case.node import collect_testcases

from pd2onnx_runtime.base.dtypes import BY_ONNX_CODE
from pd2onnx_runtime.base.errors import InvalidNode
from pd2onnx_runtime.onnx_ops import KERNELS
from pd2onnx_runtime.onnx_ops.info import TensorInfo
from pd2onnx_runtime.onnx_ops.schemas import RULE_OPSET, find_schema
from pd2onnx_runtime.verify.reference import node_attributes, run_node

# Later opsets widen these, and some cases show it. The kernels must reject those cases.
WIDER_AFTER_23 = {"BitShift", "GatherND", "Gemm", "Range", "ScatterElements", "ScatterND"}
# ONNX has no case for these, or only cases with sequences.
WITHOUT_CASES = {"GlobalLpPool", "MaxRoiPool", "Multinomial", "RandomNormal", "RandomNormalLike", "RandomUniform"}
WITHOUT_CASES |= {"RandomUniformLike", "ConcatFromSequence", "SplitToSequence"}
WITHOUT_CASES |= {op for op in KERNELS if op.startswith("Sequence")}


def is_plain_tensor(info):
    code = info.type.tensor_type.elem_type
    return code in BY_ONNX_CODE and code != onnx.TensorProto.BFLOAT16


def as_array(value):
    return onnx.numpy_helper.to_array(value) if isinstance(value, onnx.TensorProto) else np.asarray(value)


def has_our_signature(node, opset):
    ours = find_schema(node.op_type)
    is_recent = opset >= RULE_OPSET or find_schema(node.op_type, max(opset, 9)).attrs == ours.attrs
    return is_recent and all(attribute.name in ours.attrs for attribute in node.attribute)


@pytest.fixture(scope="module")
def cases():
    """Map each op to its (name, node, inputs, outputs)."""
    with warnings.catch_warnings(action="ignore"):
        collected = collect_testcases(None)
    by_op = {}
    for case in collected:
        graph = case.model.graph
        node = graph.node[0]
        if len(graph.node) > 1 or node.domain or node.op_type not in KERNELS:
            continue
        if all(map(is_plain_tensor, [*graph.input, *graph.output])) and has_our_signature(
            node, case.model.opset_import[0].version
        ):
            for inputs, outputs in case.data_sets:
                named = {info.name: as_array(value) for info, value in zip(graph.input, inputs, strict=True)}
                entry = (case.name, node, [named.get(name) for name in node.input], list(map(as_array, outputs)))
                by_op.setdefault(node.op_type, []).append(entry)
    return by_op


def check_inference(node, inputs, outputs):
    # Large or floating-point inputs are described without their data, as they are when a model is converted.
    infos = [None if array is None else TensorInfo.of(array) for array in inputs]
    if node.op_type not in ("Range", "ConstantOfShape") and infos[0].dtype.startswith("float"):
        infos[0].data = None
    inferred = KERNELS[node.op_type].infer(infos, node_attributes(node))
    inferred = [info for info, name in zip(inferred, node.output, strict=False) if name]
    for info, array in zip(inferred, outputs, strict=False):
        assert (info.dtype, info.rank) == (array.dtype.name, array.ndim)
        assert all(
            not isinstance(ours, int) or ours == size for ours, size in zip(info.shape, array.shape, strict=True)
        )


def check_execution(node, inputs, outputs):
    for got, want in zip(run_node(node, inputs), outputs, strict=True):
        assert (got.dtype, got.shape) == (want.dtype, want.shape)
        np.testing.assert_allclose(got, want, rtol=1e-3, atol=1e-7)


# One test, since collecting the cases is slow and each worker would repeat it.
def test_kernels_agree_with_onnx(cases):
    assert KERNELS.keys() - cases.keys() <= WITHOUT_CASES
    failures = []
    for op, entries in cases.items():
        accepted = 0
        for name, *case in entries:
            try:
                check_inference(*case)
                if KERNELS[op].compute:
                    check_execution(*case)
                accepted += 1
            except Exception as error:
                if not (isinstance(error, InvalidNode) and op in WIDER_AFTER_23):
                    failures.append(f"{name}: {error!r:.300}")
        if accepted < len(entries) / 4:
            failures.append(f"{op} accepts only {accepted} of {len(entries)} cases")
    assert not failures, "\n".join(failures)
