"""What one viewer is shown: the table at a stop, and the account that leads up to it."""

import re
from collections import Counter, deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from rulerun.diagnostics.phrases import listed
from rulerun.engine.driver import Driver
from rulerun.engine.notation import Card
from rulerun.engine.rules import Rules
from rulerun.model.setup import Place
from rulerun.model.types import Kind
from rulerun.narration.account import Account, Line
from rulerun.narration.wording import (
    Phrase,
    choice_phrases,
    move_phrase,
    reading_phrase,
    side_word,
    title,
)
from rulerun.runtime.events import Status
from rulerun.views.happenings import (
    UNSEEN,
    DealBegun,
    Happening,
    Json,
    Moved,
    Picture,
    Pile,
    Reading,
    Shown,
    Shuffled,
    Transferred,
    cards_json,
)
from rulerun.views.playback import Stretch
from rulerun.views.sight import Sight
from rulerun.web import limits

_NUMBER = r"[0-9]{1,3}\b"
_RUN = rf"{_NUMBER}(?:-{_NUMBER})?"
_SEATS = re.compile(
    rf"\b(?:Seat|Team)(?: {_NUMBER}|s {_RUN}(?:, {_RUN})*(?: and {_RUN}(?! more))?)"
)
_MOST_FLIGHTS = 60
_MOST_SAYINGS = 4


def key_of(place: Place) -> str:
    return f"{place.zone.name}:{'' if place.owner is None else place.owner}:{place.slot or ''}"


@dataclass(frozen=True)
class Names:
    """The engine speaks of seats by number, and a table by name. So too of a team of one."""

    seats: Sequence[str]
    teams: int

    def put_in(self, text: str) -> str:
        return _SEATS.sub(self._named, text)

    def _named(self, found: re.Match[str]) -> str:
        runs = re.findall("([0-9]+)-?([0-9]*)", found[0])
        seats = [seat for low, high in runs for seat in range(int(low), int(high or low) + 1)]
        is_partnership = found[0][0] == "T" and self.teams != len(self.seats)
        if not seats or max(seats) >= len(self.seats) or is_partnership:
            return found[0]
        names = [self.seats[seat] for seat in seats]
        return ", ".join(names) if " and " not in found[0] else listed(names, "and")


class Telling:
    """Follows a game from its start. It holds nothing that has not come through its `Sight`."""

    def __init__(self, rules: Rules, seats: Iterable[int], names: Names) -> None:
        self.sight, self._account, self._names = Sight(rules, seats), Account(rules), names
        self._setup = rules.setup
        self.lines: deque[Json] = deque(maxlen=limits.ACCOUNT_LINES)
        self.news: list[Json] = []
        """The lines of the last stretch."""
        self._flights: list[Transferred] = []
        self._shown: dict[Place, tuple[Card | None, ...]] = {}
        """Cards just shown from where they still lie."""
        self._said: list[Json] = []
        self._said_for = 0
        self._calls: dict[int, Phrase] = {}
        """What each seat last did, where the cards do not show it: a bid, or a pass."""
        self._decisions, self._phase, self._phase_of_calls = rules.decisions, "", ""
        self._layers: dict[Place, list[tuple[Card | None, int]]] = {}
        """Who laid the cards that lie in the middle of the table, in the order laid."""

    def hear(self, stretch: Stretch, driver: Driver, after_pause: bool) -> None:
        happenings = self.sight.happenings(stretch.events)
        lines = self._account.told(happenings, lambda: self.sight.picture(driver))
        self.news = [self._line(line) for line in lines]
        self.lines += self.news
        self._flights = [each for each in happenings if isinstance(each, Transferred)]
        if after_pause:
            self._calls.clear()
        # What the definition says stays up for a round of the table, or until a pause is over.
        self._said_for = 0 if after_pause else self._said_for - 1
        if said := [each for each in self.news if each["kind"] == "said"]:
            self._said, self._said_for = said[-_MOST_SAYINGS:], len(self._names.seats)
        self._shown.clear()
        for happening in happenings:
            self._note(happening)
        if stretch.status == Status.DECISION:
            self._phase = self._decisions[driver.field("decision")].ask.phase

    def _note(self, happening: Happening) -> None:
        match happening:
            case DealBegun():
                self._calls.clear()
                self._layers.clear()
            case Moved(seat, words, pending, shape):
                self._calls.pop(seat, None)
                if shape is None or pending:
                    self._calls[seat] = ("ready" if pending else "secret move",)
                elif UNSEEN in words:
                    self._calls[seat] = (title(shape.rule.name),)
                elif not any(isinstance(word, Card) for word in words):
                    choices = choice_phrases(shape, words[1:], side_word(self._setup))
                    self._calls[seat] = (title(shape.rule.name), *move_phrase(shape, choices)[1:])
                elif self._phase != self._phase_of_calls:
                    # Bids stay up until cards are played.
                    self._calls.clear()
                if seat in self._calls:
                    self._phase_of_calls = self._phase
            case Shown(place, cards, _):
                self._shown[place] = cards
            case Shuffled(place, _):
                self._shown.pop(place, None)
            case Transferred(source, target, cards):
                self._shown.pop(source, None)
                self._shown.pop(target, None)
                if source in self._layers:
                    self._layers[source] = [e for e in self._layers[source] if e[0] not in cards]
                if target.owner is None and source.zone.per == "player" and target.zone.ordered:
                    layer = source.owner or 0
                    self._layers.setdefault(target, []).extend((card, layer) for card in cards)

    def scene(self, picture: Picture) -> Json:
        flights = self._flights[-_MOST_FLIGHTS:]
        return {
            "piles": [self._pile(pile) for pile in picture.piles],
            "values": [self._value(r) for r in picture.readings if not r.variable.is_built_in],
            "dealer": picture.built_in("dealer"),
            "deal": picture.built_in("deal_number"),
            "said": [line["words"] for line in self._said] if self._said_for > 0 else [],
            "calls": {seat: self._words(phrase) for seat, phrase in self._calls.items()},
            "flights": [[key_of(f.source), key_of(f.target), cards_json(f.cards)] for f in flights],
        }

    def _pile(self, pile: Pile) -> Json:
        """Its cards as they would be laid out: from the bottom up, or in pack order."""
        place = pile.place
        cards = pile.cards[::-1] if place.zone.ordered else pile.cards
        if not any(cards) and len(self._shown.get(place, ())) == len(cards):
            cards = self._shown.get(place, ())
        found: Json = {"key": key_of(place), "cards": cards_json(cards)}
        if layers := self._layers.get(place):
            seats: dict[Card | None, list[int]] = {}
            for card, seat in layers:
                seats.setdefault(card, []).append(seat)
            counts = Counter(cards)
            known = {card: iter(s) for card, s in seats.items() if len(s) == counts[card]}
            found["laid_by"] = [next(known[card]) if card in known else None for card in cards]
        return found

    def _value(self, reading: Reading) -> Json:
        variable = reading.variable
        return {
            "title": title(variable.name),
            "per": variable.per,
            "owner": reading.owner,
            "words": self._words(reading_phrase(reading)),
            "is_suit": variable.type.kind is Kind.SUIT,
        }

    def _line(self, line: Line) -> Json:
        kind = "heading" if line.is_heading else "said" if line.is_said else "plain"
        return {"kind": kind, "words": self._words(line.phrase)}

    def _words(self, phrase: Phrase) -> list[str | Json]:
        return [
            self._names.put_in(piece)
            if isinstance(piece, str) and piece != UNSEEN
            else {"card": piece.name if isinstance(piece, Card) else None}
            for piece in phrase
        ]
