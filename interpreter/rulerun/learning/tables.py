"""What the learner's routines need to know of a game's pack, zones and moves."""

from collections import Counter
from collections.abc import Sequence
from math import exp

from rulerun.learning.routines.memory import Role, Size
from rulerun.model.program import walk
from rulerun.model.setup import Place, Setup
from rulerun.model.shapes import Decision, MoveShape
from rulerun.model.steps import Ask, Gather, MoveRule
from rulerun.model.types import CARD, Kind
from rulerun.model.values import Zone
from rulerun.views.sight import is_shown

_MOST_RANKS = 62
_MOST_SUITS = 61
"""They are bits of a word. Any more count as the last."""
_COPIES = (1, 2, 3, 4, 6, 9)
_MOST_SLOTS_SIZED = 12
_OF_MOVES = (
    *("weight", "group_size", "group_at", "amount_at"),
    *("told_name", "told_value_at", "told_seat_at", "told_suit_at"),
)


class Tables:
    def __init__(self, setup: Setup) -> None:
        self._setup, deck = setup, setup.program.deck
        self.faces = len(deck.faces)
        self.ranks = min(len(deck.ranks), _MOST_RANKS)
        self.suits = 1 + min(len(deck.suits), _MOST_SUITS)
        gather = next(node for node in walk(setup.program.opening) if isinstance(node, Gather))
        self.stock = setup.first_place.get(gather.target.type.zone, 0)
        own = [zone for zone in setup.program.zones if zone.per == "player"]
        self.hands = [zone for zone in own if zone.seen_by in ("owner", "team", "others")] or own
        """The zones that hold what each player has to play with."""
        kinds = [(place.zone, place.owner) for place in setup.places if not self._is_stock(place)]
        self._views = {kind: at for at, kind in enumerate(dict.fromkeys(kinds), 1)}
        self.views = 1 + len(self._views)
        few = [
            p for p in setup.places if p.slot is None or setup.slots(p.zone) <= _MOST_SLOTS_SIZED
        ]
        self._sized = {(p.zone, p.owner, p.slot): at for at, p in enumerate(few)}
        self.sizes = len(few)
        noted = (m.name for ask in setup.program.asks for m in ask.moves if _is_noted(ask, m))
        self.told_names = list(dict.fromkeys(noted))

    def _is_stock(self, place: Place) -> bool:
        """A card that is believed to be there may have been dealt to anyone since."""
        return place is self._setup.places[self.stock] and place.zone.seen_by != "everyone"

    def _from_seat(self, place: Place, seat: int) -> tuple[Zone, int | None]:
        if place.owner is None:
            return place.zone, None
        return place.zone, (place.owner - seat) % self._setup.owners(place.zone)

    def _role(self, zone: Zone, owner: int | None) -> Role:
        if zone not in self.hands:
            return Role.ASIDE
        return Role.OUT if owner else Role.OWN

    def of_cards(self) -> dict[str, Sequence[int]]:
        pack, faces = self._setup.pack, self._setup.program.deck.faces
        twins = Counter(pack)
        counts = range(len(pack) + 1)
        frames = [self._frame(suit) for suit in range(self.suits)]
        return {
            "suit": [min(faces[face].suit + 1, self.suits - 1) for face in pack],
            "rank": [min(faces[face].rank, self.ranks - 1) for face in pack],
            "twins": [twins[face] for face in range(self.faces)],
            "level": [_COPIES.index(n) if n in _COPIES else -1 for n in counts],
            "pile": [min(n, 16 + (n - 16) // 5, Size.PILE - 1) if n > 16 else n for n in counts],
            "framed_suit": [suit for suits, _ in frames for suit in suits],
            "framed_face": [face for _, framed in frames for face in framed],
            "exponential": [max(1, round(2**20 * exp(-n / 128))) for n in range(2048)],
        }

    def _frame(self, first: int) -> tuple[list[int], list[int]]:
        """New numbers for the suits and the faces, with this suit first, if the suits are alike.

        Where there are four, pairs of them stay pairs, as the colours do.
        """
        count, faces = self.suits - 1, self._setup.program.deck.faces
        by_kind = {(face.suit, face.rank): at for at, face in enumerate(faces)}
        turn = max(0, first - 1)
        suits = [s ^ turn if count in (2, 4) else (s - turn) % count for s in range(count)]
        kinds = [(suits[f.suit] if 0 <= f.suit < count else f.suit, f.rank) for f in faces]
        if not all(kind in by_kind for kind in kinds):
            return [*range(self.suits)], [*range(self.faces)]
        return [0, *(suit + 1 for suit in suits)], [by_kind[kind] for kind in kinds]

    def of_zones(self) -> dict[str, Sequence[int]]:
        setup, seats = self._setup, range(self._setup.players)
        seen = [(self._from_seat(place, seat), place) for seat in seats for place in setup.places]
        return {
            "seers": [
                sum(is_shown(setup, place.zone, place.owner or 0, [seat]) << seat for seat in seats)
                for place in setup.places
            ],
            "is_public_pile": [
                place.zone.ordered and place.zone.seen_by == "everyone" and not place.zone.per
                for place in setup.places
            ],
            "view": [0 if self._is_stock(p) else self._views.get(kind, 0) for kind, p in seen],
            "role": [Role.OUT, *(self._role(*kind) for kind in self._views)],
            "sized": [self._sized.get((*kind, place.slot), -1) for kind, place in seen],
            "forgotten": [self.stock] * (setup.players * len(setup.pack)),
        }

    def of_moves(self, decisions: Sequence[Decision]) -> dict[str, Sequence[int]]:
        counts = [len(each.moves) for each in decisions]
        rows = [self._of_move(each, at) for each in decisions for at in range(len(each.moves))]
        columns = {name: [row[name] for row in rows] for name in _OF_MOVES}
        valued = [not each.names_cards for each in decisions]
        return {
            "is_valued": valued,
            "first_shape": [sum(counts[:at]) for at in range(len(counts) + 1)],
            **columns,
        }

    def _of_move(self, decision: Decision, number: int) -> dict[str, int]:
        move = decision.moves[number]
        counted, is_noted = move.counted, _is_noted(decision.ask, move.rule)
        value_at = _said_at(move, Kind.NUMBER, Kind.RANK, Kind.WORD)
        return {
            "weight": decision.weights.get(move.rule.name, 1),
            "group_size": (move.choices[0].exact or 0) if decision.spread[number] else 0,
            "group_at": counted.offset if counted and counted.is_group else 0,
            "amount_at": counted.offset if counted and not counted.is_group else 0,
            "told_name": self.told_names.index(move.rule.name) if is_noted else -1,
            "told_value_at": value_at,
            "told_seat_at": 0 if value_at else _said_at(move, Kind.SEAT),
            "told_suit_at": _said_at(move, Kind.SUIT) if self.suits <= _MOST_SUITS else 0,
        }


def _is_noted(ask: Ask, move: MoveRule) -> bool:
    """Whether all hear it, and it says more than the cards that it moves."""
    if move.secret or ask.seats is not None:
        return False
    return len(ask.moves) > 1 or any(each.local.type.single != CARD for each in move.choices)


def _said_at(move: MoveShape, *kinds: Kind) -> int:
    """Where a move's row has its first choice of these kinds that is said aloud, or 0."""
    said = (each for each in move.choices if not each.choice.secret)
    return next((each.offset for each in said if each.kind.kind in kinds), 0)
