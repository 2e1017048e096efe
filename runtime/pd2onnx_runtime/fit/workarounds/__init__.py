"""Ways around an engine's faults that take the whole graph, and so are no rewrites. Its file names those it needs."""

from __future__ import annotations

from collections.abc import Collection

from ...graph import Builder

STAND_INS = ("scalars_as_vectors", "bytes_as_floats", "bools_as_integers")

# Each is asked for where it applies: in this module, in `plain`, while fitting or on writing.
NAMES = (
    *("separate_lookups", "separate_outputs", "guarded_loops", "copied_branch_results", "copied_carried_values"),
    *("computed_empty_vectors", "computed_empty_tensors", "separate_constants", "read_inputs", "marked_floats"),
    *("only_floats", "merged_axes", "pytorch_forms"),
    *("copied_loop_operands", "some_node", "stored_constants", "unnamed_sizes", "no_inner_shapes"),
    *("fenced_levels", "unpacked_transposes"),
    *STAND_INS,
)


def add_nodes(g: Builder, chosen: Collection[str]) -> None:
    """These add what tidying would take out again. What they emit is still fitted."""
    if "separate_outputs" in chosen:
        from .boundaries import separate_outputs

        separate_outputs(g)
    if "copied_loop_operands" in chosen:
        from .loop_operands import copy_loop_operands

        copy_loop_operands(g)
    if "fenced_levels" in chosen:
        from .fenced_levels import fence_levels

        fence_levels(g)
    if "unpacked_transposes" in chosen:
        from .unpacked_transposes import unpack_around_transposes

        unpack_around_transposes(g)
    if "guarded_loops" in chosen:
        from .idle_loops import guard_loops

        guard_loops(g, g.graph)
    if "copied_branch_results" in chosen:
        from .branch_results import copy_branch_results

        copy_branch_results(g, g.graph)
    if "computed_empty_vectors" in chosen or "computed_empty_tensors" in chosen:
        from .empty_vectors import compute_empty_vectors

        compute_empty_vectors(g, everywhere="computed_empty_tensors" in chosen)
    if "copied_carried_values" in chosen:
        from .carried_copies import copy_carried

        copy_carried(g)


def rewire(g: Builder, chosen: Collection[str]) -> None:
    """These come last, since any sweep would undo them."""
    if "separate_constants" in chosen:
        from .separate_constants import separate_constants

        separate_constants(g)
    if "marked_floats" in chosen:
        from .marked_floats import mark_floats

        mark_floats(g)
    if "read_inputs" in chosen:
        from .boundaries import read_all_inputs

        read_all_inputs(g)
