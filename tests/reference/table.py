"""What there is in a game: the pack, the zones and the variables."""

from dataclasses import dataclass, field

from rulerun.diagnostics.source import Span

NONE = -1
ABSENT = -2
"""A card that the deck names, but this pack leaves out."""


@dataclass
class Failure(Exception):
    """A rule has failed. The span is left out where the manual promises no exact place."""

    code: str
    span: Span | None = None


class TooLarge(Exception):
    """The game has gone beyond what this interpreter can speak for."""


@dataclass
class Table:
    """A card is its place in the pack, and a zone is `(declaration, owner, slot)`."""

    program: object
    players: int
    options: dict = field(default_factory=dict)
    teams: int = 0
    pack: list = field(default_factory=list)
    """The face of each card."""
    slots: dict = field(default_factory=dict)
    zones: dict = field(default_factory=dict)
    """Each one's cards, from the bottom up or in pack order."""
    variables: dict = field(default_factory=dict)
    """By each of `cells_of`. A tally that is kept by something has a count for each key."""
    owners: dict = field(default_factory=dict)
    face_up: set = field(default_factory=set)

    def owners_of(self, holder):
        return range({"player": self.players, "team": self.teams, "": 1}[holder.per])

    def keys_of(self, tally):
        """Faces, suits, ranks or words, by number."""
        deck = self.program.deck
        every = {"card": sorted(set(self.pack)), "suit": range(len(deck.suits))}
        return every.get(tally.by.kind.value, range(len(tally.by.words or deck.ranks)))

    def cells_of(self, variable):
        """Each is `(declaration, owner)`, and then the suit or the very card if it is per that."""
        owned = [(variable, owner) for owner in self.owners_of(variable)]
        if variable.is_tally or not variable.by:
            return owned
        keys = self.pack if variable.is_mark else self.program.deck.suits
        return [(*each, key) for each in owned for key in range(len(keys))]

    def blank(self, variable):
        if variable.is_tally and variable.by:
            return dict.fromkeys(self.keys_of(variable), 0)
        if variable.type.is_list:
            return []
        return NONE if variable.type.may_be_none else 0

    def room_on_a_card(self, kind):
        """A list there can hold each value once."""
        deck, entry = self.program.deck, kind.entry
        values = {"seat": range(self.players), "card": self.pack, "suit": deck.suits}
        values |= {"rank": deck.ranks, "word": entry.words}
        return len(values.get(entry.kind.value, range(max(100, len(self.pack)))))

    def shuffled(self, cards):
        """They are face down, and their marks are blank."""
        self.face_up -= set(cards)
        for mark in (each for each in self.program.variables if each.is_mark):
            self.variables |= {(mark, 0, card): self.blank(mark) for card in cards}

    def face(self, card):
        return self.program.deck.faces[self.pack[card]]

    def zone_of(self, card):
        return next(zone for zone, cards in self.zones.items() if card in cards)

    def lay(self, card, zone, index, face_up=False):
        """For a card that is in no zone."""
        declaration, owner, _ = zone
        self.zones[zone].insert(index, card)
        if not declaration.ordered:
            self.zones[zone].sort()
        if declaration.per == "player":
            self.owners[card] = owner
        self.turn(card, face_up)

    def move(self, card, zone, under=False, face_up=False):
        self.zones[self.zone_of(card)].remove(card)
        self.lay(card, zone, 0 if under else len(self.zones[zone]), face_up)

    def turn(self, card, face_up):
        if face_up:
            self.face_up.add(card)
        else:
            self.face_up.discard(card)

    def gather(self, zone):
        for cards in self.zones.values():
            cards.clear()
        self.owners.clear()
        for card in range(len(self.pack)):
            self.lay(card, zone, card)

    def swap(self, first, second):
        if first == second:
            return
        homes = [self.zone_of(first), self.zone_of(second)]
        places = [self.zones[homes[0]].index(first), self.zones[homes[1]].index(second)]
        for card, zone, index in zip((second, first), homes, places, strict=True):
            self.zones[zone][index] = card
        for card, zone in zip((second, first), homes, strict=True):
            index = self.zones[zone].index(card)
            self.lay(self.zones[zone].pop(index), zone, index)
