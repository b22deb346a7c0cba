"""What each seat makes of a decision or the end, worked out when it is first asked for."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from rulerun.engine.moves import Move
from rulerun.engine.notation import Card
from rulerun.engine.rules import Rules
from rulerun.engine.tree import Stop, Tree
from rulerun.model.setup import Place
from rulerun.views.chapters import Chapter
from rulerun.views.happenings import (
    DealBegun,
    Moved,
    Picture,
    Shown,
    Shuffled,
    Transferred,
    Turned,
)


class Step(NamedTuple):
    """One action of a move."""

    legal: tuple[int, ...]
    action: int


@dataclass(frozen=True)
class Glimpse:
    """What one seat recalls of the deal, at a scene."""

    last_seen: Mapping[Card, Place]
    """Where each card was last seen to go or to be, in this deal."""
    last_moves: Mapping[int, Moved]
    """By seat, in this deal."""


class Scene(Chapter):
    def __init__(
        self,
        rules: Rules,
        tree: Tree,
        stop: Stop,
        earlier: "Scene | None",
        move: Move | None,
        steps: tuple[Step, ...],
    ) -> None:
        """`move`, made of `steps`, led here from `earlier`."""
        super().__init__(rules, earlier, stop.stretches, stop.block)
        self._tree, self._stop, self.move, self.steps = tree, stop, move, steps
        self.seat = stop.seat if stop.moves else None
        self.phase = rules.decisions[stop.decision].ask.phase if stop.moves else None
        self._pictures: dict[int | None, Picture] = {}

    def scores(self) -> list[int]:
        return self._tree.scores(self._stop)

    def so_far(self) -> list["Scene"]:
        """From the first scene to this one."""
        scenes = [self]
        while earlier := scenes[-1].earlier:
            scenes.append(earlier)
        return scenes[::-1]

    def picture(self, seat: int | None) -> Picture:
        """None is an onlooker."""
        if seat not in self._pictures:
            self._pictures[seat] = super().picture(seat)
        return self._pictures[seat]

    def glimpse(self, seat: int | None) -> Glimpse:
        return self.carried(_glimpse, seat)


def _glimpse(before: Glimpse | None, scene: Scene, seat: int | None) -> Glimpse:
    seen, moves = (dict(before.last_seen), dict(before.last_moves)) if before else ({}, {})
    for happening in scene.happenings(seat):
        match happening:
            case DealBegun():
                seen, moves = {}, {}
            case Moved():
                moves[happening.seat] = happening
            case Transferred(target=place) | Shown(place=place) | Shuffled(place=place):
                seen.update((card, place) for card in happening.cards if card)
            case Turned():
                seen[happening.card] = happening.place
    return Glimpse(seen, moves)
