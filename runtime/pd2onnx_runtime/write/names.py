"""Stable, unique names for values, nodes and dynamic sizes."""

from __future__ import annotations

from ..base.dims import Symbolic, name_of
from ..graph import Value


class Namespace:
    def __init__(self) -> None:
        self._uses: dict[str, int] = {}

    def claim(self, wish: str) -> str:
        """Return the wish, or the wish with a number if it is taken."""
        name = wish
        while name in self._uses:
            self._uses[wish] += 1
            name = f"{wish}_{self._uses[wish]}"
        self._uses[name] = 1
        return name


class Names:
    """A result is called `LABEL/OnnxOp`, after the Paddle op that it stems from; a weight keeps its name."""

    def __init__(self) -> None:
        self.nodes = Namespace()
        self._value_space, self._size_space = Namespace(), Namespace()
        self._values: dict[Value, str] = {}
        self._sizes: dict[Symbolic, str] = {}

    def of_value(self, value: Value, wish: str = "") -> str:
        if value not in self._values:
            own = f"{value.node.origin.label}/{value.node.op}" if value.node else value.name
            self._values[value] = self._value_space.claim(wish or own or "value")
        return self._values[value]

    def of_size(self, size: Symbolic) -> str:
        if size not in self._sizes:
            self._sizes[size] = self._size_space.claim(name_of(size) or f"dim{len(self._sizes)}")
        return self._sizes[size]
