# Reading an image between its pixels, and pooling regions of it.
rewrites:
  - match: AffineGrid
    pattern: sampling.affine_grid
    examples: [{graph: "AffineGrid(theta, [2, 1, 3, 4])", theta: "float32[2, 2, 3]"}]

  - match: DeformConv
    pattern: sampling.deform_conv
    examples:
      - graph: DeformConv(x, w, offset)
        x: "float32[N, 2, 4, 4]"
        w: "weight float32[3, 2, 2, 2]"
        offset: "float32[N, 8, 3, 3]"

  - match: GridSample
    below: 20
    pattern: sampling.grid_sample
    examples: [{graph: "GridSample(x, grid)", x: "float32[N, 2, H, W]", grid: "float32[N, 3, 4, 2]", opset: 15}]

  - match: MaxRoiPool
    pattern: regions.max_roi_pool
    examples:
      - graph: MaxRoiPool(x, rois, pooled_shape=[2, 2])
        x: "float32[2, 2, 6, 6]"
        rois: "float32[2, 5] = [[0, 1, 1, 4, 5], [1, 0, 2, 3, 3]]"
        reference: engine

  - match: RoiAlign
    below: 16
    pattern: regions.roi_align
    examples:
      - graph: RoiAlign(x, rois, [1, 0], output_height=2, output_width=3)
        x: "float32[2, 2, 6, 6]"
        rois: "float32[2, 4] = [[1, 1, 4, 5], [0, 2, 3.5, 3]]"
