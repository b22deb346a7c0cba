"""A game that is ready to start."""

import os
from collections.abc import Iterable, Mapping

from rulerun.api.state import State, state_of
from rulerun.diagnostics import limits
from rulerun.diagnostics.errors import SetupError
from rulerun.engine.definition import read_definition
from rulerun.engine.notation import Card
from rulerun.engine.rules import Rules
from rulerun.engine.starting import Deck, start
from rulerun.model.setup import OptionValue
from rulerun.syntax.sources import locate


def load(
    game: str | os.PathLike[str],
    players: int | None = None,
    options: Mapping[str, object] | None = None,
    *,
    step_limit: int = limits.STEPS,
) -> "Game":
    """Reads a definition, given by path or by a shipped game's name.

    Raises `DefinitionError` for a bad file, player count or option. A game that takes more than
    `step_limit` steps ends as `truncated`.
    """
    if options is not None and not isinstance(options, Mapping):
        raise SetupError("options are a mapping of names to values")
    return Game(Rules(read_definition(locate(game)), players, options, step_limit))


class Game:
    """A definition with its players and options. It never changes, and threads may share it."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules

    @property
    def name(self) -> str:
        return self._rules.setup.program.name

    @property
    def players(self) -> int:
        return self._rules.setup.players

    @property
    def options(self) -> dict[str, OptionValue]:
        """Every option's value, defaults included."""
        return dict(self._rules.options)

    @property
    def pack(self) -> list[Card]:
        """Every card, in pack order."""
        return list(self._rules.notation.cards)

    @property
    def zones(self) -> dict[str, str | None]:
        """Each zone's name, with `"player"` or `"team"` if each has one, or else None."""
        return {zone.name: zone.per or None for zone in self._rules.setup.program.zones}

    @property
    def actions(self) -> list[str]:
        """The name of each action, by number. See `State.legal_actions`."""
        return list(self._rules.actions.names)

    @property
    def highest_wins(self) -> bool:
        return self._rules.setup.program.win.highest

    @property
    def score_bounds(self) -> tuple[int, int]:
        """The least and the most that a final score can be."""
        return self._rules.setup.score_bounds

    def start(
        self,
        seed: int | None = None,
        dealer: int | None = None,
        decks: Iterable[Deck] | None = None,
        *,
        number: int = 0,
    ) -> State:
        """Runs up to the first decision, or to the end of a game that has none.

        `dealer` fixes the first dealer. The k-th shuffle gives the k-th of `decks`, top card first,
        and later ones use the seed. `number` picks one game of the run that `simulate` plays with
        this seed. Raises `SetupError` if any of these does not fit the game.
        """
        return state_of(start(self._rules, seed, dealer, decks, number=number))

    def __repr__(self) -> str:
        return f"<Game {self.name}, {self.players} players, {self.options}>"


def rules_of(game: Game) -> Rules:
    """What the rest of the package may read of a game, beyond what anyone may."""
    return game._rules
