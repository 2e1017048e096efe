# Examples on which Paddle 2.6 and Paddle 3 disagree, and a legacy file follows Paddle 3: by op, a part of their text.

# NaN and extreme values
angle: [nan]
cast: [nan]  # the `scale` before a complex output spreads it to the imaginary part
divide: [1e-25]
heaviside: [nan]
maximum: [nan]
minimum: [nan]
unique: [nan]

# Bounds outside the tensor
strided_slice: ["-8"]

# Paddle 2.6 is wrong: on negative indices, on a mean of integers, and on a system that lacks full rank
take_along_axis: [in -7..7]
put_along_axis: [mean]
lstsq: [gelss, "0.1, 'gelsd'"]
