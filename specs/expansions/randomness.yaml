# Random tensors of any dtype and rank, and without the random ops.
define:
  is_wide(dtype): dtype in ("float32", "float64")

rewrites:
  - match: Bernoulli(x, seed=seed, **_)
    let:
      chances: x if x.dtype == "float64" else cast(x, "float32")
    emit: RandomUniformLike(chances, seed=seed) < chances
    examples: [{x: "float32[4] = [0, 1, 1, 0]"}]

  - match: Multinomial(logits, sample_size=samples, seed=seed, **_)
    because: count the classes whose cumulative chance a uniform draw has passed
    let:
      sums: CumSum(Softmax(cast(logits, "float64")), 1)
      draws: RandomUniformLike(full([size(logits, 0), samples, 1], 0, "float64"), seed=seed)
      edges: unsqueeze(sums / Gather(sums, [-1], axis=1), [1])
    emit: ReduceSum(cast(~(draws < edges), "int32"), [2], keepdims=0)
    examples: [{logits: "float32[2, 3] = [[0, 99, 0], [0, 0, 99]]", samples: 4, reference: engine}]

  # An attribute cannot hold the empty shape of a scalar.
  - match: y := RandomNormal(shape=[], mean=mean, scale=scale, seed=seed, **_)
    always: true
    when: has_kernel
    emit: RandomNormalLike(cast(0, "float32"), mean=mean, scale=scale, seed=seed, dtype=y.dtype)
    examples:
      - {mean: 3.0, scale: 1e-9, reference: "cast(3, 'float32')"}
      - graph: RandomNormal(shape=[], mean=3.0, scale=1e-12, dtype="float64")
        reference: cast(3, "float64")

  - match: y := RandomUniform(shape=[], low=low, high=high, seed=seed, **_)
    always: true
    when: has_kernel
    emit: RandomUniformLike(cast(0, "float32"), low=low, high=high, seed=seed, dtype=y.dtype)
    examples:
      - {low: 3.0, high: 3.000001, reference: "cast(3, 'float32')"}
      - graph: Floor(RandomUniform(shape=[], low=3.0, high=3.5, dtype="float64"))
        reference: cast(3, "float64")

  - match: [y := RandomNormal(**_), y := RandomUniform(**_)]
    always: true
    when: not is_wide(y.dtype)
    because: engines draw only float32 and float64
    emit: again(dtype="float32")
    examples:
      - {graph: "RandomNormal(shape=[3], mean=3.0, scale=1e-9, dtype='float16')", reference: "full([3], 3, 'float16')"}
      - {graph: "RandomUniform(shape=[3], low=3.0, high=3.00001, dtype='float16')", reference: "full([3], 3, 'float16')"}

  - match: ["y := RandomNormalLike(model, **_)", "y := RandomUniformLike(model, **_)"]
    always: true
    when: not is_wide(y.dtype) or (model.dtype != "float32" and not runs_as_it_is)
    emit: again(full(sizes(model), 0, "float32"), dtype=y.dtype if is_wide(y.dtype) else "float32")
    examples:
      - {graph: "RandomNormalLike(x, mean=3.0, scale=1e-9)", x: "float16[N]", reference: "full_like(x, 3)"}
      - {graph: "RandomUniformLike(x, low=3.0, high=3.00001)", x: "float16[N]", reference: "full_like(x, 3)"}

  - match: [RandomNormal, RandomNormalLike]
    pattern: randomness.normal
    examples:
      - {graph: "RandomNormal(shape=[3], mean=3.0, scale=1e-9)", reference: "full([3], 3, 'float32')"}
      - {graph: "RandomNormalLike(x, mean=3.0, scale=1e-9)", x: "float32[N]", reference: "full_like(x, 3)"}

  - match: [RandomUniform, RandomUniformLike]
    pattern: randomness.uniform
    examples:
      - {graph: "RandomUniform(shape=[3], low=3.0, high=3.00001)", reference: "full([3], 3, 'float32')"}
      - {graph: "RandomUniformLike(x, low=3.0, high=3.00001)", x: "float32[N]", reference: "full_like(x, 3)"}
