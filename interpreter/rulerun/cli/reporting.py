"""`report`."""

import errno
import json
import os
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import click

from rulerun.cli.options import (
    jobs_option,
    json_option,
    options_option,
    seed_option,
    settings,
    step_limit_option,
)
from rulerun.cli.progress import progress_bar
from rulerun.diagnostics.phrases import counted, either, inert, quoted

if TYPE_CHECKING:
    from rulerun.api.game import Game
    from rulerun.balance.report import Report
    from rulerun.balance.results import Variant

_PAGE_START = "<!DOCTYPE html>"


@click.command()
@click.argument("game")
@click.argument("other", required=False)
@click.option("--out", type=click.Path(path_type=Path, dir_okay=False), help="Writes the page.")
@click.option(
    "--vary", metavar="KEY=A,B", help='Compares these values of an option, or of "players".'
)
@click.option("-p", "--players", metavar="N", help="How many play; or N,M for GAME and OTHER.")
@options_option
@step_limit_option
@seed_option
@click.option(
    "-n", "games", type=int, metavar="N", help="How many games (default: by their length)."
)
@click.option("--bot", default="random", metavar="BOT", help="Plays every seat (default: random).")
@click.option("--skill-bot", metavar="BOT", help="Plays against random seats, to measure skill.")
@click.option("--skill-games", type=int, metavar="N", help="How many games it plays; 0 for none.")
@click.option(
    "--trainings", type=int, metavar="N", help="How many the verdicts rest on; 0 for none."
)
@click.option("--effort", type=int, metavar="N", help="How much work each training does.")
@jobs_option
@json_option
def report(
    game: str,
    other: str | None,
    out: Path | None,
    vary: str | None,
    players: str | None,
    options: tuple[str, ...],
    step_limit: int,
    seed: int | None,
    games: int | None,
    bot: str,
    skill_bot: str | None,
    skill_games: int | None,
    trainings: int | None,
    effort: int | None,
    jobs: int | None,
    as_json: bool,
) -> None:
    """Writes a page on a game's balance, or compares variants on the same deals."""
    from rulerun.api.game import load
    from rulerun.balance import study
    from rulerun.records.saving import write_output

    if not (out or as_json):
        raise click.UsageError("name the page with --out FILE.html, or ask for --json")
    if other and vary:
        raise click.UsageError("compare with another game or --vary an option, but not both")
    given = settings(options)
    variants = _loaded([game, other] if other else [game], players, given, step_limit)
    if vary:
        variants = [
            load(game, count, chosen, step_limit=step_limit)
            for count, chosen in _varied(variants[0], given, vary)
        ]
    if out:
        _check_writable(out)
    with progress_bar(1, in_logs=True) as progress:
        found = study.report(
            *variants,
            games=games,
            seed=seed,
            bot=bot,
            skill_bot=skill_bot or study.SKILL_BOT,
            skill_games=skill_games,
            jobs=jobs,
            progress=progress,
            trainings=trainings,
            effort=effort,
        )
        page = found.html() if out else ""
    try:
        if out:
            write_output(out, page.encode())
            click.echo(inert(f"Wrote {out}"), err=True)
    finally:
        click.echo(inert(json.dumps(found.json()) if as_json else "\n".join(_lines(found))))


def _loaded(
    names: list[str], players: str | None, given: dict[str, str], step_limit: int
) -> list["Game"]:
    """Each takes the options that it has. With one number of players or none, all have as many."""
    from rulerun.api.game import Game
    from rulerun.engine.definition import read_definition
    from rulerun.engine.rules import Rules
    from rulerun.syntax.sources import locate

    counts: list[int | None] = [*map(_player_count, players.split(","))] if players else [None]
    if len(counts) > len(names):
        raise click.UsageError('give a number of players for each game, or use "--vary players="')
    definitions = [read_definition(locate(name)) for name in names]
    known = [{option.name for option in each.program.options} for each in definitions]
    games: list[Game] = []
    for at, definition in enumerate(definitions):
        foreign = set[str]().union(*known) - known[at]
        own = {name: value for name, value in given.items() if name not in foreign}
        count = counts[at] if at < len(counts) else games[0].players
        games.append(Game(Rules(definition, count, own, step_limit)))
    return games


def _player_count(written: str) -> int:
    if not (written.strip().isdecimal() and len(written) < 10):
        raise click.UsageError(f"{quoted(written)} is no number of players")
    return int(written)


def _varied(game: "Game", given: dict[str, str], vary: str) -> Iterator[tuple[int, dict[str, str]]]:
    key, _, written = (part.strip() for part in vary.partition("="))
    values = [value.strip() for value in written.split(",")]
    if key not in (known := [*game.options, "players"]):
        raise click.UsageError(f"there is no option {quoted(key)} to vary{either(key, known)}")
    if len(values) < 2:
        raise click.UsageError(f"give two or more values, as in --vary {key}=A,B")
    for value in values:
        if key in game.options:
            yield game.players, given | {key: value}
        else:
            yield _player_count(value), given


def _check_writable(out: Path) -> None:
    """Now, and not after the games have been played."""
    from rulerun.simulation.outputs import replaceable

    replaceable(out, ".html", _PAGE_START)
    if not os.access(out if out.exists() else out.parent, os.W_OK):
        number = errno.EACCES if out.parent.is_dir() else errno.ENOENT
        raise OSError(number, os.strerror(number), str(out))


def _lines(found: "Report") -> Iterator[str]:
    yield f"{counted(found.games, 'game')} with seed {found.seed}"
    for variant in found.variants:
        yield f"\n{variant.label}"
        yield from (f"  {line}" for line in _opening(variant))
        if variant.verdicts or variant.changes:
            yield f"  With {found.bot} seats:" if "choices" in variant.figures else "  In all:"
        indent = "    " if variant.verdicts or variant.changes else "  "
        yield from (indent + line for line in _findings(variant, found.variants[0]))


def _opening(variant: "Variant") -> Iterator[str]:
    from rulerun.balance.topics import VERDICT_TOPICS

    for change in variant.changes:
        place = f"{change.file}:{change.line}: " if change.file else ""
        yield f"Changed: {place}{change.message}"
    for verdict in variant.verdicts:
        yield f"{VERDICT_TOPICS[verdict.topic]}: {verdict.answer}. {verdict.text}"
    if variant.trained.doubt:
        yield f"No verdict. {variant.trained.doubt}"


def _findings(variant: "Variant", first: "Variant") -> Iterator[str]:
    from rulerun.balance.topics import TOPICS
    from rulerun.balance.wording import amount

    yield from variant.findings
    if variant.differences:
        real = [each for each in variant.differences if each.real]
        number = counted(len(real), "real difference") if real else "No difference found"
        yield f"{number} from {first.label}{':' if real else '.'}"
        yield from (f"  {TOPICS[each.topic].title}, {each.figure}: {amount(each)}" for each in real)


COMMANDS = (report,)
