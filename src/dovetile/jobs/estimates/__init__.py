"""Guessing a count and its time before the run."""
