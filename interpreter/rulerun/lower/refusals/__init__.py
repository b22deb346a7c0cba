"""Says why a move is not on the list of legal ones, and tells nothing that the seat doesn't know.

Of the tests that made the list, only those that the seat could do itself are tried, in order. The
others are *suspects*, and are never worked out. If no test fails and there is one suspect, it must
be to blame. With several, nothing is said.
"""

from rulerun.lower.refusals.moves import Refusals

__all__ = ["Refusals"]
