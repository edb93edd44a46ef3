"""Dovetile's time beside its peers', from one run. See ``docs/performance.md``."""
