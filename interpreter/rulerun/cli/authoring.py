"""`new`, `check` and `test`."""

import shlex
from collections.abc import Iterator
from contextlib import closing, suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

from rulerun.cli.findings import FORMATS, fails, formatted, gathered, once_each, placed, write_junit
from rulerun.cli.options import jobs_option, step_limit_option, trained_option
from rulerun.cli.progress import status_line
from rulerun.diagnostics.phrases import counted, inert, one_line
from rulerun.diagnostics.report import Diagnostic

if TYPE_CHECKING:
    from rulerun.verify.folders import Tester
    from rulerun.verify.testing import Tested

_paths_argument = click.argument("paths", metavar="PATH...", nargs=-1, required=True)
_format_option = click.option("--format", "form", type=click.Choice(FORMATS), default="text")
_strict_option = click.option("--strict", is_flag=True, help="Fails on warnings too.")
_changed_option = click.option(
    "--changed",
    is_flag=True,
    help="Passes over files that are no definitions, and adds those here that draw on the rest.",
)


@click.command()
@click.argument("name")
@click.option("--from", "base", metavar="GAME", help="Writes a variant of this game.")
def new(name: str, base: str | None) -> None:
    """Writes NAME.yaml: a small game to build on, or a variant."""
    from rulerun.cli.starters import game_text, variant_text
    from rulerun.records.saving import naming
    from rulerun.syntax.sources import SUFFIXES, locate

    path = Path(name if name.lower().endswith(SUFFIXES) else f"{name}.yaml")
    if not any(each.isalnum() for each in path.name.rpartition(".")[0]):
        raise click.UsageError("NAME needs a letter or a digit")
    text = game_text(path) if base is None else variant_text(path, base)
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        with naming(path), path.open("x", encoding="utf-8") as file:
            file.write(text)
    except FileExistsError:
        raise click.ClickException(f"{path} exists already; choose another name") from None
    except OSError:
        # Half a file would stand in the way of a second try.
        with suppress(OSError):
            path.unlink()
        raise
    quoted = shlex.quote(str(path))
    click.echo(inert(f'Wrote {path}. Try "rulerun test {quoted}", and "rulerun {quoted}".'))
    if base is not None:
        click.echo(inert(f"The game that it changes is {locate(base)}"))


def _definitions(paths: tuple[str, ...], changed: bool) -> list[Path]:
    from rulerun.verify.checking import definitions_in

    if changed:
        from rulerun.verify.changed import affected_by

        return affected_by(paths, Path())
    for path in paths:
        if not definitions_in([path]):
            raise click.ClickException(f"there is no definition in {path}")
    return definitions_in(paths)


@click.command()
@_paths_argument
@_format_option
@_strict_option
@_changed_option
def check(paths: tuple[str, ...], form: str, strict: bool, changed: bool) -> int:
    """Finds the mistakes in definitions and folders of them, without playing."""
    from rulerun.verify.checking import check_definition

    files = _definitions(paths, changed)
    found = gathered({file: placed(check_definition(file), file, form) for file in files})
    click.echo(formatted(found, form), nl=False)
    errors = sum(each.severity == "error" for each in found)
    counts = f"{counted(errors, 'error')}, {counted(len(found) - errors, 'warning')}"
    click.echo(f"{counted(len(files), 'file')} checked: {counts}", err=True)
    return int(fails(found, strict))


@click.command()
@_paths_argument
@click.option(
    "--games",
    type=click.IntRange(0),
    default=5000,
    metavar="N",
    help="Random games for each definition (default 5,000).",
)
@click.option("--seed", type=int, default=0, metavar="N", help="For the random games (default 0).")
@step_limit_option
@trained_option
@jobs_option
@click.option("--junit", type=click.Path(dir_okay=False, path_type=Path), help="Writes JUnit XML.")
@click.option(
    "--failures",
    type=click.Path(file_okay=False, path_type=Path),
    default="rulerun-failures",
    help="Where records of failing games go (default rulerun-failures).",
)
@_format_option
@_strict_option
@_changed_option
def test(
    paths: tuple[str, ...],
    games: int,
    seed: int,
    step_limit: int,
    trained: bool,
    jobs: int | None,
    junit: Path | None,
    failures: Path,
    form: str,
    strict: bool,
    changed: bool,
) -> int:
    """Checks definitions, plays their scenarios and random games, and weighs their claims."""
    from rulerun.verify.testing import run_tests

    results, found = [], list[Diagnostic]()
    tester = partial(
        run_tests, games=games, seed=seed, step_limit=step_limit, failures=failures, trained=trained
    )
    for tested in _each_tested(_definitions(paths, changed), tester, jobs):
        file = tested.path
        results.append(tested)
        own = placed((each for case in tested.cases for each in case.diagnostics), file, form)
        fresh = once_each([*found, *own])[len(found) :]
        found += fresh
        if form != "json":
            click.echo(formatted(fresh, form), nl=False)
        verdict = "FAILED" if fails(own, strict) else "ok"
        click.echo(inert(one_line(f"{file}: {verdict}: {tested.summary}")), err=form == "json")
        for case in tested.cases:
            if case.account:
                click.echo(
                    inert(f"  {one_line(f'{case.name}: {case.account}')}"), err=form == "json"
                )
    if form == "json":
        click.echo(formatted(found, form), nl=False)
    cases = [case for tested in results for case in tested.cases]
    failed = sum(fails(case.diagnostics, strict) for case in cases)
    click.echo(f"{len(cases) - failed} passed, {failed} failed", err=form == "json")
    if junit:
        write_junit(results, strict, junit)
    return int(failed > 0)


def _each_tested(files: list[Path], tester: "Tester", jobs: int | None) -> Iterator["Tested"]:
    from rulerun.verify.folders import Folder

    with closing(Folder(files, tester, jobs)) as folder:
        for number, file in enumerate(files):
            with status_line(f"{file}: ") as progress:
                tested = folder.result(number, progress)
            yield tested


COMMANDS = (new, check, test)
