define:
  activated(x, code): Sigmoid(x) if code == 1 else Tanh(x) if code == 2 else Relu(x) if code == 3 else x

rnn:
  inputs: [x, pre_state: list, weight_list: list, sequence_length: optional, dropout_state_in: unused]
  attrs: [dropout_prob: float, is_bidirec: bool, hidden_size: int, num_layers: int,
          mode: [LSTM, GRU, RNN_TANH, RNN_RELU], is_test: bool]
  skip: {input_size: the weights have it, seed: only dropout uses it}
  in_place: none
  expects: num_layers > 0 and len(pre_state) == (2 if mode == "LSTM" else 1)
  pattern: recurrent.stack
  examples:
    - {call: "nn.LSTM(3, 4)(x)", x: "float32[N, T, 3]"}
    - call: nn.LSTM(3, 4, 2)(x), nn.GRU(3, 4)(x), nn.SimpleRNN(3, 4)(x)
      x: float32[N, T, 3]
      sizes: {N: [2, 0]}
    - call: nn.LSTM(3, 4, 2, 'bidirect', time_major=True)(x, (h, c), n)
      x: float32[T, 4, 3]
      h: float32[4, 4, 4]
      c: float32[4, 4, 4]
      n: int32[4] = [5, 0, 1, 3]
    - call: nn.GRU(3, 4, 2, 'bidirect')(x, h, n)
      x: float32[4, T, 3]
      h: float32[4, 4, 4]
      n: int64[4] = [2, 0, 1, 4]
    - call: |
        layer = nn.GRU(3, 2, 3, dropout=0.5)
        layer.eval()
        layer(x)
      x: float32[N, T, 3]
    - {call: "nn.SimpleRNN(3, 4, 2)(x)", x: "float32[N, T, 3]"}
    - call: nn.SimpleRNN(3, 4, 1, 'bidirect', activation='relu')(x, h, n)
      x: float32[4, T, 3]
      h: float32[2, 4, 4]
      n: int32[4] = [5, 0, 1, 3]

cudnn_lstm:
  inputs: [x, init_h, init_c, w: unused, weight_list: optional list, sequence_length: optional]
  attrs: [dropout_prob: float, is_bidirec: bool, hidden_size: int, num_layers: int, is_test: bool]
  skip: {seed: only dropout uses it}
  lower:
    - when: not weight_list
      refuse: its weights are one block in cuDNN's own layout
    - let:
        out, state, finals: >
          pd.rnn(x, [init_h, init_c], weight_list, sequence_length, None, dropout_prob=dropout_prob, mode="LSTM",
                 is_bidirec=is_bidirec, hidden_size=hidden_size, num_layers=num_layers, is_test=is_test, outputs=3)
      emit: out, finals[0], finals[1]
  examples:
    # It has no CPU kernel, so eager mode runs the op that replaces it.
    - call: |
        weights = [a, b, u, v]
        (paddle._C_ops.rnn(x, [h, c], weights, None, u, 0.0, False, 3, 2, 1, 'LSTM', 0, True)[::2]
         if paddle.in_dynamic_mode() else
         paddle._C_ops.cudnn_lstm(x, h, c, None, weights, None, 0.0, False, 2, 1, True, 0)[:3])
      x: float32[T, N, 3]
      h: float32[1, N, 2]
      c: float32[1, N, 2]
      a: weight float32[8, 3]
      b: weight float32[8, 2]
      u: weight float32[8]
      v: weight float32[8]
      reference: eager

gru_unit:
  inputs: [input, hidden_prev, weight, bias: optional]
  attrs: [activation: [0, 1, 2, 3], gate_activation: [0, 1, 2, 3], origin_mode: bool]
  let:
    width: size(weight, 0)
    x: input if bias is None else input + bias
    # The weight holds two matrices one after the other, not side by side.
    gate_weight: reshape(narrow(flatten(weight), 0, 0, 2 * width * width), [width, 2 * width])
    state_weight: reshape(narrow(flatten(weight), 0, 2 * width * width), [width, width])
    gates: activated(narrow(x, 1, 0, 2 * width) + hidden_prev @ gate_weight, gate_activation)
    update: narrow(gates, 1, 0, width)
    reset: narrow(gates, 1, width) * hidden_prev
    candidate: activated(narrow(x, 1, 2 * width) + reset @ state_weight, activation)
    change: update * (candidate - hidden_prev)
  emit: Concat(gates, candidate, axis=1), reset, candidate - change if origin_mode else hidden_prev + change
  examples:
    - call: paddle._C_ops.gru_unit(x, h, w, b, 2, 1, False), paddle._C_ops.gru_unit(x, h, w, None, 3, 0, True)
      x: float32[N, 9]
      h: float32[N, 3]
      w: weight float32[3, 9]
      b: weight float32[1, 9]
    - call: raw_op('gru_unit', [x, h, w, None], [x, h, h], activation=2, gate_activation=1, origin_mode=False)
      x: float32[N, 9]
      h: float32[N, 3]
      w: weight float32[3, 9]

refused:
  it reads a LoD, which only the legacy format declares; convert the model from its .pdmodel or __model__ file:
    [attention_lstm, beam_search, beam_search_decode, gru, lod_reset, lstm, match_matrix_tensor,
     sequence_conv, sequence_expand, sequence_pool, sequence_softmax]
