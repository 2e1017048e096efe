define:
  # A negative size asks for the least image that the windows cover.
  unpooled_size(asked, extent, width, stride, pad): >
    (extent - 1) * stride - 2 * pad + width if is_static(asked) and asked < 0 else asked

  unpooled(x, indices, output_size, kernel, strides, paddings):
    let:
      extents: >
        [unpooled_size(*axis) for axis in zip(output_size[2 - x.rank:], sizes(x)[2:], kernel, strides, paddings)]
      rows: "[*sizes(x)[:2], prod(sizes(x)[2:])]"
      zeros: full([*sizes(x)[:2], prod(extents)], 0, x.dtype)
    emit: reshape(ScatterElements(zeros, reshape(indices, rows), reshape(x, rows), axis=2), sizes(x)[:2] + extents)

unpool:
  inputs: [x, indices, output_size: sizes]
  attrs: [ksize: ints, strides: ints, padding: ints]
  require: {data_format: NCHW}
  emit: unpooled(x, indices, output_size, ksize, strides, padding)
  examples:
    - {call: "F.max_unpool2d(*F.max_pool2d(x, 2, return_mask=True), 2)", x: "float32[N, 2, 6, 8]"}
    - call: |
        pooled, places = F.max_pool2d(x, 3, 2, 1, return_mask=True)
        F.max_unpool2d(pooled, places, 3, 2, 1, output_size=[paddle.shape(x)[2], paddle.shape(x)[3]])
      x: float32[N, 2, H, W]

unpool3d:
  inputs: [x, indices]
  attrs: [ksize: ints, strides: ints, paddings: ints, output_size: ints]
  require: {data_format: NCDHW}
  emit: unpooled(x, indices, output_size, ksize, strides, paddings)
  examples:
    - {call: "F.max_unpool3d(*F.max_pool3d(x, 2, return_mask=True), 2)", x: "float32[N, 2, 4, 6, 2]"}
    - call: paddle._C_ops.unpool3d(x, places, [3, 2, 2], [2, 2, 1], [1, 0, 0], [-1, -1, -1], 'NCDHW')
      x: float32[1, 1, 2, 2, 2]
      places: int32[1, 1, 2, 2, 2] = range(0, 32, 4)
      expect: y = np.zeros(36, 'float32'); y[:32:4] = x.ravel(); y.reshape(1, 1, 3, 4, 3)
