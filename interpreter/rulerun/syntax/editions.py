"""Editions of the language's meaning.

A correction may change what a definition does. A saved game carries its edition beside the text of
its rules, and goes on under that edition's meaning. A file on disk is always read in the latest.
"""

FIRST = 1
"""Release 0.1, whose records and pickles name no edition."""
LATEST = 2

# Each correction, with the first edition that has it.
OWN_COPY = 2
"""A card's name stands for the copy that is meant, and not for the first in the pack."""
MOVES_TWICE = 2
"""A seat listed twice in turns taken together makes both its moves, and not the last twice."""
