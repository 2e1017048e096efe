define:
  # Engines lose their precision far outside, and then overflow an int. Beyond these bounds no result changes.
  # Zero padding is common and fails only near 2^31 cells away, where no layer's output points.
  within_reach(grid, padding_mode):
    - when: padding_mode == "border"
      emit: Clip(grid, -1, 1)
    - emit: Clip(grid, -4, 4) if padding_mode == "zeros" and may_hold_nan(grid) else grid

grid_sample:
  inputs: [x, grid]
  attrs: [mode: [bilinear, nearest], padding_mode: [zeros, border, reflection], align_corners: bool]
  lower:
    - when: mode == "nearest" and padding_mode == "reflection"  # Paddle breaks a tie after reflecting, engines before
      let:
        extents: like(sizes(x)[:1:-1], grid)
      emit: at_cells(x, Round(grid_cells(grid, extents, padding_mode, align_corners)), extents)
    - emit: >
        GridSample(x, within_reach(grid, padding_mode), mode="linear" if mode == "bilinear" else mode,
                   padding_mode=padding_mode, align_corners=align_corners)
  examples:
    - call: &far |
        [F.grid_sample(x, grid, mode, padding, corners) for mode in ('bilinear', 'nearest')
         for padding in ('zeros', 'border') for corners in (False, True)]
      x: float32[N, 2, H, W]
      grid: float32[N, 3, 5, 2] = [1e4, 0.3, -3e6, 1e9, 0.2, -1e12, 1e30, 0.1, 0.4]
    - {call: *far, x: "float32[N, 2, 2, 1, W]", grid: "float32[N, 2, 3, 5, 3] = [1e4, 0.3, -3e6, 1e9, 0.2, -1e12, 0.1]"}
    - {call: "F.grid_sample(x, grid)", x: "float32[N, 2, H, W]", grid: "float32[N, 3, 4, 2] in -1.2..1.2"}
    - call: |
        [F.grid_sample(x, grid, mode, padding, corners) for mode in ('bilinear', 'nearest')
         for padding in ('zeros', 'border', 'reflection') for corners in (False, True)]
      x: float32[N, 2, H, W]
      grid: float32[N, K, 5, 2] in -4..4
    - call: |
        [F.grid_sample(x, grid, mode, padding, corners) for mode in ('bilinear', 'nearest')
         for padding in ('zeros', 'border', 'reflection') for corners in (False, True)]
      x: float32[N, 2, D, H, W]
      grid: float32[N, K, 3, 5, 3] in -3..3
    - call: F.grid_sample(x, grid, 'nearest'), F.grid_sample(x, grid, 'nearest', align_corners=False)  # ties
      x: float32[1, 1, 4, 4]
      grid: float32[1, 3, 5, 2] = [0, -1, 0.5, 1, -0.5, 0, 0]
    - call: "[F.grid_sample(x, grid, 'nearest', 'reflection', corners) for corners in (False, True)]"
      x: float32[N, 2, 4, 5]
      grid: float32[N, 5, 9, 2] = np.arange(-14, 15) / 4

affine_grid:
  inputs: [input, output_shape: sizes]
  attrs: [align_corners: bool]
  limits: with aligned corners and an axis of one cell, Paddle divides by zero and gives NaN; the result here is finite
  expects: len(output_shape) in (4, 5)
  emit: AffineGrid(input, [size(input, 0), *output_shape[1:]], align_corners=align_corners)
  examples:
    - {call: "F.affine_grid(t, [2, 1, 3, 4]), F.affine_grid(t, [2, 1, 1, 4], False)", t: "float32[?2, 2, 3]"}
    - {call: "F.affine_grid(t, paddle.shape(x), False)", t: "float32[N, 2, 3]", x: "float32[N, 2, H, W]"}
    - {call: "F.affine_grid(t, [2, 1, 3, 2, 4])", t: "float32[2, 3, 4]"}
