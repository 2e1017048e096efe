define:
  # Broadcasting keeps a size where the target is 1, as Paddle does where it is -1.
  broadcast_to(x, shape):
    let:
      present: "[None] * (len(shape) - x.rank) + sizes(x)"
      target: >
        [1 if extent == -1 or (old is not None and same_size(old, extent))
         else extent if is_size(extent) else abs(extent) for old, extent in zip(present, shape)]
    lower:
      - when: all(extent == 1 for extent in target)
        emit: at_rank(x, len(shape))
      - when: 0 in target
        emit: full([new if old is None or new != 1 else old for old, new in zip(present, target)], 0, x.dtype)
      - emit: Expand(x, target)
  broadcast_size(column):
    let:
      others: "[e for i, e in enumerate(column) if e != 1 and not any(same_size(e, seen) for seen in column[:i])]"
      fixed: "[extent for extent in others if is_static(extent)]"
    lower:
      - when: fixed or len(others) < 2
        emit: (fixed + others + [1])[0]
      - emit: max(others) * min(*others, 1)  # 0 wins against 1

expand:
  inputs: [x, shape: sizes]
  parts: [x]
  lower:
    - when: len(shape) < x.rank
      refuse: the shape has fewer sizes than the tensor has axes
    - emit: broadcast_to(x, shape)
  examples:
    - {call: "x.expand([2, -1, 3]), x.expand([1, -1, 1]), x.expand([-1, 0])", x: "float32[N, 1]"}
    - {call: "x.expand([paddle.shape(y)[1], paddle.shape(y)[0], -1])", x: "bool[1, 3]", y: "float32[Z, H]"}
    - {call: "paddle.expand(x, s)", x: "complex64[N, 1]", s: "int32[3] = [2, -1, 4]"}
    - {call: "x.expand([2, 3]), x.expand([]) * 2", x: "int64[]"}

expand_as:
  inputs: [x, y: optional]
  attrs: [target_shape: ints]
  parts: [x]
  emit: pd.expand(x, target_shape if y is None else sizes(y))
  examples:
    - {call: "x.expand_as(y)", x: "float32[H, 1]", y: "float32[N, H, 3]"}

broadcast_tensors:
  inputs: [input: list]
  parts: [input]
  expects: len(input) > 0
  let:
    rank: max([x.rank for x in input])
    columns: zip(*[[1] * (rank - x.rank) + sizes(x) for x in input])
    shape: "[broadcast_size(column) for column in columns]"
  emit: "[broadcast_to(x, shape) for x in input]"
  examples:
    - call: paddle.broadcast_tensors([x, y, z])
      x: float32[Z, 1, ?1]
      y: float32[?1, H, 3]
      z: float32[]
    - {call: "paddle.broadcast_tensors([x, y])", x: "complex64[Z, ?1]", y: "complex64[?1, H]"}
    - call: paddle.broadcast_tensors([x, y, z])
      x: float32[M, 2]
      y: float32[L, 2]
      z: float32[K, 2]
      sizes: {M: [1, 3], L: [4, 1], K: [1, 1]}

meshgrid:
  inputs: [inputs: list]
  parts: [inputs]
  let:
    vectors: "[flatten(x) for x in inputs]"
    shape: "[size(x, 0) for x in vectors]"
  emit: "[expand(along(x, axis, len(shape)), shape) for axis, x in enumerate(vectors)]"
  examples:
    - {call: "paddle.meshgrid(x, y, z)", x: "int64[N]", y: "int64[H]", z: "int64[]"}

tile:
  inputs: [x, repeat_times: sizes]
  parts: [x]
  let:
    rank: max(x.rank, len(repeat_times))
  lower:
    - when: all(count == 1 for count in repeat_times)
      emit: at_rank(x, rank)
    - emit: Tile(at_rank(x, rank), [*[1] * (rank - len(repeat_times)), *repeat_times])
  examples:
    - {call: "x.tile([2, 1, 3])", x: "float32[N, 2]"}
    - {call: "x.tile([2]), x.tile([0, 1]), y.tile([2]), x.tile([1, 1, 1])", x: "bool[Z, 2]", y: "complex64[]"}
    - {call: "paddle.tile(x, r), x.tile([r[1], 1])", x: "int64[N, 2]", r: "int32[2] = [2, 3]"}

repeat_interleave:
  inputs: [x]
  attrs: [repeats: int, axis: int]
  skip: {output_size: Paddle only checks it against the result}
  parts: [x]
  let:
    source: at_rank(x, 1)
  emit: Gather(source, iota(size(source, axis) * repeats) / repeats, axis=axis_in(source, axis))
  examples:
    - {call: "x.repeat_interleave(2, 1), x.repeat_interleave(3, -1), x.repeat_interleave(2)", x: "float32[Z, H, 2]"}
    - {call: "x.repeat_interleave(2, 0, output_size=6)", x: "int64[3]"}

repeat_interleave_with_tensor_index:
  inputs: [x, repeats]
  attrs: [axis: int]
  skip: {output_size: Paddle only checks it against the result}
  parts: [x]
  let:
    source: at_rank(x, 1)
    counts: expand(cast(flatten(repeats), "int64"), [size(source, axis)])
    kept: flatten(NonZero(counts > 0))
    starts: Gather(CumSum(counts, 0, exclusive=1), kept)
    # Mark where each element's run starts; the running count of the marks says whose run a position is in.
    marks: ScatterElements(full([ReduceSum(counts, keepdims=0)], 0, "int64"), starts, full_like(starts, 1))
  emit: Gather(source, Gather(kept, CumSum(marks, 0) - 1), axis=axis_in(source, axis))
  examples:
    - {call: "paddle.repeat_interleave(x, r, -1)", x: "float32[N, H]", r: "int32[H] = [0, 2, 0, 0, 1, 3, 0]"}
    - {call: "paddle.repeat_interleave(x, r)", x: "int64[N, 2]", r: "int64[D] in 0..4", sizes: {D: [4, 6]}}
    - {call: "paddle.repeat_interleave(x, r, 0)", x: "float32[N, 2]", r: "int64[N] = [0]"}
    - {call: "paddle.repeat_interleave(x, r, 1)", x: "float32[N, 3]", r: "int64[1] = [2]", expect: "x.repeat(2, 1)"}

shape_broadcast:
  inputs: [x, y]
  let:
    rank: max(len(entries(x)), len(entries(y)))
  emit: Max(*[like([*[1] * (rank - len(entries(shape))), *entries(shape)], x) for shape in (x, y)])
  examples:
    - call: |
        raw_op('shape_broadcast', [x, y], [y])
      x: int32[2] = [3, 1]
      y: int32[3] = [2, 1, 4]
