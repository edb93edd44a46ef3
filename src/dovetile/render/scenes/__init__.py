"""What to draw: each job's values as a ``Scene``."""
