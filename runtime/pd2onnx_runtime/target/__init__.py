"""Fit a graph written in opset 23's signatures to the opset asked for, and to what ONNX Runtime runs."""

from __future__ import annotations

from collections.abc import Sequence

from ..errors import Finding, Refusal, UnsupportedModel
from ..graph import Builder, Node, Value
from ..graph.rewrite import rewrite
from .fallbacks import FALLBACKS
from .outputs import own_outputs
from .signatures import spell
from .widening import fit_dtypes


def retarget(g: Builder, opset: int) -> None:
    """Afterwards `spell` can write every node."""
    problems: list[Finding] = []

    def adapt(node: Node) -> Sequence[Value] | None:
        try:
            fallback = FALLBACKS.get(node.op)
            if fallback and (results := fallback(g, node, opset)) is not None:
                return [results] if isinstance(results, Value) else results
            spell(node, opset)
            return fit_dtypes(g, node, opset)
        except Refusal as refusal:
            problems.append(Finding(node.origin, str(refusal)))
            return None

    rewrite(g, adapt)
    g.rewriter = adapt
    own_outputs(g, g.graph)
    g.rewriter = None
    if problems:
        raise UnsupportedModel(problems)
