refused:
  "it reinterprets a tensor's memory, which Paddle itself does in eager mode only": [as_strided, view_dtype]
  "it makes one tensor an alias of another's memory, with strides that Paddle's kernels may or may not follow": [set]

view_shape:
  inputs: [input]
  attrs: [dims: ints]
  parts: [input]
  emit: pd.reshape(input, dims)
  examples:
    - {call: "paddle._C_ops.view_shape(x, [0, -1, 2]) * 2", x: "float32[N, 6]", expect: "x.reshape(-1, 3, 2) * 2"}

view_slice:
  inputs: [input]
  attrs: [begin_idx: int, end_idx: int]
  parts: [input]
  emit: narrow(input, 0, begin_idx, end_idx)
  examples:
    - {call: "paddle._C_ops.view_slice(x, 1, 3)", x: "float32[5, N]"}
