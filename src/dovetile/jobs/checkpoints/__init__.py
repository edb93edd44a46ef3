"""A run's progress in an SQLite file."""
