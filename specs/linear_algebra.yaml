define:
  oriented(x, is_transposed): swap_axes(x, -1, -2) if is_transposed and x.rank > 1 else x

matmul:
  inputs: [x, y]
  attrs: [transpose_x: bool, transpose_y: bool]
  emit: oriented(x, transpose_x) @ oriented(y, transpose_y)
  examples:
    - {call: "x @ w", x: "float32[N, H, 4]", w: "weight float32[4, 5]"}
    - {call: "paddle.matmul(x, y, True, True)", x: "float32[N, 1, 4, 3]", y: "float32[2, 5, 4]"}
    - {call: "paddle.matmul(x, y, transpose_y=True)", x: "float32[N, 4]", y: "float32[4]"}
    - {call: "x @ y", x: "float32[H]", y: "float32[H]"}
