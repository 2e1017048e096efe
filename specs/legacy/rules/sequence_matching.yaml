# Text matching. For each pair of sequences, a map has channels, a row for each word of one, and a column for each word
# of the other. The maps of a batch lie end to end in one column.
define:
  # Whether each cell of the maps, padded to [batch, 1, height, width], is a real one.
  is_inside(heights, widths, height, width): >
    (along(iota(height), 2, 4) < along(heights, 0, 4)) & (iota(width) < along(widths, 0, 4))

  paired(row, column):
    let:
      heights, widths: only_lengths_of(row), only_lengths_of(column)
    emit: "[heights, provided(widths, agree(size(heights, 0), size(widths, 0)), 'the numbers of sequences must agree')]"

  padded_maps(x, channels, heights, widths, least_width, fill):
    let:
      height, width: max(longest(heights), 1), max(longest(widths), least_width)
      is_whole: Equal(lengths_of(x), heights * widths * channels)
      starts: provided(first_rows(lengths_of(x)), is_whole, "each map must have a cell for each pair of words")
      lines: along(iota(channels), 1, 4) * along(heights, 0, 4) + along(iota(height), 2, 4)
      cells: along(starts, 0, 4) + lines * along(widths, 0, 4) + iota(width)
    emit: Gather(with_spare_row(flatten(x), fill), Where(is_inside(heights, widths, height, width), cells, size(x, 0)))

  unpadded_maps(maps, heights, widths):
    let:
      is_kept: expand(is_inside(heights, widths, *sizes(maps)[2:]), sizes(maps))
    emit: with_lengths(unsqueeze(kept_rows(flatten(maps), is_kept), [1]), heights * widths * size(maps, 1))

legacy.match_matrix_tensor:
  inputs: [x: sequences, y: sequences, w]
  skip: {dim_t: the weight has it}
  expects: x.rank == y.rank == 2 and w.rank == 3
  let:
    heights, widths: paired(x, y)
    mixed: reshape(x @ Flatten(w, axis=1), [size(x, 0), *sizes(w)[1:]])
    maps: swap_axes(padded(mixed, heights), 1, 2) @ unsqueeze(swap_axes(padded(y, widths), 1, 2), [1])
  emit: unpadded_maps(maps, heights, widths), reshape(mixed, [-1, 1])
  examples:
    - call: |
        left, right = (paddle.static.nn.sequence_unpad(x, lengths) for lengths in (m, n))
        op("match_matrix_tensor", ["Out", "Tmp"], X=left, Y=right, W=w, dim_t=3)
      x: &words float32[3, T, 2]
      m: &heights int64[3] = [1, 4, 2]
      n: &widths int64[3] = [3, 2, 1]
      w: weight float32[2, 3, 2]

legacy.var_conv_2d:
  inputs: [x: sequences, row: sequences, column: sequences, w]
  attrs: [channels: int, filters: int, kernel_h: int, kernel_w: int, stride_h: int, stride_w: int]
  expects: min(channels, filters, kernel_h, kernel_w, stride_h, stride_w) > 0
  let:
    heights, widths: paired(row, column)
    kernels: reshape(w, [filters, channels, kernel_h, kernel_w])
    pads: "[kernel_h // 2, kernel_w // 2, (kernel_h - 1) // 2, (kernel_w - 1) // 2]"
    maps: Conv(padded_maps(x, channels, heights, widths, 1, 0), kernels, pads=pads, strides=[stride_h, stride_w])
  emit: unpadded_maps(maps, ceil_div(heights, stride_h), ceil_div(widths, stride_w))
  examples:
    - call: |
        maps, left, right = (paddle.static.nn.sequence_unpad(*pair) for pair in ((cells, m * n), (x, m), (x, n)))
        options = dict(InputChannel=1, OutputChannel=3, KernelH=2, KernelW=3, StrideH=2, StrideW=1)
        op("var_conv_2d", ["Out", "Col"], X=maps, ROW=left, COLUMN=right, W=w, **options)[0]
      cells: float32[3, 8, 1]
      x: *words
      m: *heights
      n: *widths
      w: weight float32[3, 6]

legacy.sequence_topk_avg_pooling:
  inputs: [x: sequences, row: sequences, column: sequences]
  attrs: [topks: ints, channel_num: int]
  expects: topks and 0 < min(topks) and max(topks) == topks[-1] < 65536 and channel_num > 0
  let:
    heights, widths: paired(row, column)
    best: TopK(padded_maps(x, channel_num, heights, widths, topks[-1], lowest(x)), [topks[-1]])[0]
    # A line with fewer than k cells is still divided by k.
    weights: like(unsqueeze(iota(topks[-1]), [1]) < topks, x) / like(topks, x)
    means: Where(iota(topks[-1]) < along(widths, 0, 4), best, 0) @ weights
    lines: unpadded(swap_axes(means, 1, 2), heights, size(row, 0))
  emit: with_lengths(reshape(lines, [size(row, 0), channel_num * len(topks)]), heights)
