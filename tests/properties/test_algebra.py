"""Random equations, transforms and matrices, against real Paddle."""

import random

import pytest

from tests.support.replay import check_example


def tensor(dtype, sizes):
    """Describe a tensor whose sizes are all dynamic on the second export."""
    return f"{dtype}[{', '.join(f'?{size}' for size in sizes)}]"


@pytest.mark.parametrize("seed", range(20))
def test_einsum(seed, tmp_path):
    rng = random.Random(seed)
    sizes = {label: rng.randint(1, 4) for label in "abcde"}
    terms = ["".join(rng.choices("abcde", k=rng.randint(1, 4))) for _ in range(rng.randint(1, 2))]
    labels = sorted(set("".join(terms)))
    equation = f"{','.join(terms)}->{''.join(rng.sample(labels, rng.randint(0, len(labels))))}"
    tensors = {name: tensor("float64", map(sizes.get, term)) for name, term in zip("xy", terms, strict=False)}
    call = f"einsum('{equation}', {', '.join(tensors)})"
    # Paddle exports all equations with a repeated label, but fails to run some.
    reference = {"expect": f"np.{call}"} if any(len(set(term)) < len(term) for term in terms) else {}
    check_example({"call": f"paddle.{call}", **tensors, **reference}, tmp_path)


@pytest.mark.parametrize("name", ["fftn", "ifftn", "rfftn", "irfftn", "hfftn", "ihfftn"])
@pytest.mark.parametrize("norm", ["backward", "forward", "ortho"])
def test_fourier_transforms(name, norm, tmp_path):
    rng = random.Random(name + norm)
    sizes = [rng.randint(2, 9) for _ in range(rng.randint(1, 4))]
    axes = rng.sample(range(-len(sizes), 0), rng.randint(1, len(sizes)))
    dtype = "float64" if name in ("rfftn", "ihfftn") else "complex128"
    check_example({"call": f"paddle.fft.{name}(x, axes={axes}, norm='{norm}')", "x": tensor(dtype, sizes)}, tmp_path)


@pytest.mark.parametrize("seed", range(6))
def test_spectra_of_matrices_of_low_rank(seed, tmp_path):
    rng = random.Random(seed)
    height, rank, width = rng.randint(1, 24), rng.randint(1, 8), rng.randint(1, 24)
    call = """
m = x @ y
gram = paddle.matmul(m, m, transpose_y=True)
paddle.linalg.svdvals(m), paddle.linalg.matrix_rank(m, 1e-9), paddle.linalg.eigvalsh(gram)
"""
    x, y = tensor("float64", [2, height, rank]), tensor("float64", [rank, width])
    check_example({"call": call, "x": x, "y": y}, tmp_path)


@pytest.mark.parametrize("size", [1, 2, 17, 40])
def test_elimination(size, tmp_path):
    call = "paddle.inverse(x), paddle.linalg.solve(x, y), paddle.linalg.slogdet(x), paddle.linalg.qr(x)"
    x, y = tensor("float64", [3, size, size]), tensor("float64", [3, size, 2])
    check_example({"call": call, "x": x, "y": y}, tmp_path)


@pytest.mark.parametrize(
    "call",
    ["paddle.inverse(x)", "paddle.linalg.slogdet(x)", "paddle.linalg.svdvals(x)", "paddle.fft.rfft(x)",
     "paddle.einsum('bij,bjk->bik', x, x)", "paddle.trace(x, 0, 1, 2)", "paddle.linalg.det(x)", "paddle.linalg.qr(x)"],
)  # fmt: skip
def test_empty_batches(call, tmp_path):
    check_example({"call": call, "x": "float32[Z, 3, 3]", "tolerance": 1e-3}, tmp_path)


@pytest.mark.parametrize("options", ["is_causal=True", "attn_mask=m", "attn_mask=m > -1"])
def test_scaled_dot_product_attention(options, tmp_path):
    tensors = {"q": "float32[N, 5, 2, 4]", "k": "float32[N, 5, 2, 4]", "m": "float32[N, 1, 5, 5]"}
    if "m" not in options.partition("=")[2]:
        del tensors["m"]
    check_example({"call": f"F.scaled_dot_product_attention(q, k, k, {options})", **tensors}, tmp_path)
