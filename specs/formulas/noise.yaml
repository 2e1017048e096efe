define:
  exponential_noise(shape, dtype): -Log(1 - uniform_noise(shape, dtype))
