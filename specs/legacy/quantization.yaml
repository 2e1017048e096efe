fake_quantize_abs_max:
  also: [fake_quantize_dequantize_abs_max, fake_channel_wise_quantize_abs_max,
         fake_channel_wise_quantize_dequantize_abs_max]
  outputs: [Out, OutScale]
fake_quantize_moving_average_abs_max:
  also: [fake_quantize_dequantize_moving_average_abs_max, fake_quantize_range_abs_max]
  outputs: [Out]
  unchanged: [OutScale, OutScales, OutState, OutAccum]
moving_average_abs_max_scale: {outputs: [Out], unchanged: [OutScale, OutState, OutAccum]}
fake_dequantize_max_abs: {also: [fake_channel_wise_dequantize_max_abs, dequantize_abs_max, dequantize_log]}
quantize_linear:
  also: [dequantize_linear]
  skip: {moving_rate: concerns training, qmin: it follows from qmax}
  defaults: {qmax: 0}
  outputs: [Y]
  unchanged: [OutScale, OutState, OutAccum]
