# Normalizations, in the forms that engines fuse again.
define:
  trailing_axes(x, axis): list(range(axis_in(x, axis) - x.rank, 0))
  per_channel(x, scale, bias): x * along(scale, 1, x.rank) + along(bias, 1, x.rank)

  standardized(x, axes, epsilon):
    let:
      mean: ReduceMean(x, axes)
      centered: x - mean
      deviation: Sqrt(ReduceMean(centered ** 2, axes) + epsilon)
    emit: (centered / deviation, mean, deviation)

rewrites:
  - match: LayerNormalization(x, scale, bias, axis=axis, epsilon=epsilon, outputs=n, **_)
    let:
      normal, mean, deviation: standardized(x, trailing_axes(x, axis), epsilon)
      result: normal * scale if bias is None else normal * scale + bias
    emit: result if n == 1 else (result, mean, Reciprocal(deviation))
    examples:
      - {x: "float32[N, 3, 4]", scale: "weight float32[4]", bias: "weight float32[4]"}
      - {x: "float32[N, 3, 4]", scale: "weight float32[3, 4]", axis: 1, epsilon: 0.1, n: 3}

  - match: RMSNormalization(x, scale, axis=axis, epsilon=epsilon, **_)
    emit: like(x / Sqrt(ReduceMean(x ** 2, trailing_axes(x, axis)) + epsilon), scale) * scale
    examples: [{x: "float32[N, 3, 4]", scale: "weight float32[3, 4]", axis: 1, epsilon: 0.1}]

  - match: BatchNormalization(x, scale, bias, mean, variance, epsilon=epsilon, momentum=_)
    emit: per_channel(x - along(mean, 1, x.rank), scale / Sqrt(variance + epsilon), bias)
    examples: [{graph: "BatchNormalization(x, s, s, s, s * s)", x: "float32[N, 3, 4]", s: "float32[3]", reference: engine}]

  - match: InstanceNormalization(x, scale, bias, epsilon=epsilon)
    emit: per_channel(standardized(x, list(range(2, x.rank)), epsilon)[0], scale, bias)
    examples: [{x: "float32[N, 3, H, 4]", scale: "weight float32[3]", bias: "weight float32[3]", epsilon: 0.1}]

  - match: GroupNormalization(x, scale, bias, epsilon=epsilon, num_groups=groups, **_)
    let:
      length: ordered_product([size(x, 1) // groups] + sizes(x)[2:])
      grouped: reshape(x, [size(x, 0), groups, length])
      normal: InstanceNormalization(grouped, full([groups], 1, x.dtype), full([groups], 0, x.dtype), epsilon=epsilon)
    emit: per_channel(reshape(normal, sizes(x)), scale, bias)
    examples: [{x: "float32[N, 6, H]", scale: "weight float32[6]", bias: "weight float32[6]", groups: 2, epsilon: 0.1}]

  - match: LpNormalization(x, axis=axis, p=p)
    let:
      norm: ReduceSum(Abs(x), [axis]) if p == 1 else Sqrt(ReduceSum(x * x, [axis]))
    emit: x / Where(Equal(norm, 0), 1, norm)
    examples:
      - {x: "float32[N, 3, 4]", axis: 1, reference: engine}
      - {x: "float32[2, 2] = [[0, 0], [-1, 3]]", p: 1, reference: engine}
