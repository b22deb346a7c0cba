"""What is written on the cards that a game lists by name."""

from collections.abc import Iterable, Sequence

from rich.text import Text

from rulerun.engine.notation import Card
from rulerun.narration.pack import facts_of
from rulerun.terminal.layout import Layout
from rulerun.terminal.pen import Pen


def with_writing(cards: Iterable[Card | None]) -> list[Card]:
    """One of each kind that has properties or text."""
    return [card for card in dict.fromkeys(cards) if card and (card.properties or card.text)]


def legend(layout: Layout, pen: Pen, cards: Sequence[Card], room: int | None = None) -> list[Text]:
    """The first cards that fit in `room` rows, and a word about any others."""
    cards, total = cards[:room], len(cards)
    names = [pen.card(card) for card in cards]
    width = min(max((name.cell_len for name in names), default=0), layout.width // 4)
    rows: list[Text] = []
    for at, (card, name) in enumerate(zip(cards, names, strict=True)):
        gap, facts = " " * max(0, width - name.cell_len), "; ".join(facts_of(card))
        line = Text.assemble(name, gap, "  ", (facts and f"[{facts}] ", "dim"), card.text)
        own = layout.wrapped([line], width + 2)
        if room is not None and len(rows) + len(own) + (at < total - 1) > room:
            return [*rows, Text(f"and {total - at} more (see: cards)", "dim")] if rows else []
        rows += own
    return rows
