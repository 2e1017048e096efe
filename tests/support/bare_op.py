"""Put an op into a program where Paddle's Python API will not: it has no function, or no kernel without a GPU."""

import paddle
from paddle.base import data_feeder, framework


def bare_op(name, inputs, results, **attrs):
    """Append the op as Paddle translates it from a legacy program, and return its first results.

    The name, the keys of `inputs` and the attributes are the legacy ones. Paddle checks them and fills in defaults, but
    infers nothing without a kernel: each of `results` is a tensor of that result's type, or (dtype, shape).
    """
    with paddle.pir_utils.OldIrGuard():
        legacy = framework.Program()
        block = legacy.global_block()
        for slot, x in inputs.items():
            source = _declare(block, slot, x)
            described = {"name": slot, "shape": source.shape, "dtype": source.dtype, "place": 0}
            block.append_op(type="data", outputs={"out": source}, attrs=described)
        _describe(block, name, inputs, results, attrs)
    translated = paddle.pir.translate_to_pir(legacy.desc)  # owns the ops
    ops = translated.global_block().ops
    mapping, options = paddle.pir.IrMapping(), paddle.base.libpaddle.pir.CloneOptions(False, True, False)
    for op, x in zip(ops, inputs.values(), strict=False):
        mapping.add(op.result(0), x)
    return [op.clone(mapping, options) for op in ops[len(inputs) :]][-1].results()[: len(results)]


def _describe(block, name, inputs, results, attrs):
    signature, op = framework.OpProtoHolder.instance().get_op_proto(name), block.desc.append_op()
    op.set_type(name)
    for slot in signature.inputs:
        op.set_input(slot.name, [slot.name] if slot.name in inputs else [])
    for index, slot in enumerate(signature.outputs):
        op.set_output(slot.name, [_declare(block, f"result_{index}", results[min(index, len(results) - 1)]).name])
    for attribute, value in attrs.items():
        op._set_attr(attribute, value)
    op.check_attrs()


def _declare(block, name, model):
    dtype, shape = model if isinstance(model, tuple) else (data_feeder.convert_dtype(model.dtype), model.shape)
    return block.create_var(name=name, dtype=dtype, shape=shape)
