"""The evaluator's kernels, plugged into ONNX's reference evaluator."""

from __future__ import annotations

from typing import Any

import onnx
from onnx.reference import ReferenceEvaluator
from onnx.reference.op_run import OpRun

from ..base.dtypes import BY_ONNX_CODE, as_dtype
from ..onnx_ops import KERNELS
from ..onnx_ops.info import TensorInfo
from ..onnx_ops.kernel import Kernel
from ..onnx_ops.schemas import RULE_OPSET, Schema, find_schema

# These also take sequences, optionals and dtypes that the kernels do not know.
_LEFT_TO_ONNX = ("Cast", "CastLike", "Identity")


def reference_evaluator(model: onnx.ModelProto) -> ReferenceEvaluator:
    opset = next((entry.version for entry in model.opset_import if entry.domain in ("", "ai.onnx")), 0)
    usable = [kernel for kernel in KERNELS.values() if kernel.compute and kernel.op not in _LEFT_TO_ONNX]
    return ReferenceEvaluator(model, new_ops=[_plug(kernel) for kernel in usable if _fits(kernel.schema, opset)])


def node_attributes(node: onnx.NodeProto) -> dict[str, Any]:
    attrs = {attribute.name: _plain(onnx.helper.get_attribute_value(attribute)) for attribute in node.attribute}
    if node.op_type == "Split" and len(node.input) == 1:
        attrs.setdefault("num_outputs", len(node.output))  # below opset 18 the outputs alone say it
    return attrs


def run_node(node: onnx.NodeProto, arrays: list[Any]) -> list[Any]:
    """Run a node, in opset 23's signature, on its kernel."""
    inputs = [None if array is None else _describe(array) for array in arrays]
    results = KERNELS[node.op_type].execute(node.name or node.output[0], inputs, node_attributes(node))
    # The kernels hold bfloat16 in float32 arrays.
    narrow = next((a.dtype for a in arrays if a is not None and a.dtype.name == "bfloat16"), None)
    return [r.astype(narrow) if narrow is not None and r.dtype.name == "float32" else r for r in results]


def _fits(schema: Schema, opset: int) -> bool:
    """Say whether the op's signature at an opset is part of the one that the kernel has."""
    own = find_schema(schema.op, opset) if opset <= RULE_OPSET else None
    return own is not None and all(schema.attrs.get(name) == attribute for name, attribute in own.attrs.items())


def _plug(kernel: Kernel) -> type[OpRun]:
    def run(self: OpRun, *arrays: Any, **_: Any) -> tuple[Any, ...]:
        return tuple(run_node(self.onnx_node, list(arrays)))

    return type(kernel.op, (OpRun,), {"op_domain": "", "_run": run})


def _describe(array: Any) -> TensorInfo:
    dtype = BY_ONNX_CODE.get(onnx.helper.np_dtype_to_tensor_dtype(array.dtype), array.dtype.name)
    return TensorInfo(dtype, array.shape, as_dtype(array, dtype))


def _plain(value: Any) -> Any:
    if isinstance(value, onnx.TensorProto):
        return _describe(onnx.numpy_helper.to_array(value))
    return value.decode() if isinstance(value, bytes) else value
