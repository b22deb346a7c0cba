"""A user's own bot. It is given a seat's view and legal moves, and never the state."""

import sys
from collections.abc import Callable
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any

from rulerun.api.state import State
from rulerun.diagnostics.errors import BotError, IllegalMove, SetupError
from rulerun.diagnostics.phrases import quoted
from rulerun.engine.moves import Move

Bot = Callable[[dict[str, Any], Any], Move | str]
"""Takes a seat's view and `State.legal_moves`, and gives one of them or its text."""


def imported(module: str, name: str) -> object:
    """The current folder is searched last, so that a file in it cannot stand in for a library."""
    if (here := str(Path.cwd())) not in sys.path:
        sys.path.append(here)
    try:
        return getattr(import_module(module), name)
    except Exception as error:
        raise SetupError(
            f"the bot {quoted(f'{module}:{name}')} cannot be loaded: {error}"
        ) from error


def name_of(bot: object) -> str:
    return getattr(bot, "__name__", type(bot).__name__)


def guest(bot: object, name: str | None = None) -> Callable[[State], Move]:
    """A class is made with no arguments, and its instance is the bot."""
    name = name or name_of(bot)
    try:
        bot = bot() if isinstance(bot, type) else bot
    except Exception as error:
        raise SetupError(f"the bot {quoted(name)} cannot be made: {error}") from error
    if not callable(bot):
        message = "a bot is a name, or something to call with a view and the legal moves"
        raise SetupError(f"{quoted(name)} is no bot: {message}")
    return partial(_ask, bot, name)


def _ask(bot: Bot, name: str, state: State) -> Move:
    view = state.view(state.to_move)
    try:
        answer = bot(view, state.legal_moves())
    except Exception as error:
        raise BotError(f"the bot {quoted(name)} failed: {type(error).__name__}: {error}") from error
    try:
        return state.find(answer)
    except IllegalMove as error:
        raise BotError(f"the bot {quoted(name)} chose {quoted(str(answer))}. {error}") from None
