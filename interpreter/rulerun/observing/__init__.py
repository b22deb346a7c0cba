"""Observations and numbered actions, made by the machine, for programs that learn."""
