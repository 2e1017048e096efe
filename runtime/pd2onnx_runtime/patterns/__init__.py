"""Lowerings that a formula cannot say. A rule names one as `pattern: module.function`."""
