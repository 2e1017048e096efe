"""Passes that make a graph leaner and leave its results as they are."""
