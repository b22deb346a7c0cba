"""What zones, cards and values are called, in pieces that each front end draws its own way."""

import re
from collections.abc import Iterable, Sequence
from itertools import groupby

from rulerun.diagnostics.phrases import counted, listed
from rulerun.engine.notation import Card, word_for
from rulerun.model.program import Program
from rulerun.model.setup import Place, Setup
from rulerun.model.shapes import ChoiceShape, MoveShape
from rulerun.model.types import Kind
from rulerun.views.happenings import UNSEEN, Piece, Reading

Phrase = tuple[Piece | None, ...]
"""Words and cards. None is a card that is not seen."""

_SHORTEST_RANGE = 5


def title(name: str) -> str:
    return name.replace("_", " ")


def has_partners(setup: Setup) -> bool:
    return 0 < setup.teams < setup.players


def side_word(setup: Setup) -> str:
    """What a team is called. A team of one has its player's number, and goes by that."""
    return "Team" if has_partners(setup) else "Seat"


def number_list(numbers: Sequence[int], last: str, to: str) -> str:
    """`1, 3 and 5-9`: a long run is given by its ends, with `to` between them."""
    words: list[str] = []
    for _, found in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0]):
        run = [str(number) for _, number in found]
        words += run if len(run) < _SHORTEST_RANGE else [f"{run[0]}{to}{run[-1]}"]
    return listed(words, last, len(words))


def numbered(word: str, numbers: Sequence[int]) -> str:
    """`Seat 1`, `Seats 1, 2 and 3`, or `Seats 1-9`."""
    plural = "s" * (len(numbers) > 1)
    return f"{word}{plural} {number_list(numbers, 'and', '-')}" if numbers else ""


def team_name(setup: Setup, team: int) -> str:
    return f"Team {team} ({numbered('Seat', range(team, setup.players, setup.teams))})"


def owner_of(place: Place, side: str = "Team") -> str:
    return f"{'Seat' if place.zone.per == 'player' else side} {place.owner}"


def zone_name(place: Place) -> str:
    return title(place.zone.name) + ("" if place.slot is None else f" {place.slot}")


def place_name(place: Place, side: str = "Team") -> str:
    if place.owner is None:
        return zone_name(place) if place.slot else f"the {zone_name(place)}"
    return f"{owner_of(place, side)}'s {zone_name(place)}"


def joined(gap: str, phrases: Iterable[Phrase]) -> Phrase:
    return tuple(piece for phrase in phrases for piece in (gap, *phrase))[1:]


def cards_phrase(cards: Sequence[Card | None]) -> Phrase:
    """Each card, but unseen ones that come together are counted: `AS and 23 unseen`."""
    if not any(cards):
        return ("a card" if len(cards) == 1 else counted(len(cards), "card"),)
    runs = [(is_seen, list(run)) for is_seen, run in groupby(cards, bool)]
    parts: list[Phrase] = []
    for is_count, found in groupby(runs, lambda run: not run[0] and len(run[1]) > 1):
        own = [card for _, run in found for card in run]
        parts.append((f"{len(own)} unseen",) if is_count else joined(" ", ((c,) for c in own)))
    return joined(" and " if len(parts) == 2 else ", ", parts)


def pile_phrase(cards: Sequence[Card | None]) -> Phrase:
    """An ordered zone, given top first and written bottom first: `AS under 23 cards`."""
    runs = [list(run) for _, run in groupby(cards[::-1], bool)]
    if len(runs) == 2 and max(run.count(None) for run in runs) > 1:
        low, high = map(cards_phrase, runs)
        return (*low, " under ", *high) if runs[0][0] else (*high, " on ", *low)
    return cards_phrase(cards[::-1])


CHOICE_LABELS = ("seat", "team", "slot", "position", "rank")
"""The words that `choice_phrases` may put before what was typed."""


def choice_label(choice: ChoiceShape, side: str, is_alone: bool) -> str:
    if choice.is_blind:
        return "position "
    labels = {
        Kind.SEAT: "Seat ",
        Kind.TEAM: f"{side} ",
        Kind.ZONE: "slot ",
        Kind.RANK: "rank " * (not is_alone),
    }
    return labels.get(choice.choice.local.type.kind, "")


def choice_phrases(shape: MoveShape, words: Sequence[Piece], side: str) -> list[Phrase]:
    """The words after a move's name, choice by choice, with any bare number explained."""
    spare = len(words) - sum(not choice.is_group for choice in shape.choices)
    phrases: list[Phrase] = []
    for choice in shape.choices:
        length = spare if choice.is_group else 1
        own, words = words[:length], words[length:]
        if choice.kind.kind is Kind.CARD and own:
            phrases.append(cards_phrase([w if isinstance(w, Card) else None for w in own]))
        elif own:
            label = choice_label(choice, side, len(shape.choices) == 1) * (own[0] != UNSEEN)
            phrases.append((f"{label}{own[0]}",))
    return phrases


def move_phrase(shape: MoveShape, choices: Sequence[Phrase]) -> Phrase:
    """`capture 4C, 1C 3C`: commas part the choices, unless each is one word."""
    are_words = all(len(each) == 1 and " " not in str(each[0]) for each in choices)
    has_group = any(each.is_group for each in shape.choices)
    gap = " " if are_words and not has_group else ", "
    return (shape.rule.name, " ", *joined(gap, choices)) if choices else (shape.rule.name,)


def reading_phrase(reading: Reading, side: str = "Team") -> Phrase:
    kind = reading.variable.type.single
    values = reading.value if isinstance(reading.value, list) else [reading.value]
    word = {Kind.SEAT: "Seat", Kind.TEAM: side}.get(kind.kind)
    if word and len(values) > 1 and None not in values:
        return (f"{word}s {', '.join(map(str, values))}",)
    words: list[Piece] = []
    for value in values:
        if isinstance(value, Card):
            words.append(value)
        elif value is not None and word:
            words.append(f"{word} {value}")
        elif isinstance(value, int) and value in reading.variable.labels:
            words.append(reading.variable.labels[value])
        else:
            words.append("-" if value is None else word_for(value))
    return joined(" " if kind.kind is Kind.CARD else ", ", ((word,) for word in words or ["-"]))


def paragraphs(text: str) -> list[str]:
    return [" ".join(each.split()) for each in re.split(r"\n\s*\n", text)] if text else []


def summary(program: Program) -> str:
    """The first sentence of `about`."""
    return re.split(r"(?<=[.!?]) ", " ".join(program.about.split("\n\n")[0].split()))[0]
