"""Build one small graph, fit it to each opset, and hold what ONNX Runtime computes against ONNX's reference."""

from typing import Any, NamedTuple

import numpy as np
import onnx
from onnx.reference import ReferenceEvaluator

from pd2onnx_runtime.base.dims import named_size
from pd2onnx_runtime.fit import opsets as fit_opsets
from pd2onnx_runtime.fit.errors import UnsupportedOpset
from pd2onnx_runtime.fit.outputs import own_outputs
from pd2onnx_runtime.graph import Builder
from pd2onnx_runtime.onnx_ops.schemas import OPSETS
from pd2onnx_runtime.passes.dead_code import remove_dead_nodes
from pd2onnx_runtime.write.model import encode_model
from tests.support.engine import assert_same, open_session
from tests.support.tables import default_target, retarget


def sample(shape, dtype="float32", low=-3, high=3, seed=0):
    generator = np.random.default_rng([seed, *shape])
    if np.dtype(dtype).kind == "f":
        return np.asarray(generator.uniform(low, high, shape)).astype(dtype)
    if np.dtype(dtype).kind in "ub":
        low = max(low, 0)
    return np.asarray(generator.integers(low, 1 if dtype == "bool" else high, shape, endpoint=True)).astype(dtype)


def build(emit, arrays, is_dynamic=False):
    """Call `emit(g, *inputs)`. In a dynamic graph each size above 1 is a symbol, but for those of integer vectors."""
    g = Builder()
    for index, array in enumerate(arrays):
        is_fixed = not is_dynamic or (array.ndim == 1 and array.dtype == np.int64)
        shape = [n if is_fixed or n == 1 else named_size(f"n{index}_{axis}") for axis, n in enumerate(array.shape)]
        g.graph.inputs.append(g.placeholder(array.dtype.name, tuple(shape), f"x{index}"))
    results = emit(g, *g.graph.inputs)
    g.graph.outputs = results if isinstance(results, list) else [results]
    return g


def to_model(g, opset):
    remove_dead_nodes(g.graph)
    return as_written(g, opset)


def as_written(g, opset):
    encoded = encode_model(g.graph, [f"y{index}" for index in range(len(g.graph.outputs))], opset)
    pieces = (piece if isinstance(piece, bytes) else b"".join(piece.chunks()) for piece in encoded.inline())
    return onnx.load_from_string(b"".join(pieces))


def fit(emit, arrays, opset, is_dynamic=False):
    g = build(emit, arrays, is_dynamic)
    retarget(g, opset)
    return to_model(g, opset), g.losses


def workable_opsets(g):
    return fit_opsets.workable_opsets(list(g.graph.walk()), default_target(17))


def feed(arrays):
    return {f"x{index}": array for index, array in enumerate(arrays)}


def reference(emit, arrays):
    g = build(emit, arrays)
    own_outputs(g, g.graph)
    with np.errstate(all="ignore"):
        results = ReferenceEvaluator(to_model(g, 23)).run(None, feed(arrays))
    return [np.asarray(result).astype(value.dtype) for result, value in zip(results, g.graph.outputs, strict=True)]


def native(emit, arrays, opset=21):
    """Give what ONNX Runtime's own kernel computes."""
    return open_session(to_model(build(emit, arrays), opset)).run(None, feed(arrays))


class Op(NamedTuple):
    """Emits one op. Arrays among its operands become inputs of the graph, and the rest constants."""

    name: str
    operands: tuple[Any, ...]
    attrs: dict[str, Any]

    @property
    def arrays(self):
        return [np.asarray(operand) for operand in self.operands if isinstance(operand, np.ndarray | np.generic)]

    def __call__(self, g, *inputs):
        values = iter(inputs)
        operands = [next(values) if isinstance(each, np.ndarray | np.generic) else each for each in self.operands]
        return g.several(self.name, *operands, **self.attrs)


def op(name, *operands, **attrs):
    return Op(name, operands, attrs)


def check(emit, arrays=None, *, expected=None, since=9, opsets=OPSETS, dynamic=True, tolerance=None, may_warn=()):
    """The graph must be valid and right at every opset from `since` on, and right or refused below."""
    arrays = emit.arrays if arrays is None else arrays
    expected = reference(emit, arrays) if expected is None else expected
    for is_dynamic in [False, True][: 1 + dynamic]:
        workable, seen = workable_opsets(build(emit, arrays, is_dynamic)), set()
        for opset in opsets:
            try:
                model, losses = fit(emit, arrays, opset, is_dynamic)
                assert opset in workable or opset < since  # folding may still remove what does not fit
                assert not losses or opset in may_warn, losses
                # Opsets that give the same nodes in the same versions need one run.
                versions = [onnx.defs.get_schema(node.op_type, opset).since_version for node in model.graph.node]
                if (key := (model.graph.SerializeToString(), *versions)) not in seen:
                    seen.add(key)
                    onnx.checker.check_model(model, full_check=True)
                    results = open_session(model).run(None, feed(arrays))
                    assert_same(results, expected, 1e-4 if losses else tolerance)
            except UnsupportedOpset as refusal:
                assert opset < since, refusal
                assert "opset" in refusal.findings[0].cause
                assert refusal.opsets == workable
            except Exception as error:
                error.add_note(f"at opset {opset}, with {'dynamic' if is_dynamic else 'static'} sizes")
                raise
