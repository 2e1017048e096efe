"""A rule's example: a call of Paddle's API and the tensors that it takes. Needs NumPy alone."""

import ast
import re
import zlib
from dataclasses import dataclass, field

import numpy as np

# What each letter of a shape is on the first and on the second run.
SIZES = {
    "N": (2, 3),
    "M": (3, 1),
    "C": (3, 2),
    "D": (4, 5),
    "H": (7, 10),
    "W": (9, 6),
    "T": (5, 8),
    "K": (4, 2),
    "L": (6, 11),
    "Z": (0, 2),
}
OPTIONS = (
    "call",
    "sizes",
    "tolerance",
    "check",
    "refused",
    "warns",
    "reference",
    "expect",
    "static_only",
    "training",
    "opset",
)
_TENSOR = re.compile(r"(weight )?(\w+)\[([^\]]*)\](?: in (\S+)\.\.(\S+)| = (.+))?", re.DOTALL)


@dataclass
class TensorSource:
    """`[weight] dtype[shape] [in low..high | = values]`. A letter, or `?3`, is a dynamic size."""

    name: str
    text: str
    sizes: dict

    def __post_init__(self):
        match = _TENSOR.fullmatch(self.text.strip())
        assert match, f"'{self.text}' does not describe a tensor"
        self.is_weight, self.dtype = bool(match[1]), match[2]
        self.axes = [axis.strip() for axis in match[3].split(",") if axis.strip()]
        self.bounds = (ast.literal_eval(match[4]), ast.literal_eval(match[5])) if match[4] else None
        self.values = match[6]

    @property
    def is_dynamic(self):
        return not all(axis.isdigit() for axis in self.axes)

    def shape(self, run):
        return [self.sizes[axis][run] if axis in self.sizes else int(axis.lstrip("?")) for axis in self.axes]

    def declared_shape(self, dynamic):
        return [
            size if axis.isdigit() or not dynamic else -1 for axis, size in zip(self.axes, self.shape(0), strict=True)
        ]

    def draw(self, run):
        shape = self.shape(run)
        if self.values:
            values = eval(self.values, {"inf": np.inf, "nan": np.nan, "np": np})
            return np.resize(np.array(values, self.dtype), shape)
        rng = np.random.RandomState(zlib.crc32(f"{self.name}{run}".encode()))
        kind = np.dtype(self.dtype).kind
        if kind in "biu":
            low, high = self.bounds or {"b": (0, 2), "i": (-9, 10), "u": (0, 10)}[kind]
            return np.asarray(rng.randint(low, high, shape, np.int64), self.dtype)
        real, imag = rng.uniform(*(self.bounds or (-2, 2)), [2, *shape])
        return np.asarray(real + 1j * imag if kind == "c" else real, self.dtype)


@dataclass
class Example:
    call: str
    tensors: list
    options: dict = field(default_factory=dict)

    @staticmethod
    def parse(entry):
        sizes = SIZES | entry.get("sizes", {})
        tensors = [TensorSource(name, text, sizes) for name, text in entry.items() if name not in OPTIONS]
        return Example(entry["call"], tensors, {name: entry[name] for name in OPTIONS if name in entry})

    @property
    def modes(self):
        """False for static sizes, and True for dynamic ones if there are any."""
        has_dynamic = any(tensor.is_dynamic for tensor in self.tensors) and not self.options.get("static_only")
        return [False, True] if has_dynamic else [False]

    def weights(self):
        return {tensor.name: tensor.draw(0) for tensor in self.tensors if tensor.is_weight}

    def feeds(self, dynamic):
        inputs = [tensor for tensor in self.tensors if not tensor.is_weight]
        return [{tensor.name: tensor.draw(run) for tensor in inputs} for run in range(1 + dynamic)]
