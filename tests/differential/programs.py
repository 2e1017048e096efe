"""Grow a random program statement by statement, keeping those that Paddle runs on every feed."""

import contextlib
import random
import re
import textwrap
import zlib

import numpy as np
import paddle

from .blocks import MIXES
from .expressions import Draw

# What each letter is on each feed. Half of the programs leave out the last feed, since few ops accept it.
_SIZES = {"N": (2, 1, 3, 0), "H": (5, 1, 4, 2), "W": (6, 3, 1, 0), "M": (2, 3, 1, 1), "L": (7, 4, 3, 6)}
_COUNTS = (2, 0, -1, 1)
_SHAPES = ["N4HW", "N4LL", "N2L6", "N2L", "N4W", "NH4", "N4", "HW", "M4", "W", "146", "M1W", "2346"]
_MOST_ELEMENTS, _LARGEST = 5000, 200
_ATTEMPTS = 8


def assigned(x, index, value):
    x = x.clone()
    if not paddle.in_dynamic_mode():
        return paddle.static.setitem(x, index, value)
    x[index] = value
    return x


def while_loop(proceeds, body, values):
    """Paddle's own, when eager, writes each result over its argument while others still read that."""
    if not paddle.in_dynamic_mode():
        return paddle.static.nn.while_loop(proceeds, body, values)
    while proceeds(*values):
        values = [value.clone() for value in body(*values)]
    return values


def cond(condition, then, otherwise):
    return [value.clone() for value in paddle.static.nn.cond(condition, then, otherwise)]


NAMES = {"paddle": paddle, "F": paddle.nn.functional, "np": np, "ops": paddle._C_ops, "assigned": assigned}
NAMES |= {"cond": cond, "while_loop": while_loop}


def weight_values(name, shape):
    rng = np.random.RandomState(zlib.crc32(name.encode()))
    return (rng.uniform(0.4, 1.2, shape) * rng.choice([-1, 1], shape)).astype("float32")


def variables_in(source):
    return list(dict.fromkeys(re.findall(r"\b[vwx]\d+\b", source)))


class RandomProgram:
    def __init__(self, seed, is_plain=False):
        """A plain program has no integer input, and no empty one: most engines refuse the first."""
        self.draw = d = Draw(random.Random(seed))
        self.mix, self.count, self.writable = d.choice(MIXES), 0, []
        rng, feeds = np.random.RandomState(seed), range(3 if is_plain else d.choice([3, 4]))
        self.declared = {} if is_plain else {"x0": []}
        d.scope.update({name: [np.array(_COUNTS[feed]) for feed in feeds] for name in self.declared})
        for name in ("x1", "x2"):
            letters = d.choice(_SHAPES)
            self.declared[name] = [int(letter) if letter.isdigit() else -1 for letter in letters]
            shapes = [[int(c) if c.isdigit() else _SIZES[c][feed] for c in letters] for feed in feeds]
            d.scope[name] = [rng.uniform(-2, 2, shape).astype("float32") for shape in shapes]
        self.feeds = [{name: arrays[feed] for name, arrays in d.scope.items()} for feed in feeds]
        self.feeds_with_empty = {feed for feed in feeds if not all(a.size for a in self.feeds[feed].values())}
        self.statements = self._block(d.between(6, 20), depth=d.choice([0, 0, 1, 2]))

    def _block(self, length, depth):
        statements = []
        for _ in range(length):
            kinds = [self._plain] * 12 + [self._write] + [self._write, self._branch, self._loop] * min(depth, 1)
            kind = self.draw.choice(kinds)
            for _ in range(_ATTEMPTS if kind == self._plain else 2):
                with contextlib.suppress(LookupError):
                    if self._runs(statement := kind(depth)):
                        statements.append(statement)
                        break
        return statements

    def _fresh(self):
        self.count += 1
        return f"v{self.count}"

    def _plain(self, depth):
        return f"{self._fresh()} = {self.draw.choice(self.mix)(self.draw)}"

    def _write(self, depth):
        """Overwrite a variable in place, or make one that later statements may overwrite."""
        d = self.draw
        targets = [name for name in self.writable if name in d.scope]
        if not targets or d.chance(0.2):
            self.writable.append(self._fresh())
            return f"{self.writable[-1]} = {d.pick('f')} * 0.75"
        x = d.choice(targets)
        writes = [f"ops.relu_({x})", f"ops.scale_({x}, 0.5, 1.0, True)", f"ops.add_({x}, {d.like(x)}.sum().tanh())"]
        return f"{self._fresh()} = {d.choice([*writes, f'ops.assign_out_({x}.tanh(), {x})'])} * 2"

    def _function(self, parameters, models, depth, first=()):
        """Return the name and source of a function whose results have the dtypes and ranks of `models`."""
        d, name, outer = self.draw, f"f{self._fresh()}", self.draw.scope
        d.scope = outer.new_child({**outer, **parameters})  # a copy, so that trying a write leaves the outer value
        try:
            body = self._block(d.between(0, 4), depth - 1)
            results = [d.choice([self._latest_like(model), d.like(model)]) for model in models]
        finally:
            d.scope = outer
        lines = "\n".join([*body, f"return [{', '.join([*first, *results])}]"])
        return name, f"def {name}({', '.join(parameters)}):\n{textwrap.indent(lines, '    ')}\n"

    def _latest_like(self, model):
        d = self.draw
        return [name for name in d.scope if (d.dtype(name), d.rank(name)) == (d.dtype(model), d.rank(model))][-1]

    def _branch(self, depth):
        models = [self.draw.pick() for _ in range(2)]
        (then, first), (otherwise, second) = (self._function({}, models, depth) for _ in range(2))
        call = f"cond({self.draw.condition()}, {then}, {otherwise})"
        return f"{first}{second}{self._fresh()}, {self._fresh()} = {call}"

    def _loop(self, depth):
        d, counter = self.draw, self._fresh()
        starts = [d.pick("fi") for _ in range(2)]
        parameters = {counter: [np.array(0)] * len(self.feeds)} | {self._fresh(): d.scope[name] for name in starts}
        body, source = self._function(parameters, starts, depth, first=[f"{counter} + 1"])
        initial = f"[paddle.zeros([], 'int64'), {', '.join(f'{name}.clone()' for name in starts)}]"
        call = f"while_loop(lambda i, *_: i < {d.size(1)}.clip(max=3), {body}, {initial})"
        return f"{source}{self._fresh()}, {self._fresh()} = {call}[1:]"

    def _runs(self, statement):
        d, used, results = self.draw, variables_in(statement), []
        weights = {name: weight_values(name, d.weights[name]) for name in used if name in d.weights}
        for feed in range(len(self.feeds)):
            arrays = weights | {name: d.scope[name][feed] for name in used if name in d.scope}
            names = NAMES | {name: paddle.to_tensor(array) for name, array in arrays.items()}
            try:
                exec(statement, names)
                results.append({name: names[name].numpy() for name in used if name[0] == "v" and name in names})
            except Exception:  # Paddle's refusals share no narrower base
                return False
        found = {name: [result[name] for result in results] for name in results[0]}
        if not all(map(_is_tame, found.values())):
            return False
        d.scope.update(found)
        self.feeds_with_empty.update(feed for arrays in found.values() for feed, a in enumerate(arrays) if not a.size)
        return True


def _is_tame(arrays):
    if len({array.ndim for array in arrays}) > 1 or arrays[0].ndim > 5 or not any(array.size for array in arrays):
        return False
    return all(a.size <= _MOST_ELEMENTS and (np.abs(a.astype("float64")) <= _LARGEST).all() for a in arrays)
