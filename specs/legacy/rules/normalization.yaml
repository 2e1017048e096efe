legacy.data_norm:
  inputs: [x, batch_size, batch_sum, batch_square_sum, scale_w: optional, bias: optional]
  attrs: [slot_dim: int, enable_scale_and_shift: bool]
  skip:
    data_layout: the input has two axes
    epsilon, summary_decay_rate, sync_stats: only training updates the statistics
  expects: x.rank == 2
  let:
    means: batch_sum / batch_size
    scales: Sqrt(batch_size / batch_square_sum)
    normal: (x - means) * scales
    y: normal * scale_w + bias if enable_scale_and_shift else normal
  lower:
    - when: slot_dim <= 0
      emit: y, means, scales
    # A slot's first column counts how often it was shown. One that never was stays zero.
    - let:
        shows: Gather(x, iota(size(x, 1)) // slot_dim * slot_dim, axis=1)
      emit: Where(Abs(shows) < 1.0e-7, 0, y), means, scales
  examples:
    - call: op('data_norm', ['Y', 'Means', 'Scales'], X=x, BatchSize=n, BatchSum=s, BatchSquareSum=n * 3)
      x: float32[N, 4]
      n: float32[4] in 1..9
      s: float32[4]
    - call: |
        options = dict(scale_w=s * 2, bias=n, enable_scale_and_shift=True, slot_dim=2)
        op('data_norm', ['Y', 'Means', 'Scales'], X=x, BatchSize=n, BatchSum=s, BatchSquareSum=n * 3, **options)
      x: float32[N, 4] = [0, 1, 2, 0, 3]
      n: float32[4] in 1..9
      s: float32[4]
