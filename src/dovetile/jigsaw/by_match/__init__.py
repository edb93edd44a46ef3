"""Sides that only the caller's ``match`` can judge, searched in Python with few calls of it."""
