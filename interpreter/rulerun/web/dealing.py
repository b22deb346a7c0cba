"""Deals a table's games: its first from the lobby's request, and the rest under the day's rules."""

import secrets
from collections.abc import Mapping
from dataclasses import dataclass

from rulerun.api.game import Game
from rulerun.api.state import State
from rulerun.bots.seats import BOTS, HUMAN
from rulerun.diagnostics.errors import DefinitionError
from rulerun.diagnostics.phrases import counted, either, quoted
from rulerun.engine.definition import Definition
from rulerun.engine.rules import Rules
from rulerun.engine.settings import settle
from rulerun.session.session import Viewer
from rulerun.views.happenings import Json
from rulerun.web.catalogue import Catalogue
from rulerun.web.requests import Refused, field
from rulerun.web.seating import PACES, Seating, checked_name, filled_names
from rulerun.web.tokens import key_of, new_id, new_token


@dataclass(frozen=True)
class Presets:
    """From the command line."""

    players: int | None
    options: Mapping[str, str]
    seed: int | None
    """With a seed, whoever knows it knows the cards."""

    def deal(self, rules: Rules, seating: Seating) -> State:
        seed = secrets.randbits(64) if self.seed is None else self.seed
        return Game(rules).start(seed, number=seating.round - 1)


def pace_in(message: Json) -> str:
    if (pace := field(message, "pace", str, "normal")) not in PACES:
        raise Refused(f"The pace cannot be {quoted(pace)}{either(pace, PACES)}")
    return pace


def options_in(message: Json) -> dict[str, str]:
    options = field(message, "options", dict, {})
    if not all(isinstance(value, str | int) for value in options.values()):
        raise Refused("An option's value is text, a whole number, true or false.")
    return {name: str(value) for name, value in options.items()}


def _kind_in(seat: object) -> str:
    if (kind := field(seat, "kind", str)) != HUMAN and kind not in BOTS:
        raise Refused(f"A seat cannot be {quoted(kind)}{either(kind, [HUMAN, *BOTS])}")
    return kind


def seating_for(request: Json) -> tuple[Seating, dict[Viewer, str]]:
    """A new table's, and its tokens."""
    game, options, table = field(request, "game", str), options_in(request), new_id()
    seats = field(request, "seats", list)
    kinds = [_kind_in(seat) for seat in seats]
    names = filled_names([checked_name(field(seat, "name", str, "")) for seat in seats], kinds)
    viewers = [None, *(seat for seat, kind in enumerate(kinds) if kind == HUMAN)]
    tokens = {viewer: new_token(table) for viewer in viewers}
    keys = {key_of(token): viewer for viewer, token in tokens.items()}
    return Seating(table, game, options, kinds, names, keys, pace_in(request)), tokens


def refitted(catalogue: Catalogue, seating: Seating) -> tuple[Seating, Rules, list[str]]:
    """The nearest to this seating that the game's rules now allow, and what had to give way."""
    definition, seats, notes = catalogue.definition(seating.game), len(seating.kinds), []
    counts = definition.program.player_counts
    roomy = [count for count in counts if count >= len(seating.people)]
    if not roomy:
        raise Refused(
            f"The rules are now for at most {counted(max(counts), 'player')}, and "
            f"{len(seating.people)} people sit here. Set up a new table in the lobby.",
            409,
        )
    players = min(roomy, key=lambda count: abs(count - seats))
    if players != seats:
        seating = seating.for_players(players)
        change = "joined" if players > seats else "left"
        notes.append(f"{counted(abs(players - seats), 'bot')} {change}, to fit the new rules.")
    options = _fitting(definition, players, seating.options)
    for name, value in seating.options.items():
        if name not in options:
            notes.append(f"The option {name} can no longer be {value}, and is left to the rules.")
    return seating, catalogue.rules(seating.game, players, options), notes


def _fitting(definition: Definition, players: int, chosen: dict[str, str]) -> dict[str, str]:
    def fits(options: dict[str, str]) -> bool:
        try:
            settle(definition, players, options)
        except DefinitionError:
            return False
        return True

    if fits(chosen):
        return chosen
    kept: dict[str, str] = {}
    for name, value in chosen.items():
        if fits(kept | {name: value}):
            kept[name] = value
    return kept
