# Matrix products.
rewrites:
  - match: Gemm(a, b, **_)
    below: 11
    emit: again(a, b, [0])
    examples: [{graph: "Gemm(a, b, transB=1)", a: "float32[N, 3]", b: "float32[4, 3]"}]
