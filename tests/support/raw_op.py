"""Put an op into the program being built although this build of Paddle has no Python function or no kernel for it.

The op is written as a saved file holds it and read by Paddle, which checks its operands and attributes.
"""

import json
import tempfile
from pathlib import Path

import numpy as np
import paddle

_ATTRIBUTE_TAGS = {bool: "bool", int: "i32", float: "f32", str: "str", np.int64: "i64", np.float64: "f64"}


def raw_op(name, operands, like, **attrs):
    """Return the op's results, typed as the tensors in `like`. NumPy scalars stand for 64-bit attributes.

    An operand or a result may be a list of tensors.
    """
    given = [operand for operand in operands if operand is not None]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "op.json"
        saved = _inputs_only([*given, *like], path)
        ops = saved["program"]["regions"][0]["blocks"][0]["ops"]
        for op, tensor in zip(ops, [*given, *like], strict=True):
            if isinstance(tensor, list):  # only its type matters, as the operand is replaced below
                op.update({"#": "0.combine", "A": [], "I": [], "OA": []})
                op["O"][0]["TT"] = {"#": "0.t_vec", "D": [op["O"][0]["TT"]] * len(tensor)}
        values = [op["O"][0] for op in ops]
        numbers = (value["%"] for value in values)
        ops[len(given) :] = [
            {
                "#": f"1.{name}",
                "A": [{"N": key, "AT": _attribute(value)} for key, value in attrs.items()],
                "I": [{"%": 0 if operand is None else next(numbers)} for operand in operands],
                "O": values[len(given) :],
                "OA": [{"N": "stop_gradient", "AT": _attribute([True] * len(like))}],
            }
        ]
        path.write_text(json.dumps(saved))
        donor = paddle.static.Program()
        paddle.base.core.deserialize_pir_program(str(path), donor)
    op = donor.global_block().ops[-1]
    for index, operand in enumerate(operands):
        if operand is not None:
            source = paddle._pir_ops.builtin_combine(operand) if isinstance(operand, list) else operand
            op.operand(index).set_source(source)
    op.move_before(paddle.zeros([]).get_defining_op())
    return op.results()


def _inputs_only(tensors, path):
    program = paddle.static.Program()
    with paddle.static.program_guard(program):
        for index, tensor in enumerate(tensors):
            model = tensor[0] if isinstance(tensor, list) else tensor
            paddle.static.data(f"value{index}", model.shape, model.dtype)
    paddle.base.core.serialize_pir_program(program, str(path))
    return json.loads(path.read_text())


def _attribute(value):
    if isinstance(value, list):
        return {"#": "0.a_array", "D": [_attribute(item) for item in value]}
    return {"#": f"0.a_{_ATTRIBUTE_TAGS[type(value)]}", "D": value.item() if isinstance(value, np.generic) else value}
