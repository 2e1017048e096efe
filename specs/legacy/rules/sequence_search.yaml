legacy.beam_search:
  inputs: [pre_ids, pre_scores, ids: optional, scores: sequences]
  attrs: [level: int, beam_size: int, end_id: int, is_accumulated: bool]
  misrecorded: older releases declare the scores like the ids
  expects: 0 < beam_size < 65536
  pattern: beams.step

legacy.beam_search_decode:
  inputs: [ids: maybe sequences, scores: array]
  attrs: [beam_size: int, end_id: int]
  misrecorded: the file declares the results like the arrays
  expects: 0 < beam_size < 65536
  pattern: beams.decode
