"""A `Program` to a `Graph`, one rule at a time."""
