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
        self.shown: dict[Place, tuple[Card | None, ...]] = {}
        """Cards just shown from where they still lie."""
        self.said: list[Phrase] = []
        """What the definition said stays up for a round of the table, or until a pause is over."""
        self.calls: dict[int, Phrase] = {}
        """What each seat last did, where the cards do not show it: a bid, or a pass."""
        self._said_for = 0
        self._is_paused = False
        self._phase = self._phase_of_calls = ""
        self._layers: dict[Place, list[tuple[Card | None, int]]] = {}
        """Who laid the cards that lie in the middle of the table, in the order laid."""

    def follow(self, happenings: Sequence[Happening], status: Status, decision: int) -> None:
        """Takes in all that happened on the way to a stop."""
        self._said_for -= 1
        if self._is_paused:
            self.calls.clear()
        if self._is_paused or self._said_for <= 0:
            self.said = []
        if said := [each.pieces for each in happenings if isinstance(each, Said) and str(each)]:
            self.said, self._said_for = [*said], self._rules.setup.players
        self.transfers, self.shown = [], {}
        for happening in happenings:
            self._note(happening)
        self._is_paused = status == Status.PAUSE
        if status == Status.DECISION:
            self._phase = self._rules.decisions[decision].ask.phase

    def _note(self, happening: Happening) -> None:
        match happening:
            case Transferred():
                self._note_transfer(happening)
            case Moved(shape=shape) if not self._rules.lets_by(shape):
                self._note_move(happening)
            case DealBegun():
                self.calls.clear()
                self._layers.clear()
            case Shown(place, cards, _):
                self.shown[place] = cards
            case Shuffled(place, _):
                self.shown.pop(place, None)

    def _note_move(self, move: Moved) -> None:
        seat, shape = move.seat, move.shape
        self.calls.pop(seat, None)
        if shape is None or move.pending:
            self.calls[seat] = ("ready" if move.pending else "secret move",)
        elif UNSEEN in move.words:
            self.calls[seat] = (title(shape.rule.name),)
        elif not any(isinstance(word, Card) for word in move.words):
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
