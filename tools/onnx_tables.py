"""Write the two committed tables that let a conversion run without importing onnx or onnxruntime."""

from __future__ import annotations

import json
from pathlib import Path
from typing import Any

import onnx.defs
import onnx.helper
from onnxruntime.capi import _pybind_state as runtime_state

from pd2onnx_runtime.base.dtypes import ONNX_CODES

OPSETS = range(9, 24)
RUNTIME = Path(__file__).parent.parent / "runtime" / "pd2onnx_runtime"
SCHEMAS = RUNTIME / "onnx_ops" / "onnx_schemas.json"
KERNELS = RUNTIME / "fit" / "runtime_kernels.json"


def dtype_names(types: list[str]) -> str:
    """Keep the element types that pd2onnx knows, as one string."""
    elements = {name.rstrip(")").rpartition("(")[2] for name in types}
    names = {{"float": "float32", "double": "float64"}.get(element, element) for element in elements}
    return " ".join(sorted(names & ONNX_CODES.keys()))


def describe(schema: Any) -> dict[str, Any]:
    types = {entry.type_param_str: dtype_names(entry.allowed_type_strs) for entry in schema.type_constraints}
    for slot in [*schema.inputs, *schema.outputs]:
        types.setdefault(slot.type_str, dtype_names([slot.type_str]))
    attrs = {}
    for name, attr in sorted(schema.attributes.items()):
        default = onnx.helper.get_attribute_value(attr.default_value) if attr.default_value.name else None
        attrs[name] = [attr.type.name.lower(), attr.required, default]
    return {
        "since": schema.since_version,
        "inputs": [[slot.name, slot.type_str, slot.option.name.lower()] for slot in schema.inputs],
        "outputs": [[slot.name, slot.type_str, slot.option.name.lower()] for slot in schema.outputs],
        "attrs": attrs,
        "types": types,
        **({"deprecated": True} if schema.deprecated else {}),
    }


def schema_table() -> dict[str, list[Any]]:
    """List every version of each op that is in force at some supported opset."""
    table = {}
    for name in sorted({schema.name for schema in onnx.defs.get_all_schemas() if schema.domain == ""}):
        schemas = [onnx.defs.get_schema(name, opset) for opset in OPSETS if onnx.defs.has(name, opset)]
        if versions := {schema.since_version: schema for schema in schemas}:
            table[name] = [describe(schema) for schema in versions.values()]
    return table


def kernel_table() -> dict[str, list[Any]]:
    """List ONNX Runtime's CPU kernels as [first version, last version, dtypes by type variable]."""
    table: dict[str, list[Any]] = {}
    for kernel in runtime_state.get_all_opkernel_def():
        first, last = kernel.version_range
        if kernel.provider == "CPUExecutionProvider" and kernel.domain == "" and first <= OPSETS[-1]:
            types = {variable: dtype_names(allowed) for variable, allowed in sorted(kernel.type_constraints.items())}
            # A kernel without an upper bound serves only the version that it names.
            table.setdefault(kernel.op_name, []).append([first, first if last > 1000 else last, types])
    return {name: sorted(kernels, key=str) for name, kernels in sorted(table.items())}


def render(table: dict[str, list[Any]]) -> str:
    """Give JSON with one line for each entry, so that a change reads well in a diff."""
    groups = []
    for name, entries in table.items():
        lines = ",\n".join(json.dumps(entry, separators=(",", ":"), default=bytes.decode) for entry in entries)
        groups.append(f'"{name}": [\n{lines}]')
    return "{\n" + ",\n".join(groups) + "\n}\n"


if __name__ == "__main__":
    SCHEMAS.write_text(render(schema_table()), encoding="utf-8")
    KERNELS.write_text(render(kernel_table()), encoding="utf-8")
