legacy.elementwise_add:
  inputs: [x, y]
  attrs: [axis: int]
  emit: pd.add(*aligned(x, y, axis))
  complex: pd.add(*aligned(x, y, axis))
  examples:
    - {call: "op('elementwise_add', X=x, Y=y, axis=1)", x: "float32[N, 3, H]", y: "float32[3]"}
    - {call: "op('elementwise_add', X=x, Y=y, axis=0)", x: "float32[N, 3]", y: "float32[N, 3, H, 2]"}

legacy.elementwise_sub:
  inputs: [x, y]
  attrs: [axis: int]
  emit: pd.subtract(*aligned(x, y, axis))
  complex: pd.subtract(*aligned(x, y, axis))
  examples:
    - {call: "op('elementwise_sub', X=x, Y=y, axis=1)", x: "float32[N, 3, H]", y: "float32[3]"}

legacy.elementwise_mul:
  inputs: [x, y]
  attrs: [axis: int]
  emit: pd.multiply(*aligned(x, y, axis))
  complex: pd.multiply(*aligned(x, y, axis))
  examples:
    - {call: "op('elementwise_mul', X=x, Y=y, axis=1)", x: "float32[N, 3, H]", y: "float32[3]"}

legacy.elementwise_div:
  inputs: [x, y]
  attrs: [axis: int]
  emit: pd.divide(*aligned(x, y, axis))
  complex: pd.divide(*aligned(x, y, axis))
  examples:
    - {call: "op('elementwise_div', X=x, Y=y, axis=1)", x: "float32[N, 3, H]", y: "float32[3] in 1..2"}

legacy.elementwise_floordiv:
  inputs: [x, y]
  attrs: [axis: int]
  emit: pd.floor_divide(*aligned(x, y, axis))
  examples:
    - {call: "op('elementwise_floordiv', X=x, Y=y, axis=1)", x: "int64[N, 3, H]", y: "int64[3] = [3, -3, 7]"}

legacy.elementwise_mod:
  inputs: [x, y]
  attrs: [axis: int]
  emit: pd.remainder(*aligned(x, y, axis))
  examples:
    - {call: "op('elementwise_mod', X=x, Y=y, axis=1)", x: "int64[N, 3, H]", y: "int64[3] = [3, -3, 7]"}

legacy.truncated_floordiv:
  inputs: [x, y]
  attrs: [axis: int]
  emit: pd.trunc_divide(*aligned(x, y, axis))

legacy.truncated_mod:
  inputs: [x, y]
  attrs: [axis: int]
  let:
    a, b: aligned(x, y, axis)
  emit: a % b if is_float(a) or is_natural(a, b) else a - a / b * b

legacy.elementwise_pow:
  inputs: [x, y]
  attrs: [axis: int]
  emit: pd.elementwise_pow(*aligned(x, y, axis))
  examples:
    - {call: "op('elementwise_pow', X=x, Y=y, axis=1)", x: "float32[N, 3, H]", y: "float32[3] = [1, 2, 3]"}

legacy.elementwise_max:
  inputs: [x, y]
  attrs: [axis: int]
  emit: pd.maximum(*aligned(x, y, axis))
  examples:
    - {call: "op('elementwise_max', X=x, Y=y, axis=1)", x: "float32[N, 3, H]", y: "float32[3]"}

legacy.elementwise_min:
  inputs: [x, y]
  attrs: [axis: int]
  emit: pd.minimum(*aligned(x, y, axis))
  examples:
    - {call: "op('elementwise_min', X=x, Y=y, axis=1)", x: "float32[N, 3, H]", y: "float32[3]"}

legacy.reduce_sum:
  inputs: [x, axis: sizes]
  attrs: [dtype: optional dtype, keepdim: bool]
  # Only later releases widen int32.
  emit: pd.sum(x, axis, dtype=dtype or ("int32" if recorded_dtype() == "int32" else None), keepdim=keepdim)
  complex: pd.sum(x, axis, dtype=dtype, keepdim=keepdim)
  examples:
    - {call: "x.sum(1)", x: "int32[N, 4]"}

legacy.narrow_sum:
  inputs: [x, axis: sizes]
  attrs: [dtype: optional dtype, keepdim: bool]
  emit: pd.sum(x, axis, dtype=dtype or ("int32" if x.dtype == "int32" else None), keepdim=keepdim)
