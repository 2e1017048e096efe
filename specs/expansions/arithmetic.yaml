# Rounding and arithmetic, element by element.
define:
  truncated_remainder(a, b): a - a / b * b

  # Two float32 numbers of 12 bits each, which add up to x.
  halves(x):
    let: {wide: x * 4097, high: wide - (wide - x)}
    emit: (high, x - high)

  # Take a whole multiple of b off, without rounding: the product's error is computed as Dekker does.
  lessened(a, b):
    let:
      times: Floor(a / b)
      product: times * b
      t1, t2: halves(times)
      b1, b2: halves(b)
    emit: a - product - (t1 * b1 - product + t1 * b2 + t2 * b1 + t2 * b2)

rewrites:
  - match: CastLike(x, model, **_)
    emit: like(x, model)
    examples: [{x: "float32[N, 5]", model: "int32[1]"}]

  - match: Cast(x, **_)
    below: 13
    when: x.dtype == "bfloat16" and is_constant(x)
    pattern: weights.cast
    examples: [{graph: "x + Cast(cast([1.5, -3.0] * 40000, 'bfloat16'), to='float32')", x: "float32[1]"}]

  - match: Cast(Cast(x, to="bfloat16"), **_)
    when: x.dtype == "float32"
    because: a product and two differences round to the same 8 bits
    let: {wide: "Clip(x, -5e33, 5e33) * 65537"}
    emit: Where(Abs(x) < 5e33, wide - (wide - x), x)
    examples: [{graph: "cast(cast(x, 'bfloat16'), 'float32')", x: "float32[1, 4] = [1.003, -77.7, inf, 0]"}]

  - match: Clip(x, low, high)
    below: 11
    when: not is_constant(low, high)
    emit: between_bounds(x, low, high)
    examples: [{x: "float32[N, 5]", low: "float32[] = [-1]", high: 0.5}]

  - match: Clip(x, low, high)
    below: 12
    when: not (is_float(x) and has_kernel)
    emit: between_bounds(x, low, high)
    examples: [{x: "int32[N, 5]", low: -2, high: 3}, {x: "float64[N, 5]", high: 0.5, opset: 10}]

  - match: Max(a, b, *others)
    below: 12
    when: not is_float(a)
    let: {greater: "Where(a > b, a, b)"}
    emit: Max(greater, *others) if others else greater
    examples: [{a: "int64[N, 5]", b: "int64[5]"}, {graph: "Max(a, b, 2)", a: "int64[N, 5]", b: "int64[5]"}]

  - match: Min(a, b, *others)
    below: 12
    when: not is_float(a)
    let: {less: "Where(a < b, a, b)"}
    emit: Min(less, *others) if others else less
    examples: [{a: "int64[N, 5]", b: "int64[5]"}, {graph: "Min(a, b, 2)", a: "int64[N, 5]", b: "int64[5]"}]

  - match: [Max(x), Min(x)]
    emit: x
    examples: [{x: "int64[N, 5]", opset: 11}]

  - match: Sum(*terms)
    emit: sum(terms)
    examples: [{graph: "Sum(a, b, a)", a: "float32[N, 5]", b: "float32[5]"}]

  - match: Mean(*terms)
    emit: sum(terms) / len(terms)
    examples: [{graph: "Mean(a, b, a)", a: "float32[N, 5]", b: "float32[5]"}]

  - match: Mod(a, b, fmod=fmod)
    lower:
      - when: a.dtype == "float32"
        warn: the remainder is exact only for operands below 1e34 and quotients below 1e20
        let:
          whole, unit: (Abs(a), Abs(b))
          rough: lessened(lessened(lessened(whole, unit), unit), unit)
          rest: Where(rough < 0, rough + unit, Where(rough < unit, rough, rough - unit))
        emit: Where(whole < unit, a, Where(a < 0, -rest, rest))
      - when: is_float(a)
        refuse: there is no Mod, and no exact remainder of doubles
      - when: fmod
        emit: truncated_remainder(a, b)
      - let: {rest: "truncated_remainder(a, b)"}
        emit: Where(~Equal(rest, 0) & ((rest < 0) ^ (b < 0)), rest + b, rest)
    examples:
      - {a: "int64[N, 5]", b: "int64[5] = [3, -3, 2, -7, 1]"}
      - {a: "int32[N, 5]", b: "int32[5] = [3, -3, 2, -7, 1]", fmod: 1}
      - {a: "float32[7, 1] = [1, -1, 0, 7.5, 3e9, -7e17, 0.3]", b: "float32[5] = [0.1, -2.5, 3, inf, 0.01]", fmod: 1, tolerance: 1.0e-9}

  - match: base ** exponent
    below: 12
    when: base.dtype != exponent.dtype or not is_float(base)
    because: doubles are what engines compute integer and mixed powers in
    emit: cast(base, "float64") ** cast(exponent, "float64")
    examples: [{base: "int32[N, 5]", exponent: "int32[5] in 0..4"}]

  - match: [Ceil(x), Floor(x), Round(x)]
    when: not is_float(x)
    emit: x
    examples: [{x: "int32[N, 5]"}]

  - match: Round(x)
    let:
      below: Floor(x)
      is_odd: Floor(below * 0.5) * 2 < below
      fraction: x - below
    emit: Where((fraction > 0.5) | (is_odd & ~(fraction < 0.5)), below + 1, below)
    examples: [{x: "float32[9] = [-2.5, -1.5, -0.5, 0.4, 0.5, 1.2, 1.5, 2.5, 2.6]"}]
