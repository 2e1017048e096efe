# Comparisons. With a NaN, each is false.
define:
  or_nan(condition, x):
    - when: not is_float(x)
      emit: condition
    - let: {is_nan: IsNaN(x)}
      emit: condition if holds_only(is_nan, 0) else condition | is_nan

  or_unordered(condition, a, b): or_nan(or_nan(condition, a), b)

rewrites:
  - match: Equal(a, b)
    emit: ~or_unordered((a < b) | (a > b), a, b)
    examples: [{a: "float32[5] = [1, 2, 4, nan, inf]", b: "float32[5] = [1, 3, 3, nan, inf]"}]

  - match: [a >= b, b <= a]
    emit: (a > b) | Equal(a, b) if is_float(a) and opset >= 11 else ~or_unordered(a < b, a, b)
    examples:
      - {a: "float32[4] = [1, 2, nan, 5]", b: "float32[4] = [1, 3, 0, 4]"}
      - {a: "float32[4] = [1, 2, nan, 5]", b: "float32[4] = [1, 3, 0, 4]", opset: 10}
      - {a: "int32[N, 5]", b: 1}

  - match: IsInf(x, detect_negative=negative, detect_positive=positive)
    lower:
      - when: not is_float(x) or not (negative or positive)
        emit: full_like(x, False, "bool")
      - emit: (x if not negative else Abs(x) if positive else -x) > largest_finite(x)
    examples:
      - {x: "float32[4] = [1, inf, -inf, nan]"}
      - {x: "float32[4] = [1, inf, -inf, nan]", positive: 0}
      - {x: "float32[4] = [1, inf, -inf, nan]", negative: 0}

  - match: IsNaN(x)
    when: not is_float(x)
    emit: full_like(x, False, "bool")
    examples: [{x: "int32[N, 5]"}]
