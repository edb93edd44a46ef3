"""Tasks and their one runner: budgets, Ctrl-C, progress, threads and order. Knows no puzzle."""
