"""The expansions that are algorithms, which a rewrite names with `pattern`.

Each takes the site, the node's inputs by position and all its attributes by keyword. It returns the results, in any
dtype, or None to leave the node alone.
"""

from collections.abc import Sequence
from typing import Any

from ...graph import Value

Results = Value | Sequence[Value] | Any | None  # what `again` gives has no declared type
