# Queries, keys and values that one projection gives together.
rewrites:
  - match: Gather(Transpose(packed := Reshape(x, _, **_), perm=p), index, axis=0)
    when: >
      packed.rank == 5 and p[0] == 2 and packed.shape[2] in (2, 3) and index.rank == 0 and known(index) is not None
      and is_static(packed.shape[3:]) and prod(packed.shape[2:]) == x.shape[-1] != 0
    because: sliced before the heads are moved, they need no fifth axis, and the keys are transposed only once
    let:
      width: prod(packed.shape[3:])
      start: known(index) % packed.shape[2] * width
      part: narrow(x, -1, start, start + width)
      target: fixed_target(part.shape, [*packed.shape[:2], *packed.shape[3:]])
    lower:
      - when: target is not None
        emit: Transpose(Reshape(part, target), perm=[axis - (axis > 2) for axis in p[1:]])
    examples:
      - graph: "[Gather(Transpose(Reshape(x, [0, 0, 3, 2, 4]), perm=[2, 0, 3, 1, 4]), i) for i in (0, 1, -1)]"
        x: "float32[N, T, 24]"
      - graph: Gather(Transpose(Reshape(x, [-1, 5, 2, 3, 4]), perm=[2, 1, 0, 4, 3]), 1)
        x: "float32[N, 5, 24]"
      - graph: Gather(Transpose(Reshape(x, [2, 5, 2, 3, 4]), perm=[2, 0, 3, 1, 4]), 0)
        x: "float32[10, 24]"
