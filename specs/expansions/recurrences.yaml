# GRU, LSTM and RNN. Each entry takes one feature away, so an engine keeps as much of the op as it can run.
define:
  time_first(state): None if state is None else move_axis(state, 0, 1)

rewrites:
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

  - match: [GRU, LSTM, RNN]
    pattern: recurrences.each_direction
    examples:
      - graph: GRU(x, w, r, b, n, h, hidden_size=2, direction="bidirectional", linear_before_reset=1, outputs=2)
        x: "float32[T, 4, 3]"
        w: "weight float32[2, 6, 3]"
        r: "weight float32[2, 6, 2]"
        b: "weight float32[2, 12]"
        n: "int32[4] = [3, 0, 1, 2]"
        h: "float32[2, 4, 2]"
        reference: engine
      - graph: LSTM(x, w, r, hidden_size=2, direction="bidirectional", outputs=3)
        x: "float32[T, N, 3]"
        w: "weight float32[2, 8, 3]"
        r: "weight float32[2, 8, 2]"
        reference: engine
      - graph: RNN(x, w, r, hidden_size=2, direction="bidirectional", activations=["Relu", "Tanh"])
        x: "float32[T, N, 3]"
        w: "weight float32[2, 2, 3]"
        r: "weight float32[2, 2, 2]"
        reference: engine

  - match: [GRU, LSTM, RNN]
    pattern: recurrences.forwards
    examples:
      - graph: GRU(x, w, r, None, n, hidden_size=2, direction="reverse", outputs=2)
        x: "float32[T, 4, 3]"
        w: "weight float32[1, 6, 3]"
        r: "weight float32[1, 6, 2]"
        n: "int32[4] = [3, 0, 1, 2]"
        reference: engine
      - graph: LSTM(x, w, r, hidden_size=2, direction="reverse", outputs=3)
        x: "float32[T, N, 3]"
        w: "weight float32[1, 8, 3]"
        r: "weight float32[1, 8, 2]"
        reference: engine
      - graph: RNN(x, w, r, hidden_size=2, direction="reverse")
        x: "float32[T, N, 3]"
        w: "weight float32[1, 2, 3]"
        r: "weight float32[1, 2, 2]"
        reference: engine

  - match: [GRU, LSTM, RNN]
    pattern: recurrences.without_lengths
    examples:
      - graph: GRU(x, w, r, None, n, hidden_size=2, outputs=2)
        x: "float32[T, 4, 3]"
        w: "weight float32[1, 6, 3]"
        r: "weight float32[1, 6, 2]"
        n: "int32[4] = [3, 0, 1, 2]"
        reference: engine
      - graph: LSTM(x, w, r, b, n, h, c, hidden_size=2, outputs=3)
        x: "float32[T, 4, 3]"
        w: "weight float32[1, 8, 3]"
        r: "weight float32[1, 8, 2]"
        b: "weight float32[1, 16]"
        n: "int32[4] = [3, 0, 1, 2]"
        h: "float32[1, 4, 2]"
        c: "float32[1, 4, 2]"
        reference: engine
      - graph: RNN(x, w, r, None, n, hidden_size=2)
        x: "float32[T, N, 3]"
        w: "weight float32[1, 2, 3]"
        r: "weight float32[1, 2, 2]"
        n: "int32[N] in 1..4"
        reference: engine

  - match: [GRU, LSTM, RNN]
    pattern: recurrences.step_by_step
    examples:
      - graph: GRU(x, w, r, b, hidden_size=2) + GRU(x, w, r, b, hidden_size=2, linear_before_reset=1)
        x: "float32[T, N, 3]"
        w: "weight float32[1, 6, 3]"
        r: "weight float32[1, 6, 2]"
        b: "weight float32[1, 12]"
        reference: engine
      - graph: LSTM(x, w, r, b, None, h, c, hidden_size=2, outputs=3)
        x: "float32[T, N, 3]"
        w: "weight float32[1, 8, 3]"
        r: "weight float32[1, 8, 2]"
        b: "weight float32[1, 16]"
        h: "float32[1, N, 2]"
        c: "float32[1, N, 2]"
        reference: engine
      - graph: RNN(x, w, r, hidden_size=2, activations=["Relu"], outputs=2)
        x: "float32[T, N, 3]"
        w: "weight float32[1, 2, 3]"
        r: "weight float32[1, 2, 2]"
        reference: engine

  - match: ReverseSequence(x, lengths, batch_axis=batch, time_axis=time)
    let:
      steps: along(iota(size(x, time)), time, x.rank)
      ends: along(lengths, batch, x.rank)
    emit: GatherElements(x, expand(Where(steps < ends, ends - 1 - steps, steps), sizes(x)), axis=time)
    examples:
      - {x: "float32[T, 3, 2]", lengths: "int64[3] = [3, 1, 2]", batch: 1, time: 0, reference: engine}
      - {x: "float32[3, T, 2]", lengths: "int64[3] = [3, 1, 2]", batch: 0, time: 1, reference: engine}
