"""Finds whether a mutant plays otherwise than its original, and a scenario that would catch it."""

from dataclasses import replace

from rulerun.verify.diff.examples import example, passes, setting_example
from rulerun.verify.diff.lockstep import Parting
from rulerun.verify.diff.openings import openings, with_openings
from rulerun.verify.diff.search import Budget, Search
from rulerun.verify.diff.settings import mismatches
from rulerun.verify.diff.sides import Side
from rulerun.verify.mutation.mutants import Mutant

# A mutant that changes nothing spends all of this, and most of the cost is in compiling settings.
_BUDGET = Budget(native=1_500_000, stepped=2_500, settings=14, stepped_settings=2)
_SIGHT_BUDGET = replace(_BUDGET, stepped_settings=_BUDGET.settings)
"""Native playouts do not show what a seat sees, so every setting is stepped."""
_NAME = "example"


class Contrast:
    """Plays the two side by side, steering toward the text that is changed."""

    def __init__(self, original: Side, changed: Side, mutant: Mutant, seed: int) -> None:
        self._mutant, span = mutant, mutant.span
        budget = _SIGHT_BUDGET if mutant.is_of_sight else _BUDGET
        self._search = search = Search(original, changed, budget, seed, ([span], []))
        search.run()
        if not (search.differs or search.reach[0].has_run(span)):
            # Scenarios reach what random play does not, at the cost of compiling theirs too.
            sides = with_openings(original, changed)
            self._search = search = Search(*sides, budget, seed, ([span], []))
            search.run(openings=openings(*sides))
        self.differs = search.differs
        self.is_reached = search.differs or search.reach[0].has_run(span)

    def scenario(self) -> str | None:
        """The lines under its name. It has passed on the original, and failed on the mutant."""
        sides = self._search.sides
        for lines in _plain_looks(self._mutant):
            if passes(sides[0], text := f"{_NAME}:\n{lines}") and not passes(sides[1], text):
                return lines
        self._search.shorten()
        for parting in self._partings():
            if (found := example(*sides, parting, _NAME)).tells:
                return found.text.removeprefix(f"{_NAME}:\n")
        for mismatch in mismatches(*sides):
            if (other := setting_example(*sides, mismatch, _NAME)) and other.tells:
                return other.text.removeprefix(f"{_NAME}:\n")
        return None

    def _partings(self) -> list[Parting]:
        in_play = [each for each in self._search.partings.values() if each.kind != "wording"]
        return sorted(in_play, key=lambda parting: parting.length)


def _plain_looks(mutant: Mutant) -> list[str]:
    """What is in sight can mostly be told before the first move, whatever the cards."""
    if mutant.key != "seen_by":
        return []
    name = mutant.scalar.text
    steps = f"hidden: {name}", f"seat: 0\n      hidden: seat(1).{name}"
    return [f"  steps:\n    - {step}\n" for step in steps]
