"""Files in, and the files of puzzles and answers out. Readers return plain models."""
