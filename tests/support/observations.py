"""A seat's observation, worked out from nothing but what `views.sight` shows it."""

import numpy as np

from rulerun.engine.notation import word_for
from rulerun.model.types import NUMBER, SUIT, TRUTH
from rulerun.views.happenings import DealBegun, Moved, Shown, Shuffled, Transferred, Turned


def recalled(before, scene, seat):
    """Where each card was last seen in this deal, and each seat's last move."""
    seen, moves = map(dict, before or ((), ()))
    for happening in scene.happenings(seat):
        match happening:
            case DealBegun():
                seen, moves = {}, {}
            case Moved():
                moves[happening.seat] = happening
            case Transferred(target=place) | Shown(place=place) | Shuffled(place=place):
                seen |= {card.name: place for card in happening.cards if card}
            case Turned():
                seen[happening.card.name] = happening.place
    return seen, moves


class Expected:
    """`parts` has each part of the layout, with all its axes but the labelled one run together."""

    def __init__(self, layout, position, seat):
        self.layout, self.rules, scene = layout, position.arena.rules, position.scene
        self.vector = np.zeros(max(part.stop for part in layout.values()), np.float32)
        if seat is not None:
            self.row("seat")[seat] = 1
        if scene.seat is not None:
            self.row("to_move")[scene.seat] = 1
            self.put("phase", 0, scene.phase)
            for step in position.steps if seat == scene.seat else ():
                self.row("begun")[step.action] += 1
        for pile in scene.picture(seat).piles:
            self.pile(pile)
        suits = self.rules.notation.words(SUIT)
        for reading in scene.picture(seat).readings:
            row = reading.owner or 0
            row = row * len(suits) + suits.index(reading.suit) if reading.suit else row
            self.reading(reading, reading.variable.name, row)
        seen, moves = scene.carried(recalled, seat)
        for card, place in seen.items():
            if place.zone.seen_by != "everyone":
                self.put(f"last_seen.{place.zone.name}", self.place(place), card)
        for mover, move in moves.items():
            for word in {*map(str, move.words)} & {*layout["last_move"].labels}:
                self.put("last_move", mover, word)

    def row(self, name):
        return self.vector[self.layout[name].start : self.layout[name].stop]

    def at(self, name, row, label):
        labels = self.layout[name].labels
        return row * len(labels) + labels.index(label)

    def put(self, name, row, label, number=1):
        self.row(name)[self.at(name, row, label)] = number

    def place(self, place):
        return (place.owner or 0) * self.rules.setup.slots(place.zone) + (place.slot or 1) - 1

    def pile(self, pile):
        zone, row = pile.place.zone, self.place(pile.place)
        self.row(f"size.{zone.name}")[row] = len(pile.cards)
        for depth, card in reversed(list(enumerate(pile.cards, 1))):
            if card:
                self.row(f"cards.{zone.name}")[self.at(f"cards.{zone.name}", row, card.name)] += 1
            if card and zone.ordered:
                self.put(f"depth.{zone.name}", row, card.name, depth)
        for at, marks in enumerate(self.in_order(pile)):
            for mark in marks:
                name = f"{mark.variable.name}.{zone.name}"
                self.reading(mark, name, row * len(self.rules.setup.pack) + at)

    def in_order(self, pile):
        """Twins in a zone without order go by each mark in turn, and a shorter list first."""
        if not pile.marks or pile.place.zone.ordered:
            return pile.marks or ()

        def key(pair):
            found = {mark.variable: mark.numbers for mark in pair[1]}
            values = (found.get(each, _blank(each)) for each in self.rules.setup.shown_marks)
            return pile.cards.index(pair[0]), [(len(each), each) for each in values]

        return [marks for _, marks in sorted(zip(pile.cards, pile.marks, strict=True), key=key)]

    def reading(self, reading, part, row):
        name, entries, room = f"value.{part}", [reading.value], 1
        if isinstance(reading.value, list):
            entries, room = reading.value, self.layout[name].shape[-1]
            self.row(f"length.{part}")[row] = len(entries)
        for index, entry in reversed(list(enumerate(entries))):
            if reading.variable.type.single in (NUMBER, TRUTH):
                self.row(name)[row * room + index] = entry
            elif word_for(entry) in self.layout[name].labels:
                self.put(name, row, word_for(entry), index + 1)


def _blank(mark):
    return () if mark.type.is_list else (-1,) if mark.type.may_be_none else (0,)


def differences(layout, position, seat, vector):
    """The names of the parts in which a vector is not what the seat should observe."""
    wrong = Expected(layout, position, seat).vector != vector
    return [name for name, part in layout.items() if wrong[part.start : part.stop].any()]
