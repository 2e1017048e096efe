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
