legacy.matmul:
  inputs: [x, y]
  attrs: [transpose_x: bool, transpose_y: bool, alpha: float]
  lower:
    - when: (x.rank == 1 and transpose_x) or (y.rank == 1 and transpose_y)
      refuse: a transposed vector, whose result has a shape that differs between releases
    - emit: scaled(pd.matmul(x, y, transpose_x=transpose_x, transpose_y=transpose_y), alpha)
  examples:
    - {call: "op('matmul', X=x, Y=y, transpose_Y=True, alpha=0.125)", x: "float32[N, H, 4]", y: "float32[N, 3, 4]"}
    - {call: "op('matmul', X=x, Y=y, transpose_X=True)", x: "float32[N, 4, 3]", y: "float32[4, 2]"}

# Before rank 0, each row's product stays a row.
legacy.dot:
  inputs: [x, y]
  lower: &rows
    let:
      product: pd.dot(x, y)
    emit: pd.unsqueeze(product, [1]) if recorded_rank() == x.rank == 2 else product
  complex: *rows
  examples:
    - {call: "paddle.dot(x, x)", x: "float32[N, 4]"}

legacy.lu:
  inputs: [x]
  attrs: [pivot: bool]
  let:
    factors, pivots, infos: pd.lu(x, pivot=pivot, outputs=3)
  emit: factors, pivots, at_rank(infos, 1)
  examples:
    - {call: "paddle.linalg.lu(x, get_infos=True)", x: "float32[3, 3]"}

legacy.cos_sim:
  inputs: [x, y]
  let:
    a, b: "[Flatten(side, axis=1) for side in (x, y)]"
  emit: ReduceSum(a * b, [1]) / (ReduceL2(a, [1]) * ReduceL2(b, [1]))

legacy.fsp:
  inputs: [x, y]
  expects: x.rank == y.rank == 4
  let:
    cells: size(x, 2) * size(x, 3)
    a, b: "[reshape(side, [*sizes(side)[:2], cells]) for side in (x, y)]"
  emit: a @ swap_axes(b, 1, 2) / like(cells, x)
  examples:
    - {call: "op('fsp', X=x, Y=y)", x: "float32[N, 4, H, W]", y: "float32[N, 3, H, W]"}

legacy.lstm_unit:
  inputs: [x, c_prev]
  attrs: [forget_bias: float]
  expects: x.rank == c_prev.rank == 2
  let:
    width: size(c_prev, 1)
    admit, keep, show, fresh: "[narrow(x, 1, gate * width, (gate + 1) * width) for gate in range(4)]"
    cell: Sigmoid(keep + forget_bias) * c_prev + Sigmoid(admit) * Tanh(fresh)
  emit: cell, Sigmoid(show) * Tanh(cell)
