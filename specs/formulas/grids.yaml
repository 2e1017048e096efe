define:
  # Where a grid points, in cells. `extents` has the size of the axis that each coordinate belongs to.
  grid_cells(grid, extents, padding_mode, align_corners):
    let:
      last: extents - 1
      raw: (grid + 1) * (last * 0.5) if align_corners else (grid + 1) * (extents * 0.5) - 0.5
    lower:
      - when: padding_mode == "zeros"
        emit: raw
      - when: padding_mode == "border"
        emit: Min(Max(raw, 0), last)
      - let:
          period, margin: (Max(last, 1) * 2, 0) if align_corners else (extents * 2, 0.5)
          distance: Abs(raw + margin)
          rest: distance - Floor(distance / period) * period
        emit: Min(Max(Min(rest, period - rest) - margin, 0), last)

  # Sample at the very centres of these cells, where no tie is left to an engine. Outside lies zero.
  at_cells(x, cells, extents): GridSample(x, Clip((cells * 2 + 1) / extents - 1, -4, 4), mode="nearest")
