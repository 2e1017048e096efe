"""Write trials as ONNX models, with the project's own builder and writer."""

from __future__ import annotations

from collections.abc import Sequence
from enum import Enum
from typing import Any, NamedTuple

import onnx

from pd2onnx_runtime.base.dims import named_size
from pd2onnx_runtime.base.dtypes import Array
from pd2onnx_runtime.fit.outputs import own_outputs
from pd2onnx_runtime.graph import Builder, Value
from pd2onnx_runtime.onnx_ops.schemas import OPSETS, find_schema
from pd2onnx_runtime.passes.dead_code import remove_dead_nodes
from pd2onnx_runtime.write.model import encode_model

from .forms import DTYPES, Call, Data, Form, Point
from .ops import VALUES_SINCE


class Boundary(Enum):
    """How a tensor that is not float32 enters and leaves the graph. An op runs if it does with any of them."""

    CAST = "cast inside"
    DIRECT = "at the boundary"
    COMPARED = "compared inside"  # a bool comes from Greater, and leaves through Where


class Trial(NamedTuple):
    form: Form
    point: Point
    boundary: Boundary = Boundary.CAST

    def __str__(self) -> str:
        return " ".join([self.form.op, *(f"{name}={value}" for name, value in self.point.items())])

    @property
    def call(self) -> Call:
        return self.form.call(self.point)

    @property
    def fed_dtypes(self) -> set[str]:
        operands = enumerate(self.call.operands)
        return {self.dtype_of(index, data) for index, data in operands if isinstance(data, Data) and data.is_fed}

    def dtype_of(self, index: int, data: Data) -> str:
        main: str = self.point[next(iter(self.form.types))]
        if data.dtype or self.call.emit:
            return data.dtype or main
        variable = self.form.schema.input_slot(index).type
        allowed = self.form.schema.types[variable]
        # A slot that is not probed takes what is usual for it: a float follows the data, and an index is int64.
        usual = [main] if main.startswith("float") else []
        preferred = ["int64"] if self.form.op == "OneHot" else [*usual, *DTYPES]
        return self.point.get(variable) or next(dtype for dtype in preferred if dtype in allowed)

    def opset(self, usual: int) -> int:
        """Give the usual opset, or else the first that has the op and its attribute values."""
        first = next(opset for opset in OPSETS if find_schema(self.form.op, opset))
        attrs = [item for item in self.call.attrs.items() if isinstance(item[1], int | str)]
        return max(usual, first, *(VALUES_SINCE.get(item, 0) for item in attrs))


def build(trials: Sequence[Trial], opset: int) -> tuple[onnx.ModelProto, dict[str, Array]]:
    """Put the trials side by side in one model, and return it with its feed."""
    g, feed = Builder(), dict[str, Array]()
    for trial in trials:
        call = trial.call
        operands = [_operand(g, trial, index, operand, feed) for index, operand in enumerate(call.operands)]
        if call.emit:
            results = call.emit(g, *operands)
        else:
            results = g.several(trial.form.op, *operands, outputs=call.outputs, **call.attrs)
        g.graph.outputs += [_leave(g, y, trial.boundary) for y in (results if isinstance(results, list) else [results])]
    remove_dead_nodes(g.graph)
    own_outputs(g, g.graph)
    folded = {trial.form.op for trial in trials} - {node.op for node in g.graph.walk()}
    assert not folded, f"the builder left no {folded} to probe"
    encoded = encode_model(g.graph, [f"y{index}" for index in range(len(g.graph.outputs))], opset)
    pieces = (piece if isinstance(piece, bytes) else b"".join(piece.chunks()) for piece in encoded.inline())
    return onnx.load_from_string(b"".join(pieces)), feed


def _operand(g: Builder, trial: Trial, index: int, data: Any, feed: dict[str, Array]) -> Any:
    if not isinstance(data, Data):
        return data
    dtype = trial.dtype_of(index, data)
    array = data.array(dtype)
    if not data.is_fed:
        return g.constant(array, dtype)
    name = f"x{len(feed)}"
    feed[name] = array if trial.boundary is Boundary.DIRECT else array.astype("float32")
    shape = (*array.shape[:-1], named_size(f"{name}_width")) if data.is_dynamic else array.shape
    x = g.placeholder(feed[name].dtype.name, shape, name)
    g.graph.inputs.append(x)
    if dtype == "bool" and trial.boundary is Boundary.COMPARED:
        return g.emit("Greater", x, 0.5)
    return g.cast(x, dtype)


def _leave(g: Builder, y: Value, boundary: Boundary) -> Value:
    if boundary is Boundary.DIRECT or y.dtype == "float32":
        return y
    if y.dtype == "bool" and boundary is Boundary.COMPARED:
        return g.emit("Where", y, g.constant(1, "float32"), g.constant(0, "float32"))
    return g.emit("Cast", y, to="float32")
