# What the steps after a model share.
define:
  # Move the entries of [N, T, ...] that `keep` [N, T] marks to the front of each row, with -1 behind them.
  kept_first(x, keep):
    let:
      flags: cast(keep, "float32")
      so_far: CumSum(flags, 1)
      places: Where(keep, so_far - 1, ReduceSum(flags, [1]) + cast(iota(size(keep, 1)), "float32") - so_far)
      marked: Where(unsqueeze(keep, range(2, x.rank)), x, -1)
    emit: ScatterElements(marked, expand(unsqueeze(cast(places, "int64"), range(2, x.rank)), sizes(x)), marked, axis=1)
  mean_of_kept(x, keep):
    let: {flags: 'cast(keep, "float32")'}
    emit: ReduceSum(x * flags, [1], keepdims=0) / Max(ReduceSum(flags, [1], keepdims=0), 1)
  # Maps of [N, C, H, W] without their padding, at the source's size if that is known.
  maps_of_source(maps, share, source):
    - when: source is None
      emit: maps
    - emit: resized(trimmed(maps, share), source, "linear", False)
