concat:
  inputs: [x: list, axis: int]
  parts: [x]
  emit: Concat(*x, axis=axis_in(x[0], axis))
  examples:
    - {call: "paddle.concat([x, y], -1)", x: "float32[N, 3]", y: "float32[N, H]"}

stack:
  inputs: [x: list]
  attrs: [axis: int]
  parts: [x]
  emit: Concat(*[unsqueeze(member, [axis]) for member in x], axis=axis_in(x[0].rank + 1, axis))
  examples:
    - {call: "paddle.stack([x, y], -1)", x: "float32[N, 3]", y: "float32[N, 3]"}

split:
  inputs: [x, sections: sizes, axis: int]
  parts: [x]
  let:
    given: "[section for section in sections if section != -1]"
    lengths: "[size(x, axis) - sum(given) if section == -1 else section for section in sections]"
  emit: Split(x, lengths, axis=axis_in(x, axis))
  examples:
    - {call: "paddle.split(x, [2, -1, 1], 1)", x: "float32[N, H]"}

split_with_num:
  inputs: [x, axis: int]
  attrs: [num: int]
  parts: [x]
  emit: Split(x, [size(x, axis) // num] * num, axis=axis_in(x, axis))
  examples:
    - {call: "paddle.split(x, 3, -1)", x: "float32[N, 6]"}

unbind:
  inputs: [input]
  attrs: [axis: int]
  parts: [input]
  emit: pd.unstack(input, axis=axis, num=recorded_count() or 0)
  examples:
    - {call: "paddle.unbind(x, -1), paddle.unbind(z)", x: "float32[Z, 3]", z: "complex64[2]"}

unstack:
  inputs: [x]
  attrs: [axis: int, num: int]
  parts: [x]
  let:
    count: size(x, axis) if is_static(size(x, axis)) else num
  lower:
    - when: count == 0 and not is_static(size(x, axis))
      refuse: the number of results depends on a dynamic size
    - emit: "[Gather(x, index, axis=axis_in(x, axis)) for index in range(count)]"
  examples:
    - {call: "paddle.unstack(x, 1), paddle._C_ops.unstack(x, -1, 2)", x: "float32[N, 3, ?2]"}
