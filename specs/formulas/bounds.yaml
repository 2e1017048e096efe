define:
  # Clip, without the op. Either bound may be None.
  between_bounds(x, low, high):
    let:
      raised: x if low is None else Max(x, scalar(low))
    emit: raised if high is None else Min(raised, scalar(high))
