# What current ops meant up to some release of Paddle 3. specs/releases/changes.yaml says until when.
# At the end are ops of Paddle 3 whose legacy form differs.
define:
  rounded_away(x): Where(Equal(Abs(x - Round(x)), 0.5), x + Sign(x) * 0.5, Round(x))

legacy.round:
  inputs: [x]
  attrs: [decimals: int]
  parts: [x]
  lower:
    - when: not is_float(x)
      emit: x
    - when: decimals == 0
      emit: rounded_away(x)
    - let:
        unit: like(10, x) ** abs(decimals)
      emit: rounded_away(x * unit) / unit if decimals > 0 else rounded_away(x / unit) * unit
  examples:
    - {call: "paddle.round(x)", x: "float32[N, 9] = [0.5, -0.5, 1.5, -2.5, 0.49999997, 2.6, 8388609, -inf, nan]"}

legacy.digamma:
  inputs: [x]
  emit: Where(Equal(x, 0), nan, pd.digamma(x))
  examples:
    - {call: "paddle.digamma(x)", x: "float32[N, 4] = [0, 1, -1, -0.5]"}

legacy.hard_shrink:
  inputs: [x]
  attrs: [threshold: float]
  emit: Where(Abs(x) <= threshold, 0, x)
  examples:
    - {call: "F.hardshrink(x)", x: "float32[N, 5] = [0.5, -0.5, 0.3, -1, nan]"}

legacy.trace:
  inputs: [x]
  attrs: [offset: int, axis1: int, axis2: int]
  parts: [x]
  let:
    first, second: sorted(axes_in(x, [axis1, axis2]))
  emit: pd.trace(x, offset=offset, axis1=first, axis2=second)
  examples:
    - {call: "paddle.trace(x, -1, -1, 0), paddle.trace(x, 1, 1, 2)", x: "float32[N, H, 4]"}

legacy.narrow_rank:
  inputs: [x]
  attrs: [tol: float, use_default_tol: bool, hermitian: bool]
  misrecorded: &float the rank is recorded as float32
  emit: &rank cast(pd.matrix_rank(x, tol=tol, use_default_tol=use_default_tol, hermitian=hermitian), "int32")
  complex: *rank
  examples:
    - {call: "paddle.linalg.matrix_rank(x)", x: "float32[N, 3, 4]"}

legacy.narrow_rank_tol:
  inputs: [x, atol_tensor]
  attrs: [use_default_tol: bool, hermitian: bool]
  misrecorded: *float
  emit: &tol cast(pd.matrix_rank_tol(x, atol_tensor, use_default_tol=use_default_tol, hermitian=hermitian), "int32")
  complex: *tol
  examples:
    - {call: "paddle.linalg.matrix_rank(x, t)", x: "float32[N, 3, 4]", t: "float32[1] = [1]"}

legacy.narrow_rank_atol_rtol:
  inputs: [x, atol, rtol: optional]
  attrs: [hermitian: bool]
  misrecorded: *float
  emit: &both cast(pd.matrix_rank_atol_rtol(x, atol, rtol, hermitian=hermitian), "int32")
  complex: *both

legacy.grid_sample:
  inputs: [x, grid]
  attrs: [mode: [bilinear, nearest], padding_mode: [zeros, border, reflection], align_corners: bool]
  lower:
    - when: mode != "nearest"
      emit: pd.grid_sample(x, grid, mode=mode, padding_mode=padding_mode, align_corners=align_corners)
    - let:
        extents: like(sizes(x)[:1:-1], grid)
        cells: grid_cells(grid, extents, padding_mode, align_corners)
        # In a volume, what lies beyond the centre of an outer cell is outside already.
        chosen: rounded_away(cells if x.rank == 4 else Where((cells < 0) | (cells > extents - 1), -1, cells))
      emit: at_cells(x, chosen, extents)
  examples:
    - call: &every |
        [F.grid_sample(x, grid, 'nearest', padding, corners)
         for padding in ('zeros', 'border', 'reflection') for corners in (False, True)]
      x: float32[N, 2, 4, 5]
      grid: float32[N, 5, 9, 2] = np.arange(-14, 15) / 4
    - {call: *every, x: "float32[N, 1, 2, 4, 5]", grid: "float32[N, 4, 5, 9, 3] = np.arange(87) % 29 / 8 - 1.75"}
    - {call: *every, x: "float32[N, 1, 1, W]", grid: "float32[N, 3, 5, 2] in -3..3"}

legacy.range_v2:
  inputs: [start, end, step]
  emit: pd.range_v2(start, end, step, dtype=start.dtype)

legacy.exponential:
  inputs: [x]
  attrs: [lam: float]
  emit: pd.exponential_(x, lam=lam)
  examples:
    - {call: "op('exponential', X=x, **{'lambda': 2.0})", x: "float32[N, 3]", check: shape}
