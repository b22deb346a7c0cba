"""What each seat makes of a decision or the end, worked out when it is first asked for."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from rulerun.engine.moves import Move
from rulerun.engine.notation import Card
from rulerun.engine.rules import Rules
from rulerun.engine.tree import Stop, Tree
from rulerun.model.setup import Place
from rulerun.views.happenings import (
    DealBegun,
    Happening,
    Moved,
    Picture,
    Shown,
    Shuffled,
    Transferred,
    Turned,
)
from rulerun.views.sight import Sight


class Step(NamedTuple):
    """One action of a move."""

    legal: tuple[int, ...]
    action: int


@dataclass(frozen=True)
class Glimpse:
    """What one seat saw on the way to a scene."""

    happenings: list[Happening]
    """Since the scene before."""
    last_seen: Mapping[Card, Place]
    """Where each card was last seen to go or to be, in this deal."""
    last_moves: Mapping[int, Moved]
    """By seat, in this deal."""


class Scene:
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
        self._rules, self._tree, self._stop = rules, tree, stop
        self.earlier, self.move, self.steps = earlier, move, steps
        self.seat = stop.seat if stop.moves else None
        self.phase = rules.decisions[stop.decision].ask.phase if stop.moves else None
        self._glimpses: dict[int | None, Glimpse] = {}
        self._pictures: dict[int | None, Picture] = {}
        self.chapters: dict[int | None, str] = {}
        """By seat: what this scene adds to its information state, once that is written."""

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
            self._pictures[seat] = self._sight(seat).picture(self._tree.driver(self._stop.block))
        return self._pictures[seat]

    def _sight(self, seat: int | None) -> Sight:
        return Sight(self._rules, [] if seat is None else [seat])

    def glimpse(self, seat: int | None) -> Glimpse:
        if seat not in self._glimpses:
            sight = self._sight(seat)
            unseen: list[Scene] = []
            scene: Scene | None = self
            while scene and seat not in scene._glimpses:
                unseen.append(scene)
                scene = scene.earlier
            before = scene._glimpses[seat] if scene else None
            for scene in reversed(unseen):
                before = scene._glimpses[seat] = scene._look(sight, before)
        return self._glimpses[seat]

    def _look(self, sight: Sight, before: Glimpse | None) -> Glimpse:
        happenings = [each for events in self._stop.stretches for each in sight.happenings(events)]
        seen, moves = (dict(before.last_seen), dict(before.last_moves)) if before else ({}, {})
        for happening in happenings:
            match happening:
                case DealBegun():
                    seen, moves = {}, {}
                case Moved():
                    moves[happening.seat] = happening
                case Transferred(target=place) | Shown(place=place) | Shuffled(place=place):
                    seen.update((card, place) for card in happening.cards if card)
                case Turned():
                    seen[happening.card] = happening.place
        return Glimpse(happenings, seen, moves)
