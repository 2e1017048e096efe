"""Describe the engines, and find those that can take a model."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from ..base.errors import UnsupportedModel, summarize
from ..fit import fit
from ..fit.engine import Engine
from ..fit.limits import NeedsFixedSizes, check_inputs
from ..graph import Builder
from ..graph.copying import copied
from ..paddle.program import Program
from .options import Options
from .pipeline import build_graph
from .tables import Tables


def describe_target(engine: Engine) -> dict[str, Any]:
    settings = engine.settings
    needs = [] if settings.dynamic_sizes else ["fixed sizes (--input-shape)"]
    return {
        "name": engine.name,
        "title": settings.title,
        "tested": settings.tested,
        "opset": settings.opset,
        "opsets": list(range(settings.opsets[0], settings.opsets[1] + 1)),
        "needs": needs + ([settings.needs] if settings.needs else []),
    }


def try_targets(g: Builder, program: Program, tables: Tables, options: Options) -> dict[str, list[str]]:
    """Give what stands against each target. `g` holds the normalized program's graph, with its control flow."""
    graphs, obstacles = {(True, True, True): g}, {}
    has_bodies = any(node.graphs for node in g.graph.walk())
    has_cuts = any(node.op == "Slice" and node.outputs[0].count is None for node in g.graph.walk())
    is_open = any(node.op == "Reshape" and node.given(1).count is None for node in g.graph.nodes)
    for name in tables.rewrites.targets:
        target = tables.target(replace(options, target=name))
        settings = target.engine.settings
        form = (
            settings.has_control_flow or not has_bodies,
            settings.data_sizes or not (has_bodies or has_cuts),
            target.has_open_ranks or not is_open,
        )
        try:
            check_inputs(g.graph, settings)
            if form not in graphs:
                graphs[form] = build_graph(
                    program, tables, options, form[0], has_data_sizes=form[1], has_open_ranks=form[2]
                )
            with copied(graphs[form]) as trial:
                fit(trial, target)
            obstacles[name] = list[str]()
        except NeedsFixedSizes:
            obstacles[name] = ["it needs fixed sizes: try --input-shape"]
        except UnsupportedModel as refusal:
            obstacles[name] = summarize(refusal.findings)
    return obstacles
