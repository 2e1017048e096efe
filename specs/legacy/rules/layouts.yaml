# Paddle's codes are 1 for NHWC and 2 for NCHW.
legacy.transfer_layout:
  inputs: [x]
  attrs: [src_layout: [1, 2], dst_layout: [1, 2]]
  expects: x.rank == 4
  emit: x if src_layout == dst_layout else transpose(x, [0, 2, 3, 1] if dst_layout == 1 else [0, 3, 1, 2])
  examples:
    - call: |
        y = op('transfer_layout', X=x, src_layout=2, dst_layout=1)
        y, op('transfer_layout', X=y, src_layout=1, dst_layout=2)
      x: float32[N, 3, H, W]
