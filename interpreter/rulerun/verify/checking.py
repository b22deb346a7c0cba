"""Everything that can be found wrong with a definition without playing it."""

import os
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from rulerun.check.warnings import find_warnings
from rulerun.check.warnings.cards import card_warnings
from rulerun.diagnostics.errors import DefinitionError
from rulerun.diagnostics.phrases import quoted
from rulerun.diagnostics.report import Diagnostic, Report
from rulerun.diagnostics.source import Source, Span
from rulerun.engine.definition import Definition, read_definition
from rulerun.engine.settings import fixed_value, settle
from rulerun.lower.build import Build
from rulerun.lower.game import lower_game
from rulerun.model import steps
from rulerun.model.program import is_fixed, walk
from rulerun.model.setup import Setup, spelt
from rulerun.model.types import NUMBER
from rulerun.model.values import Option, OptionValue, Value
from rulerun.syntax.sources import SUFFIXES, game_beside, locate
from rulerun.verify.inherited import no_longer_checking

_LOOKS_OURS = re.compile(rb"(?mi)^\W*(rulerun|extends|library|deck|ranks|phases)\W*:")
_MOST_SETTINGS = 300


@dataclass(frozen=True)
class Checked:
    path: Path
    diagnostics: list[Diagnostic]
    definition: Definition | None
    """None if there are errors."""
    settings: list[Setup]
    """The player counts and options to try, the fewest players first."""
    warned: frozenset[Span] = frozenset()
    """Where a warning is due, though a comment may allow it or it may be put at `extends`."""


def definitions_in(paths: Iterable[str | os.PathLike[str]]) -> list[Path]:
    """The files meant: each one named, and the definitions anywhere in each folder named."""
    found: list[Path] = []
    for path in paths:
        found += _search(Path(path)) if os.path.isdir(path) else [locate(path, strict=False)]  # noqa: PTH112
    return list({os.path.realpath(path): path for path in map(game_beside, found)}.values())


def _search(folder: Path) -> Iterator[Path]:
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        paths = [Path(parent, name) for name in sorted(names) if name.lower().endswith(SUFFIXES)]
        yield from filter(may_be_ours, paths)


def may_be_ours(path: Path) -> bool:
    """A folder may hold other YAML. Any doubt counts in favour, so that nothing goes unchecked."""
    try:
        if not path.is_file():
            return False
        with path.open("rb") as file:
            data = file.read(1_000_000).replace(b"\0", b"").replace(b"\r", b"\n")
    except OSError:
        return True
    return not data.strip() or bool(_LOOKS_OURS.search(data))


def check_definition(path: str | os.PathLike[str]) -> list[Diagnostic]:
    """The errors and warnings of one definition or library, in the order of its lines."""
    checked = check_file(game_beside(locate(path, strict=False)))
    return [*no_longer_checking(checked.definition), *checked.diagnostics]


def check_file(path: Path) -> Checked:
    try:
        definition = read_definition(locate(path), for_author=True)
    except DefinitionError as error:
        return Checked(path, error.diagnostics, None, [])
    report = Report()
    settings = list(_settings(definition, report))
    found: list[Diagnostic] = []
    if not report.errors:
        # Sizes grow with the players, so the most of them is where a limit would be passed.
        largest = next(each for each in settings if each.players == settings[-1].players)
        try:
            lower_game(largest, Build())
            has_twins = any(each.has_twins for each in settings)
            found = find_warnings(definition.program, definition.root, has_twins)
            found += _never_reached(definition, settings)
            found += card_warnings(definition.program, settings)
        except DefinitionError as error:
            found = error.diagnostics
    for diagnostic in [*definition.warnings, *found]:
        if not definition.allows(diagnostic):
            report.add(diagnostic)
    told, warned = definition.reported(report.diagnostics), frozenset(each.span for each in found)
    return Checked(path, told, None if report.errors else definition, settings, warned)


def _settings(definition: Definition, report: Report) -> Iterator[Setup]:
    """Every player count; and with the fewest, the default and the most, every value to try."""
    program, tried = definition.program, 0
    counts = program.player_counts
    for players in counts:
        waiting: list[dict[str, int | str]] = [{}]
        for options in waiting:
            try:
                setup = settle(definition, players, options)
                if not options and players in (counts[0], program.default_players, counts[-1]):
                    others = [
                        (o.name, v) for o in program.options for v in values_to_try(setup, o)[1:]
                    ]
                    waiting += [{name: value} for name, value in others][
                        : max(0, _MOST_SETTINGS - tried)
                    ]
            except DefinitionError as error:
                option = next((each for each in program.options if each.name in options), program)
                message = f"a value that tests try is refused: {error}"
                for diagnostic in error.diagnostics or [
                    Diagnostic(option.span, "bad-value", message)
                ]:
                    report.add(diagnostic)
                    if diagnostic.code in ("limit", "too-much-work"):
                        return
            else:
                tried += 1
                yield setup


def values_to_try(setup: Setup, option: Option) -> list[int | str]:
    """The default comes first."""
    numbers = [fixed_value(setup, option.default)]
    if option.type == NUMBER:
        ends = [each for each in (option.least, option.most) if each]
        numbers += map(int, option.allowed)
        numbers += (fixed_value(setup, each) for each in option.trials or ends)
    else:
        numbers += range(len(option.type.words) or 2)
    return [spelt(option, number) for number in dict.fromkeys(numbers)]


def _never_reached(definition: Definition, settings: list[Setup]) -> Iterator[Diagnostic]:
    """What needs a condition to come out in a way that no player count or option can make it."""
    for node in walk(definition.program.flow):
        for test, needed, what in _ways_in(node, definition.source):
            if test.span.source in definition.program.libraries or not is_fixed(test):
                continue
            # Not every number is tried, nor every pair of options.
            options = {each.option for each in walk(test) if isinstance(each, OptionValue)}
            if len(options) > 1 or any(option.type == NUMBER for option in options):
                continue
            if not any(_may_be(test, needed, setup) for setup in settings):
                way = "fails" if needed else "holds"
                message = f"{what}: its condition {way} whatever the players and options"
                yield Diagnostic(test.span, "unreachable", message, "warning")


def _ways_in(node: object, own: Source) -> Iterator[tuple[Value, bool, str]]:
    """A variant may well settle its game's question of players for good, and leave the rest be."""
    if isinstance(node, steps.If) and not node.implied:
        if node.then:
            yield node.condition, True, "this is never reached"
        if node.otherwise and node.span.source == own:
            what = 'the "else" is never reached' if node.then else "every turn is skipped"
            yield node.condition, False, what
    elif isinstance(node, steps.MoveRule) and node.span.source == own:
        for each in node.conditions:
            yield each.test, True, f"{quoted(node.name)} is never legal"


def _may_be(test: Value, needed: bool, setup: Setup) -> bool:
    try:
        return bool(fixed_value(setup, test)) == needed
    except DefinitionError:
        return True
