"""`.pdmodel` and `__model__` files, the graph format of Paddle 1 and 2."""
