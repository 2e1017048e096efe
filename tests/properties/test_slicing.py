"""Random slices and slice assignments, against real Paddle. Each seed exports one model with several outputs."""

import random

import pytest

from tests.support.example import SIZES
from tests.support.replay import check_example

DTYPES = ("float32", "float64", "int32", "int64", "bool", "complex64")
SEEDS = range(12)


def extents(axis):
    return SIZES[axis] if axis in SIZES else [int(axis)]


class Draw:
    """A tensor `x` of random rank, and the further inputs that random bounds need."""

    def __init__(self, seed):
        self.rng = random.Random(seed)
        self.dtype = self.rng.choice(DTYPES)
        self.axes = [self.rng.choice(["1", "2", "5", "N", "M", "D", "H"]) for _ in range(self.rng.randint(1, 4))]
        self.tensors = {"x": f"{self.dtype}[{', '.join(self.axes)}]"}
        self.numbers = {}

    def tensor(self, text):
        name = f"t{len(self.tensors)}"
        self.tensors[name] = text
        return name

    def integer(self, number):
        """Spell a number as a constant or as an input."""
        if self.rng.random() > 0.25:
            return str(number)
        name = self.tensor(f"int64[] = {number}")
        self.numbers[name] = number
        return name

    def bound(self):
        return self.integer(self.rng.choice([self.rng.randint(-3, 3), self.rng.randint(-12, 12)]))

    def step(self):
        return self.rng.choice([1, 1, 1, 2, 3, -1, -1, -2, -4])

    def range(self):
        start, end = ("" if self.rng.random() < 0.4 else self.bound() for _ in range(2))
        return f"{start}:{end}:{self.step()}"

    def position(self, axis):
        least = min(extents(axis))
        return str(self.rng.randrange(-least, least))

    def narrowed(self, item, axis):
        """Sometimes cut a range down to 1, to be broadcast; always if it is empty, which Paddle rejects in values."""
        if ":" not in item:
            return item
        is_empty = not all(eval(f"range({extent})[{item}]", dict(self.numbers)) for extent in extents(axis))
        return ":1" if is_empty or self.rng.random() < 0.3 else item

    def items(self):
        """Draw one index item for each axis."""
        kinds = (self.range, self.range, lambda: ":")
        return [self.position(axis) if self.rng.random() < 0.25 else self.rng.choice(kinds)() for axis in self.axes]

    def check(self, calls, folder):
        check_example({"call": f"[{', '.join(calls)}]", **self.tensors}, folder)


@pytest.mark.parametrize("seed", SEEDS)
def test_basic_indexing(seed, tmp_path):
    draw, calls = Draw(seed), []
    for _ in range(8):
        items = draw.items()
        items.insert(draw.rng.randint(0, len(items)), "None")
        calls.append(f"x[{', '.join(items)}]")
    draw.check(calls, tmp_path)


@pytest.mark.parametrize("seed", SEEDS)
def test_slice_ops_on_axes_in_any_order(seed, tmp_path):
    draw, calls = Draw(seed), []
    for _ in range(4):
        axes = draw.rng.sample(range(len(draw.axes)), draw.rng.randint(1, len(draw.axes)))
        starts, ends = (", ".join(draw.bound() for _ in axes) for _ in range(2))
        steps = ", ".join(draw.integer(draw.step()) for _ in axes)
        calls.append(f"paddle.slice(x, {axes}, [{starts}], [{ends}])")
        calls.append(f"paddle.strided_slice(x, {axes}, [{starts}], [{ends}], [{steps}])")
    draw.check(calls, tmp_path)


@pytest.mark.parametrize("seed", SEEDS)
def test_slice_assignment(seed, tmp_path):
    draw, calls = Draw(seed), []
    source = draw.tensor(draw.tensors["x"])
    for _ in range(6):
        items = draw.items()
        narrowed = list(map(draw.narrowed, items, draw.axes))
        if draw.rng.random() < 0.3:
            place = draw.rng.randint(0, len(items))
            items.insert(place, "None")
            narrowed.insert(place, "None")
        values = draw.rng.choice(["1", *[f"{source}[{', '.join(narrowed)}]"] * 3])
        calls.append(f"paddle.static.setitem(x.clone(), np.s_[{', '.join(items)}], {values})")
    draw.check([*calls, f"{source}.clone()"], tmp_path)
