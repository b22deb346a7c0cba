"""Writes cards, seats, zones and values as styled text."""

import sys
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from rich.console import Console
from rich.text import Text

from rulerun.engine.notation import Card
from rulerun.narration.wording import Phrase, cards_phrase, reading_phrase
from rulerun.views.happenings import UNSEEN, Piece, Reading

_STYLES = {"black": "bold", "purple": "bold magenta"}


def new_console() -> Console:
    # What is not a terminal gets the same text whatever the environment says of colour and size.
    fixed = {} if sys.stdout.isatty() else {"width": 100, "height": 1000, "force_terminal": False}
    return Console(markup=False, highlight=False, emoji=False, **fixed)  # type: ignore[arg-type]


@dataclass(frozen=True)
class Pen:
    symbols: bool
    """Q♠ rather than QS."""

    @staticmethod
    def of(console: Console) -> "Pen":
        return Pen(console.is_terminal and console.encoding.startswith("utf"))

    @property
    def bar(self) -> Text:
        return Text(" │ " if self.symbols else " | ", "dim")

    def card(self, card: Card | None) -> Text:
        if card is None:
            return Text(UNSEEN, "dim")
        style = _STYLES.get(card.colour, f"bold {card.colour}")
        return Text.assemble((card.symbolic if self.symbols else card.name, style))

    def cards(self, cards: Sequence[Card | None]) -> Text:
        return self.phrase(cards_phrase(cards))

    def pieces(self, pieces: Iterable[object | Piece], gap: str = "") -> Text:
        return Text(gap).join(
            self.card(piece) if isinstance(piece, Card) else Text(str(piece)) for piece in pieces
        )

    def phrase(self, phrase: Phrase) -> Text:
        return Text().join(Text(p) if isinstance(p, str) else self.card(p) for p in phrase)

    def reading(self, reading: Reading, side: str = "Team") -> Text:
        return self.phrase(reading_phrase(reading, side))
