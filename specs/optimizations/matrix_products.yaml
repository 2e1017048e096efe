# Gemm, where it takes in a bias or a transpose.
define:
  has_gemm(x): x.dtype in ("float16", "float32", "float64")

  # With nothing to sum over, engines disagree on whether Gemm adds its bias.
  suit_gemm(a, b): >
    a.rank == b.rank == 2 and has_gemm(a) and any(is_static(n) and n > 0 for n in (a.shape[-1], b.shape[0]))

rewrites:
  - match: (p := Transpose(a, perm=[1, 0])) @ (q := Transpose(b, perm=[1, 0]))
    when: suit_gemm(p, q)
    emit: Gemm(a, b, transA=1, transB=1)
    examples: [{a: "float32[3, N]", b: "float32[4, 3]"}]

  - match: (p := Transpose(a, perm=[1, 0])) @ b
    when: suit_gemm(p, b)
    emit: Gemm(a, b, transA=1)
    examples: [{a: "float32[3, N]", b: "float32[3, 4]"}]

  - match: a @ (q := Transpose(b, perm=[1, 0]))
    when: suit_gemm(a, q)
    emit: Gemm(a, b, transB=1)
    examples: [{a: "float32[N, 3]", b: "float32[4, 3]"}]

  - match: y := sole(product := a @ b) + bias
    when: is_constant(bias) and product.shape == y.shape
    lower:
      - when: suit_gemm(a, b)
        emit: Gemm(a, b, bias)
    examples: [{a: "float32[N, 3]", b: "weight float32[3, 4]", bias: "weight float32[4]"}]

  - match: y := sole(product := Gemm(a, b, alpha=alpha, transA=flips_a, transB=flips_b)) + bias
    when: is_constant(bias) and product.shape == y.shape
    emit: Gemm(a, b, bias, alpha=alpha, transA=flips_a, transB=flips_b)
    examples:
      - {a: "float32[N, 3]", b: "float32[4, 3]", bias: "weight float32[4]", alpha: 2.0, flips_b: 1}
      - {a: "float32[3, N]", b: "float32[3, 4]", bias: "weight float32[4]", alpha: 0.5, flips_a: 1}

  - match: y := sole(product := sole(x := Reshape) @ w) + bias
    when: is_constant(bias) and bias.rank == 1 and product.shape == y.shape and x.rank > 2 and w.rank == 2
    because: a batch that has just been reshaped becomes one matrix with no further node
    let:
      depth: w.shape[0]
      target: fixed_target((), y.shape)
    lower:
      - when: has_gemm(x) and target is not None and is_static(depth) and depth > 0
        emit: Reshape(Gemm(Reshape(x, [-1, depth]), w, bias), target)
    examples:
      - graph: Reshape(x, [0, 4, 3]) @ w + bias
        x: "float32[N, 12]"
        w: "weight float32[3, 5]"
        bias: "weight float32[5]"
