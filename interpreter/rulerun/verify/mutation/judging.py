"""Decides what becomes of each mutant of one definition, by the cheapest test first."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from rulerun.diagnostics.errors import DefinitionError
from rulerun.diagnostics.source import Source
from rulerun.engine.settings import settle
from rulerun.syntax.nodes import Mapping
from rulerun.verify.checking import check_file
from rulerun.verify.diff.sides import Side
from rulerun.verify.mutation.catching import STAGED, RandomPlay, Scenarios
from rulerun.verify.mutation.contrasting import Contrast
from rulerun.verify.mutation.mutants import Mutant, mutants_of
from rulerun.verify.mutation.planting import original_side, planted
from rulerun.verify.scenarios import Stage

Fate = Literal["unsound", "caught", "survived", "same", "unreached"]
"""It does not check; a test fails; only play changes; nothing does; or no game ran its text."""


@dataclass(frozen=True)
class Verdict:
    fate: Fate
    scenario: str | None = None
    """For a survivor: the lines under the name of a scenario that catches it."""


@dataclass(frozen=True)
class Terms:
    """With the files, all that decides the verdicts."""

    path: Path
    games: int
    seed: int
    quick: bool
    """Random play keeps to the default options and three player counts; no scenario is made."""


class Judge:
    def __init__(self, terms: Terms) -> None:
        """Raises `DefinitionError` if the definition does not check."""
        checked = check_file(terms.path)
        if checked.definition is None:
            raise DefinitionError(*(d for d in checked.diagnostics if d.severity == "error"))
        self.terms, self.definition = terms, checked.definition
        self._original = original_side(self.definition, terms.path)
        program = self.definition.program
        root = self._original.document.root
        own = _own_files(root, self.definition.source)
        mutants = [each for source in own for each in mutants_of(root, program, source)]
        self.mutants = [each for each in mutants if not self.definition.allows(each.warning(""))]
        self._settings = checked.settings
        self._scenarios = Scenarios(self.definition.scenarios)
        self._play = RandomPlay(checked.settings, terms.games, terms.seed)
        plain = {each.players: at for at, each in enumerate(checked.settings) if not each.given}
        self._usual = plain[program.default_players]
        ends = {plain[min(plain)], plain[max(plain)]}
        others = ends if terms.quick else set(range(len(checked.settings)))
        self._others = sorted(others - {self._usual})

    def verdict(self, mutant: Mutant) -> Verdict:
        try:
            side = planted(mutant, self._original)
            for setup in self._settings:
                settle(side.definition, setup.players, setup.given)
            return self._tested(mutant, side)
        except DefinitionError:
            return Verdict("unsound")

    def _tested(self, mutant: Mutant, side: Side) -> Verdict:
        definition, stage = side.definition, Stage(side.definition, STAGED)
        usual, others = ([], []) if mutant.is_of_sight else ([self._usual], self._others)
        # What fails here has plainly changed play, so the two need not be compared.
        if self._scenarios.catch(stage, by_wording=False) or self._play.catches(definition, usual):
            return Verdict("caught")
        contrast = Contrast(self._original, side, mutant, self.terms.seed)
        if not contrast.differs:
            return Verdict("same" if contrast.is_reached else "unreached")
        if (
            self._scenarios.catch(stage, by_wording=True)
            or self._play.catches(definition, others)
            or (self.terms.games and self._play.claims_catch(definition))
        ):
            return Verdict("caught")
        return Verdict("survived", None if self.terms.quick else contrast.scenario())


def _own_files(root: Mapping, source: Source) -> list[Source]:
    """The definition, and any CSV file that it names itself."""
    cards = root.mapping("cards")
    lists = [name.span.source for name, _ in cards if cards.span.source == source]
    return list(dict.fromkeys([source, *lists]))
