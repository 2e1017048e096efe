# Ops that move the cells of an image between its channels, its spatial axes and its neighbors in time.
define:
  shuffled_channels(x, groups, axis):
    expects: groups > 0
    let:
      split: reshape(x, [*sizes(x)[:axis], groups, size(x, axis) // groups, *sizes(x)[axis + 1:]])
    emit: reshape(swap_axes(split, axis, axis + 1), sizes(x))

  # The index of each cell of each window, as [cell, window].
  patch_indices(extent, reach, stride, gap): >
    unsqueeze(Range(0, reach, gap), [1]) + iota(window_count(extent - reach, stride)) * stride

  # [batch, channel, row in the patch, row of patches, column in the patch, column of patches]
  patches(x, kernel, strides, paddings, dilations):
    expects: >
      x.rank == len(paddings) == 4 and len(kernel) == len(strides) == len(dilations) == 2 and min(kernel + strides +
      dilations) > 0
    let:
      reaches: "[(width - 1) * gap + 1 for width, gap in zip(kernel, dilations)]"
      padded: pad_spatial(x, paddings[:2], trailing_pads(x, reaches, strides, paddings[:2], paddings[2:]))
    emit: take_spatial(padded, [patch_indices(*axis) for axis in zip(sizes(padded)[2:], reaches, strides, dilations)])

  share_of(channels, ratio): entries(cast(cast(channels, "float32") * ratio, "int64"))[0]

  window_at(x, top, left, rows, columns): Slice(x, [top, left], [top + rows, left + columns], [2, 3])

pixel_shuffle:
  inputs: [x]
  attrs: [upscale_factor: int, data_format: layout]
  expects: upscale_factor > 0
  emit: to_layout(DepthToSpace(channels_first(x, data_format), blocksize=upscale_factor, mode="CRD"), data_format)
  examples:
    - {call: "F.pixel_shuffle(x, 2)", x: "float32[N, 12, H, W]"}
    - {call: "F.pixel_shuffle(x, 3, 'NHWC')", x: "float64[N, H, W, 18]"}

pixel_unshuffle:  # SpaceToDepth would order the channels differently
  inputs: [x]
  attrs: [downscale_factor: int, data_format: layout]
  expects: downscale_factor > 0
  let:
    image: channels_first(x, data_format)
    batch, channels, height, width: sizes(image)
    side: downscale_factor
    blocks: transpose(reshape(image, [batch, channels, height // side, side, width // side, side]), [0, 1, 3, 5, 2, 4])
  emit: to_layout(reshape(blocks, [batch, channels * side * side, height // side, width // side]), data_format)
  examples:
    - {call: "F.pixel_unshuffle(x, 2)", x: "float32[N, 3, 4, 6]"}
    - {call: "F.pixel_unshuffle(x, 3, 'NHWC')", x: "float32[N, 6, 9, 2]"}

channel_shuffle:
  inputs: [x]
  attrs: [groups: int, data_format: layout]
  emit: shuffled_channels(x, groups, x.rank - 1 if is_channels_last(data_format) else 1)
  examples:
    - {call: "F.channel_shuffle(x, 3)", x: "float32[N, 6, H, W]"}
    - {call: "F.channel_shuffle(x, 2, 'NHWC')", x: "float32[N, H, 3, 6]"}

shuffle_channel:
  inputs: [x]
  attrs: [group: int]
  emit: shuffled_channels(x, group, 1)
  examples:
    - {call: "paddle._C_ops.shuffle_channel(x, 3)", x: "float32[N, 6, H, W]"}

temporal_shift:  # one share of the channels comes from the frame before, and one from the frame after
  inputs: [x]
  attrs: [seg_num: int, shift_ratio: float, data_format: layout]
  expects: seg_num > 0
  let:
    clips: reshape(x, [size(x, 0) // seg_num, seg_num, *sizes(x)[1:]])
    axis: 4 if is_channels_last(data_format) else 2
    first: share_of(size(clips, axis), shift_ratio)
    second: share_of(size(clips, axis) * 2, shift_ratio)
    padded: Pad(narrow(clips, axis, 0, second), [0, 1, 0, 0, 0] * 2)
    earlier: Slice(padded, [0, 0], [seg_num, first], [1, axis])
    later: Slice(padded, [2, first], [seg_num + 2, second], [1, axis])
  emit: reshape(Concat(earlier, later, narrow(clips, axis, second), axis=axis), sizes(x))
  examples:
    - {call: "F.temporal_shift(x, 2, 0.2)", x: "float32[K, L, 2, W]"}
    - {call: "F.temporal_shift(x, 3, data_format='NHWC')", x: "float32[W, H, 2, 8]"}
    - {call: "F.temporal_shift(x, 2, 0.2)", x: "float32[K, 4, 2, 2]"}

unfold:
  inputs: [x]
  attrs: [kernel_sizes: ints, strides: ints, paddings: ints, dilations: ints]
  let:
    cells: transpose(patches(x, kernel_sizes, strides, paddings, dilations), [0, 1, 2, 4, 3, 5])
  emit: reshape(cells, [size(x, 0), prod(sizes(cells)[1:4]), prod(sizes(cells)[4:])])
  examples:
    - {call: "F.unfold(x, 3, 2)", x: "float32[N, 2, 2, 4]"}  # the window overhangs
    - {call: "F.unfold(x, 3, 1, 1)", x: "float32[N, 2, H, W]"}
    - {call: "F.unfold(x, [2, 3], [2, 1], [0, 1, 2, 3], [1, 2])", x: "float64[N, C, H, W]"}

fold:
  inputs: [x]
  attrs: [output_sizes: ints, kernel_sizes: ints, strides: ints, paddings: ints, dilations: ints]
  parts: [x]
  expects: >
    len(output_sizes) == len(kernel_sizes) == len(strides) == len(dilations) == 2 and len(paddings) == 4 and
    min(kernel_sizes + strides + dilations) > 0
  emit: Col2Im(x, output_sizes, kernel_sizes, strides=strides, pads=paddings, dilations=dilations)
  examples:
    - {call: "F.fold(x, [4, 5], 2)", x: "float32[2, 12, 12]"}
    - {call: "paddle._C_ops.fold(x, [4, 5], [2, 2], [1, 1], [0] * 4, [1, 1])", x: "float32[N, 12, 12]"}
    - {call: "F.fold(x, [5, 6], [2, 3], [2, 1], [1, 2], [1, 2])", x: "complex64[2, 12, 18]"}

im2sequence:
  inputs: [x, y: optional]
  attrs: [kernels: ints, strides: ints, paddings: ints]
  skip: {out_stride: "applies only to y, which is refused"}
  lower:
    - when: y is not None
      refuse: images of different real sizes give sequences of different lengths
    - let:
        cells: transpose(patches(x, kernels, strides, paddings, [1, 1]), [0, 3, 5, 1, 2, 4])
      emit: as_matrix(cells, 3)
  examples:
    - call: paddle._C_ops.im2sequence(x, None, [2, 3], [2, 1], [0, 1, 1, 0], [1, 1])
      x: float32[N, 2, H, W]
      reference: eager  # the executor cannot return a tensor that carries sequence lengths

correlation:  # one channel for each displacement of the second image against the first
  inputs: [input1, input2]
  attrs: [pad_size: int, kernel_size: int, max_displacement: int, stride1: int, stride2: int]
  require: {corr_type_multiply: 1}
  expects: min(kernel_size, stride1, stride2) > 0
  lower:
    - when: kernel_size != 1
      refuse: with a kernel wider than one cell, Paddle can read outside its images
    - let:
        first: pad_spatial(input1, [pad_size] * 2, [pad_size] * 2)
        second: pad_spatial(input2, [pad_size] * 2, [pad_size] * 2)
        rows, columns: "[extent - 2 * max_displacement for extent in sizes(first)[2:]]"
        offsets: range(max_displacement % stride2, 2 * max_displacement + 1, stride2)
        center: window_at(first, max_displacement, max_displacement, rows, columns)
        means: >
          [ReduceMean(center * window_at(second, top, left, rows, columns), [1]) for top in offsets for left in offsets]
        dense: Concat(*means, axis=1)
      emit: dense if stride1 == 1 else Slice(dense, [0, 0], [rows, columns], [2, 3], [stride1] * 2)
  examples:  # only a GPU runs this
    - call: paddle._C_ops.correlation(x, y, 4, 1, 4, 2, 2, 1)
      expect: |
        shifted = [np.pad(y, [(0, 0), (0, 0), (4, 4), (4, 4)])[:, :, i:i + 7, j:j + 8]
                   for i in range(0, 9, 2) for j in range(0, 9, 2)]
        np.stack([(x * each).mean(1) for each in shifted], 1)[:, :, ::2, ::2]
      x: float32[N, 3, 7, 8]
      y: float32[N, 3, 7, 8]
    - {call: "paddle._C_ops.correlation(x, x, 4, 3, 2, 1, 1, 1)", x: "float32[N, 3, 7, 8]", refused: wider than one}
