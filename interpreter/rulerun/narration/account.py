"""A plain account of what happened, worded once for every front end."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, takewhile
from typing import TypeVar

from rulerun.api.state import State, inside
from rulerun.diagnostics.phrases import listed
from rulerun.engine.notation import Card
from rulerun.engine.rules import Rules
from rulerun.model.setup import Setup
from rulerun.model.types import Kind
from rulerun.narration.transfers import Routes, is_within_seat
from rulerun.narration.wording import (
    Phrase,
    choice_phrases,
    has_partners,
    joined,
    move_phrase,
    numbered,
    reading_phrase,
    side_word,
    team_name,
    title,
)
from rulerun.views.happenings import (
    UNSEEN,
    DealBegun,
    DealEnded,
    Happening,
    Moved,
    Picture,
    Reading,
    Said,
    Shown,
    Shuffled,
    Transferred,
    Turned,
)

_Kind = TypeVar("_Kind")
_MOST_SCORES_APART = 8


@dataclass(frozen=True)
class Line:
    phrase: Phrase
    is_heading: bool = False
    is_said: bool = False
    """The words are the definition's own."""


class Account:
    """Tells one game from its start, leaving out what the reader knows already."""

    def __init__(self, rules: Rules) -> None:
        self._setup, self._routes = rules.setup, Routes(rules)
        self._deals = 0
        self._said: Said | None = None
        """What the definition has said, if nothing has been told since."""

    def lines(self, happenings: Sequence[Happening]) -> list[Line]:
        lines: list[Line] = []
        for kind, found in groupby(self._folded(happenings), type):
            run = list(found)
            if kind is Transferred:
                lines += map(Line, self._routes.transfers(_of(Transferred, run)))
            elif kind is Turned:
                lines += map(Line, self._routes.turns(_of(Turned, run)))
            else:
                lines += (line for each in run for line in self._lines(each))
        return lines

    def told(self, happenings: Sequence[Happening], table: Callable[[], Picture]) -> list[Line]:
        """The lines and, if a deal has ended, the standing at the table as it is now."""
        lines = self.lines(happenings)
        if _of(DealEnded, happenings):
            lines += filter(None, [standing(table(), self._setup)])
        return lines

    def _folded(self, happenings: Sequence[Happening]) -> Iterator[Happening | Line]:
        """A move or a showing becomes one line, with the transfers that only carry it out."""
        # A move that is chosen along with the others' is told once, when it is made.
        waiting: list[Happening] = [
            each
            for each in reversed(happenings)
            if not (isinstance(each, Reading) or (isinstance(each, Moved) and each.pending))
        ]
        while waiting:
            happening = waiting.pop()
            if self._goes_without_saying(happening, waiting):
                continue
            self._said = happening if isinstance(happening, Said) else None
            match happening:
                case Moved():
                    move = self._move(happening, _carried_out(happening, waiting))
                    yield Line((*move, *self._aside(happening, waiting)))
                case Shown():
                    yield Line(self._routes.showing(happening, _handed_on(happening, waiting)))
                case _:
                    yield happening

    def _goes_without_saying(self, happening: Happening, waiting: list[Happening]) -> bool:
        """Whether what the definition has just said stands for it."""
        if self._said is None:
            return False
        if isinstance(happening, Transferred):
            is_named = set(self._said.pieces).issuperset(happening.cards)
            is_public = happening.source.zone.seen_by == "everyone"
            return is_public or (is_named and is_within_seat(happening))
        return isinstance(happening, Shuffled) and _picked_up(happening, waiting)

    def _aside(self, move: Moved, waiting: list[Happening]) -> Phrase:
        """Takes the transfers that come next, if they can be told in brackets after the move."""
        run = _of(Transferred, takewhile(lambda e: isinstance(e, Transferred), reversed(waiting)))
        phrase = self._routes.aside(move.seat, _slots_named(move), run) if move.shape else None
        if phrase is None:
            return ()
        del waiting[-len(run) :]
        return (" (", *phrase, ")")

    def _move(self, move: Moved, transfers: list[Transferred]) -> Phrase:
        if move.shape is None:
            return (f"Seat {move.seat} makes a secret move.",)
        choices = choice_phrases(move.shape, move.words[1:], side_word(self._setup))
        phrase = (f"Seat {move.seat}: ", *move_phrase(move.shape, choices))
        targets = [each.target for each in transfers if each.target.zone.per == "player"]
        given = [place.owner for place in targets if place.owner not in (None, move.seat)]
        names_seat = any(choice.kind.kind is Kind.SEAT for choice in move.shape.choices)
        if given and not names_seat:
            return (*phrase, f" to {numbered('Seat', sorted({seat or 0 for seat in given}))}")
        return phrase

    def _lines(self, happening: Happening | Line) -> Iterator[Line]:
        match happening:
            case Line():
                yield happening
            case DealBegun(dealer):
                self._deals += 1
                who = f": Seat {dealer} deals" * (self._setup.players > 1)
                yield Line((f"Deal {self._deals}{who}.",), is_heading=True)
                if self._deals == 1 and has_partners(self._setup) and self._setup.sides > 1:
                    teams = (team_name(self._setup, team) for team in range(self._setup.teams))
                    yield Line((f"The sides are {listed(teams, 'and')}.",))
            case Said(pieces) if str(happening):
                yield Line(pieces, is_said=True)
            case Shuffled(place, _):
                name = self._routes.name(place)
                yield Line((f"{name[0].upper()}{name[1:]} is shuffled.",))


def _of(kind: type[_Kind], found: Iterable[object]) -> list[_Kind]:
    return [each for each in found if isinstance(each, kind)]


def _slots_named(move: Moved) -> list[int]:
    if move.shape is None or all(
        c.choice.local.type.kind is not Kind.ZONE for c in move.shape.choices
    ):
        return []
    return [int(word) for word in move.words if isinstance(word, str) and word.isdecimal()]


def _picked_up(shuffled: Shuffled, waiting: list[Happening]) -> bool:
    """Takes the next happening if it gives someone all the cards just shuffled, and shows none."""
    then = waiting[-1] if waiting else None
    if not isinstance(then, Transferred) or then.source != shuffled.place:
        return False
    shows_some = any(then.cards) and then.source.zone.seen_by != "everyone"
    if shows_some or then.target.owner is None or len(then.cards) != len(shuffled.cards):
        return False
    waiting.pop()
    return True


def _carried_out(move: Moved, waiting: list[Happening]) -> list[Transferred]:
    """Takes the transfers that come next, as long as they move only cards that the move names."""
    named = {word for word in move.words if isinstance(word, Card)}
    unseen, taken = move.words.count(UNSEEN), []
    while waiting and isinstance(transfer := waiting[-1], Transferred):
        hidden = transfer.cards.count(None)
        unseen -= hidden
        is_drawn = hidden and transfer.source.owner is None
        if unseen < 0 or is_drawn or not named.issuperset(filter(None, transfer.cards)):
            break
        taken.append(transfer)
        waiting.pop()
    return taken


def _handed_on(shown: Shown, waiting: list[Happening]) -> Transferred | None:
    """Takes the next happening if it moves what may be the cards just shown."""
    transfer = waiting[-1] if waiting else None
    if not isinstance(transfer, Transferred) or transfer.source != shown.place:
        return None
    if Counter(transfer.cards) not in (Counter(shown.cards), Counter([None] * len(shown.cards))):
        return None
    waiting.pop()
    return transfer


def standing(picture: Picture, setup: Setup) -> Line | None:
    """The values that last the match, in one line."""

    def value(reading: Reading) -> Phrase:
        is_shared = reading.variable.per == "team" and has_partners(setup)
        whose = [f" for Team {reading.owner}"] * is_shared
        return (*reading_phrase(reading, side_word(setup)), *whose)

    kept = [r for r in picture.readings if not (r.variable.per_deal or r.variable.is_built_in)]
    parts = [
        (f"{title(variable.name)} ", *joined(", ", map(value, group)))
        for variable, group in groupby(kept, lambda reading: reading.variable)
        if variable.seen_by == "everyone"
    ]
    return Line(("After the deal: ", *joined("; ", parts), ".")) if parts else None


def _by_team(state: State) -> bool:
    """Whether there are partners, and they stand or fall together."""
    setup, scores = inside(state)[0].setup, state.scores
    return has_partners(setup) and all(s == scores[at % setup.teams] for at, s in enumerate(scores))


def is_uncontested(state: State) -> bool:
    """Whether it has finished with one side and one score, so that winning means nothing."""
    is_one_side = inside(state)[0].setup.sides == 1
    return is_one_side and state.outcome == "finished" and len(set(state.scores)) == 1


def final_scores(state: State) -> list[str]:
    """One for each seat or partnership, or at a large table for each score."""
    setup, scores = inside(state)[0].setup, state.scores
    if _by_team(state):
        return [f"{team_name(setup, team)}: {scores[team]}" for team in range(setup.teams)]
    if len(scores) > _MOST_SCORES_APART:
        seats = {s: [at for at, own in enumerate(scores) if own == s] for s in scores}
        return [f"{numbered('Seat', own)}: {score}" for score, own in seats.items()]
    return [f"Seat {seat}: {score}" for seat, score in enumerate(scores)]


def verdict(state: State) -> str:
    setup, winners = inside(state)[0].setup, state.winners
    names = numbered("Seat", winners)
    if winners and _by_team(state):
        winners = [seat for seat in winners if seat < setup.teams]
        names = listed((team_name(setup, team) for team in winners), "and")
    if is_uncontested(state):
        return f"The game is over, with a score of {state.scores[0]}."
    return {
        "finished": f"{names} {'wins' if len(winners) == 1 else 'share the win'}.",
        "endless": "The game is endless: a position has come back, so nobody wins.",
        "truncated": "The game is truncated: it passed the step limit, so nobody wins.",
        None: f"The game is unfinished: Seat {state.to_move} is to move.",
    }[state.outcome]
