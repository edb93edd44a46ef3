"""The compiled inner loops, one extension for each folder of ``kernel/``. Private."""
