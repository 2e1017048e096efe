define:
  heads_first(x): swap_axes(x, 1, 2)
  # Repeat each key or value head for the query heads of its group.
  for_each_query_head(x, heads):
    expects: size(x, 1) != 0
    lower:
      - when: same_size(size(x, 1), heads)
        emit: x
      - emit: Gather(x, iota(heads) / (heads // size(x, 1)), axis=1)
  is_visible(scores, lead): iota(size(scores, -1)) <= unsqueeze(iota(size(scores, -2)), [1]) + lead
  # Over [batch, length, heads, width]. With a `lead`, a query sees the keys up to that many places after its own.
  attend(q, k, v, mask, scale, lead):
    let:
      keys, values: "[for_each_query_head(heads_first(x), size(q, 2)) for x in (k, v)]"
      factor: 1 / Sqrt(like(size(q, 3), q)) if scale is None else scale
      products: (heads_first(q) * factor) @ swap_axes(keys, 2, 3)
      biased: plus(products, mask)
      scores: biased if lead is None else Where(is_visible(biased, lead), biased, -inf)
      can_be_blind: mask is not None or (lead is not None and not (is_static(lead) and lead >= 0))
      weights: Where(Equal(ReduceMax(scores, [3]), -inf), 0, Softmax(scores)) if can_be_blind else Softmax(scores)
    emit: heads_first(weights @ values)
  flash(q, k, v, mask, causal, dropout, is_test):
    - when: dropout > 0 and not is_test
      refuse: it drops weights at random; call eval() before exporting
    - when: mask is not None and not is_float(mask)
      refuse: its mask must be floating point
    - emit: attend(q, k, v, mask, None, entries(cast(size(k, 1) - size(q, 1), "int64"))[0] if causal else None)
  # For each token of packed sequences: which sequence it is in, and how far it is from that sequence's end.
  places_in_sequences(x, offsets):
    let:
      tokens, ends: iota(size(x, 0)), narrow(cast(offsets, "int64"), 0, 1)
      sequences: ReduceSum(cast(unsqueeze(tokens, [1]) >= ends, "int64"), [1], keepdims=False)
    emit: "[sequences, Gather(ends, sequences) - tokens]"
  # A table of sines or cosines, as [batch, length, 1, width] or with the first two swapped.
  rotary_table(table, position_ids, length, time_major):
    let:
      rows: at_rank(table, 3) if table.rank == 2 else squeeze(table, [2])
      chosen: narrow(rows, 1, 0, length) if position_ids is None else Gather(squeeze(rows, [0]), position_ids)
    emit: unsqueeze(swap_axes(chosen, 0, 1) if time_major else chosen, [2])
  rotated(x, sines, cosines, in_pairs):
    - when: x is None
      emit: None
    - let:
        width: size(x, 3)
        places: iota(width)
        partners: places + 1 - places % 2 * 2 if in_pairs else (places + width // 2) % width
        signs: like(places > partners, x) * 2 - 1
      emit: x * like(cosines, x) + Gather(x, partners, axis=3) * (like(sines, x) * signs)

flash_attn:
  inputs: [q, k, v, fixed_seed_offset: unused, attn_mask: optional]
  attrs: [dropout: float, causal: bool, is_test: bool]
  skip: {rng_name: nothing is random at inference, return_softmax: that result is refused if it is read}
  emit: flash(q, k, v, attn_mask, causal, dropout, is_test)
  examples:
    - call: |
        attrs = dict(dropout=0.5, causal=True, return_softmax=False, is_test=True, rng_name="")
        raw_op("flash_attn", [q, k, v, None, None], [q] * 4, **attrs)[0]
      q: float32[N, H, 4, 8]
      k: float32[N, W, 2, 8]
      v: float32[N, W, 2, 8]
      expect: |
        weights = np.exp(np.einsum("bihd,bjhd->bhij", q, k.repeat(2, 2)) / 8**0.5)
        weights = np.tril(weights, k.shape[1] - q.shape[1])
        np.einsum("bhij,bjhd->bihd", weights / (weights.sum(3, keepdims=True) + 1e-30), v.repeat(2, 2))
    - call: |
        attrs = dict(dropout=0.0, causal=False, return_softmax=False, is_test=False, rng_name="")
        raw_op("flash_attn", [q, q, q, None, m], [q] * 4, **attrs)[0]
      q: float16[N, T, 2, 4] in -1..1
      m: float16[N, 1, T, T] = [0, -inf, 1]
      expect: |
        weights = np.exp(np.einsum("bihd,bjhd->bhij", q, q) / 2 + m)
        np.einsum("bhij,bjhd->bihd", weights / weights.sum(3, keepdims=True), q)
    - call: |
        attrs = dict(dropout=0.5, causal=False, return_softmax=False, is_test=False, rng_name="")
        raw_op("flash_attn", [q, q, q, None, None], [q] * 4, **attrs)[0]
      q: float32[1, 3, 2, 4]
      training: true
      refused: drops weights at random

flash_attn_unpadded:
  inputs: [q, k, v, cu_seqlens_q, cu_seqlens_k, fixed_seed_offset: unused, attn_mask: optional, max_seqlen_q: unused,
           max_seqlen_k: unused]
  attrs: [scale: float, dropout: float, causal: bool, is_test: bool]
  skip: {rng_name: nothing is random at inference, return_softmax: that result is refused if it is read}
  limits: its memory grows with the square of all tokens together
  lower:
    - when: dropout > 0 and not is_test
      refuse: it drops weights at random; call eval() before exporting
    - when: attn_mask is not None
      refuse: a mask over packed sequences is not supported
    - let:
        query_sequence, query_rest: "[unsqueeze(place, [1]) for place in places_in_sequences(q, cu_seqlens_q)]"
        key_sequence, key_rest: places_in_sequences(k, cu_seqlens_k)
        is_own: Equal(query_sequence, key_sequence)
        mask: Where(is_own & (key_rest >= query_rest) if causal else is_own, 0.0, -inf)
      emit: squeeze(attend(unsqueeze(q, [0]), unsqueeze(k, [0]), unsqueeze(v, [0]), mask, scale, None), [0])
  examples:
    - call: |
        attrs = dict(scale=0.25, dropout=0.0, causal=True, return_softmax=False, is_test=True, rng_name="")
        longest = paddle.full([1], 3, "int64")
        raw_op("flash_attn_unpadded", [q, k, k, i, j, None, None, longest, longest], [q] * 4, **attrs)[0]
      q: float32[?3, 2, 4]
      k: float32[?5, 2, 4]
      i: int32[?3] = [0, 2, 3]
      j: int32[?3] = [0, 3, 5]
      expect: |
        visible = np.float32([[1, 1, 0, 0, 0], [1, 1, 1, 0, 0], [0, 0, 0, 1, 1]])
        weights = np.exp(np.einsum("ihd,jhd->hij", q, k) / 4) * visible
        np.einsum("hij,jhd->ihd", weights / weights.sum(2, keepdims=True), k)
    - call: |
        attrs = dict(scale=0.25, dropout=0.5, causal=True, return_softmax=False, is_test=False, rng_name="")
        longest = paddle.full([1], 3, "int64")
        raw_op("flash_attn_unpadded", [q, q, q, i, i, None, None, longest, longest], [q] * 4, **attrs)[0]
      q: float32[3, 2, 4]
      i: int32[2] = [0, 3]
      training: true
      refused: drops weights at random

flash_attn_qkvpacked:
  inputs: [qkv, fixed_seed_offset: unused, attn_mask: optional]
  attrs: [dropout: float, causal: bool, is_test: bool]
  skip: {rng_name: nothing is random at inference, return_softmax: that result is refused if it is read}
  expects: qkv.rank == 5
  let:  # [batch, length, 3, heads, width]
    q, k, v: "[Gather(qkv, slot, axis=2) for slot in range(3)]"
  lower:
    - when: qkv.shape[2] != 3
      refuse: only one query head for each key head is supported
    - emit: flash(q, k, v, attn_mask, causal, dropout, is_test)
  examples:
    - call: |
        attrs = dict(dropout=0.0, causal=True, return_softmax=False, is_test=True, rng_name="")
        raw_op("flash_attn_qkvpacked", [x, None, None], [x[:, :, 0]] * 4, **attrs)[0]
      x: float32[N, T, 3, 2, 4]
      expect: |
        weights = np.tril(np.exp(np.einsum("bihd,bjhd->bhij", x[:, :, 0], x[:, :, 1]) / 2))
        np.einsum("bhij,bjhd->bihd", weights / weights.sum(3, keepdims=True), x[:, :, 2])

memory_efficient_attention:
  inputs: [query, key, value, bias: optional, cu_seqlens_q: optional, cu_seqlens_k: optional, causal_diagonal: optional,
           seqlen_k: optional, max_seqlen_q: unused, max_seqlen_k: unused]
  attrs: [causal: bool, dropout_p: float, scale: float, is_test: bool]
  lower:
    - when: any([x is not None for x in (cu_seqlens_q, cu_seqlens_k, causal_diagonal, seqlen_k)])
      refuse: packed sequences of different lengths are not supported
    - when: dropout_p > 0 and not is_test
      refuse: it drops weights at random; call eval() before exporting
    - emit: attend(query, key, value, bias, None if scale < 0 else scale, 0 if causal else None)
  examples:
    - call: |
        attrs = dict(causal=True, dropout_p=np.float64(0), scale=0.25, is_test=True)
        longest = paddle.full([1], -1.0)
        raw_op("memory_efficient_attention", [q, k, k, b, *[None] * 4, longest, longest], [q] * 3, **attrs)[0]
      q: float32[N, H, 2, 4]
      k: float32[N, W, 2, 4]
      b: float32[N, 2, H, W]
      expect: |
        weights = np.tril(np.exp(np.einsum("bihd,bjhd->bhij", q, k) / 4 + b))
        np.einsum("bhij,bjhd->bihd", weights / weights.sum(3, keepdims=True), k)
    - call: |
        attrs = dict(causal=True, dropout_p=np.float64(0.5), scale=0.25, is_test=False)
        longest = paddle.full([1], -1.0)
        raw_op("memory_efficient_attention", [q, q, q, *[None] * 5, longest, longest], [q] * 3, **attrs)[0]
      q: float32[1, 3, 2, 4]
      training: true
      refused: drops weights at random

fused_softmax_mask:
  inputs: [x, mask]
  emit: Softmax(x + like(mask, x))
  examples:
    - {call: "paddle.incubate.softmax_mask_fuse(x, m)", x: "float32[2, 2, 8, 32]", m: "float32[2, 1, 8, 32]"}

fused_softmax_mask_upper_triangle:
  inputs: [X]
  emit: Softmax(Where(is_visible(X, 0), X, -inf))
  examples:
    - call: paddle.incubate.softmax_mask_fuse_upper_triangle(x)
      x: float32[N, 2, T, T]
      expect: np.tril(np.exp(x)) / np.tril(np.exp(x)).sum(3, keepdims=True)

fused_rotary_position_embedding:
  inputs: [q, k: optional, v: optional, sin: optional, cos: optional, position_ids: optional]
  attrs: [use_neox_rotary_style: bool, time_major: bool, rotary_emb_base: float]
  lower:
    - when: (sin is None or cos is None) and (position_ids is not None or not use_neox_rotary_style)
      refuse: this form needs the tables `sin` and `cos`
    - let:
        length, width: size(q, 0 if time_major else 1), size(q, 3)
        exponents: cast(iota(width) / 2 * -2, "float32") / cast(width, "float32")
        angles: unsqueeze(cast(iota(length), "float32"), [1]) * rotary_emb_base ** exponents
        tables: (Sin(angles), Cos(angles)) if sin is None or cos is None else (sin, cos)
        sines, cosines: "[rotary_table(table, position_ids, length, time_major) for table in tables]"
        out_q, out_k, out_v: "[rotated(x, sines, cosines, use_neox_rotary_style) for x in (q, k, v)]"
      emit: out_q, out_k, out_v
  examples:
    - call: |
        attrs = dict(use_neox_rotary_style=True, time_major=True, rotary_emb_base=1e4)
        raw_op("fused_rotary_position_embedding", [q, *[None] * 5], [q] * 3, **attrs)[0]
      q: float32[T, N, 2, 4]
      expect: |
        turns = np.exp(1j * np.arange(len(q))[:, None, None, None] * [1, 0.01])
        (q.view("complex64") * turns).astype("complex64").view("float32")
    - call: |
        attrs = dict(use_neox_rotary_style=False, time_major=False, rotary_emb_base=1e4)
        raw_op("fused_rotary_position_embedding", [q, k, None, s, c, p], [q, k, k], **attrs)[:2]
      q: float32[N, T, 4, 6]
      k: float32[N, T, 2, 6]
      s: float32[1, 9, 1, 6]
      c: float32[1, 9, 1, 6]
      p: int64[N, T] in 0..9
      expect: "[x * c[0][p] + np.concatenate([-x[..., 3:], x[..., :3]], 3) * s[0][p] for x in (q, k)]"

add_position_encoding:
  inputs: [x]
  attrs: [alpha: float, beta: float]
  let:
    half: size(x, 2) // 2
    exponents: like(choose(equal(half, 1), iota(half) + 1, iota(half)), x) / like(max(half - 1, 1), x)
    angles: unsqueeze(like(iota(size(x, 1)), x), [1]) / 10000 ** exponents
  emit: x * alpha + Concat(Sin(angles), Cos(angles), axis=1) * beta
  examples:
    - call: "[paddle._C_ops.add_position_encoding(v, 0.5, 2.0) for v in (x, y)]"
      x: float32[N, T, 6]
      y: float32[1, T, 2]

top_p_sampling:
  inputs: [x, ps, threshold: optional, topp_seed: unused]
  attrs: [k: int, mode: [truncate, truncated, non-truncated]]
  skip: {seed: no engine repeats Paddle's random numbers}
  let:
    ranked, ids: TopK(x, [size(x, 1)])
    before: CumSum(cast(ranked, "float32"), 1, exclusive=True)
    top_p: reshape(cast(ps, "float32"), [-1, 1])
    nucleus: ReduceSum(Where(before < top_p, cast(ranked, "float32"), 0), [1])
    mass: nucleus if mode == "non-truncated" else Min(top_p, nucleus)
    is_passed: before < RandomUniformLike(mass) * mass
    is_allowed: ranked > 0 if threshold is None else ranked >= reshape(like(threshold, x), [-1, 1])
    drawn: Max(ReduceSum(cast(is_passed & is_allowed, "int64"), [1]) - 1, 0)
  emit: >
    GatherElements(ranked, drawn, axis=1), GatherElements(ids, drawn, axis=1), narrow(ranked, 1, 0, k),
    narrow(ids, 1, 0, k)
  examples:
    - call: |
        results = [x[:, :width].astype(dtype) for width in (1, 2) for dtype in ("float32", "int64")]
        raw_op("top_p_sampling", [x, p, None, None], results, seed=np.int64(-1), k=2, mode="truncated")
      x: float32[N, 4] = [0.1, 0.6, 0.25, 0.05, 0.7, 0.1, 0.0, 0.2]
      p: float32[N, 1] in 0..0.6
      expect: x.max(1, keepdims=True), x.argmax(1)[:, None], -np.sort(-x)[:, :2], np.argsort(-x)[:, :2]
    - call: |  # the mean of the drawn ids
        results = [x[:, :1].astype(dtype) for dtype in ("float32", "int64") * 2]
        draws = [raw_op("top_p_sampling", [x, p, least, None], results, seed=np.int64(-1), k=1, mode=mode)[1]
                 for mode, least in [("truncated", None), ("non-truncated", None), ("truncated", p * 0.25)]]
        [ids.astype("float32").mean() for ids in draws]
      x: float32[40000, 4] = [0.4, 0.3, 0.2, 0.1]
      p: float32[40000, 1] = [0.85]
      expect: np.float32(0.6 / 0.85), np.float32(0.7 / 0.9), np.float32(0.45 / 0.85)
      tolerance: 0.035

refused:
  it takes its mask or its lengths in a layout of its GPU kernel; export flash_attn with a dense mask:
    [flash_attn_varlen_qkvpacked, flash_attn_v3_varlen, flashmask_attention, flashmask_attention_v2,
     variable_length_memory_efficient_attention, sparse_attention, calc_reduced_attn_scores]
