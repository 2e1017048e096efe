argmax:
  inputs: [x, axis: int]
  attrs: [keepdims: bool, flatten: bool, dtype: [int32, int64]]
  lower:
    - when: flatten or x.rank == 0
      emit: reshape(cast(ArgMax(flatten(x)), dtype), [1] * x.rank if keepdims else [])
    - emit: cast(ArgMax(x, axis=axis_in(x, axis), keepdims=keepdims), dtype)
  examples:
    - {call: "x.argmax(1, dtype='int32')", x: "float32[N, 4]"}
    - {call: "x.argmax(keepdim=True)", x: "float32[N, 4]"}

topk:
  inputs: [x, k: size]
  attrs: [axis: int, largest: bool]
  skip: {sorted: a sorted result is always a valid one}
  let:
    values, indices: TopK(at_rank(x, 1), [k], axis=axis, largest=largest)
  emit: (values, indices) if x.rank else (x, scalar(indices))
  examples:
    - {call: "paddle.topk(x, 2)", x: "float32[N, H]"}
    - {call: "paddle.topk(x, k, axis=0, largest=False)", x: "float32[H, 3]", k: "int32[1] = [3]"}

argmin:
  inputs: [x, axis: int]
  attrs: [keepdims: bool, flatten: bool, dtype: [int32, int64]]
  lower:
    - when: flatten or x.rank == 0
      emit: reshape(cast(ArgMin(flatten(x)), dtype), [1] * x.rank if keepdims else [])
    - emit: cast(ArgMin(x, axis=axis_in(x, axis), keepdims=keepdims), dtype)
  examples:
    - {call: "x.argmin(1, dtype='int32')", x: "float32[N, 4]"}

argsort:
  inputs: [x]
  attrs: [axis: int, descending: bool]
  skip: {stable: the result is always the stable one}
  let:
    values, indices: pd.topk(x, size(at_rank(x, 1), axis), axis=axis, largest=descending, sorted=True, outputs=2)
  emit: (values, indices)
  examples:
    - {call: "x.argsort(), x.sort(0, descending=True)", x: "float32[N, H]"}
