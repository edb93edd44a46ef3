"""Pieces that are given as pixels."""
