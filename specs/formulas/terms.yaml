define:
  scaled(x, factor): x if factor == 1 else x * factor
  plus(x, bias): x if bias is None else x + like(bias, x)
