"""Goes through the whole tree of a small game, to prove what OpenSpiel asks to be told."""

from dataclasses import dataclass

from rulerun.adapters.positions import Position
from rulerun.diagnostics.errors import RuleError
from rulerun.model.lengths import Length

POSITIONS = 50_000
BREADTH = 1_000_000
"""A line of play whose branchings multiply to more than this shows a large game at once."""


@dataclass(frozen=True)
class Survey:
    totals: frozenset[float]
    """What the rewards can add up to."""
    length: Length


def survey(root: Position) -> Survey | None:
    """Keeps every position below the root, unless the answer is None.

    That is for a game that is too large, or that somewhere fails or reaches the step limit.
    """
    try:
        found = _explored(root)
    except RuleError:
        found = None
    if found is None:
        root.children = {}
    return found


def _explored(root: Position) -> Survey | None:
    totals, most_actions, most_chances = set(), 0, 0
    waiting, positions = [(root, 1, 0, 0)], 1
    while waiting:
        position, breadth, actions, chances = waiting.pop()
        if position.outcome == "truncated":
            return None
        if position.outcome:
            totals.add(sum(position.rewards))
            most_actions, most_chances = max(most_actions, actions), max(most_chances, chances)
            continue
        breadth, positions = breadth * len(position.legal), positions + len(position.legal)
        if breadth > BREADTH or positions > POSITIONS:
            return None
        position.children = {action: position.after(action) for action in position.legal}
        lengths = (actions, chances + 1) if position.is_chance else (actions + 1, chances)
        waiting += [(child, breadth, *lengths) for child in position.children.values()]
    return Survey(frozenset(totals), Length(most_actions, most_chances))
