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
