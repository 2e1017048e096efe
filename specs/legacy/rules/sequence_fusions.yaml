# What Paddle Inference's passes make of the ops on sequences.
define:
  pooled_side_by_side(parts, kind):
    let:
      first: only_lengths_of(parts[0])
      pools: "[pooled_sequences(part, only_lengths_of(part), kind, 0) for part in parts]"
    emit: "[one_for_each(pool, size(pool, 0), first) for pool in pools]"

  # The first two columns count shows and clicks.
  with_log_counts(x):
    let:
      shows, clicks: "[Log(narrow(x, 1, column, column + 1) + 1) for column in (0, 1)]"
    emit: Concat(shows, clicks - shows, narrow(x, 1, 2), axis=1)

legacy.fusion_gru:
  inputs: [x: sequences, weight_x, weight_h, bias: optional, h0: optional]
  attrs:
    - activation: &activations [sigmoid, tanh, relu, identity, ""]
    - gate_activation: *activations
    - is_reverse: bool
    - origin_mode: bool
  pattern: sequence_cells.fused_gru
  examples:
    - call: |
        rows = paddle.static.nn.sequence_unpad(x, n)
        results = ["Hidden", "XX", "ReorderedH0", "BatchedInput", "BatchedOut"]
        [op("fusion_gru", results, X=rows, WeightX=v, WeightH=w, Bias=b, H0=h, is_reverse=back)[0]
         for back in (False, True)]
      x: &words float32[4, T, 3]
      n: &lengths int64[4] = [3, 2, 1, 4]
      v: weight float32[3, 6]
      w: weight float32[2, 6]
      b: weight float32[1, 6]
      h: float32[4, 2]

legacy.fusion_lstm:
  inputs: [x: sequences, weight_x, weight_h, bias, h0: optional, c0: optional]
  attrs: &lstm
    - use_peepholes: bool
    - is_reverse: bool
    - gate_activation: *activations
    - cell_activation: *activations
    - candidate_activation: *activations
  pattern: sequence_cells.fused_lstm
  examples:
    - call: |
        rows = paddle.static.nn.sequence_unpad(x, n)
        results = "Hidden Cell XX BatchedInput BatchedHidden BatchedCell ReorderedH0 ReorderedC0 CheckedCell".split()
        op("fusion_lstm", results, X=rows, WeightX=v, WeightH=w, Bias=b)[0]
      x: *words
      n: *lengths
      v: weight float32[3, 8]
      w: weight float32[2, 8]
      b: weight float32[1, 14]

legacy.fused_embedding_fc_lstm:
  inputs: [ids: sequences, embeddings, weight_h, bias, h0: optional, c0: optional]
  attrs: *lstm
  pattern: sequence_cells.embedded_lstm
  examples:
    - call: |
        rows = paddle.static.nn.sequence_unpad(x, n)
        results = "Hidden Cell XX BatchedInput BatchedHidden BatchedCell ReorderedH0 ReorderedC0".split()
        op("fused_embedding_fc_lstm", results, Ids=rows, Embeddings=v, WeightH=w, Bias=b)[0]
      x: int64[4, T, 1] in 0..5
      n: *lengths
      v: weight float32[5, 8]
      w: weight float32[2, 8]
      b: weight float32[1, 14]

legacy.attention_lstm:
  inputs:
    [x: sequences, c0, h0: optional, attention_weight, attention_bias: optional, attention_scalar: optional,
     attention_scalar_bias: optional, weight, bias]
  attrs: [gate_activation: *activations, cell_activation: *activations, candidate_activation: *activations]
  pattern: sequence_cells.attention_lstm
  examples:
    - call: |
        rows = paddle.static.nn.sequence_unpad(x, n)
        results = ["Hidden", "Cell", "AttentionedX", "AttentionFCOut", "LSTMX", "LSTMOUT"]
        extras = dict(H0=c * 2, AttentionBias=s, AttentionScalar=s * 3, AttentionScalarBias=-s)
        [op("attention_lstm", results, X=rows, C0=c, AttentionWeight=v, LSTMWeight=w, LSTMBias=b, **more)[:2]
         for more in (extras, {})]
      x: *words
      n: *lengths
      c: float32[4, 2]
      s: float32[1, 1] in 0.5..1
      v: weight float32[5, 1]
      w: weight float32[5, 8]
      b: weight float32[1, 8]

legacy.fusion_seqconv_eltadd_relu:
  inputs: [x: sequences, filter, bias]
  attrs: [first: int, count: int]
  expects: x.rank == filter.rank == 2 and 0 < count <= size_of(filter)
  emit: with_lengths(Relu(neighbours(x, only_lengths_of(x), first, count) @ filter + flatten(bias)), lengths_of(x))
  examples:
    - call: |
        rows = paddle.static.nn.sequence_unpad(x, n)
        context = dict(contextLength=3, contextStart=-1)
        op("fusion_seqconv_eltadd_relu", ["Out", "ColMat"], X=rows, Filter=w, Bias=b, **context)[0]
      x: *words
      n: int64[4] = [3, 2, 3, 4]
      w: weight float32[9, 2]
      b: weight float32[1, 2]

legacy.fusion_seqpool_concat:
  inputs: [x: list of sequences]
  attrs: [pooltype: &pools [SUM, AVERAGE, SQRT]]
  let:
    pools: Concat(*pooled_side_by_side(x, pooltype), axis=1)
  emit: with_lengths(pools, equal_lengths(size(pools, 0), 1))
  examples:
    - call: |
        parts = [paddle.static.nn.sequence_unpad(x, lengths) for lengths in (n, 5 - n)]
        [op("fusion_seqpool_concat", X=parts, pooltype=kind) for kind in ("SUM", "AVERAGE", "SQRT")]
      x: *words
      n: *lengths

legacy.fusion_seqpool_cvm_concat:
  inputs: [x: list of sequences]
  attrs: [pooltype: *pools]
  let:
    pools: Concat(*[with_log_counts(pool) for pool in pooled_side_by_side(x, pooltype)], axis=1)
  emit: with_lengths(pools, equal_lengths(size(pools, 0), 1))
  examples:
    - call: |
        parts = [paddle.static.nn.sequence_unpad(x, lengths) for lengths in (n, 5 - n)]
        op("fusion_seqpool_cvm_concat", X=parts, CVM=x[:, 0, :2], pooltype="SQRT")
      x: float32[4, T, 3] in 0..2
      n: *lengths

legacy.fusion_seqexpand_concat_fc:
  inputs: [x: list of sequences, weight, bias: optional]
  attrs: [fc_activation: [sigmoid, tanh, relu, identity]]
  let:
    lengths: only_lengths_of(x[0])
    others: "[repeated_rows(one_for_each(part, size(part, 0), lengths), lengths, size(x[0], 0)) for part in x[1:]]"
    product: Concat(x[0], *others, axis=1) @ weight
    y: product if bias is None else product + flatten(bias)
    kind: fc_activation
    result: Sigmoid(y) if kind == "sigmoid" else Tanh(y) if kind == "tanh" else Relu(y) if kind == "relu" else y
  emit: with_lengths(result, lengths)
  examples:
    - call: |
        parts = [paddle.static.nn.sequence_unpad(x, n), paddle.static.nn.sequence_unpad(x, n * 0 + 1)]
        [op("fusion_seqexpand_concat_fc", ["Out", "FCOut"], X=parts, FCWeight=w, FCBias=b, fc_activation=kind)[0]
         for kind in ("sigmoid", "tanh", "relu", "identity")]
      x: *words
      n: *lengths
      w: weight float32[6, 2]
      b: weight float32[1, 2]

legacy.fused_embedding_seq_pool:
  inputs: [w, ids: sequences]
  attrs: [padding_idx: int]
  let:
    rows: Flatten(pd.embedding(ids, w, padding_idx=padding_idx, sparse=False), axis=1)
  emit: pooled_sequences(rows, only_lengths_of(ids), "SUM", 0)
  examples:
    - call: op("fused_embedding_seq_pool", W=w, Ids=paddle.static.nn.sequence_unpad(x, n))
      x: int64[4, T, 2, 1] in 0..5
      n: *lengths
      w: weight float32[5, 3]
