"""Pooling, interpolation and convolution with random attributes and sizes, against real Paddle."""

import random

import pytest

from tests.support.replay import check_example

SEEDS = range(12)
CALLS_PER_MODEL = 5
CHANNELS_FIRST = {1: "NCL", 2: "NCHW", 3: "NCDHW"}
CHANNELS_LAST = {1: "NLC", 2: "NHWC", 3: "NDHWC"}


def image(rng, count, is_last=False, least=4, most=13):
    """Describe an input of two channels whose other sizes are each static or dynamic."""
    sizes = {letter: [rng.randint(least, most), rng.randint(least, most)] for letter in "DHW"[-count:]}
    axes = [letter if rng.random() < 0.7 else str(values[0]) for letter, values in sizes.items()]
    shape = ["N", *axes, "2"] if is_last else ["N", "2", *axes]
    return {"x": f"float32[{', '.join(shape)}]", "sizes": sizes}


def integers(rng, count, least, most):
    return [rng.randint(least, most) for _ in range(count)]


def padding(rng, count, most):
    return rng.choice(["SAME", "VALID", integers(rng, count, 0, most), integers(rng, 2 * count, 0, most)])


def check_calls(make_call, tensors, folder):
    check_example({"call": ", ".join(make_call() for _ in range(CALLS_PER_MODEL)), **tensors}, folder)


@pytest.mark.parametrize("seed", SEEDS)
def test_sliding_pools(seed, tmp_path):
    rng = random.Random(seed)
    count = rng.choice([2, 2, 3])
    is_last = rng.random() < 0.3
    layout = (CHANNELS_LAST if is_last else CHANNELS_FIRST)[count]

    def call():
        pads = padding(rng, count, 3)
        window = f"{integers(rng, count, 1, 4)}, {integers(rng, count, 1, 4)}, {pads!r}"
        options = f"ceil_mode={pads != 'VALID' and rng.random() < 0.5}, data_format={layout!r}"
        kind = rng.choice(["max", "avg", "avg", "lp" if count == 2 else "max"])
        if kind == "lp":
            return f"F.lp_pool2d(x.abs(), {rng.choice([1, 2, 2.5])}, {window}, {options})"
        exclusive = f", exclusive={rng.random() < 0.5}" if kind == "avg" else ""
        return f"F.{kind}_pool{count}d(x, {window}, {options}{exclusive})"

    check_calls(call, image(rng, count, is_last), tmp_path)


@pytest.mark.parametrize("seed", SEEDS)
def test_pools_with_places(seed, tmp_path):
    rng = random.Random(seed)
    count = rng.randint(1, 3)

    def call():
        tied = "x.floor()"
        kind = rng.choice(["sliding", "adaptive", "fractional" if count > 1 else "sliding"])
        if kind == "adaptive":
            counts = integers(rng, count, 1, 9) if count > 1 else rng.randint(1, 9)
            return f"F.adaptive_max_pool{count}d({tied}, {counts}, True), F.adaptive_avg_pool{count}d(x, {counts})"
        if kind == "fractional":
            kernel = rng.choice([None, integers(rng, count, 1, 2)])
            u = round(rng.uniform(0.05, 0.95), 2)
            return f"F.fractional_max_pool{count}d({tied}, {integers(rng, count, 2, 3)}, {kernel}, {u}, True)"
        window = ", ".join(str(integers(rng, count, least, 3)) for least in (1, 1, 0))
        return f"F.max_pool{count}d({tied}, {window}, return_mask=True, ceil_mode={rng.random() < 0.5})"

    check_calls(call, image(rng, count), tmp_path)


@pytest.mark.parametrize("seed", SEEDS)
def test_interpolation(seed, tmp_path):
    rng = random.Random(seed)
    count = rng.choice([1, 2, 2, 2, 3])
    is_last = rng.random() < 0.3
    layout = (CHANNELS_LAST if is_last else CHANNELS_FIRST)[count].replace("L", "W")
    modes = {1: ["linear"], 2: ["nearest", "bilinear", "bicubic"], 3: ["nearest", "trilinear"]}[count]

    def call():
        mode = rng.choice(modes)
        scales = [rng.choice([0.3, 0.5, 0.7, 1, 1.1, 1.5, 2, 2.3, 3]) for _ in range(count)]
        lengths = [rng.choice([1, rng.randint(2, 30), rng.randint(2, 30)]) for _ in range(count)]
        target = rng.choice([f"size={lengths}", f"scale_factor={scales}", f"scale_factor={scales[0]}"])
        return (
            f"F.interpolate(x, {target}, mode={mode!r}, align_corners={mode != 'nearest' and rng.random() < 0.3},"
            f" align_mode={rng.randint(0, 1)}, antialias={mode.startswith('bi') and rng.random() < 0.2},"
            f" data_format={layout!r})"
        )

    check_calls(call, image(rng, count, is_last), tmp_path)


@pytest.mark.parametrize("seed", SEEDS)
def test_convolution_padding(seed, tmp_path):
    rng = random.Random(seed)
    count = rng.choice([2, 2, 3])
    is_last = rng.random() < 0.3
    layout = (CHANNELS_LAST if is_last else CHANNELS_FIRST)[count]

    def call():
        strides = integers(rng, count, 1, 4)
        options = (
            f"stride={strides}, padding={padding(rng, count, 2)!r}, dilation={integers(rng, count, 1, 2)},"
            f" data_format={layout!r}"
        )
        if rng.random() < 0.5:
            return f"F.conv{count}d(x, w, {options})"
        return f"F.conv{count}d_transpose(x, w, output_padding={[rng.randrange(s) for s in strides]}, {options})"

    weight = f"weight float32{[2, 2, *integers(rng, count, 1, 3)]} in -0.5..0.5"
    check_calls(call, {**image(rng, count, is_last, least=5, most=9), "w": weight}, tmp_path)
