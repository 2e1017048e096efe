# Sizes read straight from a shape, instead of being taken apart into scalars and joined again.
tidying: true

define:
  are_cheap_as_vectors(a, b): a.rank == b.rank == 0 and all(is_constant(x) or is_picked(x) for x in (a, b))
  as_vector(x): Unsqueeze(x, [0])

rewrites:
  - match: y := Unsqueeze(entry := Gather(shape, position, **_), _)
    when: y.rank == 1 and is_picked(entry)
    emit: Gather(shape, [known(position)])
    examples: [{graph: "Unsqueeze(size(x, 1), [0])", x: "float32[N, H]"}]

  # Done on vectors, the arithmetic needs no Unsqueeze at all.
  - match: y := Unsqueeze(sole(a + b), _)
    when: is_short_integers(y) and are_cheap_as_vectors(a, b)
    emit: as_vector(a) + as_vector(b)
    examples: [{graph: "Unsqueeze(size(x, 1) + 2, [0])", x: "float32[N, H]"}]

  - match: y := Unsqueeze(sole(a - b), _)
    when: is_short_integers(y) and are_cheap_as_vectors(a, b)
    emit: as_vector(a) - as_vector(b)
    examples: [{graph: "Unsqueeze(size(x, 1) - size(x, 0), [0])", x: "float32[N, H]"}]

  - match: y := Unsqueeze(sole(a * b), _)
    when: is_short_integers(y) and are_cheap_as_vectors(a, b)
    emit: as_vector(a) * as_vector(b)
    examples: [{graph: "Unsqueeze(size(x, 1) * size(x, 0), [0])", x: "float32[N, H]"}]

  - match: y := Unsqueeze(sole(a / b), _)
    when: is_short_integers(y) and are_cheap_as_vectors(a, b)
    emit: as_vector(a) / as_vector(b)
    examples: [{graph: "Unsqueeze(size(x, 1) / 2, [0])", x: "float32[N, H]"}]

  - match: y := Concat(*parts, **_)
    when: is_short_integers(y)
    let: {runs: gathered_runs(parts)}
    lower:
      - when: runs is not None
        emit: runs[0] if len(runs) == 1 else Concat(*runs, axis=0)
    examples:
      - {graph: "cast([size(x, 1), size(x, 0), 7], 'int64')", x: "float32[N, H]"}
      - {graph: "cast([size(x, 2), size(x, 0)], 'int64')", x: "float32[N, 3, H]"}
