define:
  extreme_place(x, axis, keepdims, flat, is_largest):
    - when: flat or x.rank == 0
      let: {line: flatten(x)}
      emit: >
        at_rank(ArgMax(line, keepdims=False) if is_largest else ArgMin(line, keepdims=False),
        (x.rank if flat else 1) if keepdims else 0)
    - when: is_largest
      emit: ArgMax(x, axis=axis_in(x, axis), keepdims=keepdims)
    - emit: ArgMin(x, axis=axis_in(x, axis), keepdims=keepdims)

  extreme_with_place(x, axis, keepdims, flat, is_largest):
    - when: flat or x.rank == 0
      let: {place: "extreme_place(x, axis, keepdims, True, is_largest)"}
      emit: (Gather(flatten(x), place), place)
    - let: {place: "extreme_place(x, axis, True, False, is_largest)"}
      emit: reduced(GatherElements(x, place, axis=axis_in(x, axis)), place, axis, keepdims)

  reduced(values, places, axis, keepdims):
    - when: keepdims
      emit: (values, places)
    - emit: (squeeze(values, [axis]), squeeze(places, [axis]))

  ranked(x, count, axis, is_largest):
    - when: x.rank == 0
      emit: (x, cast(0, "int64"))
    - when: count == 0  # which TopK does not allow
      let: {nothing: "narrow(x, axis, 0, 0)"}
      emit: (nothing, cast(nothing, "int64"))
    - let:
        values, places: TopK(x, [count], axis=axis_in(x, axis), largest=is_largest)
      emit: (values, places)

argmax:
  inputs: [x, axis: int]
  attrs: [keepdims: bool, flatten: bool, dtype: [int32, int64]]
  limits: Paddle passes over NaN; ONNX Runtime does too, unless it comes first
  emit: cast(extreme_place(x, axis, keepdims, flatten, True), dtype)
  examples:
    - {call: "x.argmax(1, dtype='int32'), x.argmax(-2, keepdim=True)", x: "int64[N, H] in 0..3"}
    - {call: "x.argmax(), x.argmax(keepdim=True)", x: "float32[N, 4] = [1, nan, inf, 2]"}
    - {call: "x.argmax(), x.argmax(0), x.argmax(keepdim=True), x.argmax(0, keepdim=True)", x: "float32[]"}

argmin:
  inputs: [x, axis: int]
  attrs: [keepdims: bool, flatten: bool, dtype: [int32, int64]]
  limits: Paddle passes over NaN; ONNX Runtime does too, unless it comes first
  emit: cast(extreme_place(x, axis, keepdims, flatten, False), dtype)
  examples:
    - {call: "x.argmin(1, dtype='int32'), x.argmin(-2, keepdim=True), x.argmin()", x: "int32[N, H] in 0..3"}

max_with_index:
  inputs: [x]
  attrs: [dim: int, keepdim: bool, flatten: bool]
  limits: NaN is treated as the engine's ArgMax does
  emit: extreme_with_place(x, dim, keepdim, flatten, True)
  examples:
    - call: |
        raw_op('max_with_index', [x], [x.max(1), x.argmax(1)], dim=np.int64(-1), keepdim=False, flatten=False)
      x: float32[N, H]
      expect: x.max(1), x.argmax(1)

min_with_index:
  inputs: [x]
  attrs: [dim: int, keepdim: bool, flatten: bool]
  limits: NaN is treated as the engine's ArgMin does
  emit: extreme_with_place(x, dim, keepdim, flatten, False)
  examples:
    - call: |
        like = [x.min(keepdim=True), x.argmin(keepdim=True)]
        raw_op('min_with_index', [x], like, dim=np.int64(0), keepdim=True, flatten=True)
      x: int64[N, H]
      expect: x.min(keepdims=True), x.argmin(keepdims=True)

topk:
  inputs: [x, k: scalar]
  attrs: [axis: int, largest: bool]
  skip: {sorted: a sorted result is always a valid one}
  limits: Equal elements keep their order, which Paddle leaves open
  emit: ranked(x, entries(k)[0], axis, largest)
  examples:
    - {call: "paddle.topk(x, 2)", x: "float32[N, H]"}
    - {call: "paddle.topk(x, k, axis=0, largest=False)", x: "float32[H, 3]", k: "int32[?1] = [3]", opset: 10}
    - call: "[x.topk(k, largest=largest) for k in (1, 2, 5) for largest in (True, False)]"
      x: float32[2, 5] = [1, inf, nan, -inf, 0, nan, 3, 1, 2, 4]
    - {call: "paddle.topk(x, 1)", x: "float32[]"}

argsort:
  inputs: [x]
  attrs: [axis: int, descending: bool]
  skip: {stable: a stable order is always a valid one}
  emit: ranked(x, size(at_rank(x, 1), axis), axis, descending)
  examples:
    - {call: "x.argsort(), x.sort(0, descending=True)", x: "float32[Z, H]", opset: 10}
    - {call: "x.argsort(stable=True), x.argsort(descending=True, stable=True)", x: "int64[N, 40] in 0..4"}
    - call: x.argsort(), x.argsort(descending=True), x.sort()
      x: float64[H] = [nan, 1, inf, nan, -inf, 1]
      opset: 10
    - {call: "x.argsort(), x.sort()", x: "float32[]"}

kthvalue:
  inputs: [x]
  attrs: [k: int, axis: int, keepdim: bool]
  limits: Equal elements keep their order, which Paddle leaves open
  let:
    values, places: ranked(x, k, axis, False)
  lower:
    - when: x.rank == 0
      emit: (values, places)
    - emit: reduced(narrow(values, axis, k - 1), narrow(places, axis, k - 1), axis, keepdim)
  examples:
    - {call: "x.kthvalue(3), x.kthvalue(1, axis=0, keepdim=True)", x: "float32[N, H]", opset: 10}
    - {call: "x.kthvalue(2), x.kthvalue(4)", x: "float64[4] = [nan, 2, inf, 1]"}
    - {call: "x.kthvalue(1, keepdim=True)", x: "float32[]"}

median:
  inputs: [x]
  attrs: [axis: ints, keepdim: bool, mode: [avg, min]]
  limits: Equal elements keep their order, which Paddle leaves open
  pattern: order_statistics.median
  examples:
    - {call: "x.median(), x.median(1), x.median(0, True, 'min'), x.median(keepdim=True)", x: "float32[N, H]", opset: 10}
    - {call: "x.median(1), x.median(1, mode='min')", x: "float64[2, 4] = [1, nan, 2, nan, 4, inf, 1, 3]"}
    - {call: "x.median(0), x.median(mode='min')", x: "int64[L, 2]", opset: 10}
    - {call: "x.median(0)", x: "float32[Z, 2]", opset: 10}
    - {call: "x.median()", x: "float32[]"}

nanmedian:
  inputs: [x]
  attrs: [axis: ints, keepdim: bool, mode: [avg, min]]
  limits: Equal elements keep their order, which Paddle leaves open
  pattern: order_statistics.nanmedian
  examples:
    - call: "x.nanmedian(), x.nanmedian(1), x.nanmedian(-1, True, 'min')"
      x: float32[C, 4] = [1, nan, 2, nan, nan, nan, nan, nan, 4, 0, nan, 3]
      opset: 10
    - call: x.nanmedian([2, 0], True), paddle._C_ops.nanmedian(x, [1], False, 'avg')
      x: float64[N, H, 3]
      opset: 10
    - {call: "x.nanmedian(1)", x: "int32[N, L]", opset: 10}

searchsorted:
  inputs: [sorted_sequence, values]
  attrs: [out_int32: bool, right: bool]
  pattern: bisection.insertion_points
  examples:
    - call: "paddle.searchsorted(s.sort(), v), paddle.searchsorted(s.sort(), v, right=True, out_int32=True)"
      s: int64[N, H] in 0..5
      v: int64[N, T] in -1..7
      opset: 10
    - {call: "paddle.bucketize(v, s)", s: "int32[4] = [0, 1, 2, 4]", v: "float32[N, 3] = [1.5, nan, inf, -inf, 2, -1]"}
    - {call: "paddle.searchsorted(s, v)", s: "float32[L]", v: "float64[]"}
