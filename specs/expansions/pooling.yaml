# Pooling.
rewrites:
  - match: AveragePool
    below: 22
    pattern: pooling.average_pool
    examples: [{graph: "AveragePool(x, kernel_shape=[2, 2], dilations=[2, 1])", x: "float32[N, 2, H, W]", opset: 17}]

  - match: LpPool
    below: 22
    pattern: pooling.lp_pool
    examples: [{graph: "LpPool(x, kernel_shape=[2], dilations=[2], p=2)", x: "float32[N, 2, H]", opset: 17}]

  - match: MaxPool
    below: 22
    pattern: pooling.max_pool
    examples: [{graph: "MaxPool(x, kernel_shape=[2, 2], strides=[2, 2], ceil_mode=1)", x: "float32[N, 2, H, W]", opset: 9}]

  - match: GlobalAveragePool(x)
    emit: ReduceMean(x, list(range(2, x.rank)))
    examples: [{x: "float32[N, 2, H, W]"}]

  - match: GlobalMaxPool(x)
    emit: ReduceMax(x, list(range(2, x.rank)))
    examples: [{x: "float32[N, 2, H, W]"}]

  - match: GlobalLpPool(x, p=p)
    emit: ReduceSum(Abs(x) ** p, list(range(2, x.rank))) ** (1 / p)
    examples: [{x: "float32[N, 2, H, W]", p: 3, reference: engine}]
