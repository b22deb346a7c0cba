"""Writes what a seat has seen as the numbers that sampling works from.

Only happenings come in, which `views.sight` has already filtered, so a sample cannot depend on a
secret. `sampler.routines.memory` says what each column holds.
"""

from collections import defaultdict, deque
from collections.abc import Iterable, Sequence

from rulerun.engine.notation import Card
from rulerun.engine.rules import Rules
from rulerun.model.setup import Place
from rulerun.model.sizes import mask_words
from rulerun.model.tallies import keys_of
from rulerun.model.types import CARD, Type
from rulerun.runtime.events import Status
from rulerun.sampler.hook import text_key, wording_key
from rulerun.sampler.knowledge import Knowledge
from rulerun.sampler.routines.keys import Fact, fact_key, mark_place
from rulerun.views.happenings import (
    DealBegun,
    DealEnded,
    Happening,
    Marked,
    Moved,
    Numbers,
    Reading,
    Said,
    Shown,
    Shuffled,
    Transferred,
    Turned,
)
from rulerun.views.pieces import UNCOUNTED

_ANYWHERE, _NO_CARD = -1, -2
_LOOK_AHEAD = 40


class Facts:
    """The history from `start` up to the shuffle at `end`, or with no `end` up to now."""

    def __init__(self, rules: Rules, knowledge: Knowledge, start: int, end: int | None) -> None:
        setup = self._setup = rules.setup
        self._history = knowledge.history[start:end]
        self._faces = dict(zip((c.name for c in rules.notation.cards), setup.pack, strict=True))
        self._zones = {id(place): zone for zone, place in enumerate(setup.places)}
        self._variables = {each.name: at for at, each in enumerate(setup.program.variables)}
        self._row = rules.machine(rules.build).row
        self._facts: list[tuple[int, int, int, int]] = []
        self._stops: list[tuple[int, ...]] = []
        self._showings = _showings(self._history)
        self._deal, self._is_new_deal = 0, False
        self.room = 0
        """The words that a world takes."""
        if start == 0:
            self._stop(Status.PAUSE)
        for at in range(len(self._history)):
            self._add(at)
        if end is not None:
            self._stop(Status.SHUFFLE)
        elif knowledge.to_move is None:
            self._stop(knowledge.status)
            for seat, score in enumerate(knowledge.scores):
                self._plain(fact_key(Fact.SCORE, seat, 0, 0), score)
        else:
            self._stop(Status.DECISION, knowledge.to_move)
            if knowledge.to_move == knowledge.seat:
                self._plain(fact_key(Fact.LEGAL, 0, 0, 0), knowledge.legal)
        self.statuses = [stop[0] for stop in self._stops]

    def __len__(self) -> int:
        return len(self._facts)

    def columns(self) -> dict[str, Sequence[int]]:
        """By the name of a field."""
        stops = [*self._stops, (0, 0, len(self._facts), 0, 0, 0, 0, self.room)]
        of_stops = ("status", "subject", "first", "name", "seen", "words", "deal", "place")
        of_facts = ("key", "value", "zone", "bag_end")
        names = [*(f"stops.{name}" for name in of_stops), *(f"facts.{name}" for name in of_facts)]
        columns = [*zip(*stops, strict=True), *zip(*self._facts, strict=True)]
        return {"stops.count": [len(self._stops)], **dict(zip(names, columns, strict=False))}

    def _stop(self, status: int, subject: int = -1, move: tuple[int, int, int] = (0, 0, 0)) -> None:
        if status == Status.SHUFFLE and self._is_new_deal:
            self._deal, self._is_new_deal = len(self._stops), False
        self._stops.append((status, subject, len(self._facts), *move, self._deal, self.room))
        own = len(self._setup.pack) if status == Status.SHUFFLE else 1 + self._row
        self.room += own + mask_words(self._setup)

    def _plain(self, key: int, value: int = 0, zone: int = _NO_CARD) -> None:
        self._facts.append((key, value, zone, len(self._facts) + 1))

    def _bag(self, key: int, faces: Sequence[int], zone: int) -> None:
        end = len(self._facts) + len(faces)
        self._facts += [(key, face, zone, end) for face in faces]

    def _cards(self, key: int, cards: Iterable[Card | None], place: Place) -> None:
        faces = [self._faces[card.name] if card else -1 for card in cards]
        if place.zone.ordered:
            for face in faces:
                self._plain(key, face, self._zones[id(place)])
        else:
            self._bag(key, faces, self._zones[id(place)])

    def _value(self, key: int, kind: Type, numbers: Numbers) -> None:
        if kind.single == CARD:
            self._bag(key, numbers, _ANYWHERE)
        else:
            for number in numbers:
                self._plain(key, number)

    def _reading(self, key: int, reading: Reading) -> None:
        self._value(key, reading.variable.type, reading.numbers)
        if reading.variable.type.is_list:
            self._plain(fact_key(Fact.END, 0, 0, 0))

    def _add(self, at: int) -> None:
        zones = self._zones
        match happening := self._history[at]:
            case Transferred(source, target, cards, under, face_up):
                route = zones[id(source)], zones[id(target)], 2 * under + face_up
                self._cards(fact_key(Fact.TRANSFER, *route), cards, source)
            case Moved():
                self._move(at, happening)
            case Marked(variable, place=place, position=position, card=card):
                where = mark_place(self._variables[variable.name], position or 0)
                key = fact_key(Fact.MARK, where, zones[id(place)], 0)
                self._cards(key, [card], place)
                self._reading(key, happening)
            case Reading(variable, owner, suit=suit):
                cell, suits = owner or 0, keys_of(self._setup, variable)
                if suit:
                    cell = cell * len(suits) + suits.index(suit)
                self._reading(
                    fact_key(Fact.SET, self._variables[variable.name], cell, 0), happening
                )
            case Said(_, wording, gaps):
                kinds = [part for part in wording.parts if not isinstance(part, str)]
                words = wording_key(wording.parts)
                for gap, (kind, numbers) in enumerate(zip(kinds, gaps, strict=True)):
                    self._value(fact_key(Fact.SAY, words, gap, 0), kind, numbers)
                self._plain(fact_key(Fact.END, words, 0, 0))
            case Shuffled(place, cards):
                self._stop(Status.SHUFFLE, zones[id(place)])
                self._cards(
                    fact_key(Fact.SHUFFLE, zones[id(place)], 0, 0), filter(None, cards), place
                )
            case Turned(place, card, face_up):
                self._cards(fact_key(Fact.TURN, zones[id(place)], face_up, 0), [card], place)
            case Shown(place, cards):
                self._cards(fact_key(Fact.SHOW, zones[id(place)], 0, 0), cards, place)
            case DealBegun(dealer):
                self._is_new_deal = True
                self._plain(fact_key(Fact.DEAL, 0, 0, 0), dealer)
            case DealEnded():
                self._plain(fact_key(Fact.DEAL, 1, 0, 0))

    def _move(self, at: int, move: Moved) -> None:
        """A move made together with others is taken as it was shown later, if it has been."""
        if move.together is not None and not move.pending:
            return
        seat, at = move.seat, self._showings.get(at, at)
        shown = self._history[at]
        assert isinstance(shown, Moved)
        if shown.shape is None:
            self._stop(Status.DECISION, seat, (-2 if shown.pending else -1, 0, 0))
            return
        seen, name = sum(map(len, shown.picks)), text_key(shown.shape.rule.name)
        words = -1 if UNCOUNTED in shown.words else len(shown.words) - 1
        self._stop(Status.DECISION, seat, (name, seen, words))
        for number, (choice, picks) in enumerate(
            zip(shown.shape.choices, shown.picks, strict=True)
        ):
            for pick in picks:
                self._plain(number, pick, self._lay(pick, at) if choice.kind == CARD else _NO_CARD)

    def _lay(self, face: int, move: int) -> int:
        """The zone in which a card named by a move was next seen."""
        for later in self._history[move + 1 : move + _LOOK_AHEAD]:
            if isinstance(later, Transferred | Shown | Turned):
                cards = [later.card] if isinstance(later, Turned) else later.cards
                if any(card and self._faces[card.name] == face for card in cards):
                    place = later.source if isinstance(later, Transferred) else later.place
                    return self._zones[id(place)]
        return _ANYWHERE


def _showings(history: Sequence[Happening]) -> dict[int, int]:
    """From where a move was chosen together with others, to where it was shown.

    They are shown in the order in which they were chosen, but an `end` may leave some unshown.
    """
    showings: dict[int, int] = {}
    unshown = defaultdict[int, deque[int]](deque)
    being_shown: set[int] = set()
    for at, move in enumerate(history):
        if not isinstance(move, Moved) or move.together is None:
            continue
        waiting = unshown[move.together]
        if move.pending:
            if move.together in being_shown:
                being_shown.remove(move.together)
                waiting.clear()
            waiting.append(at)
        elif waiting:
            being_shown.add(move.together)
            showings[waiting.popleft()] = at
    return showings
