"""A game for its author: each rule that ran, its line, and what it changed. Nothing is hidden."""

from collections.abc import Iterator, Sequence
from pathlib import PurePath

from rich.text import Text

from rulerun.diagnostics.errors import RuleError
from rulerun.diagnostics.phrases import one_line
from rulerun.engine.driver import Events
from rulerun.engine.log import Entry
from rulerun.engine.rules import Rules
from rulerun.narration.wording import place_name
from rulerun.terminal.pen import Pen
from rulerun.views.happenings import (
    DealBegun,
    Happening,
    Marked,
    Moved,
    Ran,
    Reading,
    Said,
    Shown,
    Shuffled,
    Transferred,
    Turned,
)
from rulerun.views.pieces import Seats, Side, Teams
from rulerun.views.playback import Playback
from rulerun.views.sight import WITH_TRACE, Sight

_OWNERS: dict[str, Side] = {"player": Seats, "team": Teams}


class Tracer:
    for_author = True

    def __init__(self, rules: Rules, pen: Pen) -> None:
        self._pen, self._playback = pen, Playback(rules, WITH_TRACE)
        self._sight = Sight(rules, range(rules.setup.players), WITH_TRACE)

    def lines(self, log: Sequence[Entry]) -> Iterator[Text]:
        """Those since the last call. Where a rule fails, they end with that rule."""
        try:
            while stretch := self._playback.advance(log):
                yield from self._told(stretch.events)
        except RuleError:
            yield from self._told(self._playback.driver.drain())
            raise

    def _told(self, events: Events) -> Iterator[Text]:
        for happening in self._sight.happenings(events):
            if isinstance(happening, DealBegun):
                yield Text(f"Seat {happening.dealer} deals.", "bold")
            elif isinstance(happening, Ran) and not happening.is_change:
                yield self._rule(happening)
            elif change := self._change(happening):
                yield Text.assemble("    ", change)

    def _rule(self, ran: Ran) -> Text:
        span = ran.span
        file = one_line(PurePath(span.source.name).name.removeprefix("rulerun:"))
        # One word, such as the name of a move, says less than the line that it is on.
        text = span.text if " " in span.text else span.source.line(span.line).strip().lstrip("- ")
        line = Text.assemble((f"{file}:{span.line}: ", "dim"), " ".join(text.split()))
        return Text.assemble(line, "  => ", self._pen.phrase(ran.value)) if ran.value else line

    def _change(self, happening: Happening) -> Text | None:
        pen = self._pen
        match happening:
            case Ran(span, value, _):
                return Text.assemble(f"{span.text} = ", pen.phrase(value))
            case Marked(variable, card=card):
                return Text.assemble(pen.card(card), f".{variable.name} = ", pen.reading(happening))
            case Reading(variable, owner, suit=suit):
                whose = "" if owner is None else f"{_OWNERS[variable.per].of(owner)}'s "
                name = f"{variable.name}({suit})" if suit else variable.name
                return Text.assemble(f"{whose}{name} = ", pen.reading(happening))
            case Transferred(source, target, cards, under, face_up):
                to = " -> under " if under else " -> "
                route = pen.phrase((": ", *place_name(source), to, *place_name(target)))
                return Text.assemble(pen.cards(cards), route, ", face up" if face_up else "")
            case Shuffled(place, cards):
                return Text.assemble(
                    pen.phrase(place_name(place)), ", from the top: ", pen.cards(cards)
                )
            case Moved(seat, words, pending):
                who = f"Seat {seat} chooses: " if pending else f"Seat {seat}: "
                return Text.assemble(who, pen.phrase(words, " "), style="bold")
            case Turned(_, card, face_up):
                return Text.assemble(pen.card(card), f" is face {'up' if face_up else 'down'}")
            case Shown(_, cards, seats):
                return Text.assemble(pen.cards(cards), f" shown to seats {list(seats)}")
            case Said(pieces):
                return Text.assemble('"', pen.phrase(pieces), '"')
        return None
