"""PIR JSON, the graph format of Paddle 3."""

from __future__ import annotations

import json
from typing import Any

from ...base.errors import ConversionError, Origin
from ...base.limits import MAX_NESTING
from ..program import IF, PYLAYER, WHILE, Block, Input, Op, Program, TensorType, Var, Weight
from .pir_values import expect, member, parse_attribute, parse_shape, parse_type

NEWEST_VERSION = 4

_DIALECTS = {"0": "builtin.", "1": "", "2": "cf.", "3": "custom_op.", "4": "dist."}
_BLOCK_COUNTS = {IF: 2, WHILE: 1, PYLAYER: 1}


def parse_pir(content: bytes) -> Program:
    try:
        root = json.loads(content)
    except RecursionError as error:
        raise ConversionError("this JSON is nested far deeper than any Paddle graph") from error
    except ValueError as error:
        raise ConversionError(f"not valid JSON ({error}): it is truncated, or not a Paddle graph") from error
    header = root.get("base_code") if isinstance(root, dict) else None
    if not isinstance(header, dict) or header.get("magic") != "pir":
        raise ConversionError("this JSON has no PIR header: give the graph that paddle.jit.save wrote")
    version = member(header, "version", int)
    if not 1 <= version <= NEWEST_VERSION:
        raise ConversionError(f"PIR version {version} is not one of 1 to {NEWEST_VERSION}: try a newer pd2onnx")
    return _Reader(version).program(member(root, "program", dict))


class _Located(ConversionError):
    """An error that names its op already."""


class _Reader:
    def __init__(self, version: int) -> None:
        self.version = version
        self.visible: dict[int, Var] = {}
        self.inputs: list[Input] = []
        self.weights: list[Weight] = []
        self.fetches: list[tuple[int, str, Var]] = []

    def program(self, node: dict[str, Any]) -> Program:
        blocks = self.regions(node, depth=0)
        if len(blocks) != 1:
            raise ConversionError(f"the program has {len(blocks)} blocks instead of one")
        if not self.fetches:
            raise ConversionError("the program has no outputs: export it with paddle.jit.save or save_inference_model")
        if len({entry.name for entry in self.inputs}) < len(self.inputs):
            raise ConversionError("two inputs have the same name")
        self.fetches.sort(key=lambda fetch: fetch[0])
        blocks[0].yields = [var for _, _, var in self.fetches]
        names = [name for _, name, _ in self.fetches]
        return Program("pir", self.version, self.inputs, self.weights, blocks[0], names)

    def regions(self, node: dict[str, Any], depth: int) -> list[Block]:
        if depth > MAX_NESTING:
            raise ConversionError(f"control flow is nested more than {MAX_NESTING} deep")
        regions = member(node, "regions", list)
        return [self.block(block, depth) for region in regions for block in member(region, "blocks", list)]

    def block(self, node: object, depth: int) -> Block:
        outer_count = len(self.visible)
        block = Block([self.define(member(arg, "#", int), arg) for arg in member(node, "args", list)])
        for position, entry in enumerate(member(node, "ops", list)):
            tag = member(entry, "#", str)
            try:
                if tag == "p":
                    self.parameter(entry)
                else:
                    self.place(self.op(tag, entry, depth), entry, block, depth)
            except _Located:
                raise
            except ConversionError as error:
                raise _Located(f"op {position} ({tag:.60}){' of an inner block' * bool(depth)}: {error}") from error
        while len(self.visible) > outer_count:
            self.visible.popitem()
        return block

    def op(self, tag: str, node: dict[str, Any], depth: int) -> Op:
        dialect, _, name = tag.partition(".")
        name = _DIALECTS.get(dialect, f"{dialect}.") + name
        attrs = _attributes(node, "A")
        operands = [self.use(member(operand, "%", int)) for operand in member(node, "I", list)]
        blocks = self.regions(node, depth + 1) if "regions" in node else []
        ids = [(member(result, "%", int), result) for result in member(node, "O", list)]
        has_results = name not in ("fetch", "cf.yield")  # nothing computes the result that a fetch declares
        results = [self.define(number, result) if number and has_results else None for number, result in ids]
        layer = attrs.get("struct_name")
        origin = Origin(name, f"{name.rstrip('_')}_{ids[0][0] if ids else 0}", layer if isinstance(layer, str) else "")
        op = Op(name, operands, results, attrs, origin, blocks)
        if name in _BLOCK_COUNTS:
            _check_control_flow(op)
        return op

    def place(self, op: Op, node: dict[str, Any], block: Block, depth: int) -> None:
        if op.name in ("data", "feed"):
            self.data(op, persistable=_attributes(node, "OA").get("persistable") == [True])
        elif op.name == "fetch" and depth == 0:
            self.fetches.append((member(op.attrs, "col", int), member(op.attrs, "name", str), _sole(op.operands)))
        elif op.name == "cf.yield":
            block.yields = [_sole([operand]) for operand in op.operands]
        else:
            block.ops.append(op)

    def parameter(self, node: dict[str, Any]) -> None:
        fields, result = member(node, "A", list), member(node, "O", dict)
        name = expect(fields[3] if len(fields) > 3 else None, str, "the parameter's name")
        var = self.define(member(result, "%", int), result)
        # Files saved with trainable=false have no flags: there only the name tells.
        is_stored = member(node, "OA", list)[:1] != [0] if "OA" in node else "__non_persistable" not in name
        recorded = _tensor_type(var, name)
        self.weights.append(Weight(name, var, recorded.dtype, recorded.shape, is_stored))

    def data(self, op: Op, persistable: bool) -> None:
        name, var = member(op.attrs, "name", str), _sole(op.results)
        recorded = _tensor_type(var, name)
        if persistable and op.name == "data":
            self.weights.append(Weight(name, var, recorded.dtype, recorded.shape))
            return
        # A loop that grows an input widens its recorded type; the attribute keeps what the user declared.
        shape = parse_shape(op.attrs["shape"]) if "shape" in op.attrs else recorded.shape
        self.inputs.append(Input(name, var, recorded.dtype, tuple(None if size == -1 else size for size in shape)))

    def define(self, number: int, node: dict[str, Any]) -> Var:
        if number in self.visible:
            raise ConversionError(f"value {number} is defined twice")
        var = self.visible[number] = Var(str(number), parse_type(node.get("TT")))
        return var

    def use(self, number: int) -> Var | None:
        if number and number not in self.visible:
            raise ConversionError(f"value {number} is used but not defined")
        return self.visible.get(number)


def _attributes(node: dict[str, Any], key: str) -> dict[str, Any]:
    entries = member(node, key, list) if key in node else []
    return {member(entry, "N", str): parse_attribute(entry.get("AT")) for entry in entries}


def _sole(variables: list[Var | None]) -> Var:
    if len(variables) != 1 or variables[0] is None:
        raise ConversionError("a value is missing, or there is more than one")
    return variables[0]


def _tensor_type(var: Var, name: str) -> TensorType:
    if not isinstance(var.type, TensorType) or var.type.is_array:
        raise ConversionError(f"'{name}' is not a dense tensor")
    return var.type


def _check_control_flow(op: Op) -> None:
    count, is_loop = len(op.results), op.name == WHILE
    if op.name == IF and len(op.blocks) == 1 and not count:
        op.blocks.append(Block())
    fits = len(op.blocks) == _BLOCK_COUNTS[op.name] and all(
        len(block.args) == count * is_loop and len(block.yields) == count + is_loop for block in op.blocks
    )
    if op.name != PYLAYER:
        fits = fits and len(op.operands) == 1 + count * is_loop and None not in op.operands
    if not fits:
        raise ConversionError("its operands, blocks and results do not match in number")
