"""What has lately happened and still shows at a table, though it is no part of the position."""

from collections import Counter
from collections.abc import Sequence

from rulerun.engine.notation import Card
from rulerun.engine.rules import Rules
from rulerun.model.setup import Place
from rulerun.narration.wording import choice_phrases, move_phrase, title
from rulerun.runtime.events import Status
from rulerun.views.happenings import (
    DealBegun,
    Happening,
    Moved,
    Said,
    Shown,
    Shuffled,
    Transferred,
)
from rulerun.views.pieces import UNSEEN, Phrase, side_of


class Scene:
    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self.transfers: list[Transferred] = []
        """Since the stop before."""
        self.beats: list[int] = []
        """For each thing said since then, how many of those transfers came before it."""
        self.shown: dict[Place, tuple[Card | None, ...]] = {}
        """Cards just shown from where they still lie."""
        self.said: list[Phrase] = []
        """What the definition said stays up until the next move or the end of a pause, since either
        may make it false."""
        self.settlement: list[Phrase] = []
        """All that was said since the deal's last move; or in a game of no moves, the latest."""
        self.fresh: dict[Place, list[Card | None]] = {}
        """The cards that have come to each seat since it last moved."""
        self.calls: dict[int, Phrase] = {}
        """What each seat last did, where the cards do not show it: a bid, a pass or a capture."""
        self._is_paused = False
        self._phase = self._phase_of_calls = ""
        self._layers: dict[Place, list[tuple[Card | None, int]]] = {}
        """Who laid the cards that lie in the middle of the table, in the order laid."""

    def follow(self, happenings: Sequence[Happening], status: Status, decision: int) -> None:
        """Takes in all that happened on the way to a stop."""
        if self._is_paused:
            self.calls.clear()
            self.said = []
        self.transfers, self.beats, self.shown = [], [], {}
        gone = _put_away(happenings)
        for happening in happenings:
            self._note(happening, gone)
        if said := [each.pieces for each in happenings if isinstance(each, Said) and str(each)]:
            self.said = [*said]
            self.settlement = [*self.settlement, *said] if self._rules.decisions else self.said
        self._is_paused = status == Status.PAUSE
        if status == Status.DECISION:
            self._phase = self._rules.decisions[decision].ask.phase

    def _note(self, happening: Happening, gone: set[Card]) -> None:
        match happening:
            case Transferred():
                self._note_transfer(happening)
            case Moved(shape=shape) if not self._rules.lets_by(shape):
                self._note_move(happening, gone)
            case Said() if str(happening):
                self.beats.append(len(self.transfers))
            case DealBegun():
                self.calls.clear()
                self.fresh.clear()
                self.settlement = []
                self._layers.clear()
            case Shown(place, cards, _):
                self.shown[place] = cards
            case Shuffled(place, _):
                self.shown.pop(place, None)

    def _note_move(self, move: Moved, gone: set[Card]) -> None:
        seat, shape = move.seat, move.shape
        cards = {word for word in move.words if isinstance(word, Card)}
        self.calls.pop(seat, None)
        self.fresh = {place: own for place, own in self.fresh.items() if place.owner != seat}
        if not move.pending:
            self.said, self.settlement = [], []
        if shape is None or move.pending:
            self.calls[seat] = ("ready" if move.pending else "secret move",)
        elif UNSEEN in move.words:
            self.calls[seat] = (title(shape.rule.name),)
        elif not cards or cards & gone:
            choices = choice_phrases(shape, move.words[1:], side_of(self._rules.setup))
            self.calls[seat] = (title(shape.rule.name), *move_phrase(shape, choices)[1:])
        elif self._phase != self._phase_of_calls:
            # Bids stay up until cards are played.
            self.calls.clear()
        if seat in self.calls:
            self._phase_of_calls = self._phase

    def _note_transfer(self, transfer: Transferred) -> None:
        source, target, cards = transfer.source, transfer.target, transfer.cards
        self.transfers.append(transfer)
        self.shown.pop(source, None)
        self.shown.pop(target, None)
        if source in self.fresh:
            self.fresh[source] = [*(Counter(self.fresh[source]) - Counter(cards)).elements()]
        if target.zone.per == "player":
            self.fresh.setdefault(target, []).extend(filter(None, cards))
        if source in self._layers:
            self._layers[source] = [each for each in self._layers[source] if each[0] not in cards]
        if target.owner is None and source.zone.per == "player" and target.zone.ordered:
            layer = source.owner or 0
            self._layers.setdefault(target, []).extend((card, layer) for card in cards)

    def laid_by(self, place: Place, cards: Sequence[Card | None]) -> list[int | None] | None:
        """The seat that laid each of a place's cards, from the bottom up, if seats laid any."""
        if not (layers := self._layers.get(place)):
            return None
        seats: dict[Card | None, list[int]] = {}
        for card, seat in layers:
            seats.setdefault(card, []).append(seat)
        counts = Counter(cards)
        known = {card: iter(own) for card, own in seats.items() if len(own) == counts[card]}
        return [next(known[card]) if card in known else None for card in cards]


def _put_away(happenings: Sequence[Happening]) -> set[Card]:
    """The cards that were seen to go where nobody can see them, and that stayed there."""
    last = {
        card: each
        for each in happenings
        if isinstance(each, Transferred)
        for card in filter(None, each.cards)
    }
    return {c for c, to in last.items() if to.target.zone.seen_by == "nobody" and not to.face_up}
