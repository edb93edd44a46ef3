"""Packing puzzles as TOML or JSON, and as the short forms of a command line."""
