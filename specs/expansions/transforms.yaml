# Sums of products, through MatMul.
rewrites:
  - match: DFT
    pattern: fourier.dft
    examples: [{graph: "DFT(x, None, 1, onesided=1)", x: "float32[N, T, 1]", tolerance: 1e-3}]

  - match: Einsum
    pattern: einsum.einsum
    examples: [{graph: "Einsum(a, b, a, equation='...ij,jk,...il')", a: "float32[N, 2, 3]", b: "float32[3, 4]"}]
