"""`mutate`."""

import json
import math
import os
from pathlib import Path
from textwrap import indent
from typing import TYPE_CHECKING

import click

from rulerun.cli.findings import formatted, placed
from rulerun.cli.options import jobs_option, json_option
from rulerun.cli.progress import progress_bar, status_line
from rulerun.diagnostics.phrases import counted, inert, one_line

if TYPE_CHECKING:
    from rulerun.verify.mutation.mutants import Mutant
    from rulerun.verify.mutation.running import Score


@click.command()
@click.argument("path")
@click.option(
    "--fail-under",
    type=click.FloatRange(0, 100),
    default=0,
    metavar="PERCENT",
    help="Exits with 1 if the tests catch less of the mutants that change play.",
)
@click.option(
    "--games",
    type=click.IntRange(0),
    default=5000,
    metavar="N",
    help='Random games for each mutant, as for "test" (default 5,000).',
)
@click.option("--seed", type=int, default=0, metavar="N", help="For the random games (default 0).")
@click.option(
    "--quick", is_flag=True, help="Plays at random in fewer settings, and writes no scenarios."
)
@jobs_option
@click.option("--format", "form", type=click.Choice(("text", "github", "json")), default="text")
@json_option
def mutate(
    path: str,
    fail_under: float,
    games: int,
    seed: int,
    quick: bool,
    jobs: int | None,
    form: str,
    as_json: bool,
) -> int:
    """Plants small changes in a definition's rules, and shows those that its tests miss."""
    from rulerun.simulation.cores import job_count
    from rulerun.syntax.sources import game_beside, locate
    from rulerun.verify.mutation.judging import Judge, Terms
    from rulerun.verify.mutation.running import refuse_unless_passing, score

    job_count(jobs)
    if math.isnan(fail_under):
        raise click.UsageError("--fail-under takes a number from 0 to 100")
    if os.path.isdir(path) and locate(path) == Path(path):  # noqa: PTH112 (never raises)
        raise click.UsageError(f"{path} is a folder; name one definition")
    file = game_beside(locate(path))
    judge = Judge(Terms(file, games, seed, quick))
    with status_line("testing the original: ") as tell:
        refuse_unless_passing(judge, tell)
    with progress_bar(len(judge.mutants), "mutants") as advance:
        found = score(judge, jobs, advance)
    if as_json or form == "json":
        click.echo(json.dumps(_as_json(found), indent=2).replace("##", "#\\u0023"))
    else:
        _print(found, file, form, quick)
    if found.percent < fail_under:
        click.echo(f"error: the score, {_percent(found)}, is under {fail_under:g}%", err=True)
        return 1
    return 0


def _as_json(found: "Score") -> dict[str, object]:
    def entry(mutant: "Mutant") -> dict[str, object]:
        span = mutant.span
        place = {"file": span.source.name, "line": span.line, "column": span.column}
        return place | {"change": mutant.change}

    return {
        "tried": found.tried,
        "changed_play": found.changed_play,
        "caught": found.caught,
        "score": found.percent,
        "survivors": [entry(each.mutant) | {"scenario": each.scenario} for each in found.survivors],
        "not_compared": [entry(each) for each in found.unreached],
    }


def _print(found: "Score", file: Path, form: str, quick: bool) -> None:
    def warn(mutant: "Mutant", lead: str) -> None:
        click.echo(formatted(placed([mutant.warning(lead)], file, form), form), nl=False)

    for each in found.survivors:
        warn(each.mutant, "no test fails")
        if each.scenario:
            click.echo('This would catch it, under "scenarios":')
            click.echo(inert(indent(each.scenario, "  ")))
        elif not quick:
            click.echo('No scenario was found that would; "rulerun diff" shows how play changes.\n')
    for mutant in found.unreached:
        warn(mutant, "no game reached this, so it is not known whether play changes")
    parts = [f"{counted(found.tried, 'mutant')} tried", f"{found.changed_play:,} changed play"]
    if found.changed_play:
        parts.append(f"{found.caught:,} caught ({_percent(found)})")
    if found.unreached:
        parts.append(f"{len(found.unreached):,} not compared")
    click.echo(inert(one_line(f"{file}: {', '.join(parts)}")))


def _percent(found: "Score") -> str:
    """Rounded down, so that it never seems to meet a mark that it misses."""
    return f"{math.floor(10 * found.percent) / 10:g}%"


COMMANDS = (mutate,)
