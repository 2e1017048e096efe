"""Write ONNX's schemas and ONNX Runtime's kernels down, so that a conversion needs to import neither package.

python -m tools.onnx_tables

Older releases are read from their environments in PD2ONNX_ENGINES, and written as differences.
"""

from __future__ import annotations

import itertools
import json
import subprocess
import sys
from functools import cache
from pathlib import Path
from typing import Any

import onnx.defs
import onnx.helper
import yaml

from pd2onnx_runtime.base.dtypes import ONNX_CODES
from pd2onnx_runtime.fit.signatures import schema_at
from pd2onnx_runtime.fit.target import type_variables
from pd2onnx_runtime.onnx_ops import KERNELS
from pd2onnx_runtime.onnx_ops.schemas import Schema, find_schema
from pd2onnx_runtime.verify.engines.catalog import environment_of, environment_python, find_engine

OPSETS = range(9, 24)
ROOT = Path(__file__).parent.parent
RUNTIME = ROOT / "runtime" / "pd2onnx_runtime"
SCHEMAS = RUNTIME / "onnx_ops" / "onnx_schemas.json"
ENGINES = ROOT / "specs" / "engines"
NEWEST = "onnxruntime"
OPS = sorted([*KERNELS, "Dropout"])
READ_REGISTRY = """
import json
from onnxruntime.capi._pybind_state import get_all_opkernel_def
kernels = [each for each in get_all_opkernel_def() if each.provider == "CPUExecutionProvider" and each.domain == ""]
print(json.dumps([[each.op_name, *each.version_range, each.type_constraints] for each in kernels]))
"""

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


@cache
def kernel_table(release: str) -> dict[str, list[Any]]:
    """List a release's CPU kernels as [first version, last version, dtypes by type variable]."""
    environment = None if release == NEWEST else environment_of(find_engine(release))
    if environment is None and release != NEWEST:
        raise SystemExit(f"{release} is not installed: run make engines ENGINES={release}")
    python = environment_python(environment) if environment else sys.executable
    listed = subprocess.run([python, "-I", "-c", READ_REGISTRY], stdout=subprocess.PIPE, check=True).stdout
    table: dict[str, list[Any]] = {}
    for op, first, last, constraints in json.loads(listed):
        if first <= OPSETS[-1]:
            types = {variable: dtype_names(allowed) for variable, allowed in sorted(constraints.items())}
            # A kernel without an upper bound serves only the version that it names.
            table.setdefault(op, []).append([first, first if last > 1000 else last, types])
    return {name: sorted(kernels, key=str) for name, kernels in sorted(table.items())}


def file_of(release: str) -> Path:
    return ENGINES / f"{release}.yaml"


def releases() -> list[str]:
    """The older releases that have a file."""
    return sorted(path.stem for path in ENGINES.glob(f"{NEWEST}-[0-9]*.yaml"))


def by_hand(release: str) -> str:
    """A file up to the section that is written here."""
    mark = "probed" if release == NEWEST else "ops"
    return file_of(release).read_text(encoding="utf-8").partition(f"\n  {mark}:")[0]


@cache
def base_of(release: str) -> str:
    return str(yaml.safe_load(by_hand(release))["engine"]["from"])


@cache
def last_opset(release: str) -> int:
    return max(int(first) for kernels in kernel_table(release).values() for first, _, _ in kernels)


def forms_of(release: str, op: str, opset: int) -> list[Form]:
    """For versions of an op that are newer than the release, its base answers: the default file may ask for those."""
    kernels, schema = kernel_table(release), schema_at(op, opset)
    if release != NEWEST and schema and schema.since > last_opset(release):
        return forms_of(base_of(release), op, opset)
    return forms_at(op, opset, kernels)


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


def op_lines(op: str, release: str) -> list[str]:
    schema, entries = newest(op), []
    existing = [opset for opset in OPSETS if schema_at(op, opset)]
    for forms, group in itertools.groupby(existing, lambda opset: forms_of(release, op, opset)):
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


def engine_file(release: str = NEWEST) -> str:
    """A release's file as it is, with its last section made anew."""
    if release == NEWEST:
        heading = "  probed:  # written by `make tables`, from the registry of CPU kernels"
        lines = [line for op in OPS for line in op_lines(op, release)]
    else:
        heading = "  ops:  # written by `make tables`: where its registry of CPU kernels differs"
        changed = [op for op in OPS if op_lines(op, release) != op_lines(op, base_of(release))]
        lines = [line for op in changed for line in op_lines(op, release) or [f"    {op}: none"]]
    return "\n".join([by_hand(release), heading, *lines, ""]) if lines else by_hand(release)


def render(table: dict[str, list[Any]]) -> str:
    """Give JSON with one line for each entry, so that a change reads well in a diff."""
    groups = []
    for name, entries in table.items():
        lines = ",\n".join(json.dumps(entry, separators=(",", ":"), default=bytes.decode) for entry in entries)
        groups.append(f'"{name}": [\n{lines}]')
    return "{\n" + ",\n".join(groups) + "\n}\n"


if __name__ == "__main__":
    SCHEMAS.write_text(render(schema_table()), encoding="utf-8")
    for name in [NEWEST, *releases()]:
        file_of(name).write_text(engine_file(name), encoding="utf-8")
