"""Passes for engines that lack control flow, sequences or int64. What they cannot remove stays in the graph."""

from .appending import collect_appended
from .control_flow import remove_control_flow, remove_varying_loops
from .counting import varies, write_scans
from .narrowing import narrow_integers
from .sequences import remove_sequences
from .wide_integers import clamp_open_ends, drop_vanishing_terms, wide_integers

__all__ = [
    "clamp_open_ends",
    "collect_appended",
    "drop_vanishing_terms",
    "narrow_integers",
    "remove_control_flow",
    "remove_sequences",
    "remove_varying_loops",
    "varies",
    "wide_integers",
    "write_scans",
]
