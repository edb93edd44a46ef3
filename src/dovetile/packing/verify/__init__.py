"""Checks solutions and reasons by the rules alone.

It imports nothing of the search, and works out for itself how a piece can lie, so that a fault in the search
cannot also blind its checker. import-linter holds that.
"""
