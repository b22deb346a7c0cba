"""Whether each seat has learnt the same in two games, between one decision and the next.

Only what it learns counts: not the order of steps, the names of things, or a value on its way.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import product

from rulerun.diagnostics.phrases import counted, listed, quoted
from rulerun.engine.driver import Events
from rulerun.engine.notation import Card, Plain, word_for
from rulerun.model.setup import Place
from rulerun.model.tallies import keys_of
from rulerun.model.values import Holder
from rulerun.runtime.events import Event
from rulerun.verify.diff.runs import Run
from rulerun.verify.diff.sides import STEPPED
from rulerun.views import happenings as told
from rulerun.views.sight import Sight

Check = dict[str, object]
"""One step of a scenario."""


@dataclass(frozen=True)
class Contrast:
    message: str
    checks: tuple[Check, ...] = ()
    """Steps that may hold for the subject and not for the other, the plainest first."""


@dataclass
class _Knowledge:
    """One seat's. Zones and variables go by how the subject's scenarios would write them."""

    piles: dict[str, told.Pile] = field(default_factory=dict)
    values: dict[str, Plain | list[Plain]] = field(default_factory=dict)
    closing: dict[tuple[int, str], Plain | list[Plain]] = field(default_factory=dict)
    """Values as they were last set before each end of a deal, which may reset them."""
    marks: dict[str, str] = field(default_factory=dict)
    """By where the card lies, both in words."""
    glimpsed: Counter[str] = field(default_factory=Counter)
    """The cards that came into its sight."""
    named: set[str] = field(default_factory=set)
    """The cards that were spoken of."""
    moves: list[str] = field(default_factory=list)


class Eyes:
    """All the seats of one run."""

    def __init__(self, run: Run) -> None:
        self.run, rules = run, run.rules
        self.sights = [Sight(rules, [seat], STEPPED) for seat in range(rules.setup.players)]
        program = run.side.definition.program
        self._unused = {
            each
            for each in program.variables
            if each.span.source in program.libraries and each not in program.variables_set
        }
        self._zones = [
            (self._place(each), each.zone.ordered, self._audience(each.zone, each.owner or 0))
            for each in rules.setup.places
        ]
        self._variables = {
            (at, cell): (self._name(each, owner, suit), audience, each.type)
            for at, each in enumerate(program.variables)
            if not each.is_mark
            for cell, (owner, suit) in enumerate(
                product(range(rules.setup.owners(each)), keys_of(rules.setup, each) or [None])
            )
            if any(audience := self._audience(each, owner))
        }
        self._cards = [card.name for card in rules.notation.cards]
        self._wordings = [each.parts for each in rules.machine(STEPPED).wordings]
        self.events: Events = []
        self.spoken: list[object] = []
        """The same for the same speech in the news, and quicker to compare."""

    def _audience(self, holder: Holder, owner: int) -> tuple[bool, ...]:
        return tuple(holder not in self._unused and s.sees(holder, owner) for s in self.sights)

    def _name(self, holder: Holder, owner: int | None, key: str | int | None = None) -> str:
        name = self.run.side.aliases.get(holder.name, holder.name)
        name = name if key is None else f"{name}({key})"
        return (
            f"{'seat' if holder.per == 'player' else 'team'}({owner}).{name}"
            if holder.per
            else name
        )

    def _place(self, place: Place) -> str:
        return self._name(place.zone, place.owner, place.label)

    def _mark(self, event: tuple[int, ...], value: list[int]) -> object:
        _, card, zone, position, _, number = event
        rules = self.run.rules
        mark, place = rules.setup.program.variables[number], rules.setup.places[zone]
        audience = [sight.sees_mark(mark, place) for sight in self.sights]
        where = self._cards[card], self._zones[zone], position
        return self._name(mark, None), where, audience, rules.notation.values(mark.type, value)

    def _marks(self, pile: told.Pile) -> Iterator[tuple[str, str]]:
        """Each marked card in words, with its marks."""
        place = pile.place
        for at, marks in enumerate(pile.marks or ()):
            spelt = (
                f"{self._name(m.variable, None)} {_spelt(self._plain(m.value))}" for m in marks
            )
            if marks:
                yield f"card {at + 1} of {self._place(place)}", listed(sorted(spelt), "and")

    @cached_property
    def _secrets(self) -> list[list[object]]:
        return [
            [
                (move.rule.secret, [(c.secret, c.public) for c in move.rule.choices])
                for move in each.moves
            ]
            for each in self.run.rules.decisions
        ]

    def digest(self) -> list[object]:
        """Takes in the news. Two games whose digests are equal have shown each seat the same."""
        self.events = self.run.news()
        found: list[object] = []
        entries: list[int] = []
        value: list[int] = []
        gaps: list[list[int]] = []
        self.spoken = []
        cards, zones, notation = self._cards, self._zones, self.run.rules.notation
        for event in self.events:
            kind = event[0]
            if kind == Event.TRANSFER:
                found.append((cards[event[1]], zones[event[2]], zones[event[3]], event[4:]))
            elif kind == Event.ITEM:
                entries.append(event[1])
            elif kind == Event.VALUE:
                value, entries = entries, []
                gaps.append(value)
            elif kind == Event.SAY:
                parts = self._wordings[event[1]]
                count = sum(not isinstance(part, str) for part in parts)
                self.spoken.append((parts, gaps[len(gaps) - count :]))
            elif kind == Event.SET:
                if seen := self._variables.get((event[1], event[2])):
                    found.append((seen[0], seen[1], self._plain(notation.values(seen[2], value))))
            elif kind == Event.MARK:
                found.append(self._mark(event, value))
            elif kind in (Event.TURN, Event.MENTION):
                found.append((kind, cards[event[1]], zones[event[2]], event[3:]))
            elif kind == Event.SHOW:
                found.append((kind, cards[event[1]], zones[event[2]], value))
            elif kind in (Event.MOVE, Event.COMMIT):
                found.append((kind, event[2], self._secrets[event[1]][event[3]]))
            elif kind == Event.SHUFFLE:
                found.append((kind, zones[event[1]], [cards[card] for card in value]))
            else:
                found.append(event)
        return found

    def speech(self) -> list[told.Said]:
        spoken = [event for event in self.events if event[0] in _SPOKEN]
        return [each for each in self.sights[0].happenings(spoken) if isinstance(each, told.Said)]

    def _plain(self, value: Plain | list[Plain]) -> Plain | list[Plain]:
        return self.run.side.aliases.get(value, value) if isinstance(value, str) else value

    def knowledge(self, seat: int) -> _Knowledge:
        sight, known = self.sights[seat], _Knowledge()
        picture = sight.picture(self.run.driver)
        known.piles = {self._place(pile.place): pile for pile in picture.piles if pile.cards}
        for each in picture.readings:
            if each.variable not in self._unused:
                known.values[self._name(each.variable, each.owner, each.suit)] = self._plain(
                    each.value
                )
        known.marks = dict(pair for pile in picture.piles for pair in self._marks(pile))
        latest: dict[str, Plain | list[Plain]] = {}
        deals = 0
        for happening in sight.happenings(self.events):
            known.glimpsed.update(_glimpses(happening, sight))
            match happening:
                case told.Reading(variable, owner, value, suit=suit) if not variable.is_mark:
                    latest[self._name(variable, owner, suit)] = self._plain(value)
                case told.DealEnded():
                    known.closing |= {(deals, name): value for name, value in latest.items()}
                    latest, deals = {}, deals + 1
                case told.Moved(_, words):
                    known.moves.append(" ".join(map(str, words)))
                case told.Said():
                    known.named |= cards_named([happening])
        # A card that lay face up was in sight already.
        known.glimpsed -= Counter(
            self._cards[event[1]]
            for event in self.events
            if event[0] == Event.TRANSFER and event[4] and not self._zones[event[2]][2][seat]
        )
        return known

    def has_seen(self, seat: int, card: str) -> bool:
        """Whether it has been in the seat's sight in the deals that the news touches."""
        events = self.run.record.events
        before = range(len(events) - len(self.events))
        start = next((at for at in reversed(before) if events[at][0] == Event.DEAL), 0)
        for happening in self.sights[seat].happenings(events[start:]):
            if isinstance(happening, told.Transferred | told.Shown | told.Shuffled):
                if any(each and each.name == card for each in happening.cards):
                    return True
            elif isinstance(happening, told.Turned) and happening.card.name == card:
                return True
        return False


_SPOKEN = (Event.ITEM, Event.VALUE, Event.SAY, Event.SET, Event.MARK, Event.SHOW, Event.SHUFFLE)


def cards_named(speech: list[told.Said]) -> set[str]:
    return {piece.name for said in speech for piece in said.pieces if isinstance(piece, Card)}


def _glimpses(happening: told.Happening, sight: Sight) -> list[str]:
    match happening:
        case told.Transferred(place, _, cards) | told.Shown(place, cards):
            pass
        case told.Turned(place, card, True):
            cards = (card,)
        case _:
            return []
    return [] if sight.sees(place.zone, place.owner or 0) else [c.name for c in cards if c]


def contrast(ours: Eyes, theirs: Eyes) -> Contrast | None:
    """The first thing that some seat knows in one game and not in the other."""
    for seat in range(len(ours.sights)):
        here, there = ours.knowledge(seat), theirs.knowledge(seat)
        found = [
            *_values(seat, here, there),
            *_piles(seat, here, there),
            *_marks(seat, here, there),
            *_passing(seat, here, there, ours, theirs),
        ]
        if found:
            return Contrast(found[0].message, tuple(c for each in found for c in each.checks))
    return None


def _spelt(value: Plain | list[Plain]) -> str:
    if isinstance(value, list):
        return f"({', '.join(map(_spelt, value))})"
    return str(value).lower() if isinstance(value, bool) else word_for(value)


def _values(seat: int, here: _Knowledge, there: _Knowledge) -> Iterator[Contrast]:
    for name in here.values | there.values:
        if name not in there.values:
            yield Contrast(f"seat {seat} now sees {name}", ({"seat": seat, "sees": name},))
        elif name not in here.values:
            yield Contrast(f"seat {seat} no longer sees {name}", ({"seat": seat, "hidden": name},))
        elif here.values[name] != there.values[name]:
            now, was = _spelt(here.values[name]), _spelt(there.values[name])
            tests = f"{name} == {now}", f"{name} == seat({now})", f"{name} != {was}"
            checks: tuple[Check, ...] = tuple({"expect": test} for test in tests)
            yield Contrast(f"seat {seat} now sees {name} at {now}, and saw it at {was}", checks)
    for key, value in here.closing.items():
        if there.closing.get(key, value) != value:
            now, was = _spelt(value), _spelt(there.closing[key])
            yield Contrast(f"seat {seat} now sees {key[1]} end the deal at {now}, and saw {was}")


def _piles(seat: int, here: _Knowledge, there: _Knowledge) -> Iterator[Contrast]:
    for name in here.piles | there.piles:
        piles = here.piles.get(name), there.piles.get(name)
        now, was = ([str(card or "??") for card in p.cards] if p else [] for p in piles)
        in_order = all(pile and pile.place.zone.ordered for pile in piles)
        if now == was or (not in_order and sorted(now) == sorted(was)):
            continue
        checks: list[Check] = []
        if len(now) != len(was):
            checks.append({"expect": f"count({name}) == {len(now)}"})
        elif now.count("??") != was.count("??"):
            verb = "sees" if now.count("??") < was.count("??") else "hidden"
            checks.append({"seat": seat, verb: name})
            checks += [{"seat": seat, "sees": c} for c in now if c not in was and c != "??"][:1]
            checks += [{"seat": seat, "hidden": c} for c in was if c not in now and c != "??"][:1]
        else:
            at, card = next((at, c) for at, c in enumerate(now) if c != was[at])
            new = next((each for each in now if each not in was), None)
            test = f"{new} in {name}" if new else f"item({name}, {len(now) - at}) == {card}"
            checks.append({"expect": test})
        message = f"in {name}, seat {seat} now sees {_pile(now)}, and saw {_pile(was)}"
        yield Contrast(message, tuple(checks))


def _marks(seat: int, here: _Knowledge, there: _Knowledge) -> Iterator[Contrast]:
    for card in here.marks | there.marks:
        now, was = (each.marks.get(card, "no mark") for each in (here, there))
        if now != was:
            yield Contrast(f"on {card}, seat {seat} now sees {now}, and saw {was}")


def _pile(cards: list[str]) -> str:
    if not cards:
        return "no cards"
    if set(cards) == {"??"}:
        return counted(len(cards), "hidden card")
    return (
        " ".join(cards)
        if len(cards) <= 14
        else f"{' '.join(cards[:12])} and {len(cards) - 12} more"
    )


def _passing(
    seat: int, here: _Knowledge, there: _Knowledge, ours: Eyes, theirs: Eyes
) -> Iterator[Contrast]:
    """What leaves no mark on the table."""
    for now, was in zip(here.moves, there.moves, strict=False):
        if sorted(now.split()) != sorted(was.split()):
            now, was = (quoted(each) if each else "a secret move" for each in (now, was))
            checks: tuple[Check, ...] = tuple(
                {"seat": seat, verb: "the move"} for verb in ("sees", "hidden")
            )
            yield Contrast(f"seat {seat} is now told of {now}, and was told of {was}", checks)
    in_sight = {card.name for pile in here.piles.values() for card in pile.cards if card}
    ways = (here, there, theirs, "now", "sees"), (there, here, ours, "no longer", "hidden")
    for one, another, eyes, when, verb in ways:
        spoken = (c for c in sorted(one.named - another.named) if not eyes.has_seen(seat, c))
        unspoken = (c for c in one.glimpsed - another.glimpsed if c not in another.named)
        if cards := [card for card in dict.fromkeys([*unspoken, *spoken]) if card not in in_sight]:
            message = f"seat {seat} is {when} shown {listed(cards, 'and', 8)}"
            yield Contrast(message, ({"seat": seat, verb: cards[0]},))
