# Which releases write a file that names none. The first of each list is assumed.

pir:  # by the version of the format
  1: [3.0.0]
  2: [3.1.1, 3.1.0]
  3: [3.2.2, 3.2.0]
  4: [3.3.1, 3.3.0]

op_versions:  # for a legacy file, the last entry whose op versions it has reached
  - {releases: [1.8.5, 1.0.0, 2.0.0]}
  - {least: {leaky_relu: 1}, releases: [2.0.0, 2.5.2]}
  - {least: {set_value: 4}, releases: [2.6.2, 2.5.0]}
  - {least: {round: 1}, releases: [3.0.0, 3.3.1]}
