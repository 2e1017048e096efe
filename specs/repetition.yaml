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
  emit: Tile(at_rank(x, rank), [1] * (rank - len(repeat_times)) + repeat_times) if rank else x
  examples:
    - {call: "x.tile([2, 1, 3])", x: "float32[N, 2]"}
