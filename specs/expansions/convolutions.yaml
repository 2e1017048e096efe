# Convolution, for the forms that an engine lacks, such as computed weights.
rewrites:
  - match: Conv
    pattern: convolutions.conv
    examples:
      - graph: Conv(x, w, b, strides=[2, 1], dilations=[1, 2], pads=[0, 3, 1, 0], group=2)
        x: "float32[N, 4, H, W]"
        w: "float32[6, 2, 3, 2]"
        b: "float32[6]"
      - {graph: "Conv(x, w, auto_pad='SAME_UPPER', strides=[2])", x: "float32[N, 4, H]", w: "float32[2, 4, 3]", reference: engine}
      - {graph: "Conv(x, w)", x: "float32[N, 4, H]", w: "float32[T, 4, 1]"}
