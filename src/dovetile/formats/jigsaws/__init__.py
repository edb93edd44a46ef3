"""Jigsaw files."""
