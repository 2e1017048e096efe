# Random numbers from the uniform and normal distributions. tests/properties/test_random.py checks the values.
define:
  between(shape, low, high, dtype, seed):
    lower:
      - when: is_complex(dtype)
        emit: unpacked(rescaled(uniform_noise([*shape, 2], part_dtype(dtype), seed), high - low, low))
      - emit: cast(rescaled(uniform_noise(shape, dtype, seed), high - low, low), dtype)
  around(shape, mean, std, dtype, seed):
    lower:
      - when: is_complex(dtype)
        emit: unpacked(rescaled(normal_noise([*shape, 2], part_dtype(dtype), seed), std / sqrt(2), mean))
      - emit: cast(rescaled(normal_noise(shape, dtype, seed), std, mean), dtype)
  rescaled(noise, factor, shift):
    let:
      scaled: noise if known(like(factor, noise)) == 1 else noise * like(factor, noise)
    emit: scaled if known(like(shift, noise)) == 0 else scaled + like(shift, noise)
  integers(shape, low, high): cast(uniform_noise(shape, "float64") * float(high - low), "int64") + low
  permutation(count, seed): TopK(uniform_noise([count], "float64", seed), [count])[1]

uniform:
  inputs: [shape: sizes, min: scalar, max: scalar]
  attrs: [dtype: dtype, seed: int]
  emit: between(shape, min, like(max, min), dtype, seed)
  examples:
    - {call: "paddle.rand([paddle.shape(x)[0], 2]), paddle.rand([], 'float64')", x: "float32[Z]", check: shape}
    - {call: "paddle.uniform([2], min=a, max=a + 1), paddle.rand([2], 'complex64')", a: "float32[1]", check: shape}
    - {call: "paddle.uniform([2], seed=3)", check: shape, warns: fixed seed}
    - call: |
        z = paddle.uniform([20000], 'complex64', 1.0, 3.0)
        paddle.uniform([20000], min=1, max=3).mean(), z.real().mean()
      tolerance: 0.03

uniform_inplace:
  inputs: [x]
  attrs: [min: float, max: float, seed: int]
  require: {diag_num: 0}
  skip: {"diag_step, diag_val": no diagonal is set}
  emit: between(sizes(x), min, max, x.dtype, seed)
  examples:
    - {call: "paddle._C_ops.uniform_inplace_(x * 2, 1.0, 2.0, 0, 0, 0, 1.0)", x: "float32[N, 2]", check: shape}

uniform_random_batch_size_like:
  inputs: [input]
  attrs: [shape: ints, input_dim_idx: int, output_dim_idx: int, min: float, max: float, seed: int,
          diag_num: int, diag_step: int, diag_val: float, dtype: dtype]
  expects: not is_complex(dtype)
  let:
    extents: "[size(input, input_dim_idx) if axis == output_dim_idx else extent for axis, extent in enumerate(shape)]"
    drawn: between(extents, min, max, dtype, seed)
  lower:
    - when: diag_num <= 0
      emit: drawn
    - emit: >
        reshape(ScatterElements(flatten(drawn), iota(diag_num) * (diag_step + 1), full([diag_num], diag_val, dtype)),
                extents)
  examples:
    - call: >
        [paddle._C_ops.uniform_random_batch_size_like(x, [1, 3], 1, 0, 2.0, 2.0, 0, count, 3, 9.0, paddle.float32)
         for count in (0, 2)]
      x: float32[1, N]

gaussian:
  inputs: [shape: sizes]
  attrs: [mean: float, std: float, seed: int, dtype: dtype]
  emit: around(shape, mean, std, dtype, seed)
  examples:
    - {call: "paddle.randn([paddle.shape(x)[0], 2]), paddle.normal(1 + 1j, 2.0, [3])", x: "float32[Z]", check: shape}
    - {call: "paddle.normal(0j, 3.0, [20000]).abs().mean(), paddle.normal(0.0, 3.0, [20000]).std()", tolerance: 0.05}

gaussian_inplace:
  inputs: [x]
  attrs: [mean: float, std: float, seed: int]
  emit: around(sizes(x), mean, std, x.dtype, seed)
  complex: around(sizes(real(x)), mean, std, x.dtype, seed)
  examples:
    - {call: "paddle._C_ops.gaussian_inplace_(x * 2, 1.0, 2.0, 0)", x: "float64[N, 2]", check: shape}
    - {call: "paddle._C_ops.gaussian_inplace(x, 1.0, 2.0, 7)", x: "complex64[N]", check: shape, warns: fixed seed}

truncated_gaussian_random:
  inputs: []
  attrs: [shape: ints, mean: float, std: float, seed: int, a: float, b: float, dtype: dtype]
  expects: std != 0
  let:
    low, high: "[Erf(cast((bound - mean) / std / sqrt(2), 'float64')) for bound in (a, b)]"
    standard: pd.erfinv(between(shape, low, high, dtype, seed)) * sqrt(2)
  emit: Clip(rescaled(standard, std, mean), a, b)
  examples:
    - call: paddle._C_ops.truncated_gaussian_random([2, 3], 1.0, 2.0, 0, 0.0, 4.0, paddle.float32, paddle.CPUPlace())
      check: shape
    - call: |
        y = paddle._C_ops.truncated_gaussian_random([40000], 1.0, 2.0, 0, 0.5, 4.0, paddle.float32, paddle.CPUPlace())
        y.mean(), y.std()
      tolerance: 0.03

randint:
  inputs: [shape: sizes]
  attrs: [low: int, high: int, dtype: dtype]
  emit: cast(integers(shape, low, high), dtype)
  examples:
    - {call: "paddle.randint(-3, 5, [paddle.shape(x)[0], 2], 'int32')", x: "float32[N]", check: shape}
    - {call: "draws = paddle.randint(-3, 5, [2000]); draws.min(), draws.max()"}

random:
  inputs: [x]
  attrs: [from: int, to: int]
  emit: like(integers(sizes(x), from_, to), x)
  examples:
    - {call: "paddle._C_ops.random_(x * 2, -4, -3)", x: "float32[N, 2]"}

randperm:
  inputs: []
  attrs: [n: int, dtype: dtype]
  emit: cast(permutation(n, 0), dtype)
  examples:
    - {call: "paddle.randperm(5), paddle.randperm(1, 'float32')", check: shape}

shuffle_batch:
  inputs: [x, seed: unused]
  skip: {startup_seed: Paddle's stream of numbers is not reproduced}
  misrecorded: the indices are int64
  warn: the order that Paddle draws from the seed cannot be reproduced; the rows move along one random cycle
  let:
    rows: prod(sizes(x)[:-1])
    cycle: permutation(rows, 0)
    successors: pd.roll(cycle, [-1], axis=[0])
  emit: >
    (reshape(Gather(reshape(x, [rows, size(x, -1)]), ScatterElements(cycle, successors, cycle)), sizes(x)),
     ScatterElements(cycle, cycle, successors), integers([1], 1, 2**31))
  examples:
    - call: paddle._C_ops.shuffle_batch(x, s, 0)[:2]
      x: float32[1, ?2, 3]
      s: int64[1] = [3]
      warns: cycle
      opset: 10
    - {call: "paddle._C_ops.shuffle_batch(x, s, 0)", x: "int32[H]", s: "int64[1] = [3]", warns: cycle, check: shape}

seed:
  inputs: []
  attrs: [seed: int]
  require: {deterministic: false}
  skip: {rng_name: only a deterministic seed uses it, force_cpu: the device that Paddle would use}
  emit: cast([seed] if seed else integers([1], 1, 2**31), "int32")
  examples:
    - call: |
        raw_op('seed', [], [paddle.ones([1], 'int32')], seed=5, deterministic=False, rng_name='', force_cpu=False)
    - call: |
        raw_op('seed', [], [paddle.ones([1], 'int32')], seed=0, deterministic=False, rng_name='', force_cpu=False)
      check: shape
