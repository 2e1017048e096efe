shape64:
  inputs: [input]
  onnx: Shape
  examples:
    - {call: "paddle.shape(x)", x: "float32[N, 4, H]"}

reshape:
  inputs: [x, shape: sizes]
  parts: [x]
  lower:
    - when: not all(is_static(extent) or is_size(extent) for extent in shape)
      emit: Reshape(x, shape)  # any entry may turn out to be 0 or -1
    - when: 0 in x.shape
      emit: reshape(x, shape)
    - emit: reshape(x, [size(x, axis) if extent == 0 else extent for axis, extent in enumerate(shape)])
  examples:
    - {call: "x.reshape([0, -1, 2])", x: "float32[N, H, 4]"}
    - {call: "x.reshape([paddle.shape(x)[1], 2, paddle.shape(x)[0], 2])", x: "float32[N, H, 4]"}
    - {call: "x.reshape(s)", x: "float32[N, 6]", s: "int32[3] = [0, -1, 2]"}

flatten:
  inputs: [x]
  attrs: [start_axis: int, stop_axis: int]
  parts: [x]
  let:
    start: axis_in(x, start_axis)
    stop: axis_in(x, stop_axis) + 1
  emit: reshape(x, [*sizes(x)[:start], prod(sizes(x)[start:stop]), *sizes(x)[stop:]])
  examples:
    - {call: "x.flatten(1, 2)", x: "float32[N, H, 3, W]"}
    - {call: "x.flatten()", x: "float32[]"}

squeeze:
  inputs: [x, axis: ints]
  parts: [x]
  let:
    chosen: sorted(axes_in(x, axis)) if axis and x.rank else list(range(x.rank))
    ones: "[a for a in chosen if x.shape[a] == 1]"
  emit: squeeze(x, ones)
  examples:
    - {call: "x.squeeze([1, -1])", x: "float32[N, 1, 3]"}

unsqueeze:
  inputs: [x, axis: ints]
  parts: [x]
  lower:
    - when: axis != sorted(axis) or (len(axis) > 1 and axis[0] < 0)
      refuse: several axes that are unsorted or negative
    - emit: unsqueeze(x, axis)
  examples:
    - {call: "x.unsqueeze([0, 2])", x: "float32[N, 3]"}

transpose:
  inputs: [x]
  attrs: [perm: ints]
  parts: [x]
  emit: transpose(x, perm)
  examples:
    - {call: "x.transpose([2, 0, 1])", x: "float32[N, 3, H]"}

flip:
  inputs: [x]
  attrs: [axis: ints]
  parts: [x]
  emit: flip(x, axis)
  examples:
    - {call: "x.flip([0, -1])", x: "float32[N, 3, H]"}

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

tile:
  inputs: [x, repeat_times: sizes]
  parts: [x]
  let:
    rank: max(x.rank, len(repeat_times))
  emit: Tile(at_rank(x, rank), [1] * (rank - len(repeat_times)) + repeat_times) if rank else x
  examples:
    - {call: "x.tile([2, 1, 3])", x: "float32[N, 2]"}
