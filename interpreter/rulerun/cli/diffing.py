"""`diff`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from rulerun.cli.findings import FORMATS
from rulerun.cli.options import json_option, trained_option
from rulerun.cli.progress import status_line

if TYPE_CHECKING:
    from rulerun.verify.diff.comparison import Comparison
    from rulerun.verify.diff.sides import Side


@click.command()
@click.argument("paths", metavar="OLD NEW", nargs=-1)
@click.option(
    "--against",
    "revision",
    metavar="REF",
    help="Takes PATH... in place of OLD NEW, and compares each with itself at this git revision.",
)
@json_option
@click.option("--format", "form", type=click.Choice((*FORMATS, "markdown")), default="text")
@click.option(
    "--summary",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Also adds the Markdown to the end of this file.",
)
@click.option(
    "--times",
    type=click.IntRange(1, 1000),
    default=1,
    metavar="N",
    help="Plays N times as many games.",
)
@click.option("--seed", type=int, default=0, metavar="N", help="For the games (default 0).")
@trained_option
@click.option("--strict", is_flag=True, help="Also fails on a change that was not compared.")
def diff(
    paths: tuple[str, ...],
    revision: str | None,
    as_json: bool,
    form: str,
    summary: Path | None,
    times: int,
    seed: int,
    trained: bool,
    strict: bool,
) -> int:
    """Plays two definitions side by side, and says where they part.

    Exits with 0 if play is the same, wording aside, and with 1 if it is not.
    """
    from rulerun.cli import verdicts
    from rulerun.verify.diff import pairs
    from rulerun.verify.diff.comparison import compare
    from rulerun.verify.diff.search import Budget

    def compared(path: Path, old: "Side", new: "Side") -> "Comparison":
        with status_line(f"{path}: ") as tell:
            return compare(old, new, Budget().times(times), seed, tell, trained)

    if revision is None and len(paths) != 2:
        raise click.UsageError('give two definitions, or "--against REF" and any number of paths')
    if not paths:
        raise click.UsageError('"--against REF" needs a file or a folder to compare')
    form, found = "json" if as_json else form, []
    if revision is None:
        waiting = iter([pairs.two_files(paths[0], paths[1], compared)])
    else:
        waiting = pairs.against(revision, paths, compared)
    for verdict in waiting:
        found.append(verdict)
        if form in ("text", "github"):
            click.echo(verdicts.as_text(verdict, annotates=form == "github"), nl=False)
        elif revision is not None:
            click.echo(verdicts.last_lines(verdict), nl=False, err=True)
    if form in ("json", "markdown"):
        click.echo((verdicts.as_json if form == "json" else verdicts.as_markdown)(found), nl=False)
    if summary:
        summary.parent.mkdir(parents=True, exist_ok=True)
        with summary.open("a", encoding="utf-8") as file:
            file.write(verdicts.as_markdown(found))
    return int(any(not each.is_same or (strict and each.comparison.uncompared) for each in found))


COMMANDS = (diff,)
