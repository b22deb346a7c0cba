"""The screens that one seat is shown while a game is played to a script."""

import contextlib
import io

from rich.console import Console

from rulerun.session.session import Session
from rulerun.terminal.interactive import Interactive
from rulerun.terminal.keyboard import Keyboard


def screens(start, moves, seat, players):
    """Everything written to an 80 by 24 terminal. A few refused moves are tried at each turn."""
    script, wrong = iter(moves), []

    class Scripted(Session):
        def bot_move(self, state):
            return _next(script)

    class Typist(Keyboard):
        def meanwhile(self, screen):
            return contextlib.nullcontext()

        def ask(self, lines, prompt):
            assert len(lines) <= 22, "the screen overflows"
            for line in lines:
                self.console.print(line)
            if "your move" in prompt:
                return wrong.pop() if wrong else wrong.extend(_WRONG) or _next(script)
            return ""

    console = Console(file=io.StringIO(), force_terminal=True, width=80, height=24)
    seats = ["human" if each == seat else "random" for each in range(players)]
    front_end = Interactive(console, Scripted(start, seats))
    front_end.keyboard = Typist(console)
    front_end.keyboard.is_live = True
    try:
        front_end.run()
    except EOFError:
        console.print("(the script ends)")
    return console.file.getvalue()


_WRONG = ["log", "bid 9", "nonsense"]


def _next(script):
    for move in script:
        return str(move)
    raise EOFError
