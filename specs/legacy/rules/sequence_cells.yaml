legacy.lstm:
  inputs: [x: sequences, weight, bias, h0: optional, c0: optional]
  attrs:
    - use_peepholes: bool
    - is_reverse: bool
    - gate_activation: &activations [sigmoid, tanh, relu, identity, ""]
    - cell_activation: *activations
    - candidate_activation: *activations
  pattern: sequence_cells.lstm
  examples:
    - call: |
        rows, results = paddle.static.nn.sequence_unpad(x, n), ["Hidden", "Cell", "BatchGate", "BatchCellPreAct"]
        [op("lstm", results, Input=rows, Weight=w, Bias=b, H0=h, C0=h * 2, is_reverse=back)[: 1 + back]
         for back in (False, True)]
      x: float32[4, T, 8]
      n: int64[4] = [3, 2, 1, 4]
      w: weight float32[2, 8]
      b: weight float32[1, 14]
      h: float32[4, 2]

legacy.lstmp:
  inputs: [x: sequences, weight, proj_weight, bias, h0: optional, c0: optional]
  attrs:
    - use_peepholes: bool
    - is_reverse: bool
    - gate_activation: *activations
    - cell_activation: *activations
    - candidate_activation: *activations
    - proj_activation: *activations
    - cell_clip: float
    - proj_clip: float
  pattern: sequence_cells.projected_lstm

legacy.gru:
  inputs: [x: sequences, weight, bias: optional, h0: optional]
  attrs: [activation: *activations, gate_activation: *activations, is_reverse: bool, origin_mode: bool]
  pattern: sequence_cells.gru
  examples:
    - call: |
        rows = paddle.static.nn.sequence_unpad(x, n)
        results = ["Hidden", "BatchGate", "BatchResetHiddenPrev", "BatchHidden"]
        [op("gru", results, Input=rows, Weight=w, Bias=b, H0=h, is_reverse=flag, origin_mode=flag)[0]
         for flag in (False, True)]
      x: float32[4, T, 6]
      n: int64[4] = [3, 2, 1, 4]
      w: weight float32[2, 6]
      b: weight float32[1, 6]
      h: float32[4, 2]
