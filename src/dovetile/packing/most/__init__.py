"""The cover of the most cells, where pieces may be left over and cells left empty."""
