"""What a seat knows, in words."""
