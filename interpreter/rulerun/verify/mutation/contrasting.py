"""Finds whether a mutant plays otherwise than its original, and a scenario that would catch it."""

from rulerun.diagnostics.source import Span
from rulerun.verify.diff.examples import example, setting_example
from rulerun.verify.diff.lockstep import Parting
from rulerun.verify.diff.openings import openings, with_openings
from rulerun.verify.diff.search import Budget, Search
from rulerun.verify.diff.settings import mismatches
from rulerun.verify.diff.sides import Side

# A mutant that changes nothing spends all of this, and most of the cost is in compiling settings.
_BUDGET = Budget(native=1_500_000, stepped=2_500, settings=14, stepped_settings=2)
_NAME = "example"


class Contrast:
    """Plays the two side by side, steering toward the text that is changed."""

    def __init__(self, original: Side, mutant: Side, changed: Span, seed: int) -> None:
        self._search = search = Search(original, mutant, _BUDGET, seed, ([changed], []))
        search.run()
        if not (search.differs or search.reach[0].has_run(changed)):
            # Scenarios reach what random play does not, at the cost of compiling theirs too.
            sides = with_openings(original, mutant)
            self._search = search = Search(*sides, _BUDGET, seed, ([changed], []))
            search.run(openings=openings(*sides))
        self.differs = search.differs
        self.is_reached = search.differs or search.reach[0].has_run(changed)

    def scenario(self) -> str | None:
        """The lines under its name. It has passed on the original, and failed on the mutant."""
        self._search.shorten()
        sides = self._search.sides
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
