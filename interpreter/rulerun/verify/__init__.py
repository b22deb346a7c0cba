"""Finds what is wrong with a definition: `check` and `test`."""
