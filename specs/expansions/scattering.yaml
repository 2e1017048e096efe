# Writing by position.
rewrites:
  - match: ScatterElements
    below: 18
    pattern: scattering.scatter_elements
    examples:
      - graph: ScatterElements(x, indices, updates, axis=1, reduction="max")
        x: "float32[N, 3]"
        indices: "int64[N, 5] in -3..3"
        updates: "float32[N, 5]"

  - match: ScatterND
    below: 18
    pattern: scattering.scatter_nd
    examples:
      - graph: ScatterND(x, indices, updates, reduction="add")
        x: "float32[3, N]"
        indices: "int64[5, 1] in -3..3"
        updates: "float32[5, N]"
        opset: 15

  - match: Col2Im
    pattern: scattering.col2im
    examples: [{graph: "Col2Im(x, [4, 3], [2, 2])", x: "float32[N, 8, 6]"}]
