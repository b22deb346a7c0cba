"""What the search adds to a game, besides what sampling and learning do."""

from collections.abc import Sequence

from rulerun.bots.routines import memory
from rulerun.learning.hook import Player
from rulerun.lower.build import Build
from rulerun.lower.context import Context
from rulerun.model.shapes import Decision
from rulerun.runtime.subset import Named
from rulerun.sampler.hook import Witness


class _Searcher(Witness, Player):
    modules = (
        *Witness.modules,
        *Player.modules,
        *(f"rulerun.bots.routines.{name}" for name in ("reading", "rollouts")),
    )
    entries = Witness.entries | {"enter_world", "weigh_root", "choose_at_root", "roll_out"}

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._memory_size = self._field("mind.seat").start - self._field("mind.place").start
        sizes = {"root": 0, "mind": self._memory_size, "heard": self._field("chosen").size}
        self._make_room("search", memory.Search, context.setup.players, sizes)

    def names(self, decisions: Sequence[Decision], row: int) -> dict[str, Named]:
        self._reserve("search.root", self._code.module.state_size)
        return {**super().names(decisions, row), "given.memory_size": self._memory_size}


FOR_SEARCH = Build(playouts=True, hook=_Searcher)
