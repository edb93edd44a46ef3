"""The search for a reason why a puzzle has no solution. ``strategy.reasons`` gives the order."""
