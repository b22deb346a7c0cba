"""The one place that decides what a seat may know.

Everything is hidden unless the definition shows it. The machine's events and state go in whole,
and what comes out is safe to hand to those seats on any channel.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import compress

from rulerun.engine.driver import Driver, Events
from rulerun.engine.moves import picks_of
from rulerun.engine.notation import Card, Plain, word_for
from rulerun.engine.rules import Rules
from rulerun.lower.build import Build
from rulerun.model.setup import Place, Setup
from rulerun.model.tallies import key_count
from rulerun.model.types import CARD, SUIT, Kind, Type
from rulerun.model.values import Holder, Variable
from rulerun.runtime.events import Event
from rulerun.views.happenings import (
    DealBegun,
    DealEnded,
    Happening,
    Marked,
    Marks,
    Moved,
    Numbers,
    Picture,
    Pile,
    Ran,
    Reading,
    Said,
    Shown,
    Shuffled,
    Transferred,
    Turned,
)
from rulerun.views.pieces import UNCOUNTED, UNSEEN, Piece, Seats, card_row, side_of

WITH_EVENTS = Build(events=True)
WITH_TRACE = Build(events=True, trace=True)


def is_shown(setup: Setup, holder: Holder, owner: int, seats: Iterable[int], per: str = "") -> bool:
    """Whether any of the seats sees this owner's zone or variable."""
    if isinstance(holder, Variable) and holder in setup.unshown:
        return False
    if holder.seen_by in ("everyone", "nobody"):
        return holder.seen_by == "everyone"
    if "team" in (holder.per or per, holder.seen_by):
        teams = setup.teams
        own = [seat % teams == owner % teams for seat in seats]
    else:
        own = [seat == owner for seat in seats]
    return not all(own) if holder.seen_by == "others" else any(own)


def is_mark_shown(setup: Setup, mark: Variable, place: Place, seats: Iterable[int]) -> bool:
    """Its owner is that of the zone."""
    if place.owner is None and mark.seen_by in ("owner", "team", "others"):
        return mark.seen_by == "others" and mark not in setup.unshown
    return is_shown(setup, mark, place.owner or 0, seats, place.zone.per)


class Sight:
    """What these seats see between them. With no seats, it is an onlooker's."""

    def __init__(self, rules: Rules, seats: Iterable[int], build: Build = WITH_EVENTS) -> None:
        """`build` makes the events. One with a trace is for the author, who sees all."""
        self.seats, self._build = frozenset(seats), build
        self._rules, self._setup, self._notation = rules, rules.setup, rules.notation
        self._open = [self.sees(place.zone, place.owner or 0) for place in rules.setup.places]
        self._keys = {each: key_count(rules.setup, each) for each in rules.setup.program.variables}

    def sees(self, holder: Holder, owner: int) -> bool:
        return self._build.trace or is_shown(self._setup, holder, owner, self.seats)

    def _card(self, card: int, seen: object) -> Card | None:
        return self._notation.cards[card] if seen else None

    def sees_mark(self, mark: Variable, place: Place) -> bool:
        """It also takes a card that can be told from the rest."""
        return self._build.trace or is_mark_shown(self._setup, mark, place, self.seats)

    def picture(self, driver: Driver) -> Picture:
        setup = self._setup
        piles = [self._pile(driver, zone) for zone in range(len(setup.places))]
        piles.sort(key=lambda pile: setup.program.zones.index(pile.place.zone))
        return Picture(tuple(piles), self.readings(driver))

    def readings(self, driver: Driver) -> tuple[Reading, ...]:
        return tuple(
            self._reading(variable, cell, driver.cell(variable, cell))
            for variable in self._setup.program.variables
            if not variable.is_mark and not (variable.is_tally and variable.by)
            for cell in range(driver.machine.layout.cells(variable))
            if self.sees(variable, cell // self._keys[variable])
        )

    def _pile(self, driver: Driver, zone: int) -> Pile:
        place, is_open, lying = self._setup.places[zone], self._open[zone], driver.cards(zone)
        is_ordered = place.zone.ordered
        cards = [self._card(c, is_open or driver.is_face_up(c)) for c in lying]
        listed = tuple(cards[::-1]) if is_ordered else _seen_first(cards)
        if not self._setup.shown_marks:
            return Pile(place, listed)
        if is_ordered:
            return Pile(place, listed, tuple(self._marks(driver, c, place) for c in lying[::-1]))
        # Twins go by their marks, since their numbers say how they lay after the shuffle.
        seen = sorted(
            ((self._setup.pack[c], self._marks(driver, c, place)) for c in compress(lying, cards)),
            key=lambda pair: (pair[0], [(each.variable.name, each.numbers) for each in pair[1]]),
        )
        return Pile(place, listed, (*(marks for _, marks in seen), *[()] * cards.count(None)))

    def _marks(self, driver: Driver, card: int, place: Place) -> Marks:
        marks = (each for each in self._setup.shown_marks if self.sees_mark(each, place))
        readings = (self._reading(each, card, driver.cell(each, card)) for each in marks)
        return tuple(each for each in readings if not _is_blank(each))

    def _reading(self, variable: Variable, cell: int, words: list[int]) -> Reading:
        value = self._notation.values(variable.type, words)
        numbers = self._numbers(variable.type, words)
        owner, key = divmod(cell, self._keys[variable])
        suit = self._notation.words(SUIT)[key] if variable.by == SUIT else None
        return Reading(variable, owner if variable.per else None, value, numbers, suit)

    def _numbers(self, kind: Type, words: list[int]) -> Numbers:
        if kind.single != CARD:
            return tuple(words)
        return tuple(self._setup.pack[card] if card >= 0 else -1 for card in words)

    def happenings(self, events: Events) -> list[Happening]:
        """What these seats make of the events between two stops of the machine."""
        found: list[Happening] = []
        for happening in self._each(events):
            if found and (joined := _joined(found[-1], happening)):
                found[-1] = joined
            else:
                found.append(happening)
        return found

    def _each(self, events: Events) -> Iterator[Happening]:
        places, variables = self._setup.places, self._setup.program.variables
        entries: list[int] = []
        values: list[list[int]] = []
        named: set[int] = set()
        for index, (kind, *words) in enumerate(events):
            match kind, words:
                case Event.ITEM, [entry]:
                    entries.append(entry)
                case Event.VALUE, _:
                    values, entries = [*values, entries], []
                case Event.TRANSFER, [card, source, target, _, face_up, under]:
                    cards = (self._card(card, self._shows(events[index])),)
                    yield Transferred(
                        places[source], places[target], cards, bool(under), bool(face_up)
                    )
                case Event.SHUFFLE, [zone]:
                    order = reversed(values.pop())
                    yield Shuffled(
                        places[zone], tuple(self._card(c, self._open[zone]) for c in order)
                    )
                case Event.TURN, [card, zone, face_up]:
                    yield Turned(places[zone], self._notation.cards[card], bool(face_up))
                case Event.SHOW, [card, zone]:
                    seats = tuple(dict.fromkeys(seat for seat in values.pop() if seat >= 0))
                    seen = self._open[zone] or self._is_among(seats)
                    yield Shown(places[zone], (self._card(card, seen),), seats)
                case Event.SET, [number, cell]:
                    variable, value = variables[number], values.pop()
                    if self.sees(variable, cell // self._keys[variable]):
                        yield self._reading(variable, cell, value)
                case Event.MARK, [card, zone, position, face_up, number]:
                    reading = self._reading(variables[number], card, values.pop())
                    face = self._card(card, self._open[zone] or face_up)
                    if (face or position) and self.sees_mark(reading.variable, places[zone]):
                        yield Marked(
                            **vars(reading),
                            place=places[zone],
                            position=position or None,
                            card=face,
                        )
                case Event.SAY, [wording]:
                    yield self._said(wording, values)
                    values = []
                case Event.MENTION, [card, zone, face_up]:
                    if self._open[zone] or face_up or self._comes_into_sight(card, events, index):
                        named.add(card)
                case ((Event.MOVE | Event.COMMIT), [decision, seat, *row]):
                    yield self._moved(decision, seat, tuple(row), named, kind == Event.COMMIT)
                    named = set()
                case Event.DEAL, [dealer]:
                    yield DealBegun(dealer)
                case Event.TRACE, [number]:
                    note = self._rules.machine(self._build).watch.notes[number]
                    phrase = self._phrase(note.kind.single, values.pop()) if note.kind else ()
                    yield Ran(note.span, tuple(phrase), note.is_change)
                case Event.DEAL_END, _:
                    yield DealEnded()

    def _is_among(self, seats: tuple[int, ...]) -> bool:
        return len(seats) == self._setup.players or not self.seats.isdisjoint(seats)

    def _shows(self, transfer: tuple[int, ...]) -> bool:
        _, _, source, target, was_up, face_up, _ = transfer
        return bool(self._open[source] or self._open[target] or was_up or face_up)

    def _comes_into_sight(self, card: int, events: Events, start: int) -> bool:
        """Whether the first thing that a move does with a card it names shows the card."""
        for index in range(start, len(events)):
            event = events[index]
            if event[0] in (Event.MOVE_END, Event.SHUFFLE, Event.DEAL_END):
                break
            if event[0] == Event.TRANSFER and event[1] == card:
                return self._shows(event)
            if event[0] == Event.TURN and event[1] == card:
                return True
        return False

    def _moved(
        self, decision: int, seat: int, row: tuple[int, ...], named: set[int], pending: bool
    ) -> Moved:
        asked = self._rules.decisions[decision]
        shape, own = asked.moves[row[0]], seat in self.seats
        together = None if asked.ask.seats is None else decision
        if not own and (pending or shape.rule.secret):
            return Moved(seat, (), pending, together=together)
        words: list[Piece] = [shape.rule.name]
        picks = []
        for choice, numbers in zip(shape.choices, picks_of(shape, row), strict=True):
            seen = (
                []
                if choice.choice.secret
                else [
                    n for n in numbers if choice.kind != CARD or choice.choice.public or n in named
                ]
            )
            seen = list(numbers) if own else seen
            words += [
                choice.spellings.get(number) or _piece(self._notation.value(choice.kind, number))
                for number in seen
            ]
            if choice.is_group and shape.hides_size and not own:
                words.append(UNCOUNTED)
            else:
                words += [UNSEEN] * (len(numbers) - len(seen))
            picks.append(self._numbers(choice.kind, seen))
        return Moved(seat, tuple(words), pending, shape, tuple(picks), together)

    def _said(self, number: int, values: list[list[int]]) -> Said:
        wording = self._rules.machine(self._build).wordings[number]
        pieces: list[Piece] = []
        gaps: list[Numbers] = []
        for part in wording.parts:
            if isinstance(part, str):
                pieces.append(part)
            else:
                pieces += self._phrase(part.single, values[len(gaps)])
                gaps.append(self._numbers(part, values[len(gaps)]))
        return Said(tuple(pieces), wording, tuple(gaps))

    def _phrase(self, kind: Type, numbers: list[int]) -> Iterator[Piece]:
        if not numbers:
            yield "none"
        if kind.kind is Kind.SEAT and len(numbers) > 1 and min(numbers) >= 0:
            yield Seats.of(*numbers)
            return
        cards = [self._notation.cards[n] for n in numbers if kind == CARD and n >= 0]
        if any(card.is_listed for card in cards):
            yield from filter(None, card_row(cards))
            return
        for index, number in enumerate(numbers):
            if index:
                yield " " if kind == CARD else " and " if index == len(numbers) - 1 else ", "
            value = self._notation.value(kind, number)
            if value is not None and kind.kind is Kind.SEAT:
                yield Seats.of(number)
            elif value is not None and kind.kind is Kind.TEAM:
                yield side_of(self._setup).of(number)
            elif kind.kind is Kind.WORD:
                yield word_for(value).replace("_", " ")
            else:
                yield _piece(value)


def _piece(value: Plain) -> Piece:
    return value if isinstance(value, Card) else word_for(value)


def _is_blank(mark: Reading) -> bool:
    if mark.variable.type.is_list:
        return not mark.numbers
    return mark.numbers == ((-1,) if mark.variable.type.may_be_none else (0,))


def _seen_first(cards: Iterable[Card | None]) -> tuple[Card | None, ...]:
    """In pack order, where an unseen card stands among seen ones would say what it may be."""
    return tuple(sorted(cards, key=lambda card: card is None))


def _joined(first: Happening, second: Happening) -> Happening | None:
    """One happening for cards that go the same way one after another."""
    if not isinstance(first, Transferred | Shown) or not isinstance(second, Transferred | Shown):
        return None
    if vars(first) != vars(second) | {"cards": first.cards}:
        return None
    place = first.source if isinstance(first, Transferred) else first.place
    cards = first.cards + second.cards
    return replace(first, cards=cards if place.zone.ordered else _seen_first(cards))
