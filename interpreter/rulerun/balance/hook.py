"""What a report adds to a game, so that whole runs of it are counted in the machine."""

from collections.abc import Callable, Sequence

from rulerun.balance.kinds import Kinds
from rulerun.balance.routines import memory
from rulerun.ir.arithmetic import eq
from rulerun.ir.nodes import Expr
from rulerun.learning.hook import Learner
from rulerun.learning.routines.memory import Size
from rulerun.lower.build import Build
from rulerun.lower.context import Context
from rulerun.lower.hooks import Listener
from rulerun.model.shapes import Decision
from rulerun.model.tallies import cells
from rulerun.runtime.subset import Named, enum_names


class _Watcher(Listener):
    modules: tuple[str, ...] = ("rulerun.balance.routines.results",)
    entries = frozenset(("watch_games",))

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        setup = context.setup
        players, faces = setup.players, len(setup.program.deck.faces)
        sizes = {"tallies": len(cells(setup)), "card_wins": faces, "card_spread": faces}
        self._make_room("sums", memory.Sums, players, sizes | {"offered": 0, "chosen": 0})
        sizes = {"taker": len(setup.pack), "copies": faces * players, "listed": Size.OPTIONS}
        self._make_room(
            "watch", memory.Watch, players, sizes | {"kept": self._field("chosen").size}
        )

    def deal(self, over: bool, dealer: Expr) -> None:
        if not over:
            self._context.routine("begin_deal", dealer)
        elif self._context.setup.deals > 1:
            self._context.routine("note_deal_end")
        super().deal(over, dealer)

    def names(self, decisions: Sequence[Decision], row: int) -> dict[str, Named]:
        kinds = Kinds(self._context.setup, decisions)
        for name in ("sums.offered", "sums.chosen"):
            self._reserve(name, kinds.count)
        tables = kinds.tables() if decisions else {}
        return {
            **super().names(decisions, row),
            **enum_names(memory.Unit),
            **{f"setting.{name}": self._code.table(each) for name, each in tables.items()},
            "setting.sides": self._context.setup.sides,
            "setting.has_choices": int(bool(decisions)),
        }


class _TrainedWatcher(_Watcher, Learner):
    modules = (*Learner.modules, *_Watcher.modules, "rulerun.balance.routines.choices")

    def choose(self, at_random: Callable[[], None]) -> None:
        self._context.routine("maybe_slip")
        super().choose(at_random)
        with self._code.when(eq(self._field("watch.slips").cell, 0)):
            self._context.routine("count_choice")


WITHOUT_CHOICES = Build(playouts=True, hook=_Watcher)
WITH_POLICY = Build(playouts=True, hook=_TrainedWatcher)
