define:
  splits_evenly(x, axis, parts): is_multiple(x, axis, parts) and x.shape[axis] != 0

  # Split by a number of parts, with their sizes spelled out.
  split_by_sizes(x, axis, parts):
    let: {most: "ceil_div(size(x, axis), parts)"}
    emit: Split(x, [most] * (parts - 1) + [size(x, axis) - most * (parts - 1)], axis=axis)
