define:
  leading(x, counts):
    - when: all(same_size(extent, count) for extent, count in zip(sizes(x), counts))
      emit: x
    - emit: Slice(x, [0] * x.rank, counts, list(range(x.rank)))

  # One position for each element of the updates, from one for each of their slices along an axis.
  spread(index, updates, axis): expand(along(flatten(index), axis, updates.rank), sizes(updates))

  # A mask stands for one vector of positions for each of its axes.
  columns(index):
    - when: index.dtype == "bool"
      emit: "[Gather(NonZero(index), axis) for axis in range(index.rank)]"
    - emit: '[cast(index, "int64")]'

  # Positions on the first axes, which broadcast, as one position among all the slices that they span.
  slice_numbers(x, vectors):
    - when: len(vectors) == 1
      emit: vectors[0]
    - let: {extents: "sizes(x)[:len(vectors)]"}
      emit: sum(vector % extents[axis] * prod(extents[axis + 1:]) for axis, vector in enumerate(vectors))

  # Not ScatterND, whose threads race in ONNX Runtime where a position is repeated.
  put_slices(x, vectors, values, adds):
    expects: 0 < len(vectors) <= x.rank
    let:
      numbers: slice_numbers(x, vectors)
      rest: sizes(x)[len(vectors):]
      updates: reshape(expand(values, sizes(numbers) + rest), [prod(sizes(numbers))] + rest)
      slices: reshape(x, [prod(sizes(x)[:len(vectors)])] + rest)
      written: ScatterElements(slices, spread(numbers, updates, 0), updates, reduction="add" if adds else "none")
    emit: reshape(written, sizes(x))

masked_fill:
  inputs: [x, mask, value]
  parts: [x, value]
  emit: Where(mask, like(value, x), x)
  examples:
    - {call: "paddle.masked_fill(x, m, -inf)", x: "float32[N, H]", m: "bool[H]"}
    - {call: "paddle.masked_fill(x, m, v)", x: "int64[H]", m: "bool[N, 1]", v: "int64[]"}
    - {call: "paddle.masked_fill(x, m, v)", x: "complex64[N, 3]", m: "bool[N, 3]", v: "complex64[3]"}

index_put:
  inputs: [x, indices: list, value]
  attrs: [accumulate: bool]
  parts: [x, value]
  limits: Without `accumulate`, the last of several values for one position stays only if the engine writes in order
  expects: len(indices) > 0
  let:
    first: indices[0]
    is_one_mask: len(indices) == 1 and first.dtype == "bool" and first.shape == x.shape[:first.rank]
    surplus: value.rank - (x.rank - first.rank)
  lower:
    - when: is_one_mask and (surplus <= 0 or (surplus == 1 and value.shape[0] == 1)) and not accumulate
      emit: Where(unsqueeze(first, range(first.rank, x.rank)), value, x)
    - let: {vectors: "[column for index in indices for column in columns(index)]"}
      lower:
        - when: x.dtype == "bool" and accumulate
          emit: cast(put_slices(cast(x, "int32"), vectors, cast(value, "int32"), True), "bool")
        - emit: put_slices(x, vectors, value, accumulate)
  examples:
    - {call: "paddle.index_put(x, (x > 0,), v)", x: "float32[N, H]", v: "float32[1]"}
    - {call: "paddle.index_put(x, (x[:, 0] > 0,), v)", x: "int64[H, 3]", v: "int64[3]"}
    - {call: "paddle.index_put(x, (x > 9,), v, True)", x: "float32[N, H]", v: "float32[]", opset: 10}
    - {call: "paddle.index_put(x, (m,), v)", x: "float32[2, 2, H]", m: "bool[2, 2] = [1, 0, 1, 1]", v: "float32[3, 1]"}
    - call: "paddle.index_put(x, (i, j), v, accumulate=True)"
      x: float32[H, W, 2]
      i: int32[K, 1] in -2..2
      j: int32[T] in -2..2
      v: float32[T, 1]
      opset: 10
    - call: "paddle.index_put(x, (i, m), v)"
      x: complex64[H, 3]
      i: int64[2, 1] = [-1, 2]
      m: bool[3] = [1, 0, 1]
      v: complex64[2]
    - {call: "paddle.index_put(x, (i,), v)", x: "float32[H]", i: "int64[N, 2] in -7..7", v: "float32[]"}
    - {call: "paddle.index_put(x, (i,), v, True)", x: "bool[H]", i: "int64[L] in 0..4", v: "bool[L]", opset: 10}
    - {call: "paddle.index_put(x, (m,), v)", x: "float32[4]", m: "bool[4] = [0, 1, 1, 0]", v: "float32[2]"}
    - call: paddle.index_put(x, (m, i), v), paddle.index_put(x, (j,), v)
      x: float32[3, 2]
      m: bool[3] = [0, 1, 1]
      i: int64[1] = [1]
      j: int64[3] = [0, 0, 0]
      v: float32[1]

index_add:
  inputs: [x, index, add_value]
  attrs: [axis: int]
  parts: [x, add_value]
  emit: ScatterElements(x, spread(index, add_value, axis), add_value, axis=axis_in(x, axis), reduction="add")
  examples:
    - call: paddle.index_add(x, i, 1, v)
      x: float32[N, H, 2]
      i: int32[L] in -3..3
      v: float32[N, L, 2]
      opset: 10
    - {call: "paddle.index_add(x, i, -1, v)", x: "int64[H]", i: "int64[Z] in 0..2", v: "int64[Z]", opset: 10}

scatter:
  inputs: [x, index, updates]
  attrs: [overwrite: bool]
  parts: [x, updates]
  limits: With `overwrite`, the last of several rows for one index stays only if the engine writes in order
  let:
    given: updates if index.rank else at_rank(updates, x.rank)
    rows: leading(given, [size(flatten(index), 0), *sizes(given)[1:]])
    places: spread(index, rows, 0)
  lower:
    - when: overwrite
      emit: ScatterElements(x, places, rows)
    - emit: ScatterElements(ScatterElements(x, places, full_like(rows, 0)), places, rows, reduction="add")
  examples:
    - call: "paddle.scatter(x, i, v), paddle.scatter(x, i, v, overwrite=False)"
      x: float32[H, 3]
      i: int64[L] in -2..3
      v: float32[L, 3]
      opset: 10
    - {call: "paddle.scatter(x, i, v)", x: "int64[H, W]", i: "int32[] in 0..7", v: "int64[W]"}
    - {call: "paddle.scatter(x, i, v, False)", x: "float64[H]", i: "int32[3, 1] in 0..2", v: "float64[5]"}

scatter_nd_add:
  inputs: [x, index, updates]
  parts: [x, updates]
  let:
    depth: x.rank - (updates.rank - (index.rank - 1))
  lower:
    - when: depth > 0
      emit: put_slices(x, [Gather(cast(index, "int64"), axis, axis=-1) for axis in range(depth)], updates, True)
    - when: index.rank == 1
      emit: x + updates
    - refuse: for several index tuples that are empty, Paddle's result does not have the shape that it records
  examples:
    - call: "paddle.scatter_nd_add(x, i, v)"
      x: float32[H, 3, 2]
      i: int32[N, T, 2] in -2..2
      v: float32[N, T, 2]
      opset: 10
    - {call: "paddle.scatter_nd(i, v, [4, 2])", i: "int64[L, 1] in 0..4", v: "int64[L, 2]", opset: 10}
    - {call: "paddle.scatter_nd_add(x, i, v)", x: "float32[H, 3]", i: "int64[2] in 0..3", v: "float32[]"}
    - {call: "paddle.scatter_nd_add(x, i, v)", x: "float32[2, 3]", i: "int64[0]", v: "float32[2, 3]"}

put_along_axis:
  inputs: [arr, indices, values]
  attrs: [axis: int, reduce: [assign, add, mul, multiply, mean, amax, amin], include_self: bool]
  limits: Where several values meet, `assign` keeps the last, and `amax` and `amin` treat NaN, as the engine does
  let:
    dim: axis_in(arr, axis)
    updates: leading(like(values, arr), sizes(indices))
    assigned: ScatterElements(arr, indices, updates, axis=dim)
  lower:
    - when: reduce == "assign"
      emit: assigned
    - when: reduce in ["amax", "amin"]
      emit: ScatterElements(arr if include_self else assigned, indices, updates, axis=dim, reduction=reduce[1:])
    - let:
        is_product: reduce in ["mul", "multiply"]
        start: arr if include_self else ScatterElements(arr, indices, full_like(updates, int(is_product)), axis=dim)
        total: ScatterElements(start, indices, updates, axis=dim, reduction="mul" if is_product else "add")
      lower:
        - when: reduce != "mean"
          emit: total
        - let:
            own: full_like(arr, int(include_self), "int64")
            count: max(ScatterElements(own, indices, full_like(indices, 1, "int64"), axis=dim, reduction="add"), 1)
          emit: total / like(count, arr) if is_float(arr) else like(cast(total, "int64") // count, arr)
  examples:
    - {call: "paddle.put_along_axis(x, i, 9.0, -1)", x: "float32[N, H]", i: "int64[1, 2] in -7..7"}
    - call: >
        [paddle.put_along_axis(x, i, v, 1, reduce, include_self)
        for reduce in ("assign", "add", "mul", "multiply", "mean", "amax", "amin") for include_self in (True, False)]
      x: float32[N, H]
      i: int64[N, L] in -2..3
      v: float32[N, L]
      opset: 10
    - call: >
        [paddle.put_along_axis(x, i, v, 0, reduce, include_self, broadcast=False)
        for reduce in ("assign", "mean", "amax") for include_self in (True, False)]
      x: int64[4, 3]
      i: int32[5, 2] in 0..3
      v: int64[6, 4]
