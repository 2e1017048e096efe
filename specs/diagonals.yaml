tril:
  inputs: [x]
  attrs: [diagonal: int]
  parts: [x]
  emit: Trilu(x, diagonal or None, upper=0)
  examples:
    - {call: "paddle.tril(x), paddle.tril(x, -2), paddle.tril(y, 1)", x: "float32[N, H, 4]", y: "bool[H, W]"}

triu:
  inputs: [x]
  attrs: [diagonal: int]
  parts: [x]
  emit: Trilu(x, diagonal or None)
  examples:
    - {call: "paddle.triu(x), paddle.triu(x, -2), paddle.triu(y, 1)", x: "float32[N, H, 4]", y: "bool[H, W]"}
