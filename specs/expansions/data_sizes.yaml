# Sizes that are known only at run time, for an engine that works its shapes out as it loads.
rewrites:
  - match: Shape
    pattern: data_sizes.shape
    examples: [{graph: Shape(x), x: "float32[Z, 3, H]"}]

  - match: Size(x)
    emit: cast(count_of(sizes(x)), "int64")
    examples: [{x: "float32[N, 3]"}]

  - match: Expand(_, shape)
    when: not is_constant(shape)
    pattern: data_sizes.expand
    examples: [{graph: "Expand(x, shape)", x: "float32[1, 3]", shape: "int64[3] = [2, 4, 1]"}]

  - match: Reshape
    pattern: data_sizes.reshape
    examples: [{graph: "Reshape(x, shape)", x: "float32[24]", shape: "int64[3] = [2, -1, 4]"}]

  - match: Tile(_, repeats)
    when: not is_constant(repeats)
    pattern: data_sizes.tile
    examples: [{graph: "Tile(x, repeats)", x: "float32[N, 3]", repeats: "int64[2] = [2, 3]"}]
