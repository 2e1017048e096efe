"""Conversion times as an SVG bar chart, on a logarithmic axis."""

import math
from html import escape

_COLOURS = {"pd2onnx": "#1f6feb", "p2o": "#8c959f", "paddle2onnx": "#d4a72c"}
_LEFT, _PER_DECADE, _BAR, _LEAST_SECONDS = 200, 125, 16, 0.01


def render_chart(costs):
    """`costs` maps a model to each converter's Cost, or to None where it failed."""
    shapes, y = [], 36
    for model, by_converter in costs.items():
        shapes.append(f'<text x="{_LEFT - 8}" y="{y + 28}" text-anchor="end">{escape(model)}</text>')
        for converter, colour in _COLOURS.items():
            cost = by_converter.get(converter)
            width = _PER_DECADE * math.log10(max(cost.seconds / _LEAST_SECONDS, 1)) if cost else 0
            shapes.append(f'<rect x="{_LEFT}" y="{y}" width="{width:.0f}" height="{_BAR - 2}" fill="{colour}"/>')
            shapes.append(f'<text x="{_LEFT + width + 6:.0f}" y="{y + 11}">{converter}: {cost or "fails"}</text>')
            y += _BAR
        y += 10
    opening = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="860" height="{y}" font-family="sans-serif" font-size="12">'
    )
    title = (
        f'<text x="{_LEFT}" y="20" font-weight="bold">Time to convert (logarithmic, from 0.01 s) and peak memory</text>'
    )
    return "\n".join([opening, '<rect width="100%" height="100%" fill="white"/>', title, *shapes, "</svg>\n"])
