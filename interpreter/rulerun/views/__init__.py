"""What a seat knows, as events and as JSON. `sight` decides it, and nothing else does."""
