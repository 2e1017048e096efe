# Attention without a cache, and rotary positions without a table of them.
define:
  with_heads(x, heads): >
    x if x.rank == 4 else swap_axes(reshape(x, [*sizes(x)[:2], heads, size(x, 2) // heads]), 1, 2)
  without_heads(y, x): >
    y if x.rank == 4 else reshape(swap_axes(y, 1, 2), [*sizes(x)[:2], size(y, 1) * size(y, 3)])

rewrites:
  - match: Attention(q, k, v, mask, scale=scale, q_num_heads=heads, kv_num_heads=heads)
    when: (mask is None or is_float(mask)) and (q.rank == 3 or q.shape[1] == k.shape[1])
    let:
      queries, keys, values: "[with_heads(x, heads) for x in (q, k, v)]"
      factor: 1 / Sqrt(like(size(queries, 3), q)) if scale is None else scale
    emit: without_heads(Softmax(plus(queries @ swap_axes(keys, 2, 3) * factor, mask)) @ values, q)
    examples:
      - {q: "float32[N, H, 8]", k: "float32[N, T, 8]", v: "float32[N, T, 6]", heads: 2}
      - {q: "float32[N, 2, H, 4]", k: "float32[N, 2, T, 4]", v: "float32[N, 2, T, 4]", mask: "float32[H, T]", scale: 0.3}

  - match: RotaryEmbedding(x, cosines, sines, num_heads=heads, interleaved=in_pairs)
    let:
      parts: with_heads(x, heads)
      half: size(parts, 3) // 2
      axis: 4 if in_pairs else 3
      pairs: reshape(parts, [*sizes(parts)[:3], *([half, 2] if in_pairs else [2, half])])
      a, b: "[narrow(pairs, axis, index, index + 1) for index in (0, 1)]"
      c, s: "[unsqueeze(table, [1, axis]) for table in (cosines, sines)]"
    emit: without_heads(reshape(Concat(a * c - b * s, a * s + b * c, axis=axis), sizes(parts)), x)
    examples:
      - {x: "float32[N, T, 8]", cosines: "float32[N, T, 2]", sines: "float32[N, T, 2]", heads: 2}
      - {x: "float32[N, 3, T, 4]", cosines: "float32[N, T, 2]", sines: "float32[N, T, 2]", in_pairs: 1}
