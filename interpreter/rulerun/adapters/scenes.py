"""What each seat makes of a decision or the end, worked out when it is first asked for."""

from typing import NamedTuple

from rulerun.engine.moves import Move
from rulerun.engine.rules import Rules
from rulerun.engine.tree import Stop, Tree
from rulerun.observing.desk import desk_of
from rulerun.views.chapters import Chapter
from rulerun.views.happenings import Picture


class Step(NamedTuple):
    """One action of a move."""

    legal: tuple[int, ...]
    action: int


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
        self.legs = stop.legs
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

    @property
    def record(self) -> bytes:
        """For `observing.desk`."""
        return self.carried(_record, None)


def _record(before: bytes | None, scene: Scene, _: int | None) -> bytes:
    return desk_of(scene.rules).retraced(before, scene.legs, scene.block)
