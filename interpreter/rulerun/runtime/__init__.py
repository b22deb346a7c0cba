"""What every game links: the routines, and the compiler of the Python subset that they are in."""
