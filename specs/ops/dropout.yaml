dropout:
  inputs: [x, seed_tensor: unused, p: scalar]
  attrs: [is_test: bool, mode: [downgrade_in_infer, upscale_in_train]]
  skip: {"seed, fix_seed": "no seed gives Paddle's random numbers, as the warning says"}
  lower:
    - when: is_test
      emit: x if mode == "upscale_in_train" or known(p) == 0 else x * like(1 - p, x)
    - when: known(p) == 0
      emit: x, full_like(x, 1, "uint8")
    - warn: it is in training mode and drops elements at random; call eval() before exporting
      let:
        is_kept: RandomUniformLike(cast(x, "float32")) >= cast(p, "float32")
      emit: Where(is_kept, x / like(1 - p, x) if mode == "upscale_in_train" else x, 0), cast(is_kept, "uint8")
  examples:
    - {call: "F.dropout(x, 0.3, training=False, mode='downscale_in_infer')", x: "float32[N, 4]"}
    - {call: "F.dropout(x, p, training=False, mode='downscale_in_infer')", x: "float32[N, 4]", p: "float32[1] = [0.2]"}
    - {call: "F.dropout(x, 0.3, training=False) * 2", x: "float32[N, 4]"}
    - call: "[F.dropout(x, 0.25, mode=mode).mean() for mode in ('upscale_in_train', 'downscale_in_infer')]"
      x: float32[2, 20000] = [2]
      training: true
      tolerance: 0.04
      warns: training mode
