# Resize, in its older signatures and axis by axis.
rewrites:
  - match: Resize
    below: 19
    pattern: resizing.resize
    examples:
      - {graph: "Resize(x, None, [1, 1, 1.5, 2], mode='linear')", x: "float32[N, 2, 4, W]", opset: 10}
      - {graph: "Resize(x, None, None, [5], axes=[2], mode='cubic')", x: "float32[N, 2, H, 3]", opset: 17}
