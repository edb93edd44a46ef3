"""Exact cover problems as text or as tables."""
