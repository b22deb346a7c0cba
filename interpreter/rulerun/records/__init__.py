"""Saving games, and opening them again."""
