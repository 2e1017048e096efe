define:
  at_indices(x, picks): {pattern: slices.pick}
  # For an index that is a tensor, Paddle writes the range i:i + 1, which must not be empty at -1.
  index_end(start, end): end if is_size(start) else choose(equal(start, -1), 2**31 - 1, end)

  # Going backwards from before the first element, Paddle takes nothing and ONNX takes that element.
  # ONNX Runtime also reads the largest int32 or int64 as an open end in either direction.
  stepped_end(start, end, step, extent):
    - when: is_static(step) and step > 0
      emit: end
    - let: {bounded: "min(end, 2**31 - 2)"}
      lower:
        - when: is_size(start) or start == -1
          emit: bounded
        - when: is_static(step)
          emit: choose(start + extent < 0, 0, bounded)
        - emit: Where(step < 0, choose(start + extent < 0, 0, bounded), end)

slice:
  inputs: [input, starts: sizes, ends: sizes]
  attrs: [axes: ints, decrease_axis: ints]
  skip: {infer_flags: only says which bounds are tensors}
  parts: [input]
  expects: len(starts) == len(ends) == len(axes)
  let:
    sliced: axes_in(input, axes)
    dropped: axes_in(input, decrease_axis)
  lower:
    - when: not sliced
      emit: squeeze(input, dropped)
    - when: len(sliced) == 1 and dropped == sliced
      emit: Gather(input, starts[0], axis=sliced[0])
    - let:  # as a bound, a computed index would give a size that depends on it
        is_computed: "[axis in dropped and not (is_static(start) or is_size(start)) for axis, start in zip(sliced, starts)]"
        kept: at_indices(input, [(axis, start) for axis, start, flag in zip(sliced, starts, is_computed) if flag])
        rest: "[n for n, flag in enumerate(is_computed) if not flag]"
        stops: "[index_end(starts[n], ends[n]) if sliced[n] in dropped else ends[n] for n in rest]"
      emit: squeeze(Slice(kept, [starts[n] for n in rest], stops, [sliced[n] for n in rest]) if rest else kept, dropped)
  examples:
    - {call: "x[:, 1:-1], x[-99:99], x[5:2], x[-1], x[..., None, 2]", x: "float32[N, H]"}
    - {call: "x[1, :, -2], x[-1, -1, -1], x[0, 1:]", x: "complex64[N, 3, H]"}
    - {call: "x[i], x[i, 1:], x[i, i], x[i:, :i]", x: "int64[N, H]", i: "int64[] = -1"}
    - {call: "paddle.slice(x, [-1, 0], s, [5, 9])", x: "bool[N, H]", s: "int32[2] = [-4, 1]"}
    - {call: "x[-1, 1:]", x: "float32[1000, 2]"}

strided_slice:
  inputs: [x, starts: sizes, ends: sizes, strides: sizes]
  attrs: [axes: ints]
  parts: [x]
  let:
    stops: >
      [stepped_end(start, end, step, size(x, axis)) for axis, start, end, step in zip(axes, starts, ends, strides)]
  emit: Slice(x, starts, stops, axes_in(x, axes), strides) if axes else x
  examples:
    - {call: "x[::2, ::-1], x[-2:1:-3], x[1, 5::-2], x[:, -8::-1]", x: "float32[W, H]"}
    - call: "[paddle.strided_slice(x, [0], [5], [end], [-1]) for end in (-1, -7, -8, -99, 2**31 - 1)]"
      x: int64[H]
    - call: "paddle.strided_slice(x, [0, 1], a, b, s)"
      x: float32[W, H]
      a: int32[2] = [-8, -8]
      b: int32[2] = [99, -99]
      s: int32[2] = [2, -2]
    - {call: "paddle.strided_slice(x, [0], [-1], [999], [-1]), x[:-3:-1]", x: "float32[1200]"}

set_value_with_tensor:
  inputs: [x, values, starts: sizes, ends: sizes, steps: sizes]
  attrs: [axes: ints, decrease_axes: ints, none_axes: ints]
  parts: [x, values]
  expects: len(starts) == len(ends) == len(steps) == len(axes)
  pattern: slices.assign
  examples:
    - {call: "paddle.static.setitem(x, np.s_[:, 1], v)", x: "float32[N, H, 3]", v: "float32[N, 3]"}
    - {call: "paddle.static.setitem(x, np.s_[...], v)", x: "int64[N, H]", v: "int64[1, 1, H]"}
    - {call: "paddle.static.setitem(x, np.s_[1:, None, -1, ::-2], v)", x: "complex64[N, H, 5]", v: "complex64[1, 3]"}
    - {call: "paddle.static.setitem(x, np.s_[i, i:-i], v)", x: "bool[D, H]", v: "bool[]", i: "int64[] in 1..4"}
    - {call: "paddle.static.setitem(x, np.s_[1:, [0, 2]], v)", x: "float32[D, H]", v: "float32[1]"}

set_value:
  inputs: [x, starts: sizes, ends: sizes, steps: sizes]
  attrs: [axes: ints, decrease_axes: ints, none_axes: ints, shape: ints, values: numbers]
  emit: &assign_constant >
    pd.set_value_with_tensor(x, pd.assign_value(shape=shape, dtype=x.dtype, values=values), starts, ends, steps,
    axes=axes, decrease_axes=decrease_axes, none_axes=none_axes)
  complex: *assign_constant
  examples:
    - {call: "paddle.static.setitem(x, np.s_[:, 1:3], -inf)", x: "float32[N, H, 3]"}
    - {call: "paddle.static.setitem(x, np.s_[8:2], 7)", x: "int32[H]"}
    - {call: "paddle.static.setitem(x, np.s_[::3, -2:], np.array([True, False]))", x: "bool[H, W]"}
    - {call: "paddle.static.setitem(x, 0, 1 - 2j)", x: "complex64[N, 2]"}
