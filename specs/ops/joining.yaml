define:
  columns(x, start, length):
    let:
      first: start if start >= 0 else size(x, 1) + start
    emit: narrow(x, 1, first, None if length < 0 else first + length)
  joined(x, axis):
    expects: all(member.rank > 0 for member in x)
    let:
      members: "[member for member in x if member.shape[axis_in(member, axis)] != 0] or x[:1]"
    emit: Concat(*members, axis=axis_in(x[0], axis)) if len(members) > 1 else members[0]
  # For an axis that is known only at run time: see a tensor as [before, along, after], and bring a result back.
  around_axis(x, axis):
    let:
      place: axis % x.rank
      before: prod([choose(place > a, extent, 1) for a, extent in enumerate(sizes(x))])
      after: prod([choose(place < a, extent, 1) for a, extent in enumerate(sizes(x))])
    emit: Reshape(x, [before, Gather(Shape(x), place), after], allowzero=1)
  shaped_like(result, x, axis): >
    Reshape(result, Where(Equal(iota(x.rank), axis % x.rank), size(result, 1), Shape(x)), allowzero=1)
  size_along(x, axis): size(x, axis) if is_static(axis) else Gather(Shape(x), axis)
  split_into(x, lengths, axis):
    lower:
      - when: is_static(axis)
        emit: Split(x, lengths, axis=axis_in(x, axis))
      - emit: "[shaped_like(part, x, axis) for part in Split(around_axis(x, axis), lengths, axis=1)]"

concat:
  inputs: [x: list, axis: size]
  parts: [x]
  expects: len(x) > 0
  lower:
    - when: is_static(axis)
      emit: joined(x, axis)
    - emit: shaped_like(Concat(*[around_axis(member, axis) for member in x], axis=1), x[0], axis)
  examples:
    - {call: "paddle.concat([x, y], -1)", x: "float32[N, 3]", y: "float32[N, H]"}
    - {call: "paddle.concat([x, y, x]), paddle.concat([x, x], 1)", x: "int64[Z, 3]", y: "int64[N, 3]"}
    - {call: "paddle.concat([x, x], paddle.full([1], 1, 'int32'))", x: "complex64[N, 2]"}
    - {call: "paddle.concat([x, y], a)", x: "float32[N, H, 2]", y: "float32[N, 3, 2]", a: "int32[?1] = [-2]"}
    - {call: "paddle.concat([x, x], a)", x: "float32[2, 3, Z]", a: "int32[?1] = [0]"}
    - {call: "paddle.concat([x, x], a)", x: "float32[2, Z, 3]", a: "int32[?1] = [2]"}
    - {call: "paddle.concat([x, x], a)", x: "float32[2, Z, 3]", a: "int32[?1] = [0]"}

stack:
  inputs: [x: list]
  attrs: [axis: int]
  parts: [x]
  expects: len(x) > 0
  emit: Concat(*[unsqueeze(member, [axis]) for member in x], axis=axis_in(x[0].rank + 1, axis))
  examples:
    - {call: "paddle.stack([x, y], -1)", x: "float32[N, 3]", y: "float32[N, 3]"}
    - {call: "paddle.stack([x, x]), paddle.stack([y, y], 1), paddle.stack([x])", x: "bool[]", y: "complex64[Z, 2]"}

split:
  inputs: [x, sections: sizes, axis: size]
  parts: [x]
  let:
    rest: size_along(x, axis) - sum(sections) - 1  # the sum includes the -1 that stands for the rest
    lengths: "[section if is_size(section) else choose(section < 0, rest, section) for section in sections]"
  emit: split_into(x, lengths, axis)
  examples:
    - {call: "paddle.split(x, [2, -1, 1], 1)", x: "float32[N, H]"}
    - {call: "paddle.split(x, [1, 0, -1], -1), paddle.split(x, [-1, 0])", x: "float32[Z, 3]"}
    - {call: "paddle.split(x, [s[0], 2, s[1]], 1)", x: "int64[N, H]", s: "int32[2] = [-1, 3]"}
    - {call: "paddle.split(x, [2, -1], a)", x: "float32[N, H, 2]", a: "int32[1] = [1]"}

split_with_num:
  inputs: [x, axis: size]
  attrs: [num: int]
  parts: [x]
  expects: num > 0
  emit: split_into(x, [size_along(x, axis) // num for _ in range(num)], axis)
  examples:
    - {call: "paddle.split(x, 3, -1)", x: "float32[N, 6]"}
    - {call: "paddle.split(x, 2), paddle.split(x, 1, 1)", x: "bool[Z, 3]"}
    - {call: "paddle.split(x, 2, a)", x: "float32[N, 4]", a: "int32[1] = [1]"}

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

partial_concat:
  inputs: [x: list]
  attrs: [start_index: int, length: int]
  parts: [x]
  emit: Concat(*[columns(member, start_index, length) for member in x], axis=1)
  examples:
    - call: |
        members = paddle._C_ops.builtin_combine([x, y])
        [out] = raw_op('partial_concat', [x], [x[:, :2].tile([2])], start_index=-2, length=-1)
        out.get_defining_op().operand(0).set_source(members)
        out
      x: float32[N, 3]
      y: float32[N, 3]
    - call: |
        members = paddle._C_ops.builtin_combine([x, x])
        [out] = raw_op('partial_concat', [x], [x[:, :2].tile([2])], start_index=-2, length=2)
        out.get_defining_op().operand(0).set_source(members)
        out
      x: int64[N, 3]

partial_sum:
  inputs: [x: list]
  attrs: [start_index: int, length: int]
  emit: sum([columns(member, start_index, length) for member in x])
  examples:
    - call: |
        members = paddle._C_ops.builtin_combine([x, y])
        [out] = raw_op('partial_sum', [x], [x[:, :2]], start_index=1, length=2)
        out.get_defining_op().operand(0).set_source(members)
        out
      x: float32[N, 4]
      y: float32[N, 4]

multiplex:
  inputs: [inputs: list, index]
  parts: [inputs]
  let:
    choices: cast(index, "int64")
    rows: unsqueeze(iota(size(index, 0)), [1])
  emit: GatherND(pd.stack(inputs, axis=0), Concat(choices, rows, axis=1))
  examples:
    - {call: "paddle.multiplex([x, y], i)", x: "float32[H, 2, 3]", y: "float32[H, 2, 3]", i: "int32[D, 1] in 0..2"}

crop:
  inputs: [x, shape: sizes, offsets: sizes]
  let:
    starts: offsets or [0] * x.rank
    ends: >
      [start + extent if is_size(extent) else choose(extent < 0, whole, start + extent)
       for start, extent, whole in zip(starts, shape, sizes(x))]
  emit: Slice(x, starts, ends, list(range(x.rank)))
  examples:
    - {call: "paddle.crop(x, [-1, 2], [1, 3]), paddle.crop(x, [2, -1])", x: "float32[N, H]"}
    - {call: "paddle.crop(x, s, o)", x: "int32[N, H]", s: "int32[2] = [-1, 2]", o: "int32[2] = [1, 3]"}
