"""Write PIR models by hand, for what real Paddle will not export: broken, old and very large files."""

import json
import struct

import numpy as np

ELEMENTS = {"float32": "f32", "float64": "f64", "float16": "f16", "int64": "i64", "int32": "i32", "bool": "bool"}
ELEMENTS |= {"complex64": "c64"}
CODES = {"bool": 0, "int32": 2, "int64": 3, "float16": 4, "float32": 5, "float64": 6}


def tensor_type(dtype, shape):
    return {"#": "0.t_dtensor", "D": [{"#": f"0.t_{ELEMENTS[dtype]}"}, list(shape), "NCHW", [], 0]}


def attribute(name, value):
    if isinstance(value, dict):
        return value
    if isinstance(value, list):
        return {"#": "0.a_array", "D": [attribute(name, item) for item in value]}
    tag = (
        "1.a_dtype"
        if name == "dtype"
        else {bool: "0.a_bool", int: "0.a_i64", float: "0.a_f64", str: "0.a_str"}[type(value)]
    )
    return {"#": tag, "D": value}


def record_header(dtype, shape):
    description = bytes([8, CODES[dtype]]) + b"".join(b"\x10" + _varint(size) for size in shape)
    return struct.pack("<IQII", 0, 0, 0, len(description)) + description


def record(array):
    return record_header(array.dtype.name, array.shape) + array.tobytes()


def _varint(number):
    return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + _varint(number >> 7)


class Model:
    """Values are their ids. Unless told otherwise, a result has the type of the op's first operand."""

    def __init__(self, version=4):
        self.version, self.ops, self.types, self.weights, self.output_count = version, [], {}, {}, 0

    def result(self, dtype, shape):
        self.types[len(self.types) + 1] = (dtype, shape)
        return {"%": len(self.types), "TT": tensor_type(dtype, shape)}

    def op(self, name, /, *operands, gives=None, **attrs):
        result = self.result(*(gives or self.types[operands[0]]))
        self.ops.append(
            {
                "#": name if name[1:2] == "." else f"1.{name}",
                "I": [{"%": operand} for operand in operands],
                "O": [result],
                "A": [{"N": key, "AT": attribute(key, value)} for key, value in attrs.items()],
            }
        )
        return result["%"]

    def input(self, name, shape, dtype="float32"):
        return self.op("data", gives=(dtype, shape), name=name, shape=list(shape), dtype=dtype)

    def declare(self, name, dtype, shape, persistable=True):
        result = self.result(dtype, shape)
        self.ops.append({"#": "p", "A": [0, 1, 1, name], "O": result, "OA": [int(persistable), 0, 1]})
        return result["%"]

    def weight(self, name, array):
        self.weights[name] = np.asarray(array)
        return self.declare(name, self.weights[name].dtype.name, self.weights[name].shape)

    def full(self, value, shape=(1,), dtype="float32"):
        return self.op("full", gives=(dtype, shape), shape=list(shape), value=float(value), dtype=dtype)

    def array(self, dtype, shape):
        array = self.op("create_array", gives=(dtype, shape), dtype=dtype)
        self.ops[-1]["O"][0]["TT"]["#"] = "1.t_dense_tensor_array"
        return array

    def loop(self, proceed, initial, body):
        """A `while` that carries one value, and whose condition never changes."""
        return self.loop_of(proceed, [initial], lambda arg: [proceed, body(arg)])[0]

    def loop_of(self, proceed, initial, body):
        """A `while` whose body gives the next condition, and then the next values."""
        outer, self.ops = self.ops, []
        args = [self.result(*self.types[value]) for value in initial]
        yielded = body(*(arg["%"] for arg in args))
        self.ops.append({"#": "2.yield", "I": [{"%": value} for value in yielded], "O": [], "A": []})
        block = {"#": "block", "args": [{"#": arg["%"], "TT": arg["TT"]} for arg in args], "ops": self.ops}
        self.ops, results = outer, [self.result(*self.types[value]) for value in initial]
        operands = [{"%": value} for value in (proceed, *initial)]
        regions = [{"#": "region", "blocks": [block]}]
        self.ops.append({"#": "1.while", "I": operands, "O": results, "A": [], "regions": regions})
        return [result["%"] for result in results]

    def output(self, value, name=None):
        self.op("fetch", value, name=name or f"out{self.output_count}", col=self.output_count)
        self.output_count += 1

    def document(self):
        block = {"#": "block_0", "args": [], "ops": self.ops}
        header = {"magic": "pir", "trainable": True, "version": self.version}
        return {"base_code": header, "program": {"regions": [{"#": "region_0", "blocks": [block]}]}}

    def save(self, folder, name="model"):
        """Return the graph file."""
        folder.mkdir(parents=True, exist_ok=True)
        (folder / f"{name}.json").write_text(json.dumps(self.document()))
        if self.weights:
            (folder / f"{name}.pdiparams").write_bytes(b"".join(record(self.weights[n]) for n in sorted(self.weights)))
        return folder / f"{name}.json"


def affine():
    """relu(x * scale + shift), whose results are known without running anything."""
    model = Model()
    scaled = model.op("multiply", model.input("x", [-1, 2]), model.weight("scale", np.float32([2, 3])))
    model.output(model.op("relu", model.op("add", scaled, model.weight("shift", np.float32([1, -1])))), "y")
    return model


AFFINE_FEED = {"x": np.float32([[1, 2], [-4, 0.5]])}
AFFINE_RESULT = np.float32([[3, 5], [0, 0.5]])
