"""The built-in tables, for tests that call the stages themselves."""

from pd2onnx.op_type_lookup import TABLE as OPS
from pd2onnx.rewrite_lookup import TABLE as REWRITES
from pd2onnx_runtime.api.options import Options
from pd2onnx_runtime.api.tables import Tables
from pd2onnx_runtime.fit import fit
from pd2onnx_runtime.passes import optimize

TABLES = Tables(OPS, REWRITES)


def default_target(opset):
    return TABLES.target(Options(opset))


def retarget(g, opset, may_optimize=True):
    fit(g, default_target(opset), may_optimize)


def simplify(g):
    optimize(g, REWRITES.tidying(), REWRITES.fusions())
