define:
  # The diagonal on which each element of a matrix lies.
  offsets(rows, columns): iota(columns) - unsqueeze(iota(rows), [1])
  lower_count(rows, columns, offset): sum([min(max(row + offset + 1, 0), columns) for row in range(rows)])
  matrices_last(x, row_axis, column_axis):
    let:
      pair: axes_in(x, [row_axis, column_axis])
    emit: "[axis for axis in range(x.rank) if axis not in pair] + pair"
  matrices_back(x, row_axis, column_axis): >
    transpose(x, [position for axis, position in sorted(zip(matrices_last(x, row_axis, column_axis), range(x.rank)))])
  # Where a diagonal lies in a flattened matrix.
  diagonal_positions(matrices, offset):
    let:
      rows, columns: sizes(matrices)[-2:]
      length: max(min(rows - max(-offset, 0), columns - max(offset, 0)), 0)
    emit: iota(length) * (columns + 1) + (offset if offset >= 0 else columns * -offset)
  on_diagonal(x, offset, padding):
    let:
      by_column: Pad(x, [*[0] * (x.rank - 1), max(offset, 0), *[0] * (x.rank - 1), max(-offset, 0)]) if offset else x
      side: size(by_column, -1)
    emit: Where(Equal(offsets(side, side), offset), unsqueeze(by_column, [-2]), like(padding, x))
  to_or_from_diagonal(x, offset, padding): >
    pd.diagonal(x, offset=offset, axis1=0, axis2=1) if x.rank == 2 else on_diagonal(at_rank(x, 1), offset, padding)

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

eye:
  inputs: [num_rows: size, num_columns: size]
  attrs: [dtype: dtype]
  let:
    columns: num_columns if is_size(num_columns) else choose(equal(num_columns, -1), num_rows, num_columns)
  emit: converted(Equal(offsets(num_rows, columns), 0), dtype)
  examples:
    - {call: "paddle.eye(paddle.shape(x)[0], 3), paddle.eye(paddle.shape(x)[1], dtype='int64')", x: "float32[Z, H]"}
    - {call: "paddle.eye(2, dtype='complex64')"}

tril_indices:
  inputs: []
  attrs: [rows: int, cols: int, offset: int, dtype: dtype]
  emit: cast(reshape(NonZero(offsets(rows, cols) <= offset), [2, lower_count(rows, cols, offset)]), dtype)
  examples:
    - {call: "paddle.tril_indices(4, 3, -1), paddle.tril_indices(2, 4, 1, 'int32'), paddle.tril_indices(2, 2, -2)"}

triu_indices:
  inputs: []
  attrs: [row: int, col: int, offset: int, dtype: dtype]
  emit: cast(reshape(NonZero(offsets(row, col) >= offset), [2, lower_count(col, row, -offset)]), dtype)
  examples:
    - {call: "paddle.triu_indices(4, 3, -1), paddle.triu_indices(2, 4, 1, 'int32'), paddle.triu_indices(0, 2)"}

diag:
  inputs: [x]
  attrs: [offset: int, padding_value: float]
  emit: to_or_from_diagonal(x, offset, padding_value)
  complex: complex_of(to_or_from_diagonal(real(x), offset, padding_value), to_or_from_diagonal(imag(x), offset, 0))
  examples:
    - {call: "paddle.diag(x), paddle.diag(x, -1, 2.5), paddle.diag(y, 2)", x: "int32[N]", y: "float32[]"}
    - {call: "paddle.diag(x, 1), paddle.diag(x, -5)", x: "float32[N, H]"}
    - {call: "paddle.diag(x, 1, 2.5)", x: "complex64[N]"}

diag_embed:
  inputs: [input]
  attrs: [offset: int, dim1: int, dim2: int]
  parts: [input]
  emit: matrices_back(on_diagonal(input, offset, 0), dim1, dim2)
  examples:
    - {call: "paddle.diag_embed(x), paddle.diag_embed(x, -2, 0, 2), paddle.diag_embed(x, 1, -1, 1)", x: "int64[N, H]"}
    - {call: "paddle.diag_embed(x, 1)", x: "float32[Z] = [inf, nan]"}

diagonal:
  inputs: [x]
  attrs: [offset: int, axis1: int, axis2: int]
  parts: [x]
  let:
    matrices: transpose(x, matrices_last(x, axis1, axis2))
  emit: Gather(pd.flatten(matrices, start_axis=-2, stop_axis=-1), diagonal_positions(matrices, offset), axis=-1)
  examples:
    - {call: "x.diagonal(), x.diagonal(2, -1, 0), x.diagonal(-1, 0, 2), x.diagonal(11)", x: "float32[H, Z, 3]"}
    - {call: "x.diagonal(-1)", x: "complex64[H, N]"}

fill_diagonal:
  inputs: [x]
  attrs: [value: float, offset: int, wrap: bool]
  let:
    columns: size(x, 1)
    stride: sum([prod(sizes(x)[axis + 1:]) for axis in range(x.rank)])
    main: Range(0, prod(sizes(x)) if wrap else min(prod(sizes(x)), columns * columns), stride)
    column: main % max(columns, 1) + offset
    positions: Compress(main + offset, (column >= 0) & (column < columns), axis=0) if offset else main
  emit: reshape(ScatterElements(flatten(x), positions, full_like(positions, value, x.dtype)), sizes(x))
  examples:
    - call: "[paddle._C_ops.fill_diagonal(x, 2.5, offset, wrap) for offset in (0, 1, -1) for wrap in (False, True)]"
      x: float32[H, W]
      sizes: {H: [7, 2], W: [3, 5]}
    - {call: "paddle._C_ops.fill_diagonal_(x * 2, 2.5, 0, True)", x: "int32[N, N, N]"}

fill_diagonal_tensor:
  inputs: [x, y]
  attrs: [offset: int, dim1: int, dim2: int]
  parts: [x, y]
  let:
    matrices: transpose(x, matrices_last(x, dim1, dim2))
    positions: diagonal_positions(matrices, offset)
    shape: sizes(matrices)[:-2] + sizes(positions)
    flat: pd.flatten(matrices, start_axis=-2, stop_axis=-1)
    written: ScatterElements(flat, expand(positions, shape), reshape(y, shape), axis=-1)
  emit: matrices_back(reshape(written, sizes(matrices)), dim1, dim2)
  examples:
    - {call: "paddle._C_ops.fill_diagonal_tensor(x, y, 1, 2, 0)", x: "float32[H, N, 2]", y: "float32[N, 2]"}
    - {call: "paddle.diagonal_scatter(x, y, -1)", x: "complex64[3, 4]", y: "complex64[2]"}
