define:
  # For each spatial axis: its old size, its new size and its scale.
  resized_axes(x, out_size, size_tensor, scale_tensor, fixed, scale):
    expects: x.rank > 2
    pattern: resize_geometry.spatial_axes
  nearest_cells(x, axes, align_corners): {pattern: resizing.nearest}
  blended_cells(x, axes, is_cubic, align_corners, align_mode, shrinks_to_first): {pattern: resizing.smooth}

  # With `shrinks_to_first`, a new axis of one cell has a step of zero.
  resize_op(x, layout, out_size, size_tensor, scale_tensor, fixed, scale, method, corners, mode, shrinks_to_first):
    let:
      image: channels_first(x, layout)
      axes: resized_axes(image, out_size, size_tensor, scale_tensor, fixed, scale)
    lower:
      - when: all(same_size(old, new) for old, new, _ in axes)
        emit: x
      - when: method == "nearest"
        emit: to_layout(nearest_cells(image, axes, corners), layout)
      - when: is_float(x)
        emit: to_layout(blended_cells(image, axes, method == "bicubic", corners, mode, shrinks_to_first), layout)
      - warn: a blend of integers is truncated, so it may differ from Paddle's by one
        emit: to_layout(like(blended_cells(floating(image), axes, False, corners, mode, shrinks_to_first), x), layout)
