"""Many games at once: on one core, on all, or on a cluster."""
