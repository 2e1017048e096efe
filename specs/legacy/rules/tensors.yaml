define:
  # With a negative step, Paddle 2 takes an end of -1 to lie before the first element.
  open_ends(ends, steps): >
    [end if is_static(step) and step > 0 else choose(equal(end, -1) & (step < 0), -2 ** 31, end)
     for end, step in zip(ends, steps)]

# No file has this op. The reader puts it where a file from before rank 0 records the shape [1].
legacy.at_least_1d:
  inputs: [x]
  parts: [x]
  emit: at_rank(x, 1)

legacy.range:
  inputs: [start, end, step]
  emit: pd.arange(start, end, step, dtype=start.dtype)
  examples:
    - {call: "paddle.arange(1, paddle.shape(x)[1], 2, 'int32')", x: "float32[N, H]"}

legacy.flatten2:
  inputs: [x]
  attrs: [axis: int]
  emit: Flatten(x, axis=axis)
  examples:
    - {call: "op('flatten2', ['Out', 'XShape'], X=x, axis=2)[0]", x: "float32[N, 3, H, 2]"}

legacy.expand_as:
  inputs: [x, y]
  expects: 0 not in x.shape
  emit: pd.tile(x, [whole // part for whole, part in zip(sizes(y), sizes(x))])

legacy.one_hot:
  inputs: [x, num_classes: size]
  emit: pd.one_hot(squeeze(x, [-1]), num_classes)

legacy.lookup_table:
  inputs: [x, weight]
  attrs: [padding_idx: int]
  emit: pd.embedding(squeeze(x, [-1]), weight, padding_idx=padding_idx, sparse=False)
  examples:
    - {call: "op('lookup_table', Ids=i, W=w, padding_idx=1)", i: "int64[N, T, 1] in 0..4", w: "weight float32[4, 3]"}

legacy.pad2d:
  inputs: [x, paddings: sizes]
  attrs: [mode: [constant, reflect, edge], pad_value: float, data_format: layout]
  let:
    top, bottom, left, right: paddings
    pads: >
      [0, top, left, 0, 0, bottom, right, 0] if is_channels_last(data_format)
      else [0, 0, top, left, 0, 0, bottom, right]
  emit: Pad(x, pads, like(pad_value, x) if mode == "constant" else None, mode=mode)
  examples:
    - call: op("pad2d", X=x, paddings=[1, 0, 2, 3], pad_value=1.5)
      x: float32[N, 2, H, W]
      expect: np.pad(x, [(0, 0), (0, 0), (1, 0), (2, 3)], constant_values=1.5)
    - call: op("pad2d", X=x, paddings=[1, 0, 2, 3], mode="reflect", data_format="NHWC")
      x: float32[N, H, W, 2]
      expect: np.pad(x, [(0, 0), (1, 0), (2, 3), (0, 0)], "reflect")

legacy.pad_constant_like:
  inputs: [x, y]
  attrs: [pad_value: float]
  emit: Pad(y, [0] * y.rank + [whole - part for whole, part in zip(sizes(x), sizes(y))], like(pad_value, y))

# This is Darknet's reorg: it moves depth to space, and then reads the memory as if it had done the opposite.
legacy.space_to_depth:
  inputs: [x]
  attrs: [blocksize: int]
  expects: x.rank == 4 and blocksize > 1
  let:
    batch, channels, height, width: sizes(x)
  emit: >
    reshape(DepthToSpace(x, blocksize=blocksize),
            [batch, channels * blocksize * blocksize, height // blocksize, width // blocksize])

# The values come in the order in which they first occur.
legacy.unique_with_counts:
  inputs: [x]
  attrs: [dtype: [int32, int64]]
  misrecorded: the file gives the side results no integer type
  let:
    values, firsts, inverse, counts: pd.unique(x, axis=[], dtype="int64", outputs=4)
    order: pd.argsort(firsts, axis=0, descending=False, stable=False, outputs=2)[1]
    places: ScatterElements(order, order, iota(size(order, 0)))
  emit: Gather(values, order), None, cast(Gather(places, inverse), dtype), cast(Gather(counts, order), dtype)
  examples:
    - {call: "op('unique_with_counts', ['Out', 'Index', 'Count'], X=x, dtype=2)", x: "int64[H] in 0..4"}
    - {call: "op('unique', ['Out', 'Index'], X=x, dtype=3)", x: "float32[H] = [2, -1, 2, 0.5, -1]"}

legacy.strided_slice:
  inputs: [input, starts: sizes, ends: sizes, strides: sizes]
  attrs: [axes: ints, decrease_axis: ints]
  skip: {infer_flags: only says which bounds are tensors}
  parts: [input]
  let:  # an index i is the range from i to i + 1, which fails for -1
    stops: >
      [choose(equal(start, -1), 2 ** 31 - 1, end) if axis in decrease_axis else end
       for axis, start, end in zip(axes, starts, open_ends(ends, strides))]
  emit: squeeze(pd.strided_slice(input, starts, stops, strides, axes=axes), decrease_axis)
  examples:
    - {call: "paddle.strided_slice(x, [0, 1], [0, 4], [2, -1], [1, -2])", x: "float32[N, H]"}
    - {call: "x[-1, ::-1]", x: "float32[N, H]"}
    - {call: "x[i, ::2]", x: "float32[N, H]", i: "int32[] = -1"}

legacy.set_value:
  inputs: [input, value_tensor: optional, starts: sizes, ends: sizes, steps: sizes]
  attrs: [axes: ints, decrease_axes: ints, none_axes: ints, shape: ints, values: numbers]
  lower: &assignment
    let:
      strides: steps or [1] * len(axes)
      content: pd.assign_value(shape=shape, dtype=input.dtype, values=values) if value_tensor is None else value_tensor
    emit: >
      pd.set_value_with_tensor(input, content, starts, open_ends(ends, strides), strides, axes=axes,
                               decrease_axes=decrease_axes, none_axes=none_axes)
  complex: *assignment
  examples:
    - {call: "paddle.static.setitem(x, np.s_[:, 1], 2.5)", x: "float32[N, H]"}
    - {call: "paddle.static.setitem(x, np.s_[:, ::-1], v)", x: "float32[N, 3]", v: "float32[3]"}

legacy.write_to_array:
  inputs: [array: array, x, i: size]
  emit: pd.array_write_(array, x, i)
  examples:
    - call: paddle.tensor.array_read(paddle.tensor.array_write(x, i), i)
      x: float32[N, 3]
      i: int64[1] = [1]
