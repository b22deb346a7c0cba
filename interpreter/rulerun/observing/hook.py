"""What observing adds to a game: the viewers' memories, their observations, and actions."""

from collections.abc import Sequence
from typing import get_type_hints

from rulerun.backends.wat import space_starts
from rulerun.ir.arithmetic import ge
from rulerun.ir.nodes import Expr, Space
from rulerun.lower.build import Build
from rulerun.lower.context import Context
from rulerun.lower.hooks import Listener
from rulerun.lower.items import Items
from rulerun.model.shapes import Decision
from rulerun.model.sizes import mask_words
from rulerun.observing.kernels import kernels, stretches
from rulerun.observing.plan import Plan
from rulerun.observing.routines import memory
from rulerun.observing.routines.memory import Found, Told, Way
from rulerun.observing.values import ValueWriter
from rulerun.runtime.subset import Named, enum_names


class Observer(Listener):
    modules = tuple(
        f"rulerun.observing.routines.{name}"
        for name in ("records", "noticing", "actions", "writing", "stepping")
    )
    entries = frozenset(
        ("start_one", "step_one", "observe_one", "retrace", "start_all", "step_all", "show_all")
    )

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._reserve("pool", len(context.setup.pack))
        self._reserve("walk.is_shown_to", context.setup.players + 1)

    def move(self, number: int, seat: Expr, is_pending: bool) -> None:
        self._context.routine("on_move", number, seat, is_pending)

    def move_end(self) -> None:
        self._context.routine("end_move")

    def turn(self, card: Expr) -> None:
        self._context.routine("on_turn", card)

    def show(self, card: Expr, seats: Items) -> None:
        with seats.each() as seat, self._code.when(ge(seat, 0)):
            self._code.set(self._field("walk.is_shown_to")[seat], 1)
        self._context.routine("on_show", card)

    def deal(self, over: bool, dealer: Expr) -> None:
        self._context.routine("end_move" if over else "begin_deal")

    def names(self, decisions: Sequence[Decision], row: int) -> dict[str, Named]:
        code, plan = self._code, Plan(self._context.setup, decisions)
        numbers = plan.numbers | self._lay_out(plan, row)
        ValueWriter(self._context, plan.layout).write_functions()
        numbers["packed_size"] = self._link_kernels(numbers["table_at"], numbers["table_size"])
        lists = get_type_hints(memory.Plan).keys() - numbers.keys()
        return {
            **enum_names(Found, Told, Way),
            **super().names(decisions, row),
            **{f"plan.{name}": number for name, number in numbers.items()},
            **{f"plan.{name}": code.table(plan.lists[name]) for name in sorted(lists)},
        }

    def _lay_out(self, plan: Plan, row: int) -> dict[str, int]:
        """Makes room for the fields, and says where some of them are."""
        module, setup = self._code.module, self._context.setup
        players, viewers, words = setup.players, setup.players + 1, mask_words(setup)
        first = module.scratch_size
        sizes = {"begun": plan.longest, "last_seen": viewers * plan.numbers["kinds"]}
        sizes |= {"last_row": players * row, "named": viewers * players * words}
        self._make_room("table", memory.Table, players, sizes)
        table_size = module.scratch_size - first
        sizes = dict.fromkeys(("record", "peek"), module.state_size + table_size)
        sizes |= {
            "legal": -(-plan.numbers["actions"] // 8),
            "observation": -(-plan.layout.size // 2),
        }
        self._make_room("walk", memory.Walk, words, sizes)
        self._make_room("rows", memory.Rows, 0, {})
        starts = {f"{name}_at": self._field(f"walk.{name}").start for name in sizes}
        return {"table_at": first, "table_size": table_size, **starts}

    def _link_kernels(self, table_at: int, table_size: int) -> int:
        """Gives the size of a packed record. A field of that size tells `observing.rows`."""
        code, state = self._code, self._context.layout.state
        block, scratch = (space_starts(code.module)[each] for each in (Space.STATE, Space.SCRATCH))
        cards = range(
            block + state["place"].start, block + state["owner"].start + state["owner"].size
        )
        seen = self._field("table.last_seen")
        zones = range(scratch + seen.start, scratch + seen.start + seen.size)
        record = stretches(block, code.module.state_size, cards)
        record += stretches(scratch + table_at, table_size, zones)
        for name, (parameters, text) in kernels(8 * scratch, record).items():
            code.assembled(name, parameters, text)
        self._reserve("packed", sum(each.packed for each in record))
        return self._field("packed").size


FOR_OBSERVING = Build(pauses=True, hook=Observer)
