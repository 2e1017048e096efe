legacy.matmul:
  inputs: [x, y]
  attrs: [transpose_x: bool, transpose_y: bool, alpha: float]
  lower:
    - when: (x.rank == 1 and transpose_x) or (y.rank == 1 and transpose_y)
      refuse: a transposed vector, whose result has a shape that differs between releases
    - let:
        product: pd.matmul(x, y, transpose_x=transpose_x, transpose_y=transpose_y)
      emit: product if alpha == 1 else product * alpha
  examples:
    - {call: "op('matmul', X=x, Y=y, transpose_Y=True, alpha=0.125)", x: "float32[N, 2, H, 4]", y: "float32[N, 2, 3, 4]"}
    - {call: "op('matmul', X=x, Y=y, transpose_X=True)", x: "float32[N, 4, 3]", y: "float32[4, 2]"}
