"""Runs under Paddle 1.8.5: store its models as earlier releases did, since none of those can be installed."""

from collections import Counter

from paddle import fluid
from paddle.fluid.proto import framework_pb2 as proto

_ANY_LAYOUT = {"data_format": "AnyLayout", "use_mkldnn": 0}
_CONVOLUTION = {**_ANY_LAYOUT, "fuse_relu": 0, "fuse_eltwise": 0, "workspace_size_MB": 4096, "is_test": 1}
# What those releases wrote for an op, and 1.8.5 does not.
_NOT_IN_PLACE = {"inplace": 0}
_RETIRED = {
    **dict.fromkeys(("conv2d", "depthwise_conv2d", "conv3d"), _CONVOLUTION),
    **dict.fromkeys(("conv2d_transpose", "depthwise_conv2d_transpose", "conv3d_transpose"), _ANY_LAYOUT),
    **dict.fromkeys(("pool2d", "pool3d", "softmax", "lrn"), _ANY_LAYOUT),
    **dict.fromkeys(("reshape2", "squeeze2", "unsqueeze2"), _NOT_IN_PLACE),
    "batch_norm": {"fuse_with_relu": 0, "use_mkldnn": 0},
    "lookup_table": {"is_distributed": 0, "epmap": [], "table_names": []},
}
_OLD_NAMES = {f"{name}2": name for name in ("reshape", "transpose", "flatten", "squeeze", "unsqueeze")}
_IN_PLACE = ("relu", "sigmoid", "tanh", "exp", "sqrt", "relu6", "soft_relu", "hard_sigmoid")
_NOT_REUSING = ("feed", "fetch", "while", "conditional_block", "recurrent")
# Python declared these results with the dtype of this input.
_MISDECLARED = {"crf_decoding": "Emission", "shape": "Input", "sequence_pad": "X"}


def with_integers(program):
    """Booleans are integers, and nothing names the release."""
    program.version.version = 0
    program.ClearField("op_compatible_map")
    for variable in program.blocks[0].vars:
        variable.ClearField("need_check_feed")
    for attribute in (attribute for op in _ops(program) for attribute in op.attrs):
        if attribute.type == proto.BOOLEAN:
            attribute.type, attribute.i = proto.INT, attribute.b
            attribute.ClearField("b")


def without_defaults(program):
    """An attribute that came later is missing, and its default says what the op did until then."""
    for op in _ops(program):
        defaults = fluid.core.get_op_attrs_default_value(op.type.encode())
        for attribute in list(op.attrs):
            if attribute.name in defaults and _value(attribute) == defaults[attribute.name]:
                op.attrs.remove(attribute)


def in_early_forms(program):
    """The ops, attributes and declarations of the first releases."""
    _fetch_directly(program.blocks[0])
    _activate_in_place(program)
    _declare_carelessly(program)
    for op in _ops(program):
        _store_as_then(op)


def with_reused_variables(program):
    """`memory_optimize` gave a result the name of a variable of the same type that nothing reads any more."""
    top = program.blocks[0]
    kept = {name for block in program.blocks[1:] for op in block.ops for name in _names((*op.inputs, *op.outputs))}
    kept.update(name for op in top.ops if op.type in _NOT_REUSING for name in _names((*op.inputs, *op.outputs)))
    types = {v.name: str(v.type) for v in top.vars if v.type.lod_tensor.tensor.dims and not v.persistable}
    last_use = {name: index for index, op in enumerate(top.ops) for name in _names((*op.inputs, *op.outputs))}
    names, free = {}, []
    for index, op in enumerate(top.ops):
        own = [name for name in dict.fromkeys(_names((*op.inputs, *op.outputs))) if name in types.keys() - kept]
        for name in (name for name in own if name not in names):
            names[name] = next((other for other in free if types[other] == types[name]), name)
            free = [other for other in free if other != names[name]]
        free += [names[name] for name in own if last_use[name] == index]
        for slot in (*op.inputs, *op.outputs):
            slot.arguments[:] = [names.get(name, name) for name in slot.arguments]


STEPS = {
    "integers": with_integers,
    "defaults": without_defaults,
    "early": in_early_forms,
    "reused": with_reused_variables,
}


def _fetch_directly(block):
    scales = [op for op in block.ops if op.type == "scale" and _names(op.outputs)[0].startswith("save_infer_model/")]
    sources = {_names(op.outputs)[0]: _names(op.inputs)[0] for op in scales}
    for op in scales:
        block.ops.remove(op)
    for slot in (op.inputs[0] for op in block.ops if op.type == "fetch"):
        slot.arguments[0] = sources.get(slot.arguments[0], slot.arguments[0])


def _activate_in_place(program):
    slots = [slot for op in _ops(program) for slot in (*op.inputs, *op.outputs)]
    uses = Counter(_names(slots))
    kept = {_names(op.outputs)[0] for op in program.blocks[0].ops if op.type == "feed"}
    for home, op in ((block, op) for block in program.blocks for op in block.ops if op.type in _IN_PLACE):
        own = {variable.name for variable in home.vars if not variable.persistable} - kept
        (source,), (result,) = _names(op.inputs), _names(op.outputs)
        if {source, result} <= own and uses[source] == 2:
            for slot in slots:
                slot.arguments[:] = [source if name == result else name for name in slot.arguments]


def _declare_carelessly(program):
    """Sizes were computed from -1 as from any number, and a layer copied its input's dtype but not its LoD."""
    variables = {variable.name: variable for block in program.blocks for variable in block.vars}
    wrong = {}
    for op in (op for op in _ops(program) if op.type not in ("feed", "fetch")):
        source = _names(slot for slot in op.inputs if slot.parameter == _MISDECLARED.get(op.type))
        inherited = {} if op.type == "cast" else dict(wrong[name] for name in _names(op.inputs) if name in wrong)
        for name in _names(op.outputs):
            if name in variables and not variables[name].persistable and variables[name].type.HasField("lod_tensor"):
                declared = variables[name].type.lod_tensor
                dtype = declared.tensor.data_type
                copied = (
                    variables[source[0]].type.lod_tensor.tensor.data_type if source else inherited.get(dtype, dtype)
                )
                if copied != dtype:
                    declared.tensor.data_type, wrong[name] = copied, (dtype, copied)
                declared.lod_level = 0
                for axis, size in enumerate(declared.tensor.dims):
                    declared.tensor.dims[axis] = (0, -2, 1)[axis % 3] if axis and size == -1 else size


def _store_as_then(op):
    present = {attribute.name: attribute for attribute in op.attrs}
    for name, value in _RETIRED.get(op.type, {}).items():
        if name not in present and isinstance(value, str):
            op.attrs.add(name=name, type=proto.STRING, s=value)
        elif name not in present:
            op.attrs.add(name=name, **({"type": proto.INTS} if value == [] else {"type": proto.INT, "i": value}))
    for attribute in op.attrs:  # a number kept the type that it had in Python
        if attribute.type == proto.FLOAT and attribute.f.is_integer() and abs(attribute.f) < 2**31:
            attribute.type, attribute.i = proto.INT, int(attribute.f)
            attribute.ClearField("f")
    if op.type in _OLD_NAMES:
        op.outputs.remove(next(slot for slot in op.outputs if slot.parameter == "XShape"))
    op.type = "where" if op.type == "where_index" else _OLD_NAMES.get(op.type, op.type)


def _ops(program):
    return [op for block in program.blocks for op in block.ops]


def _names(slots):
    return [name for slot in slots for name in slot.arguments]


def _value(attribute):
    values = [value for field, value in attribute.ListFields() if field.name not in ("name", "type")] or [[]]
    return values[0] if isinstance(values[0], (bool, int, float, str)) else list(values[0])
