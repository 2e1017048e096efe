# Matrix products, and recurrences over them.
define:
  time_first(state): None if state is None else move_axis(state, 0, 1)

rewrites:
  - match: Gemm(a, b, **_)
    below: 11
    emit: again(a, b, [0])
    examples: [{graph: "Gemm(a, b, transB=1)", a: "float32[N, 3]", b: "float32[4, 3]"}]

  - match:
      - GRU(x, w, r, bias, lengths, *states, layout=1, outputs=n, **_)
      - LSTM(x, w, r, bias, lengths, *states, layout=1, outputs=n, **_)
      - RNN(x, w, r, bias, lengths, *states, layout=1, outputs=n, **_)
    below: 14
    let:
      initial: "[time_first(state) for state in states[:2]]"
      given: again(time_first(x), w, r, bias, lengths, *initial, *states[2:], layout=0)
      results: "[given] if n == 1 else given"
    emit: "[move_axis(results[0], 2, 0)] + [move_axis(final, 1, 0) for final in results[1:]]"
    examples:
      - {graph: "GRU(x, w, r, hidden_size=2, layout=1)", x: "float32[N, T, 3]", w: "float32[1, 6, 3]", r: "float32[1, 6, 2]"}
      - {graph: "RNN(x, w, r, hidden_size=2, layout=1)", x: "float32[N, T, 3]", w: "float32[1, 2, 3]", r: "float32[1, 2, 2]"}
      - graph: LSTM(x, w, r, hidden_size=2, layout=1, outputs=2)
        x: "float32[N, T, 3]"
        w: "float32[1, 8, 3]"
        r: "float32[1, 8, 2]"
