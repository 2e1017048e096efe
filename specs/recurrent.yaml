rnn:
  inputs: [x, pre_state: list, weight_list: list, sequence_length: optional, dropout_state_in: unused]
  attrs: [dropout_prob: float, is_bidirec: bool, hidden_size: int, num_layers: int,
          mode: [LSTM, GRU, RNN_TANH, RNN_RELU], is_test: bool]
  skip: {input_size: the weights have it, seed: only dropout uses it}
  in_place: none
  pattern: recurrent.stack
  examples:
    - {call: "nn.LSTM(3, 4)(x)", x: "float32[N, T, 3]"}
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
