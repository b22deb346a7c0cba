"""`play`, `resume` and `replay`."""

import json
import shlex
import sys
from collections.abc import Iterable
from contextlib import closing, suppress
from pathlib import Path
from typing import TYPE_CHECKING

import click

from rulerun.cli.options import json_option, seed_option, takes_game
from rulerun.diagnostics.errors import RecordError, RuleError
from rulerun.diagnostics.phrases import inert

if TYPE_CHECKING:
    from rulerun.api.game import Game
    from rulerun.engine.play import FailedInPlay
    from rulerun.engine.rules import Rules
    from rulerun.session.session import Session
    from rulerun.terminal.printed import Teller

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
    return saved_seats(saved) or ([HUMAN] if _at_terminal() else [])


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
    from rulerun.bots.seats import RANDOM
    from rulerun.cli.seating import filled
    from rulerun.engine.play import FailedInPlay
    from rulerun.engine.seeds import seed_or_new
    from rulerun.session.session import Session

    # In a simulation, seats that are not named are random.
    kinds = filled(game, _seats(seats, watch or as_json, ()), None if number is None else RANDOM)
    seed = seed_or_new(seed)
    try:
        session = Session(game.start(seed, number=number or 0), kinds)
    except FailedInPlay as error:
        click.echo(f"The seed is {seed}.", err=True)
        if trace and not as_json:
            _print_failure(error, trace, [])
        raise
    if save and (moved := session.save_as(save)):
        click.echo(f"The record that was in {save} is now {moved}.", err=True)
    _sit(session, trace, as_json)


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
    from rulerun.session.session import Session

    record = load_record(file)
    kinds = filled(record.game, _seats(seats, watch or as_json, record.seats))
    _sit(Session(record.state, kinds, file, record.pauses_shown, record.names), trace, as_json)


@click.command()
@_record_argument
@click.option("--seat", type=int, metavar="N", help="Shows the game as this seat saw it.")
@_trace_option
@json_option
def replay(file: Path, seat: int | None, trace: bool, as_json: bool) -> None:
    """Shows a saved game, checking each move.

    A finished game shows what any seat saw, and an unfinished one only what all did, without
    its seed.
    """
    from rulerun.api.records import load_record
    from rulerun.engine.play import FailedInPlay
    from rulerun.session.session import Session
    from rulerun.terminal.console import new_console
    from rulerun.terminal.printed import print_game

    try:
        record = load_record(file)
    except FailedInPlay as error:
        if not as_json:
            _print_failure(error, trace, [] if seat is None else [seat])
        raise
    seats = range(record.game.players)
    session = Session(record.state, record.seats, names=record.names)
    if seat is not None and seat not in seats:
        raise click.UsageError(f"the seats of this game are 0 to {seats[-1]}")
    if as_json:
        _print_json(session, seat, trace)
    else:
        viewers = [seat] if seat is not None else seats if record.state.is_over else []
        print_game(new_console(), session, _teller(session.rules, trace, viewers), play_on=False)


def _teller(rules: "Rules", trace: bool, viewers: Iterable[int] | None = None) -> "Teller":
    from rulerun.terminal.console import new_console
    from rulerun.terminal.pen import Pen
    from rulerun.terminal.printed import Commentary
    from rulerun.terminal.trace import Tracer

    pen = Pen.of(new_console())
    if trace:
        return Tracer(rules, pen)
    return Commentary(rules, pen, range(rules.setup.players) if viewers is None else viewers)


def _print_failure(error: "FailedInPlay", trace: bool, viewers: Iterable[int]) -> None:
    from rulerun.terminal.console import new_console
    from rulerun.terminal.printed import print_failed_game

    print_failed_game(new_console(), error, _teller(error.rules, trace, viewers))


def _sit(session: "Session", trace: bool, as_json: bool) -> None:
    """Plays on. However that stops short, the game is kept, if there is anything to keep."""
    is_interactive = not as_json and bool(session.people or (_at_terminal() and not trace))
    # The seed would tell whoever is at the keyboard where every card lies.
    may_tell_seed = trace or not is_interactive
    with closing(session):
        try:
            finished = False
            with suppress(EOFError):
                finished = _play_on(session, is_interactive, trace, as_json)
        except BrokenPipeError:
            raise
        except (RuleError, RecordError):
            # Where only bots played and nothing is saved, the seed is all that repeats the fault.
            _stop(session, keep=bool(session.people or session.path), may_tell_seed=True)
            raise
        except (KeyboardInterrupt, OSError):
            _stop(session, not session.is_untouched, may_tell_seed)
            raise
        if not finished:
            _stop(session, not session.is_untouched, may_tell_seed)


def _stop(session: "Session", keep: bool, may_tell_seed: bool) -> None:
    if keep:
        path = shlex.quote(str(_kept(session)))
        click.echo(f"\nThe game is saved. To go on: rulerun resume {path}", err=True)
    elif may_tell_seed:
        click.echo(f"\nThe seed is {session.state.seed}.", err=True)
    else:
        click.echo("\nThe game had not begun, so it is not saved.", err=True)


def _kept(session: "Session") -> Path:
    """A terminal that closes ends the input and then sends signals, which may land on the save."""
    for _ in range(_SIGNALS_BORNE):
        with suppress(KeyboardInterrupt):
            return session.keep()
    return session.keep()


def _play_on(session: "Session", is_interactive: bool, trace: bool, as_json: bool) -> bool:
    from rulerun.terminal.console import new_console
    from rulerun.terminal.interactive import Interactive
    from rulerun.terminal.printed import print_game

    if as_json:
        while not session.state.is_over:
            session.play_bot()
        _print_json(session)
    elif is_interactive:
        return Interactive(new_console(), session, trace).run()
    else:
        print_game(new_console(), session, _teller(session.rules, trace), play_on=True)
    for trouble in session.troubles:
        click.echo(inert(trouble), err=True)
    return True


def _print_json(session: "Session", seat: int | None = None, trace: bool = False) -> None:
    from rulerun.cli.game_json import game_json

    click.echo(inert(json.dumps(game_json(session, seat, trace))))


COMMANDS = (play, resume, replay)
