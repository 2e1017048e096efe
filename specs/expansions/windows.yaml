# Ops on windows of an image, through plainer ones.
rewrites:
  - match: ConvTranspose
    pattern: windows.conv_transpose
    examples:
      - graph: ConvTranspose(x, w, b, strides=[2, 3], dilations=[2, 1], pads=[0, 3, 1, 0], output_padding=[1, 0], group=2)
        x: "float32[N, 4, 3, 4]"
        w: "weight float32[4, 3, 2, 3]"
        b: "weight float32[6]"
        reference: engine
      - {graph: "ConvTranspose(x, w, strides=[2])", x: "float32[N, 2, W]", w: "float32[2, 3, 4]", reference: engine}

  - match: MaxPool
    pattern: windows.max_pool
    examples:
      - graph: MaxPool(x, kernel_shape=[2, 3], strides=[2, 1], dilations=[2, 1], pads=[1, 0, 0, 2], outputs=2)
        x: "float32[N, 2, 5, 4] in 0..3"
        reference: engine
      - {graph: "MaxPool(x, kernel_shape=[3], strides=[2], ceil_mode=1)", x: "float32[N, 2, 6]", reference: engine}
