"""Holds a scenario's `sees` and `hidden` against what `views/sight.py` shows each seat."""

from rulerun.api.state import play_of
from rulerun.check.scenarios import Line
from rulerun.check.sightings import Held
from rulerun.diagnostics.phrases import quoted
from rulerun.engine.notation import Card
from rulerun.model.setup import Place, Setup
from rulerun.verify.staged import StagedState
from rulerun.views.happenings import Happening, Moved, Shown, Transferred, Turned
from rulerun.views.sight import Sight


class _NotHere(Exception):
    """The thing that is looked at is not in this game, as it is set up."""


def check_sighting(state: StagedState, line: Line) -> str:
    """The complaint, if there is one."""
    sighting, players = line.sighting, play_of(state).rules.setup.players
    assert sighting
    wanted = line.kind == "sees"
    for seat in sighting.seats or range(players):
        try:
            found = seen(state, seat, sighting.thing)
        except _NotHere as error:
            return str(error)
        if found != {wanted}:
            verb = "should see" if wanted else "should not see"
            actual = "does not" if wanted else "does"
            actual = "sees part of it" if len(found) > 1 else actual
            return f"seat {seat} {verb} {quoted(sighting.text)}, but {actual}"
    return ""


def seen(state: StagedState, seat: int, thing: Held | int | None) -> set[bool]:
    """Whether the seat sees each part of a thing: both answers, if it sees only some."""
    play = play_of(state)
    setup = play.rules.setup
    _must_be_seat(seat, setup)
    sight = Sight(play.rules, [seat], play.rules.build)
    if thing is None:
        return {_is_told_move(state, sight)}
    if isinstance(thing, int):
        cards = [card for pile in sight.picture(play.loaded()).piles for card in pile.cards]
        cards += [card for each in sight.happenings(state.events) for card in _cards_in(each)]
        return {setup.program.deck.faces[thing].name in {card.name for card in cards if card}}
    owner = seat if thing.owner is None else thing.owner
    _must_be_seat(owner, setup)
    owner %= setup.owners(thing.holder)
    piles = [
        pile for pile in sight.picture(play.loaded()).piles if _is_meant(pile.place, thing, owner)
    ]
    if thing.slot is not None and not piles:
        raise _NotHere(f"{quoted(thing.holder.name)} has no slot {thing.slot}")
    # A variable, or a zone that is empty, goes by its `seen_by`.
    found = {card is not None for pile in piles for card in pile.cards}
    return found or {sight.sees(thing.holder, owner)}


def _must_be_seat(seat: int, setup: Setup) -> None:
    if seat >= setup.players:
        raise _NotHere(f"there is no seat {seat}; the seats are 0 to {setup.players - 1}")


def _is_meant(place: Place, held: Held, owner: int) -> bool:
    is_owned = place.zone is held.holder and (place.owner or 0) == owner
    return is_owned and held.slot in (None, place.slot)


def _cards_in(happening: Happening) -> tuple[Card | None, ...]:
    if isinstance(happening, Transferred | Shown):
        return happening.cards
    return (happening.card,) if isinstance(happening, Turned) else ()


def _is_told_move(state: StagedState, sight: Sight) -> bool:
    """Whether the seat knows as much of the last move as all the seats do between them."""
    rules = play_of(state).rules
    everyone = Sight(rules, range(rules.setup.players), rules.build)
    told, made = (
        [each for each in whose.happenings(state.events) if isinstance(each, Moved)]
        for whose in (sight, everyone)
    )
    if not made:
        raise _NotHere("no move has been made yet")
    return told[-1] == made[-1]
