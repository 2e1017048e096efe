define:
  edge_ids(eids, edges, is_asked): Gather(flatten(eids), edges) if is_asked and eids is not None else None
  # Combine the rows that share a target. A target that gets none is 0. Also gives each target's number of rows.
  pooled(rows, targets, count, reduction):
    let:
      flat: flatten(cast(targets, "int64"))
      positions: expand(along(flat, 0, rows.rank), sizes(rows))
      shape: "[count, *sizes(rows)[1:]]"
      arrivals: ScatterElements(full([count], 0, "int32"), flat, full_like(flat, 1, "int32"), reduction="add")
      per_row: along(arrivals, 0, rows.rank)
    lower:
      - when: reduction in ("SUM", "MEAN")
        let:
          sums: ScatterElements(full(shape, 0, rows.dtype), positions, rows, reduction="add")
        emit: "[sums / like(Max(per_row, 1), rows) if reduction == 'MEAN' else sums, arrivals]"
      - let:
          start, extreme: (lowest(rows), "max") if reduction == "MAX" else (highest(rows), "min")
          extremes: ScatterElements(full(shape, start, rows.dtype), positions, rows, reduction=extreme)
        emit: "[Where(per_row > 0, extremes, 0), arrivals]"
  received(messages, x, dst_index, out_size, reduce_op): >
    pooled(messages, dst_index, choose(out_size > 0, out_size, size(x, 0)), reduce_op)
  # The first axis counts edges; the others broadcast from the right.
  per_edge(x, rank): unsqueeze(x, range(1, 1 + rank - x.rank))
  message(x, y, message_op):
    let:
      rank: max(x.rank, y.rank)
    emit: per_edge(x, rank) + per_edge(y, rank) if message_op == "ADD" else per_edge(x, rank) * per_edge(y, rank)
  ascending_order(keys): TopK(keys, [size(keys, 0)], largest=0)[1]
  # The edges into each node: all in their order, or `limit` of them drawn without replacement. Also their numbers.
  sampled_edges(colptr, nodes, limit, weights):
    let:
      bounds, targets: (flatten(cast(colptr, "int64")), flatten(cast(nodes, "int64")))
      starts: Gather(bounds, targets)
      degrees: Gather(bounds, targets + 1) - starts
      owners: pd.repeat_interleave_with_tensor_index(iota(size(targets, 0)), degrees, axis=0)
      places: iota(size(owners, 0)) - Gather(CumSum(degrees, 0, exclusive=1), owners)
      edges: Gather(starts, owners) + places
    lower:
      - when: limit < 0
        emit: "[edges, degrees]"
      - let:
          # Each edge rings after an exponential time with its weight as the rate; a node keeps its first to ring.
          waits: exponential_noise(sizes(edges), "float32")
          times: waits if weights is None else waits / Gather(flatten(weights), edges)
          by_time: ascending_order(Where(Gather(degrees, owners) > limit, times, 0))
          by_owner: Gather(by_time, ascending_order(Gather(owners, by_time)))
        emit: "[Gather(edges, Gather(by_owner, flatten(NonZero(places < limit)))), Min(degrees, limit)]"

segment_pool:
  inputs: [x, segment_ids]
  attrs: [pooltype: [SUM, MEAN, MAX, MIN]]
  let:
    count: cast(Gather(flatten(segment_ids), -1), "int64") + 1
  emit: pooled(x, segment_ids, entries(count)[0], pooltype)[0]
  examples:
    - call: |
        from paddle.geometric import segment_max, segment_mean, segment_min, segment_sum
        [pool(x, i) for pool in (segment_max, segment_mean, segment_min, segment_sum)]
      x: float32[?5, N, 2]
      i: int32[?5] = [0, 0, 2, 2, 3]
      opset: 10
    - {call: "paddle.geometric.segment_mean(x, i)", x: "int64[4]", i: "int64[4] = [1, 1, 1, 2]"}

send_u_recv:
  inputs: [x, src_index, dst_index, out_size: size]
  attrs: [reduce_op: [SUM, MEAN, MAX, MIN]]
  let:
    out, counts: received(Gather(x, flatten(src_index)), x, dst_index, out_size, reduce_op)
  emit: out, counts if reduce_op == "MEAN" else None
  examples:
    - call: "[paddle.geometric.send_u_recv(x, s, d, op) for op in ('sum', 'mean', 'max', 'min')]"
      x: float32[D, 3]
      s: int32[H] in 0..4
      d: int32[H] in 0..3
      opset: 10
    - call: paddle.geometric.send_u_recv(x, s, d, out_size=n), paddle.geometric.send_u_recv(x, s, d, 'max', 6)
      x: int64[D, 3]
      s: int64[H] in 0..4
      d: int64[H] in 0..2
      n: int32[1] = [2]
      opset: 10
    - call: raw_op('send_u_recv', [x, s, d, paddle.full([1], 0, 'int64')], [x, d[:4]], reduce_op='MEAN')
      x: float32[4, 3]
      s: int32[H] in 0..4
      d: int32[H] in 0..3
      opset: 10

send_ue_recv:
  inputs: [x, y, src_index, dst_index, out_size: size]
  attrs: [message_op: [ADD, MUL], reduce_op: [SUM, MEAN, MAX, MIN]]
  let:
    out, counts: received(message(Gather(x, flatten(src_index)), y, message_op), x, dst_index, out_size, reduce_op)
  emit: out, counts if reduce_op == "MEAN" else None
  examples:
    - call: "[paddle.geometric.send_ue_recv(x, y, s, d, *options) for options in [('mul', 'mean'), ('add', 'sum', 3)]]"
      x: float32[D, 2, 3]
      y: float32[H, 1, 3]
      s: int32[H] in 0..4
      d: int32[H] in 0..3
      opset: 10
    - call: |
        size = paddle.full([1], 0, 'int64')
        raw_op('send_ue_recv', [x, y, s, d, size], [x, d[:4]], message_op='ADD', reduce_op='MEAN')
      x: float32[4, 2, 3]
      y: float32[H, 3]
      s: int32[H] in 0..4
      d: int32[H] in 0..3
      opset: 10

send_uv:
  inputs: [x, y, src_index, dst_index]
  attrs: [message_op: [ADD, MUL]]
  emit: message(Gather(x, flatten(src_index)), Gather(y, flatten(dst_index)), message_op)
  examples:
    - call: paddle.geometric.send_uv(x, y, s, d), paddle.geometric.send_uv(x, y, s, d, 'mul')
      x: float32[D, 2, 3]
      y: float32[D, 3]
      s: int64[H] in 0..4
      d: int64[H] in 0..4

reindex_graph:
  inputs: [x, neighbors, count, hashtable_value: unused, hashtable_index: unused]
  let:
    nodes, first, renumbered, times: Unique(Concat(x, neighbors, axis=0), sorted=False, outputs=4)
    # An edge belongs to the node after all those whose edges end at or before it.
    ends: CumSum(cast(count, "int64"), 0)
    edges: size(neighbors, 0)
    endings: ScatterElements(full([edges + 1], 0, "int64"), ends, full_like(ends, 1), reduction="add")
    owners: narrow(CumSum(endings, 0), 0, 0, edges) % size(x, 0)  # the counts go round once for each type of edge
  emit: like(narrow(renumbered, 0, size(x, 0)), x), like(owners, x), nodes
  limits: the nodes in `x` must be distinct, as Paddle documents
  examples:
    - call: paddle.geometric.reindex_graph(x, n, c)
      x: int64[?4] = [7, 1, 2, 5]
      n: int64[?6] in 0..10
      c: int32[?4] = [0, 4, 0, 2]
      opset: 11
    - call: paddle.geometric.reindex_graph(x, n, c)
      x: int32[2] = [3, 0]
      n: int32[3] = [9, 0, 4]
      c: int32[4] = [1, 0, 1, 1]
      opset: 11

graph_sample_neighbors:
  inputs: [row, colptr, x, eids: optional, perm_buffer: unused]
  attrs: [sample_size: int, return_eids: bool]
  skip: {flag_perm_buffer: it only picks the GPU's way to shuffle}
  let:
    edges, counts: sampled_edges(colptr, x, sample_size, None)
  emit: Gather(flatten(row), edges), cast(counts, "int32"), edge_ids(eids, edges, return_eids)
  examples:
    - call: paddle.geometric.sample_neighbors(r, c, x, 3, r * 2, True)
      r: int64[?6] in 0..9
      c: int64[?5] = [0, 2, 2, 5, 6]
      x: int64[H] in 0..4
      opset: 10
    - call: paddle.geometric.sample_neighbors(r, c, x, 2)
      r: int32[?8] = [4, 4, 4, 1, 7, 7, 7, 7]
      c: int32[?5] = [0, 3, 3, 4, 8]
      x: int32[?5] = [3, 1, 0, 2, 3]
      opset: 10

weighted_sample_neighbors:
  inputs: [row, colptr, edge_weight, input_nodes, eids: optional]
  attrs: [sample_size: int, return_eids: bool]
  let:
    edges, counts: sampled_edges(colptr, input_nodes, sample_size, edge_weight)
  emit: Gather(flatten(row), edges), cast(counts, "int32"), edge_ids(eids, edges, return_eids)
  examples:
    - call: paddle.geometric.weighted_sample_neighbors(r, c, w, x, 1, r * 2, True)
      r: int64[?6] in 0..99
      c: int64[?5] = [0, 2, 2, 5, 6]
      w: float32[?6] = [1e-15, 1e15, 1e-15, 1e15, 1e-15, 1]
      x: int64[H] in 0..4
      opset: 10

refused:
  it samples several hops in one kernel; export sample_neighbors and reindex_graph for each hop: [graph_khop_sampler]
