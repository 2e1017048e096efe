"""A rewrite's examples: the graphs that they build, and what those should give."""

import ast
import functools
import math
import re
from typing import NamedTuple

import numpy as np
import onnxruntime
from onnx.reference import ReferenceEvaluator

from pd2onnx_codegen.build import load_rewrites
from pd2onnx_codegen.mistakes import Mistakes
from pd2onnx_codegen.vocabulary import helper_functions
from pd2onnx_runtime.base.dims import named_size
from pd2onnx_runtime.fit.outputs import own_outputs
from pd2onnx_runtime.graph import Builder
from pd2onnx_runtime.graph.control import branch
from pd2onnx_runtime.onnx_ops import KERNELS
from pd2onnx_runtime.onnx_ops.info import TensorInfo
from pd2onnx_runtime.passes.dead_code import remove_dead_nodes
from tests.fit.harness import to_model
from tests.support.command import ROOT
from tests.support.example import SIZES, TensorSource

OPTIONS = ("graph", "opset", "sizes", "tolerance", "reference", "refused", "unrewritten", "engine")
_DESCRIBES_TENSOR = re.compile(r"(weight )?\w+\[")


@functools.cache
def families():
    return load_rewrites(ROOT, Mistakes())


def rewrites_in(package):
    return [rewrite for family in families() if family.package == package for rewrite in family.rewrites]


def rewrites_of(engine):
    return [each for family in families() if family.engine and family.engine.name == engine for each in family.rewrites]


def title(rewrite):
    return str(rewrite.place).removeprefix("specs/")


class Case(NamedTuple):
    """One example, with one of the rewrite's patterns or with a graph of its own."""

    place: object
    tree: ast.expr
    entry: dict

    @property
    def tensors(self):
        given = {name: text for name, text in self.entry.items() if name not in OPTIONS and isinstance(text, str)}
        sizes = SIZES | self.entry.get("sizes", {})
        return [TensorSource(name, text, sizes) for name, text in given.items() if _DESCRIBES_TENSOR.match(text)]

    @property
    def modes(self):
        """False for static sizes, and True for dynamic ones if there are any."""
        return [False, True][: 1 + any(tensor.is_dynamic and not tensor.is_weight for tensor in self.tensors)]

    def feeds(self, is_dynamic):
        inputs = [tensor for tensor in self.tensors if not tensor.is_weight]
        return [{tensor.name: tensor.draw(run) for tensor in inputs} for run in range(1 + is_dynamic)]

    def build(self, is_dynamic, tree=None):
        g = Builder()
        names = {name: value for name, value in self.entry.items() if name not in OPTIONS}
        for tensor in self.tensors:
            if tensor.is_weight:
                names[tensor.name] = g.constant(tensor.draw(0), tensor.dtype)
            else:
                sizes = zip(tensor.axes, tensor.shape(0), strict=True)
                shape = tuple(named_size(axis) if is_dynamic and not axis.isdigit() else n for axis, n in sizes)
                names[tensor.name] = g.placeholder(tensor.dtype, shape, tensor.name)
                g.graph.inputs.append(names[tensor.name])
        code = ast.unparse(_Forwards(names).visit(ast.parse(ast.unparse(tree or self.tree), mode="eval")))
        results = eval(code, _vocabulary(g) | names)
        g.graph.outputs = list(results) if isinstance(results, list | tuple) else [results]
        remove_dead_nodes(g.graph)
        return g

    def expected(self, is_dynamic):
        """By ONNX's reference evaluator, or by a plain run of ONNX Runtime for the ops that it lacks."""
        reference = self.entry.get("reference")
        g = self.build(is_dynamic, ast.parse(reference, mode="eval") if reference not in (None, "engine") else None)
        own_outputs(g, g.graph)
        evaluator = plain_session(to_model(g, 21)) if reference == "engine" else ReferenceEvaluator(to_model(g, 23))
        with np.errstate(all="ignore"):
            runs = [evaluator.run(None, feed) for feed in self.feeds(is_dynamic)]
        return [[np.asarray(a).astype(v.dtype) for a, v in zip(run, g.graph.outputs, strict=True)] for run in runs]


def cases_of(rewrite):
    return [
        Case(place, tree, entry)
        for place, entry in rewrite.examples
        for tree in (
            [ast.parse(entry["graph"], mode="eval")] if "graph" in entry else [p.tree for p in rewrite.patterns]
        )
    ]


def plain_session(model):
    options = onnxruntime.SessionOptions()
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    options.intra_op_num_threads, options.log_severity_level = 1, 4
    return onnxruntime.InferenceSession(model.SerializeToString(), options)


class _Forwards(ast.NodeTransformer):
    """Read a pattern as an expression: what the example does not give is left out."""

    def __init__(self, names):
        self.names = set(names)

    def visit_NamedExpr(self, node):
        self.names.add(node.target.id)
        return self.generic_visit(node)

    def visit_comprehension(self, node):
        self.names.update(part.id for part in ast.walk(node.target) if isinstance(part, ast.Name))
        return self.generic_visit(node)

    def visit_ListComp(self, node):
        node.generators = [self.visit(clause) for clause in node.generators]
        node.elt = self.visit(node.elt)
        return node

    def visit_Call(self, node):
        arguments = [self.visit(argument) for argument in node.args]
        node.args = [
            ast.Constant(None) if self.is_missing(argument) else argument
            for argument in arguments
            if not (isinstance(argument, ast.Starred) and self.is_missing(argument.value))
        ]
        node.keywords = [self.visit(keyword) for keyword in node.keywords if not self.is_missing(keyword.value)]
        return node

    def is_missing(self, node):
        return isinstance(node, ast.Name) and node.id not in {*self.names, "inf", "nan", "pi"}


def _vocabulary(g):
    def emit(op, *inputs, **attrs):
        if op == "ConstantOfShape" and not isinstance(attrs.get("value"), TensorInfo | None):
            attrs["value"] = g.tensor([attrs["value"]])
        results = g.several(op, *inputs, **attrs)
        return results if len(results) > 1 or KERNELS[op].schema.gives_several else results[0]

    names = {op: functools.partial(emit, op) for op in KERNELS} | {"branch": functools.partial(branch, g)}
    for helper in helper_functions().values():
        function = getattr(__import__(f"pd2onnx_runtime.helpers.{helper.module}", fromlist=["_"]), helper.name)
        names[helper.name] = functools.partial(function, g) if helper.takes_builder else function
    return names | {"sole": lambda value: value, "inf": math.inf, "nan": math.nan, "pi": math.pi}
