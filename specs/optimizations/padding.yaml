# Padding that the op beside it can do.
rewrites:
  - match: Conv(Pad(x, amounts, fill), w, bias, pads=own, auto_pad="NOTSET", **_)
    when: known(amounts) is not None and (fill is None or only_number(fill) == 0)
    let:
      before, after: (known(amounts)[:x.rank], known(amounts)[x.rank:])
    lower:
      - when: not any(before[:2] + after[:2]) and min(before + after) >= 0
        emit: again(x, w, bias, pads=[a + b for a, b in zip(before[2:] + after[2:], own)])
    examples:
      - {x: "float32[N, 2, H, W]", amounts: [0, 0, 1, 2, 0, 0, 0, 3], w: "weight float32[3, 2, 3, 3]", own: [1, 0, 0, 1]}
      - graph: |
          [Conv(Pad(x, [0, 0, top, 0, 0, 0, 0, 1], fill), w, pads=[0] * 4) for top, fill in [(1, 0), (1, 1), (-1, None)]]
        x: float32[N, 2, H, W]
        w: weight float32[3, 2, 3, 3]
        reference: engine

  - match: Squeeze(sole(padded := Pad(Unsqueeze(x, axes), amounts, fill, mode=mode)), axes)
    when: known(amounts) is not None and known(axes) is not None
    because: Paddle pads every tensor as a 5-D one, which several engines cannot
    let:
      is_added: "[axis in axes_in(padded, known(axes)) for axis in range(padded.rank)] * 2"
    lower:
      - when: not any(amount for amount, added in zip(known(amounts), is_added) if added)
        emit: Pad(x, [amount for amount, added in zip(known(amounts), is_added) if not added], fill, mode=mode)
    examples: [{x: "float32[N, 2, H]", axes: [2], amounts: [0, 0, 0, 1, 0, 0, 0, 2], mode: edge}]
