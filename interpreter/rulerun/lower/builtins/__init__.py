"""The built-in functions and operators. Each is declared once: signature, line of help, lowering.

The checker is handed `BUILTINS`, and a test holds the language reference against it.
"""

from rulerun.lower.builtins import cards, groups, lists, numbers, pairing, seats
from rulerun.lower.builtins.registry import BUILTINS

__all__ = ["BUILTINS", "cards", "groups", "lists", "numbers", "pairing", "seats"]
