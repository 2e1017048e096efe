define:
  # Whether each slice along the first axis starts a run of equal ones.
  run_starts(x):
    let:
      differs: ~Equal(narrow(x, 0, 1), narrow(x, 0, 0, -1))
      changes: differs if x.rank == 1 else ReduceSum(cast(differs, "int64"), list(range(1, x.rank)), keepdims=False) > 0
    emit: narrow(Concat([True], changes, axis=0), 0, 0, size(x, 0))

  # Where each run starts, which run each slice is in, and how long each run is.
  runs(x):
    let:
      is_start: run_starts(x)
      starts: squeeze(NonZero(is_start), [0])
      lengths: narrow(Concat(starts, [size(x, 0)], axis=0), 0, 1) - starts
    emit: (starts, CumSum(cast(is_start, "int64"), 0) - 1, lengths)

  # The distinct slices along the first axis, each one's first place, the inverse, and the counts.
  distinct(x):
    - when: is_float(x) and x.rank == 1  # Unique loses NaN, which Paddle keeps
      let:
        ordered, order: pd.argsort(x, axis=0, descending=False, stable=True, outputs=2)
        starts, members, lengths: runs(ordered)
      emit: (Gather(ordered, starts), Gather(order, starts), ScatterElements(order, order, members), lengths)
    - emit: Unique(x, axis=0, outputs=4)

  lined_up(x, axis): swap_axes(x, 0, axis[0]) if axis else flatten(x)
  restored(x, axis): swap_axes(x, 0, axis[0]) if axis else x

  tally(length, places, amounts): ScatterElements(full([length], 0, amounts.dtype), places, amounts, reduction="add")

  histogram_range(x, low, high):
    - when: known(like(low, x)) != known(like(high, x))
      emit: (like(low, x), like(high, x))
    - let:
        least: ReduceMin(Where(IsNaN(x), inf, x) if is_float(x) else x, keepdims=False)
        most: ReduceMax(Where(IsNaN(x), -inf, x) if is_float(x) else x, keepdims=False)
        margin: like(Equal(least, most), x)
      emit: (least - margin, most + margin)

unique:
  inputs: [x]
  attrs: [axis: ints, dtype: [int32, int64]]
  require: {is_sorted: true}
  skip: {"return_index, return_inverse, return_counts": only say which results are read}
  misrecorded: the file gives the side results no integer type
  limits: Along an axis, slices that hold NaN are ordered and merged as the engine does
  let:
    values, firsts, inverse, counts: distinct(lined_up(x, axis))
  emit: (restored(values, axis), cast(firsts, dtype), cast(inverse, dtype), cast(counts, dtype))
  examples:
    - {call: "x.unique(True, True, True, dtype='int32')", x: "int64[N, H] in 0..5", opset: 11}
    - {call: "x.unique(True, True, True)", x: "float32[N, 4] = [2, -inf, 0.5, 2, 0.5]", opset: 10}
    - {call: "x.unique()", x: "float32[H] = [nan, 2, 1, nan, 2]", opset: 10}
    - call: x.unique(True, True, True, axis=2)  # a negative axis crashes Paddle
      x: int32[2, 2, L] in 0..2
      opset: 11

unique_consecutive:
  inputs: [x]
  attrs: [axis: ints, dtype: [int32, int64]]
  skip: {"return_inverse, return_counts": only say which results are read}
  misrecorded: the file gives the side results no integer type
  let:
    slices: lined_up(x, axis)
    starts, members, lengths: runs(slices)
  emit: (restored(Gather(slices, starts), axis), cast(members, dtype), cast(lengths, dtype))
  examples:
    - {call: "x.unique_consecutive(True, True, dtype='int32')", x: "int64[N, H] in 0..2"}
    - {call: "x.unique_consecutive(True, True, axis=1)", x: "int32[2, L, 1] in 0..2"}
    - {call: "x.unique_consecutive(True, True)", x: "float32[H] = [1, 1, nan, nan, inf, inf]"}
    - {call: "x.unique_consecutive(True, True)", x: "float32[Z] = [1]"}

mode:
  inputs: [x]
  attrs: [axis: int, keepdim: bool]
  limits: The index is that of the last occurrence, which Paddle gives for up to 16 elements and then leaves open
  pattern: order_statistics.most_frequent
  examples:
    - {call: "x.mode(), x.mode(0, keepdim=True)", x: "int64[H, L] in 0..4", opset: 10}
    - {call: "x.mode(1)", x: "float32[N, 4] = [nan, nan, 3, 2, 1, inf, 0, inf]"}
    - {call: "x.mode()", x: "float32[]"}

bincount:
  inputs: [x, weights: optional, minlength: size]
  misrecorded: the file gives the result the weights' type, but integer weights add up in float64
  let:
    places: cast(flatten(x), "int64")
    length: ReduceMax(Concat(places + 1, [minlength], axis=0), keepdims=False)
  lower:
    - when: weights is None
      emit: tally(length, places, full_like(places, 1))
    - emit: tally(length, places, cast(flatten(weights), "float32" if weights.dtype == "float32" else "float64"))
  examples:
    - {call: "paddle.bincount(x), paddle.bincount(x, minlength=9)", x: "int64[L] in 0..5", opset: 10}
    - {call: "paddle.bincount(x, minlength=2)", x: "int32[Z] in 0..5", opset: 10}
    - {call: "paddle.bincount(x, w)", x: "int32[L] in 0..5", w: "float32[L]", opset: 10}
    - {call: "paddle.bincount(x, w)", x: "int64[L] in 0..5", w: "int32[L]", opset: 10}

histogram:
  inputs: [input, weight: optional]
  attrs: [bins: int, min: float, max: float, density: bool]
  let:
    x: flatten(input if is_float(input) else cast(input, "int64"))
    low, high: histogram_range(x, min, max)
    is_inside: (x >= low) & (x <= high)
    scaled: cast((Where(is_inside, x, low) - low) * bins / (high - low), "int64")
    places: Where(scaled < bins, scaled, bins - 1)
    dtype: '"int64" if weight is None and not density else "float32"'
    counts: >
      tally(bins, places, cast(is_inside, dtype) if weight is None
      else Where(is_inside, cast(flatten(weight), dtype), 0))
  emit: counts * (bins / cast(high - low, dtype) / ReduceSum(counts, keepdims=False)) if density else counts
  examples:
    - {call: "paddle.histogram(x, 4), paddle.histogram(x, 5, -1, 1.5, density=True)", x: "float32[N, H]", opset: 10}
    - {call: "paddle.histogram(x, 3, -4.5, 4.5), paddle.histogram(x, 7)", x: "int32[N, H]", opset: 10}
    - {call: "paddle.histogram(x, 10, 0, 1), paddle.histogram(x, 7)", x: "float32[21] = np.arange(21) / 20"}
    - {call: "paddle.histogram(x, 3, weight=w)", x: "float64[H] = [2, nan, 2]", w: "float64[H]", opset: 10}
