"""Random Paddle expressions, as source text. They need not be valid: the caller tries each on every feed.

Where no variable fits, drawing one raises a LookupError.
"""

from collections import ChainMap

SCALARS = (0.0, 1.0, -1.0, 0.5, 2.0, -1.5)
THRESHOLD = 0.3719  # far from the round numbers that the programs compute, so rounding decides no comparison
FAR = 2**31 - 1


class Draw:
    """Random choices among the variables in scope. Each variable has one array for each feed."""

    def __init__(self, rng):
        self.rng, self.choice, self.between = rng, rng.choice, rng.randint
        self.scope = ChainMap()
        self.weights = {}

    def chance(self, probability):
        return self.rng.random() < probability

    def pick(self, kinds="fib", ranks=range(6)):
        """Prefer the latest variables, so that ops form the chains which passes look for."""
        fitting = [name for name, (a, *_) in self.scope.items() if a.dtype.kind in kinds and a.ndim in ranks]
        if not fitting:
            raise LookupError
        return fitting[-1] if self.chance(0.55) else self.choice(fitting)

    def tensor(self, kinds="fib", least_rank=1):
        name = self.pick(kinds, range(least_rank, 6))
        return name, self.rank(name)

    def like(self, name):
        first = self.scope[name][0]
        return self.choice([n for n, (a, *_) in self.scope.items() if (a.dtype, a.ndim) == (first.dtype, first.ndim)])

    def rank(self, name):
        return self.scope[name][0].ndim

    def dtype(self, name):
        return self.scope[name][0].dtype.name

    def axis(self, name):
        return self.between(-self.rank(name), self.rank(name) - 1)

    def axes(self, name):
        return sorted(self.rng.sample(range(self.rank(name)), self.between(1, min(2, self.rank(name)))))

    def fixed(self, name, axis):
        """Return a size that is the same on every feed, or else 1."""
        sizes = {array.shape[axis] for array in self.scope[name]}
        return max(sizes.pop(), 1) if len(sizes) == 1 else 1

    def is_ever_empty(self, name):
        return not all(array.size for array in self.scope[name])

    def window(self, name, axis):
        """Return a window that fits on every feed. Paddle accepts some that do not, and ONNX leaves them undefined."""
        room = min(3, *(array.shape[axis] if array.shape[1] else 0 for array in self.scope[name]))
        return self.choice(range(1, room + 1))

    def sizes(self, name):
        known = [{array.shape[axis] for array in self.scope[name]} for axis in range(self.rank(name))]
        return [
            str(min(sizes)) if len(sizes) == 1 and self.chance(0.7) else f"paddle.shape({name})[{axis}]"
            for axis, sizes in enumerate(known)
        ]

    def size(self, depth=2):
        """An integer that is known only at run time, and may be zero or negative."""
        if depth == 0 or self.chance(0.35):
            name = self.pick(ranks=range(1, 6))
            return self.pick("i", [0]) if self.chance(0.15) else f"paddle.shape({name})[{self.axis(name)}]"
        a, b, k = self.size(depth - 1), self.size(depth - 1), self.between(1, 3)
        forms = [f"({a} + {k})", f"({a} - {k})", f"({a} * {k})", f"({a} // {k})", f"({a} % {k})", f"({k} - {a})"]
        forms += [f"({a} + {b})", f"({a} - {b})", f"({a} * {b})", f"(-{a})", f"({a} // ({b} + 1).clip(1))"]
        forms += [f"paddle.minimum({a}, {b})", f"paddle.maximum({a}, {b})", f"{a}.astype('int32').astype('int64')"]
        return self.choice(forms)

    def bound(self):
        return self.size() if self.chance(0.35) else self.choice([0, 1, 2, 3, 5, -1, -2, -3, -7, FAR, -FAR])

    def weight(self, *shape):
        same = [name for name, known in self.weights.items() if known == shape]
        if same and self.chance(0.3):
            return self.choice(same)
        name = f"w{len(self.weights)}"
        self.weights[name] = shape
        return name

    def condition(self):
        if self.chance(0.6):
            return f"{self.size(1)} {self.choice(['>', '<', '==', '!='])} {self.choice([0, 1, 2, self.size(0)])}"
        return f"{self.pick('f')}.sum() > {THRESHOLD}"


def _listed(items):
    return f"[{', '.join(map(str, items))}]"


def size_arithmetic(d):
    x, _ = d.tensor()
    vector = f"paddle.shape({x})"
    return d.choice(
        [d.size(3), f"{vector}[{d.between(-2, 1)}:] * 2 - 3", f"paddle.stack([{d.size()}, {d.size()}])", f"{x}.numel()"]
    )


def reshape(d):
    x, rank = d.tensor()
    sizes, at = d.sizes(x), d.between(0, rank - 1)
    # For an empty tensor, a literal 0 and a -1 beside a zero are among the documented limits of `reshape`.
    match d.choice([0, 1, 2, 5] if d.is_ever_empty(x) else range(6)):
        case 0:
            sizes[at : at + 2] = [" * ".join(sizes[at : at + 2])]
        case 1:
            sizes[at : at + 1] = d.choice([[2, f"{sizes[at]} // 2"], [1, sizes[at]], [sizes[at], 1]])
        case 2:
            d.rng.shuffle(sizes)
        case 3:
            sizes = [0] * at + [-1]
        case 4:
            size = d.choice([f"{d.size()}.clip(1)", "x0"])  # the input x0 is also 0 and -1
            sizes = d.choice([[size, -1], [-1, size], [*sizes[:at], size, *sizes[at + 1 :]]])
        case 5:
            return f"{x}.reshape(paddle.shape({d.pick()}))"
    if -1 not in sizes and not d.is_ever_empty(x) and d.chance(0.4):
        sizes[d.between(0, len(sizes) - 1)] = -1
    return f"{x}.reshape({_listed(sizes)})"


def regroup(d):
    x, rank = d.tensor()
    ones = [axis for axis in range(rank) if all(array.shape[axis] == 1 for array in d.scope[x])]
    forms = [f"{x}.flatten({d.axis(x)})", f"{x}.flatten(0, {d.axis(x)})", f"{x}.unsqueeze({d.axis(x)})"]
    return d.choice([*forms, f"{x}.unsqueeze({d.axes(x)})", *(f"{x}.squeeze({axis})" for axis in ones)])


def transpose(d):
    x, rank = d.tensor(least_rank=2)
    return f"{x}.transpose({d.rng.sample(range(rank), rank)})"


def slices(d):
    x, _ = d.tensor()
    axes = d.axes(x)
    starts, ends = (_listed(d.choice([edge, d.bound()]) for _ in axes) for edge in (0, FAR))
    if d.chance(0.5):
        return f"paddle.slice({x}, {axes}, {starts}, {ends})"
    steps = [d.choice([1, 2, 3, -1, -2]) for _ in axes]
    return f"paddle.strided_slice({x}, {axes}, {_listed(d.bound() for _ in axes)}, {ends}, {steps})"


def _subscript(d, rank):
    forms = [":", ":", "1:", ":-1", "::2", "::-1", "-2:", ":2", "1::2", "0", "-1", f":{d.size(1)}", f"{d.size(1)}:"]
    return ", ".join(d.choice(forms) for _ in range(d.between(1, rank)))


def subscript(d):
    x, rank = d.tensor()
    return f"{x}[{_subscript(d, rank)}]"


def assignment(d):
    x, rank = d.tensor("fi")
    where = _subscript(d, rank)
    value = d.choice(["3", f"{x}[{where}] * 2", f"{x}.sum()"])
    return f"assigned({x}, np.s_[{where}], {value})"


def join(d):
    x, _ = d.tensor()
    y, axis = d.like(x), d.axis(x)
    forms = [f"paddle.concat([{x}, {y}], {axis})", f"paddle.concat([{y}, {x}, {y}], {axis})"]
    forms += [f"paddle.stack([{x}, {y}], {axis})", f"paddle.split({x}, 2, {axis})[{d.between(0, 1)}]"]
    cut = f"paddle.split({x}, [{d.choice([1, d.size(1)])}, -1], {axis})[{d.between(0, 1)}]"
    return d.choice(forms if d.is_ever_empty(x) else [*forms, cut])


def repeat(d):
    x, rank = d.tensor()
    counts = _listed(d.choice([1, 1, 2, d.size(1)]) for _ in range(rank))
    forms = [f"{x}.tile({counts})", f"{x}.expand({_listed([d.size(1), *d.sizes(x)])})", f"{x}.expand_as({d.like(x)})"]
    return d.choice([*forms, f"{x}.expand(paddle.shape({d.pick()}))", f"{x}.repeat_interleave(2, {d.axis(x)})"])


def reorder(d):
    x, _ = d.tensor("fi")
    axis = d.axis(x)
    forms = [f"{x}.flip({d.axes(x)})", f"{x}.roll({d.between(-3, 3)}, {axis})", f"{x}.cumsum({axis})", f"{x}.tril()"]
    forms += [f"{x}.sort({axis})", f"{x}.cummax({axis})[0]", f"{x}.masked_select({x} > {THRESHOLD})"]
    positions = f"paddle.arange(0, paddle.shape({x})[{axis}], 2)"
    return d.choice([*forms, f"{x}.index_select({positions}, {axis})", f"({x} > {THRESHOLD}).nonzero()"])


def create(d):
    x, _ = d.tensor()
    forms = [f"paddle.arange({d.size()})", f"paddle.arange({d.size()}, {d.size()}, {d.choice([1, 2, -1, -2])})"]
    forms += [f"paddle.full([{d.size()}, {d.choice([1, 2, d.size(1)])}], {d.choice(SCALARS)})"]
    return d.choice([*forms, f"paddle.ones_like({x})", f"paddle.zeros({_listed(d.sizes(x))})", f"{d.weight(4, 4)} * 2"])


def binary(d):
    x = d.pick("fi")
    y = d.choice([d.like(x), f"{d.pick()}.astype('{d.dtype(x)}')"])
    forms = [f"{x} + {y}", f"{y} - {x}", f"{x} * {y}", f"paddle.maximum({x}, {y})"]
    return d.choice([*forms, f"paddle.where({d.pick()}.astype('float32') > {THRESHOLD}, {x}, {y})"])


def logic(d):
    x, flag = f"({d.pick('f')} > {THRESHOLD})", f"paddle.full([1], {d.chance(0.5)}, 'bool')"
    return d.choice([x, f"~{x}", f"~~{x}", f"{x} & {flag}", f"{flag} | {x}", f"{x} ^ {d.pick('b')}", f"{x}.any()"])


def cast(d):
    x = d.pick()
    if d.dtype(x) == "float32":
        return d.choice([f"({x} + {THRESHOLD}).astype('int64')", f"{x}.astype('float64').astype('float32')"])
    between = d.choice(["bool", "int32", "int64", "float32", "float64", "uint8" if d.dtype(x) == "bool" else "int8"])
    return f"{x}.astype('{between}').astype('{d.choice(['float32', 'int64'])}')"


def reduction(d):
    x, _ = d.tensor("fi")
    kind = d.choice(["sum", "max", "min", "mean" if d.dtype(x) == "float32" else "sum"])
    return f"{x}.{kind}({d.choice([None, d.axis(x), d.axes(x), d.axes(x)])}, keepdim={d.chance(0.5)})"


def activation(d):
    return f"{d.choice(['F.relu', 'paddle.tanh', 'F.sigmoid', 'F.gelu', 'F.hardswish', 'F.softmax'])}({d.pick('f')})"


def affine(d):
    x, rank = d.tensor("f")
    axis = d.choice([min(1, rank - 1), rank - 1, d.between(0, rank - 1)])
    shape = [1] * d.choice([0, axis, axis + 1]) + [d.fixed(x, axis)] + [1] * (rank - 1 - axis)
    c = d.choice([d.weight(*shape), d.weight(*shape), d.weight(1), d.choice(SCALARS)])
    scaled = f"paddle.scale({x}, {d.choice(SCALARS)}, {d.choice(SCALARS)}, {d.chance(0.5)})"
    return d.choice([f"{x} + {c}", f"{c} + {x}", f"{x} - {c}", f"{c} - {x}", f"{x} * {c}", f"{x} / {c}", scaled])


def normalization(d):
    x, _ = d.tensor("f", 2)
    if not all(array.shape[1] and array.shape[-1] for array in d.scope[x]):  # Paddle then ignores the weights' sizes
        raise LookupError
    a, b, c = (d.weight(d.fixed(x, 1)) for _ in range(3))
    last = d.fixed(x, -1)
    batch = f"F.batch_norm({x}, {a}, {b} * {b}, {c}, {b})"
    return d.choice([batch, batch, f"F.layer_norm({x}, {last}, {d.weight(last)}, {d.weight(last)}, 0.1)"])


def convolution(d):
    x = d.pick("f", [3, 4])
    channels, spatial = d.fixed(x, 1), d.rank(x) - 2
    groups = d.choice([count for count in (1, 1, 2, channels) if channels % count == 0])
    each, kernel = d.between(1, 2), [d.window(x, axis) for axis in range(2, 2 + spatial)]
    bias = d.choice([None, d.weight(each * groups)])
    options = f"stride={d.between(1, 2)}, groups={groups}, padding={d.choice([0, 0, 1, repr('SAME')])}"
    if d.chance(0.25):
        return f"F.conv{spatial}d_transpose({x}, {d.weight(channels, each, *kernel)}, {bias}, {options})"
    return f"F.conv{spatial}d({x}, {d.weight(each * groups, channels // groups, *kernel)}, {bias}, {options})"


def resampling(d):
    x = d.pick("f", [4])
    window = f"{[d.window(x, 2), d.window(x, 3)]}, {d.between(1, 2)}, ceil_mode={d.chance(0.3)}"
    forms = [f"F.max_pool2d({x}, {window})", f"F.avg_pool2d({x}, {window})", f"F.adaptive_avg_pool2d({x}, 1)"]
    resized = f"F.interpolate({x}, [{d.size(1)}, {d.size(1)}], mode='bilinear')"
    return d.choice([*forms, resized, f"F.interpolate({x}, scale_factor=2)"])


def pad(d):
    x, rank = d.tensor("f")
    count = 2 * d.choice([rank, max(rank - 2, 1), max(rank - 2, 1)])
    mode = "constant" if d.is_ever_empty(x) or d.chance(0.6) else d.choice(["reflect", "replicate", "circular"])
    return f"F.pad({x}, {[d.choice([0, 1, 1, 2]) for _ in range(count)]}, '{mode}', {d.choice([0.0, 0.0, 0.5])})"


def product(d):
    x, _ = d.tensor("f")
    depth, width = d.fixed(x, -1), d.between(1, 4)
    forms = [f"{x} @ {d.weight(depth, width)}", f"F.linear({x}, {d.weight(depth, width)}, {d.weight(width)})"]
    forms += [f"{x}.matmul({d.weight(width, depth)}, transpose_y=True)", f"{x} @ {d.weight(depth)}"]
    y = d.like(x)
    if not d.is_ever_empty(x) and not d.is_ever_empty(y):  # Paddle checks no sizes of an empty operand
        forms.append(f"{x}.matmul({y}, {d.chance(0.5)}, {d.chance(0.5)})")
    return d.choice(forms)


SHAPING = [size_arithmetic, reshape, reshape, regroup, transpose, slices, slices, subscript, join, repeat, create]
LAYERS = [affine, affine, affine, normalization, convolution, convolution, pad, product, product, resampling, transpose]
OTHERS = [assignment, reorder, binary, binary, logic, cast, reduction, activation]
