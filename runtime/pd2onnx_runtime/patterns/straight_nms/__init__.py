"""Suppression without `If` and `Loop`.

Nothing is ever filtered out, so sizes do not depend on the data: a box that is out of the running keeps its place,
with the score `ABSENT`.
"""
