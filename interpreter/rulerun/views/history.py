"""The part of a seat's view that comes from the log: the table, and all that the seat has seen."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from rulerun.diagnostics.errors import RuleError
from rulerun.engine.log import Entry
from rulerun.engine.rules import Rules
from rulerun.views.happenings import Happening, Json
from rulerun.views.playback import Playback
from rulerun.views.sight import Events, Sight


@dataclass
class _Seat:
    sight: Sight
    history: list[Happening] = field(default_factory=list)
    stretches: int = 0


class Views:
    """Keeps up with one state's log, so that each event is made and filtered only once."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._restart()

    def _restart(self) -> None:
        self._playback = Playback(self._rules)
        self._stretches: list[Events] = []
        self._seats: dict[int | None, _Seat] = {}

    def history(self, seat: int | None, log: Sequence[Entry]) -> Sequence[Happening]:
        """All that a seat has seen. The list grows with the log."""
        try:
            while stretch := self._playback.advance(log):
                self._stretches.append(stretch.events)
        except RuleError:
            self._restart()
            raise
        if seat not in self._seats:
            self._seats[seat] = _Seat(Sight(self._rules, [] if seat is None else [seat]))
        own = self._seats[seat]
        for events in self._stretches[own.stretches :]:
            own.history += own.sight.happenings(events)
            own.stretches += 1
        return own.history

    def of(self, seat: int | None, log: Sequence[Entry]) -> Json:
        history = self.history(seat, log)
        picture = self._seats[seat].sight.picture(self._playback.driver)
        return {
            "zones": [pile.json() for pile in picture.piles],
            "values": [reading.entry() for reading in picture.readings],
            "history": [happening.json() for happening in history],
        }
