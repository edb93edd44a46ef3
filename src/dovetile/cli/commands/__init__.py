"""One module for each command. It defines ``command``, which returns the exit code."""
