"""BurrTools' ``.xmpuzzle`` files."""
