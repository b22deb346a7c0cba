"""Who can sit in a seat: a person, a built-in bot by name, or a user's own."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress

from rulerun.api.state import State
from rulerun.bots.guests import guest, imported
from rulerun.bots.levels import LEVELS, Level
from rulerun.bots.random import random_move
from rulerun.bots.search import Budget
from rulerun.bots.trained import Trained
from rulerun.diagnostics import limits
from rulerun.diagnostics.errors import IllegalMove, RuleError, SetupError
from rulerun.diagnostics.phrases import either, quoted
from rulerun.engine.moves import Move
from rulerun.engine.rules import Rules
from rulerun.learning.cache import Schooling
from rulerun.learning.policy import read_policy

HUMAN, RANDOM, TRAINED = "human", "random", "trained"

Chooser = Callable[[State], Move]
"""Gives a move for the seat to decide. It changes nothing, and any thread may call it."""

BOTS: dict[str, Chooser] = {RANDOM: random_move, **LEVELS, TRAINED: Trained()}
"""The built-in bots. The levels are in order of strength."""
DEFAULT_BOT = "normal"


def chooser(seat: object, others: Sequence[str] = ()) -> Chooser:
    """`seat` is a bot's name, `search:N`, `search:Ns`, `trained:FILE`, `module:name`, or a bot.

    `others` are what else the caller takes, to suggest for a name that is unknown.
    """
    if not isinstance(seat, str):
        return seat if isinstance(seat, Trained) else guest(seat)
    if seat in (*BOTS, "search"):
        return BOTS.get(seat, BOTS[DEFAULT_BOT])
    kind, colon, detail = seat.partition(":")
    if kind == "search":
        return Level(_budget(detail))
    if kind == TRAINED:
        return Trained(read_policy(detail))
    if colon:
        return guest(imported(kind, detail), seat)
    known = [*others, *BOTS, "search"]
    raise SetupError(f"a seat cannot be {quoted(seat)}{either(seat, known)}")


def school(
    bot: Chooser, rules: Rules, learn: Callable[[Schooling], object] = Schooling.policy
) -> None:
    """Has a bot learn the game now, if it would have to at its first move."""
    if isinstance(bot, Trained) and not bot.given:
        learn(bot.schooling(rules))
    elif isinstance(bot, Level):
        # It can do without, and will say so.
        with suppress(RuleError, SetupError):
            learn(bot.schooling(rules))


def seat_names(written: str) -> list[str]:
    """As they are typed after `--seats`. Only a user's own bot's name minds its case."""
    names = [name.strip() for name in written.split(",")]
    return [name if ":" in name else name.lower() for name in names]


def bot_move(state: State, bot: object = DEFAULT_BOT) -> Move:
    """The move that a bot would make for the seat to decide. The state is not changed."""
    if not isinstance(state, State):
        raise SetupError("this takes a State; get one with game.start()")
    choose = chooser(bot)
    if state.is_over:
        raise IllegalMove("The game is over.")
    return choose(state)


def is_built_in(seat: str) -> bool:
    """Whether a name brings in no code. No other is taken from a record."""
    return seat in BOTS or seat.partition(":")[0] == "search"


def _budget(text: str) -> Budget:
    if re.fullmatch("[0-9]{1,9}", text) and 0 < int(text) <= limits.SIMULATIONS:
        return Budget(int(text))
    if re.fullmatch(r"([0-9]{1,5}|[0-9]{0,5}\.[0-9]+)s", text) and float(text[:-1]):
        return Budget(seconds=float(text[:-1]))
    raise SetupError(
        f"a search cannot last {quoted(text)}: give from 1 to {limits.SIMULATIONS:,} simulations, "
        'as in "search:500", or a time, as in "search:0.2s"'
    )
