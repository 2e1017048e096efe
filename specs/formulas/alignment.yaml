define:
  # The operand of lower rank starts at `axis` of the other. Its trailing sizes of 1 may reach past the end.
  placed(part, rank, axis):
    - when: axis < 0
      refuse: a negative axis other than -1
    - when: part.rank + axis > rank
      emit: squeeze(part, list(range(rank - axis, part.rank)))
    - emit: unsqueeze(part, list(range(part.rank, rank - axis)))

  aligned(x, y, axis):
    - when: axis == -1 or x.rank == 0 or y.rank == 0 or (x.rank == y.rank and x.shape == y.shape)
      emit: "[x, y]"
    - when: x.rank >= y.rank
      emit: "[x, placed(y, x.rank, axis)]"
    - emit: "[placed(x, y.rank, axis), y]"
