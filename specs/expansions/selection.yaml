# Running sums and selections along an axis.
define:
  leading(parts, k, axis): "[Slice(part, [0], k, [axis]) for part in parts]"

rewrites:
  - match: ["ArgMax(x, axis=axis, select_last_index=1, **_)", "ArgMin(x, axis=axis, select_last_index=1, **_)"]
    below: 12
    emit: size(x, axis) - 1 - again(flip(x, [axis]), select_last_index=0)
    examples: [{x: "int32[N, H] in 0..3", axis: 1}]

  - match: CumSum
    pattern: sums.cumulative_sum
    examples: [{graph: "CumSum(x, 1, exclusive=1, reverse=1)", x: "float32[N, H]"}]

  - match: TopK(x, k, axis=axis, **_)
    always: true
    when: only_number(k) == 0
    because: ONNX's shape inference rejects it
    emit: "[narrow(x, axis, 0, 0)] * 2"
    examples: [{x: "float32[N, 4]", k: [0], axis: 1, reference: "[narrow(x, 1, 0, 0), cast(narrow(x, 1, 0, 0), 'int64')]"}]

  # Below opset 11 it finds only the largest of floats, and below 10 only a constant number of them.
  - match: TopK(x, k, axis=axis, largest=0, **_)
    below: 11
    when: is_float(x)
    because: negating would leave NaN in front
    let:
      length: size(x, axis)
      values, indices: settled(flip(x, [axis]), [length], largest=1)
    emit: "[Slice(flip(part, [axis]), [0], k, [axis]) for part in (values, length - 1 - indices)]"
    examples: [{x: "float32[N, 6]", k: [2], axis: 1}]

  - match: TopK(x, k, axis=axis, largest=largest, **_)
    below: 11
    when: not is_float(x) or (opset < 10 and not is_constant(k))
    let:
      floats: x if is_float(x) else cast(x, "float64")
      keys: floats if largest else -floats
      is_direct: is_constant(k) or opset >= 10
      found: settled(keys, k if is_direct else [size(x, axis)], largest=1)
      values, indices: found if is_direct else leading(found, k, axis)
    lower:
      - when: x.dtype in ("int64", "uint64")
        warn: 64-bit integers are sorted as float64, which is all that the target sorts
        emit: (values if largest else -values, indices)
      - emit: (values if largest else -values, indices)
    examples:
      - {x: "int32[5] = [3, -1, 7, 0, 5]", k: [2], largest: 0}
      - {x: "float32[N, 6]", k: "int64[1] = [2]", opset: 9}
