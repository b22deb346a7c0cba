"""What learning adds to a game: the seats' memories, the inputs, the net and its training."""

from collections.abc import Callable, Sequence

from rulerun.backends.wat import space_starts
from rulerun.diagnostics import limits
from rulerun.diagnostics.errors import SetupError
from rulerun.ir.arithmetic import negation, operate
from rulerun.ir.builder import Field
from rulerun.ir.nodes import Expr, Space
from rulerun.learning.blocks import Blocks
from rulerun.learning.clues import Clues
from rulerun.learning.describing import OptionDescriber, PositionDescriber
from rulerun.learning.kernels import ROW_BYTES, Addresses, kernels
from rulerun.learning.routines import memory
from rulerun.learning.routines.memory import Role, Size, Tag, Vector
from rulerun.learning.tables import Tables
from rulerun.lower.build import Build
from rulerun.lower.context import Context
from rulerun.lower.game import dispatcher
from rulerun.lower.hooks import Listener
from rulerun.lower.items import Items, scalar
from rulerun.lower.values import Values
from rulerun.model.shapes import Decision
from rulerun.runtime.subset import Named, enum_names

_MOST_ROWS = 2**15
_ROW_WORDS = ROW_BYTES // 8
_LONGEST_DEAL = 2_000
"""In decisions."""


class Player(Listener):
    """The `Hook` that lets a policy choose moves."""

    modules: tuple[str, ...] = tuple(
        f"rulerun.learning.routines.{name}"
        for name in ("beliefs", "inputs", "options", "lessons", "selfplay")
    )

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        setup = context.setup
        if setup.players > limits.LEARNING_PLAYERS:
            message = f"learning is past its limit of {limits.LEARNING_PLAYERS} players"
            raise SetupError(message)
        self._tables = tables = Tables(setup)
        self._blocks, self._clues = Blocks(context, tables), Clues(setup.program)
        cards, players = len(setup.pack), setup.players
        context.layout.add_scratch(meter=1)

        sizes = {"place": players * cards, "laid_by": cards, "lacks": players}
        sizes |= dict.fromkeys(("own", "out", "lacking"), tables.suits)
        sizes |= dict.fromkeys(("own_count", "out_count"), tables.ranks)
        sizes |= {"last_face": tables.views, "copies": tables.views, "landmark": Size.LANDMARKS}
        self._make_room("mind", memory.Mind, Size.TOLD, sizes)

        sizes = {"input": Size.INPUTS, "pool": cards, "chance": Size.WEIGHED + Size.OPTIONS}
        sizes |= {"offer_row": Size.OPTIONS * context.layout.scratch["chosen"].size}
        sizes |= dict.fromkeys(("offer_tag", "offer_family", "offer_prior"), Size.OPTIONS)
        self._make_room("net", memory.Net, Size.WEIGHED, sizes)

        sizes = dict.fromkeys(("latest", "score", "outlook"), players)
        self._make_room(
            "lesson", memory.Lesson, Size.CHOICES, sizes | {"surprise": limits.LEARNING_DECISIONS}
        )

    def decision(self, number: int, decision: Decision, values: Values) -> None:
        if number >= limits.LEARNING_DECISIONS:
            places = f"{limits.LEARNING_DECISIONS} places where a player is asked"
            raise SetupError(f"learning is past its limit of {places}")
        parts = decision, values, self._tables, self._blocks, self._clues
        with self._code.function(f"position{number}"):
            PositionDescriber(*parts).describe(number)
        with self._code.function(f"option{number}"):
            OptionDescriber(*parts).describe()

    def turn(self, card: Expr) -> None:
        self._context.routine("on_sight", 2**self._context.setup.players - 1, card)

    def show(self, card: Expr, seats: Items) -> None:
        mask = self._code.variable(0)
        with seats.each() as seat, self._code.when(operate("ge", scalar(seat), 0)):
            self._code.set(mask, operate("or", mask, operate("shl", 1, scalar(seat))))
        self._context.routine("on_sight", mask, card)

    def deal(self, over: bool, dealer: Expr) -> None:
        self._context.routine("on_deal_end" if over else "forget")

    def names(self, decisions: Sequence[Decision], row: int) -> dict[str, Named]:
        code, setup, tables = self._code, self._context.setup, self._tables
        for name, prefix in (("describe_position", "position"), ("describe_option", "option")):
            dispatcher(code, name, [f"{prefix}{number}" for number in range(len(decisions))])
        rows = min(self._blocks.rows, _MOST_ROWS)
        self._link_kernels(rows)
        numbers = {
            "rows": rows,
            "wraps": self._blocks.rows > rows,
            "row_words": _ROW_WORDS,
            "weights_at": self._field("weights").start,
            "suits": tables.suits,
            "ranks": tables.ranks,
            "views": tables.views,
            "teams": setup.teams or 1,
            "sides": setup.sides,
            "stock": tables.stock,
            "decisions": len(decisions),
            "longest_deal": _LONGEST_DEAL,
            "has_match": setup.program.may_end_sooner or setup.program.win.goal is not None,
            "names": len(tables.told_names),
        }
        lists = tables.of_cards() | tables.of_zones() | tables.of_moves(decisions)
        return {
            **enum_names(Size, Role, Tag, Vector),
            **super().names(decisions, row),
            **{f"plan.{name}": int(number) for name, number in numbers.items()},
            **{f"plan.{name}": code.table([*map(int, each)]) for name, each in lists.items()},
        }

    def _link_kernels(self, rows: int) -> None:
        """The policy's rows are followed by as many of the critic's."""
        code = self._code
        scratch = space_starts(code.module)[Space.SCRATCH]
        # A row that straddled cache lines would be read more slowly.
        code.reserve(-(scratch + code.module.scratch_size) % _ROW_WORDS)
        for name in ("weights", "slopes", "momenta", "squares"):
            self._reserve(name, 2 * rows * _ROW_WORDS)
        self._reserve("vectors", (Vector.OPTION + Size.WEIGHED) * _ROW_WORDS)
        self._reserve("used", rows // 4 + 1)

        def address(field: Field) -> int:
            return 8 * (scratch + field.start)

        names = ("weights", "slopes", "momenta", "squares", "used", "vectors", "net.input", "meter")
        addresses = Addresses(2 * rows, *(address(self._field(name)) for name in names))
        for name, kernel in kernels(addresses).items():
            code.assembled(name, kernel.parameters, kernel.text)


class Learner(Player):
    """It also counts the work of training, and seats the policy in `playouts`."""

    entries = frozenset(
        (
            *("begin_learning", "self_play", "blend", "drop_unlearnt", "playouts", "count_values"),
            *("seed_game", "settle", "run", "decide", "list_moves", "list_zone"),
            *("note_move", "choose_by_policy", "weigh_moves"),
        )
    )

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        context.code.meter = self._field("meter")

    def choose(self, at_random: Callable[[], None]) -> None:
        seat = self._context.layout.state["subject"].cell
        seated = operate("shift_right", self._field("net.seated").cell, seat)
        is_seated = self._code.pin(operate("and", seated, 1))
        with self._code.when(is_seated):
            self._context.routine("choose_by_policy")
        with self._code.when(negation(is_seated)):
            at_random()
        self._context.routine("note_move")


FOR_LEARNING = Build(playouts=True, hook=Learner)
