viterbi_decode:
  inputs: [potentials, transition_params, lengths]
  attrs: [include_bos_eos_tag: bool]
  misrecorded: the file records int64 for the scores and float32 for the path
  pattern: best_paths.viterbi
  examples:
    - call: "[paddle.text.viterbi_decode(x, t, n, ends) for ends in (True, False)]"
      x: float32[?5, T, 4]
      t: weight float32[4, 4]
      n: int64[?5] = [4, 1, 0, 2, 4]
    - {call: "paddle.text.viterbi_decode(x, t, n)", x: "float64[N, T, 3]", t: "float64[3, 3]", n: "int64[N] = [1]"}

crf_decoding:
  inputs: [emission, transition, label: optional, length: optional]
  misrecorded: the path is int64, whatever the file says
  pattern: best_paths.crf
  examples:
    - call: "[paddle._C_ops.crf_decoding(x, t, label, n) for label in (None, y)]"
      x: float32[4, T, 3]
      t: float32[5, 3]
      y: int64[4, T] in 0..3
      n: int64[4] = [5, 1, 0, 3]

gather_tree:
  inputs: [ids, parents]
  expects: ids.rank == 3
  pattern: best_paths.gather_tree
  examples:
    - {call: "F.gather_tree(x, p)", x: "int64[T, N, 3]", p: "int64[T, N, 3] in 0..3"}
    - {call: "F.gather_tree(x, p)", x: "int32[1, 2, K]", p: "int32[1, 2, K] in 0..2"}

ctc_align:
  inputs: [input, input_length: optional]
  attrs: [blank: int, merge_repeated: bool, padding_value: int]
  misrecorded: the lengths have the dtype of the input, whatever the file says
  lower:
    - when: input_length is None
      refuse: without lengths it reads the sequences' LoD, which only the legacy format declares
    - let:
        batch, steps: size(input, 0), size(input, 1)
        places: iota(steps)
        previous: narrow(Concat(full([batch, 1], -1, input.dtype), input, axis=1), 1, 0, -1)
        is_token: ~Equal(input, blank) & (places < cast(reshape(input_length, [batch, 1]), "int64"))
        is_kept: is_token & ~Equal(input, previous) if merge_repeated else is_token
        counts: ReduceSum(cast(is_kept, "int64"), [1])
        order: TopK(cast(is_kept, "float32"), [steps])[1]
      emit: Where(places < counts, GatherElements(input, order, axis=1), padding_value), like(counts, input)
  examples:
    - call: "[paddle._C_ops.ctc_align(x, n, 1, merge, -7) for merge in (True, False)]"
      x: int64[N, L] in 0..3
      n: int64[N, 1] = [[6], [4], [0]]
      opset: 10

edit_distance:
  inputs: [hyps, refs, hypslength: optional, refslength: optional]
  attrs: [normalized: bool]
  misrecorded: the number of pairs is int64, whatever the file says
  pattern: edit_distance.measure
  examples:
    - call: "[paddle._C_ops.edit_distance(x, y, m, n + normalized, bool(normalized)) for normalized in (0, 1)]"
      x: int64[?5, L] in 0..3
      y: int64[?5, T] in 0..3
      m: int64[?5] = [6, 0, 3, 5, 1]
      n: int64[?5] = [4, 2, 0, 3, 4]
