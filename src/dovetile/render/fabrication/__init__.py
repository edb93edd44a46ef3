"""Files to make things from: laser cuts, STL, and sheets to print."""
