"""The functions that expressions and `pattern:` may name, found in the runtime."""

from __future__ import annotations

import importlib
import inspect
import pkgutil
from collections.abc import Callable
from functools import cache
from types import ModuleType
from typing import Any, NamedTuple

from pd2onnx_runtime import helpers, patterns
from pd2onnx_runtime.fit import expansions

BUILTINS = ("all", "any", "bool", "enumerate", "float", "int", "len", "list", "range", "reversed", "sorted", "zip")
CONSTANTS = ("inf", "nan", "pi")
# Users' specs may call these, so their names, arguments and meaning never change.
PUBLIC_HELPERS = (
    *("abs", "ceil_div", "choose", "equal", "log", "max", "min", "prod", "sqrt", "sum"),
    *("along", "at_rank", "axes_in", "axis_in", "channels_first", "entries", "expand", "flatten", "flip"),
    *("is_channels_last", "is_static", "move_axis", "narrow", "reshape", "scalar", "size", "sizes", "squeeze"),
    *("swap_axes", "to_layout", "transpose", "unsqueeze"),
    *("cast", "complex_of", "floating", "full", "full_like", "highest", "imag", "iota", "is_complex", "is_float"),
    *("is_integer", "known", "like", "lowest", "real"),
    *("custom", "wanted", "lengths_of", "levels_of", "with_lengths"),
    *("holds_only", "is_constant", "only_number", "size_of"),
)
# For each kind of rewrite, what it may ask of the place where it applies. Facts are names, and the rest functions.
SITE_FACTS = ("opset", "has_kernel", "runs_as_it_is")
SITE_NAMES = {
    "optimization": ("sole", "is_read", "model_has", "again"),
    **dict.fromkeys(
        ("user", "lacks", "preparation", "fusion", "speedup"), ("sole", "is_read", "model_has", "again", "opset")
    ),
    **dict.fromkeys(("expansion", "repair"), ("sole", "is_read", "model_has", "again", "settled", *SITE_FACTS)),
}
RESERVED_IN_REWRITES = ("site", *SITE_FACTS)


class Function(NamedTuple):
    package: str
    module: str
    name: str
    signature: inspect.Signature
    summary: str

    @property
    def takes_builder(self) -> bool:
        return next(iter(self.signature.parameters), "") == "g"

    @property
    def needs_paddle_op(self) -> bool:
        return self.takes_builder and self.signature.parameters["g"].annotation == "RuleBuilder"

    @property
    def alias(self) -> str:
        """What generated code calls the module; no name in a spec starts with an underscore."""
        return f"_{self.module}" if self.package == "helpers" else f"_{self.module}_pattern"


@cache
def helper_functions() -> dict[str, Function]:
    found: dict[str, Function] = {}
    for function in _functions_in(helpers):
        assert function.name not in found, f"two helpers are called {function.name}"
        found[function.name] = function
    return found


@cache
def pattern_functions() -> dict[str, Function]:
    return {f"{f.module}.{f.name}": f for f in _functions_in(patterns) if f.takes_builder}


@cache
def expansion_functions() -> dict[str, Function]:
    """The algorithms that a rewrite's `pattern` may name."""
    found = _functions_in(expansions)
    return {f"{f.module}.{f.name}": f for f in found if next(iter(f.signature.parameters), "") == "site"}


def _functions_in(package: ModuleType) -> list[Function]:
    functions = []
    for entry in pkgutil.iter_modules(package.__path__):
        module = importlib.import_module(f"{package.__name__}.{entry.name}")
        members: list[tuple[str, Callable[..., Any]]] = list(vars(module).items())
        for name, member in members:
            if inspect.isfunction(member) and member.__module__ == module.__name__ and not name.startswith("_"):
                summary = (inspect.getdoc(member) or "").partition("\n")[0]
                short = package.__name__.partition(".")[2]
                functions.append(Function(short, entry.name, name, inspect.signature(member), summary))
    return functions
