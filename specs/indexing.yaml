slice:
  inputs: [input, starts: sizes, ends: sizes]
  attrs: [axes: ints, decrease_axis: ints]
  skip: {infer_flags: only says which bounds are tensors}
  parts: [input]
  lower:
    - when: len(axes) == 1 and decrease_axis == axes
      emit: Gather(input, starts[0], axis=axis_in(input, axes[0]))
    - emit: squeeze(Slice(input, starts, ends, axes_in(input, axes)), decrease_axis)
  examples:
    - {call: "x[:, 1:-1]", x: "float32[N, H]"}
    - {call: "x[-1]", x: "float32[N, H]"}
    - {call: "x[1, :, -2]", x: "float32[N, 3, H]"}

gather_nd:
  inputs: [x, index]
  emit: GatherND(x, cast(index, "int64"))
  examples:
    - {call: "paddle.gather_nd(x, i)", x: "float32[3, 4, H]", i: "int32[N, 2] in 0..3"}

set_value_with_tensor:
  inputs: [x, values, starts: sizes, ends: sizes, steps: sizes]
  attrs: [axes: ints, decrease_axes: ints, none_axes: ints]
  pattern: slices.assign
  examples:
    - {call: "paddle.static.setitem(x, np.s_[:, 1], v)", x: "float32[N, H, 3]", v: "float32[N, 3]"}

gather:
  inputs: [x, index, axis: int]
  parts: [x]
  emit: Gather(x, flatten(index) if index.rank > 1 else index, axis=axis_in(x, axis))
  examples:
    - {call: "paddle.gather(x, i, -1)", x: "float32[N, H]", i: "int32[K] in 0..7"}

index_select:
  inputs: [x, index]
  attrs: [axis: int]
  parts: [x]
  emit: Gather(x, flatten(index), axis=axis_in(x, axis))
  examples:
    - {call: "paddle.index_select(x, i, -1)", x: "float32[N, H]", i: "int32[K] in 0..7"}

embedding:
  inputs: [x, weight]
  attrs: [padding_idx: int]
  skip: {sparse: only affects the gradient}
  parts: [weight]
  let: {rows: "Gather(weight, x)"}
  emit: rows if padding_idx == -1 else Where(unsqueeze(Equal(x, padding_idx), [-1]), 0, rows)
  examples:
    - {call: "F.embedding(x, w, padding_idx=1)", x: "int64[N, T] in 0..4", w: "weight float32[4, 3]"}

strided_slice:
  inputs: [x, starts: sizes, ends: sizes, strides: sizes]
  attrs: [axes: ints]
  parts: [x]
  emit: Slice(x, starts, ends, axes_in(x, axes), strides)
  examples:
    - {call: "x[::2, ::-1]", x: "float32[W, H]"}

take_along_axis:
  inputs: [arr, indices]
  attrs: [axis: int]
  emit: GatherElements(arr, indices, axis=axis_in(arr, axis))
  examples:
    - {call: "paddle.take_along_axis(x, i, 1, broadcast=False)", x: "float32[3, H]", i: "int64[3, 2] in 0..7"}

masked_fill:
  inputs: [x, mask, value]
  parts: [x, value]
  emit: Where(mask, like(value, x), x)
  examples:
    - {call: "paddle.masked_fill(x, m, -inf)", x: "float32[N, H]", m: "bool[H]"}

masked_select:
  inputs: [x, mask]
  parts: [x]
  emit: Compress(flatten(Expand(x, sizes(mask))), flatten(Expand(mask, sizes(x))), axis=0)
  examples:
    - {call: "paddle.masked_select(x, m)", x: "float32[N, H]", m: "bool[H]"}

nonzero:
  inputs: [condition]
  emit: Transpose(NonZero(condition))
  examples:
    - {call: "paddle.nonzero(x)", x: "bool[N, H]"}

set_value:
  inputs: [x, starts: sizes, ends: sizes, steps: sizes]
  attrs: [axes: ints, decrease_axes: ints, none_axes: ints, shape: ints, values: numbers]
  emit: >
    pd.set_value_with_tensor(x, reshape(like(values, x), shape), starts, ends, steps,
    axes=axes, decrease_axes=decrease_axes, none_axes=none_axes)
  examples:
    - {call: "paddle.static.setitem(x, np.s_[:, 1:3], 2.5)", x: "float32[N, H, 3]"}
