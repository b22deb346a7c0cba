"""`play`, `resume` and `replay`."""

import json
import shlex
import sys
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

import click

from rulerun.cli.options import json_option, seed_option, takes_game
from rulerun.diagnostics.errors import RecordError, RuleError
from rulerun.diagnostics.phrases import inert

if TYPE_CHECKING:
    from rulerun.api.game import Game
    from rulerun.api.state import FailedInPlay
    from rulerun.engine.rules import Rules
    from rulerun.terminal.printed import Teller
    from rulerun.terminal.sitting import Sitting

_SIGNALS_BORNE = 3

_seats_option = click.option(
    "--seats", metavar="KINDS", help="Who sits where, from seat 0, as in human,hard,random."
)
_trace_option = click.option(
    "--trace", is_flag=True, help="Shows each rule that runs and what it changes, secrets and all."
)
_watch_option = click.option("--watch", is_flag=True, help="Lets bots play every seat.")
_record_argument = click.argument("file", type=click.Path(path_type=Path, readable=False))


def _at_terminal() -> bool:
    return sys.stdin is not None and sys.stdin.isatty() and sys.stdout.isatty()


def _seats(written: str | None, bots_only: bool, saved: tuple[str, ...]) -> list[str]:
    from rulerun.bots.seats import HUMAN
    from rulerun.cli.seating import named_seats, saved_seats

    if written is not None:
        return named_seats(written, bots_only)
    if bots_only:
        return [] if HUMAN in saved else saved_seats(saved)
    return saved_seats(saved) or [HUMAN] * _at_terminal()


@click.command()
@takes_game
@seed_option
@click.option("--number", type=int, metavar="N", help="Plays this game of a simulation's seed.")
@_seats_option
@_watch_option
@click.option("--save", type=click.Path(path_type=Path), help="Writes a record after every move.")
@_trace_option
@json_option
def play(
    game: "Game",
    seed: int | None,
    number: int | None,
    seats: str | None,
    watch: bool,
    save: Path | None,
    trace: bool,
    as_json: bool,
) -> None:
    """Plays a game: at a terminal against bots, and otherwise as printed text."""
    from rulerun.api.state import FailedInPlay
    from rulerun.bots.seats import RANDOM
    from rulerun.cli.seating import filled
    from rulerun.engine.seeds import seed_or_new
    from rulerun.terminal.sitting import Sitting

    # In a simulation, seats that are not named are random.
    kinds = filled(game, _seats(seats, watch or as_json, ()), None if number is None else RANDOM)
    seed = seed_or_new(seed)
    try:
        sitting = Sitting(game.start(seed, number=number or 0), kinds)
    except FailedInPlay as error:
        click.echo(f"The seed is {seed}.", err=True)
        if trace and not as_json:
            _print_failure(error, trace)
        raise
    if save and (moved := sitting.save_as(save)):
        click.echo(f"The record that was in {save} is now {moved}.", err=True)
    _sit(sitting, trace, as_json)


@click.command()
@_record_argument
@_seats_option
@_watch_option
@_trace_option
@json_option
def resume(file: Path, seats: str | None, watch: bool, trace: bool, as_json: bool) -> None:
    """Goes on with a saved game, and keeps saving it."""
    from rulerun.api.records import load_record
    from rulerun.cli.seating import filled
    from rulerun.terminal.sitting import Sitting

    record = load_record(file)
    kinds = filled(record.game, _seats(seats, watch or as_json, record.seats))
    _sit(Sitting(record.state, kinds, file, record.pauses_shown), trace, as_json)


@click.command()
@_record_argument
@click.option("--seat", type=int, metavar="N", help="Shows the game as this seat saw it.")
@_trace_option
@json_option
def replay(file: Path, seat: int | None, trace: bool, as_json: bool) -> None:
    """Shows a saved game, checking each move.

    A finished game shows what any seat saw, and an unfinished one only what all did.
    """
    from rulerun.api.records import load_record
    from rulerun.api.state import FailedInPlay
    from rulerun.terminal.pen import new_console
    from rulerun.terminal.printed import print_game
    from rulerun.terminal.sitting import Sitting

    try:
        record = load_record(file)
    except FailedInPlay as error:
        if not as_json:
            _print_failure(error, trace)
        raise
    seats, sitting = range(record.game.players), Sitting(record.state, record.seats)
    if seat is not None and seat not in seats:
        raise click.UsageError(f"the seats of this game are 0 to {seats[-1]}")
    if as_json:
        _print_json(sitting)
    else:
        viewers = [seat] if seat is not None else seats if record.state.is_over else []
        print_game(new_console(), sitting, _teller(sitting.rules, trace, viewers), play_on=False)


def _teller(rules: "Rules", trace: bool, viewers: Iterable[int] | None = None) -> "Teller":
    from rulerun.terminal.pen import Pen, new_console
    from rulerun.terminal.printed import Commentary
    from rulerun.terminal.trace import Tracer

    pen = Pen.of(new_console())
    if trace:
        return Tracer(rules, pen)
    return Commentary(rules, pen, range(rules.setup.players) if viewers is None else viewers)


def _print_failure(error: "FailedInPlay", trace: bool) -> None:
    from rulerun.terminal.pen import new_console
    from rulerun.terminal.printed import print_failed_game

    print_failed_game(new_console(), error, _teller(error.rules, trace))


def _sit(sitting: "Sitting", trace: bool, as_json: bool) -> None:
    """Plays on. However that stops short, the game is kept, if there is anything to keep."""
    try:
        finished = False
        with suppress(EOFError):
            finished = _play_on(sitting, trace, as_json)
    except BrokenPipeError:
        raise
    except (RuleError, RecordError):
        _keep_if(bool(sitting.humans or sitting.path), sitting)
        raise
    except (KeyboardInterrupt, OSError):
        _keep_if(not sitting.is_untouched, sitting)
        raise
    if not finished:
        _keep_if(not sitting.is_untouched, sitting)


def _keep_if(is_worth_it: bool, sitting: "Sitting") -> None:
    if is_worth_it:
        path = shlex.quote(str(_kept(sitting)))
        click.echo(f"\nThe game is saved. To go on: rulerun resume {path}", err=True)
    else:
        click.echo(f"\nThe seed is {sitting.state.seed}.", err=True)


def _kept(sitting: "Sitting") -> Path:
    """A terminal that closes ends the input and then sends signals, which may land on the save."""
    for _ in range(_SIGNALS_BORNE):
        with suppress(KeyboardInterrupt):
            return sitting.keep()
    return sitting.keep()


def _play_on(sitting: "Sitting", trace: bool, as_json: bool) -> bool:
    from rulerun.terminal.interactive import Interactive
    from rulerun.terminal.pen import new_console
    from rulerun.terminal.printed import print_game

    if as_json:
        while not sitting.state.is_over:
            sitting.play_bot()
        _print_json(sitting)
    elif sitting.humans or (_at_terminal() and not trace):
        return Interactive(new_console(), sitting, trace).run()
    else:
        print_game(new_console(), sitting, _teller(sitting.rules, trace), play_on=True)
    return True


def _print_json(sitting: "Sitting") -> None:
    state, rules = sitting.state, sitting.rules
    result = {
        "game": rules.setup.program.name,
        "players": rules.setup.players,
        "options": rules.options,
        "seed": state.seed,
        "outcome": state.outcome,
        "scores": state.scores,
        "winners": state.winners,
        "moves": [str(move) for move in state.moves],
    }
    click.echo(inert(json.dumps(result)))


COMMANDS = (play, resume, replay)
