"""Write ONNX's schemas and ONNX Runtime's kernels down, so that a conversion needs to import neither package."""

from __future__ import annotations

import itertools
import json
from pathlib import Path
from typing import Any

import onnx.defs
import onnx.helper
from onnxruntime.capi import _pybind_state as runtime_state

from pd2onnx_runtime.base.dtypes import ONNX_CODES
from pd2onnx_runtime.fit.signatures import schema_at
from pd2onnx_runtime.fit.target import type_variables
from pd2onnx_runtime.onnx_ops import KERNELS
from pd2onnx_runtime.onnx_ops.schemas import Schema, find_schema

OPSETS = range(9, 24)
ROOT = Path(__file__).parent.parent
RUNTIME = ROOT / "runtime" / "pd2onnx_runtime"
SCHEMAS = RUNTIME / "onnx_ops" / "onnx_schemas.json"
ENGINE = ROOT / "specs" / "engines" / "onnxruntime.yaml"
MARK = "  probed:"

Form = dict[str, frozenset[str]]  # dtypes by type variable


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


def newest(op: str) -> Schema:
    schema = find_schema(op)
    assert schema is not None
    return schema


def forms_at(op: str, opset: int, kernels: dict[str, list[Any]]) -> list[Form]:
    """Give the kernels that serve an op at an opset, in opset 23's type variables."""
    schema, forms = schema_at(op, opset), []
    for first, last, types in kernels.get(schema.op, []) if schema else ():
        if schema and first <= schema.since <= last:
            form: Form = {}
            for new, old in type_variables(op, opset):
                if old in types and len(newest(op).types[new]) > 1:
                    dtypes = set(types[old].split())
                    # ONNX Runtime widens float16 by itself on a CPU, and a GPU wants it left alone.
                    dtypes |= {"float16"} if "float32" in dtypes else set()
                    form[new] = frozenset(dtypes) & form.get(new, frozenset(dtypes))
            forms += [form] if all(form.values()) else []
    return merged(forms)


def merged(forms: list[Form]) -> list[Form]:
    """Join forms that differ in one type variable alone."""
    for a, b in itertools.combinations(forms, 2):
        if a.keys() == b.keys() and sum(a[name] != b[name] for name in a) <= 1:
            both = {name: a[name] | b[name] for name in a}
            return merged([both, *(form for form in forms if form is not a and form is not b)])
    return sorted(forms, key=lambda form: [sorted(dtypes) for dtypes in form.values()])


def op_lines(op: str, kernels: dict[str, list[Any]]) -> list[str]:
    schema, entries = newest(op), []
    existing = [opset for opset in OPSETS if schema_at(op, opset)]
    for forms, group in itertools.groupby(existing, lambda opset: forms_at(op, opset, kernels)):
        opsets = list(group)
        for form in forms:
            limits = {} if opsets == existing else {"opsets": f"{opsets[0]}..{opsets[-1]}"}
            limits |= {name: " ".join(d for d in ONNX_CODES if d in dtypes) for name, dtypes in form.items()}
            is_plain = list(limits) == [(schema.inputs or schema.outputs)[0].type]
            pairs = ", ".join(f"{name}: {value}" for name, value in limits.items())
            entries.append(" ".join(limits.values()) if is_plain else f"{{{pairs}}}" if pairs else "any")
    if len(entries) > 1:
        return [f"    {op}:", *(f"      - {entry}" for entry in entries)]
    return [f"    {op}: {entry}" for entry in entries]


def engine_file() -> str:
    """The engine's file as it is, with its last section made anew."""
    by_hand, kernels = ENGINE.read_text(encoding="utf-8").partition(f"\n{MARK}")[0], kernel_table()
    lines = [line for op in sorted([*KERNELS, "Dropout"]) for line in op_lines(op, kernels)]
    return "\n".join([by_hand, f"{MARK}  # written by `make tables`, from the registry of CPU kernels", *lines, ""])


def render(table: dict[str, list[Any]]) -> str:
    """Give JSON with one line for each entry, so that a change reads well in a diff."""
    groups = []
    for name, entries in table.items():
        lines = ",\n".join(json.dumps(entry, separators=(",", ":"), default=bytes.decode) for entry in entries)
        groups.append(f'"{name}": [\n{lines}]')
    return "{\n" + ",\n".join(groups) + "\n}\n"


if __name__ == "__main__":
    SCHEMAS.write_text(render(schema_table()), encoding="utf-8")
    ENGINE.write_text(engine_file(), encoding="utf-8")
