"""Sides that are labels, searched in the kernel."""
