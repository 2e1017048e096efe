"""Paddle's side: a `Program`, its readers, its normalization, and what a rule for one of its ops is."""
