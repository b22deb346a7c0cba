"""The table and the account as JSON, with each seat called by its name."""

from collections.abc import Iterable, Sequence

from rulerun.engine.notation import Card, Notation
from rulerun.model.setup import Place, Setup
from rulerun.model.types import Kind
from rulerun.narration.account import Line
from rulerun.narration.marks import mark_phrase
from rulerun.narration.wording import reading_phrase, title
from rulerun.session.scene import Scene
from rulerun.views.happenings import Json, Picture, Pile, Reading, cards_json
from rulerun.views.pieces import Phrase, plain, side_of
from rulerun.web.scores import is_scored

_MOST_FLIGHTS = 120
_MOST_SAYINGS = 100


def key_of(place: Place) -> str:
    return f"{place.zone.name}:{'' if place.owner is None else place.owner}:{place.label or ''}"


class Drawing:
    def __init__(self, setup: Setup, names: Sequence[str]) -> None:
        self._setup, self._side, self._names = setup, side_of(setup), names
        self._suits = {None, *(card.suit for card in Notation(setup).cards)}

    def text(self, phrase: Phrase) -> str:
        return plain(phrase, self._names).strip()

    def lines(self, lines: Iterable[Line]) -> list[Json]:
        return [{"kind": _kind_of(line), "words": self._words(line.phrase)} for line in lines]

    def sayings(self, said: Sequence[Phrase]) -> list[list[str | Json]]:
        return [self._words(phrase) for phrase in said[-_MOST_SAYINGS:]]

    def table(self, picture: Picture, scene: Scene) -> Json:
        flights = scene.transfers[-_MOST_FLIGHTS:]
        is_whole = len(flights) == len(scene.transfers) and len(scene.beats) <= _MOST_SAYINGS
        # An option may leave a suit out of the pack, and then its empty places would mislead.
        piles = (pile for pile in picture.piles if pile.cards or pile.place.suit in self._suits)
        return {
            "piles": [_pile(pile, scene) | self._marks(pile) for pile in piles],
            "values": [self._value(r) for r in picture.readings if not r.variable.is_built_in],
            "dealer": picture.built_in("dealer"),
            "deal": picture.built_in("deal_number"),
            "said": self.sayings(scene.said),
            "calls": {seat: self._words(phrase) for seat, phrase in scene.calls.items()},
            "beats": scene.beats if is_whole else [],
            "flights": [[key_of(f.source), key_of(f.target), cards_json(f.cards)] for f in flights],
        }

    def _marks(self, pile: Pile) -> Json:
        """In the order of `_pile`'s cards."""
        if not (pile.marks and any(pile.marks)):
            return {}
        marks = pile.marks[::-1] if pile.place.zone.ordered else pile.marks
        return {"marks": [[self._words(mark_phrase(m, self._setup)) for m in on] for on in marks]}

    def _value(self, reading: Reading) -> Json:
        variable = reading.variable
        phrase = reading_phrase(reading, self._side)
        if variable.type.single.kind is Kind.WORD:
            phrase = tuple(title(piece) if isinstance(piece, str) else piece for piece in phrase)
        return {
            "title": title(variable.name),
            "per": variable.per,
            "owner": reading.owner,
            "words": self._words(phrase),
            "is_scored": is_scored(variable),
            "is_suit": variable.type.kind is Kind.SUIT,
            **({"suit": reading.suit} if reading.suit else {}),
        }

    def _words(self, phrase: Phrase) -> list[str | Json]:
        return [
            {"card": piece and piece.name}
            if piece is None or isinstance(piece, Card)
            else plain((piece,), self._names)
            for piece in phrase
        ]


def _kind_of(line: Line) -> str:
    if line.is_heading:
        return "heading"
    return "said" if line.is_said else "plain"


def _pile(pile: Pile, scene: Scene) -> Json:
    """Its cards as they would be laid out: from the bottom up, or in pack order."""
    place, shown = pile.place, scene.shown.get(pile.place, ())
    cards = pile.cards[::-1] if place.zone.ordered else pile.cards
    if not any(cards) and len(shown) == len(cards) and not any(pile.marks or ()):
        cards = shown
    found: Json = {"key": key_of(place), "cards": cards_json(cards)}
    if (laid_by := scene.laid_by(place, cards)) is not None:
        found["laid_by"] = laid_by
    # Where every card is new, as after the deal, none stands out.
    if 0 < len(fresh := scene.fresh.get(place, ())) < len(cards) and all(cards):
        found["fresh"] = cards_json(fresh)
    return found
