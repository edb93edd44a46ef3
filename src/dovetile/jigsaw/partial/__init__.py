"""The best that can be laid where there is no whole assembly, and what it says about the box."""
