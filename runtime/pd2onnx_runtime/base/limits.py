"""How large a model's parts may be."""

MAX_NESTING = 30  # protobuf readers stop at 100 nested messages, and a subgraph takes three
MAX_RANK = 32
MAX_ELEMENTS = 1 << 48  # of one tensor, not counting its axes of size 0
