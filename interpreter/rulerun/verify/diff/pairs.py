"""What `rulerun diff` is asked to compare: two files, or files and their past."""

import os
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from rulerun.diagnostics.errors import DefinitionError, SetupError
from rulerun.diagnostics.report import Diagnostic, Report
from rulerun.diagnostics.source import whole_file
from rulerun.syntax.document import assemble
from rulerun.syntax.sources import CARD_LISTS, SCENARIOS, Bundle, Finder, game_beside, locate
from rulerun.verify.checking import definitions_in
from rulerun.verify.diff.comparison import Comparison, Difference
from rulerun.verify.diff.revisions import Revision, repository_of
from rulerun.verify.diff.sides import Side

Compare = Callable[[Path, Side, Side], Comparison]
"""Given the new file, the old side and the new."""


@dataclass(frozen=True)
class Verdict:
    path: Path
    against: str
    """The old file or the revision, as the user named it."""
    status: str
    """`compared`, `unchanged`, `new`, `deleted`, `library` or `broken`."""
    comparison: Comparison = field(default_factory=Comparison)
    note: str = ""
    """Why it was not played."""
    errors: tuple[Diagnostic, ...] = ()
    """The mistakes in the new definition."""

    @property
    def is_same(self) -> bool:
        return self.status != "broken" and self.comparison.is_same


def two_files(old: str, new: str, compare: Compare) -> Verdict:
    """Raises `DefinitionError` if either does not check."""
    before, path = Side.read(locate(old)), locate(new)
    return Verdict(path, old, "compared", compare(path, before, Side.read(path)))


def against(name: str, paths: Sequence[str], compare: Compare) -> Iterator[Verdict]:
    """Raises `SetupError` for a path or a revision that cannot be meant, before any is played."""
    revisions: dict[Path, Revision] = {}
    files: dict[Path, tuple[Path, Revision]] = {}
    for given in map(Path, paths):
        top = repository_of(given)
        revision = revisions[top] = revisions.get(top) or Revision.find(top, name)
        found = _present(given) + _deleted(given, revision)
        if not found:
            what = "no definition in" if given.is_dir() else "no file"
            raise SetupError(f"there is {what} {given}, and was none at {name}")
        for path in found:
            files.setdefault(_real(path), (path, revision))
    for path, revision in files.values():
        yield _verdict(path, revision, compare)


def _real(path: Path) -> Path:
    """A link to a file keeps its own place, from which its parents and libraries are found."""
    return Path(os.path.realpath(path.parent), path.name)


def _present(given: Path) -> list[Path]:
    if given.is_dir():
        return [path for path in definitions_in([given]) if path.exists()]
    return [path] if (path := game_beside(given)).exists() else []


def _deleted(given: Path, revision: Revision) -> list[Path]:
    """The games that were there. One that has moved is compared where it is now."""
    root, found = Path(os.path.realpath(given)), []
    for path in revision.files:
        if not path.is_relative_to(root) or os.path.lexists(path) or path.stem.endswith(SCENARIOS):
            continue
        inside = path.relative_to(root)
        if path.name.lower().endswith(CARD_LISTS):
            continue
        if any(part.startswith(".") for part in inside.parts[:-1]):
            continue
        if path != root and path in revision.former_paths.values():
            continue
        try:
            if bundle := revision.bundle(path):
                Side.read(bundle)
                found.append(given / inside)
        except DefinitionError:
            pass  # Other YAML, or nothing that could be played.
    return found


def _verdict(path: Path, revision: Revision, compare: Compare) -> Verdict:
    name, real = revision.name, _real(path)
    if not path.exists():
        gone = Difference("settings", "the game has been deleted", whole_file(str(path)))
        return Verdict(path, name, "deleted", Comparison([gone]), f"deleted since {name}")
    try:
        finder = Finder(path)
        if assemble(finder, Report()).is_library:
            note = "a library, which is compared as part of each game that uses it"
            return Verdict(path, name, "library", note=note)
        new = Side.read(path)
    except DefinitionError as error:
        note = "not compared, since it does not check"
        return Verdict(path, name, "broken", note=note, errors=tuple(error.diagnostics))
    former = real if revision.data(real) is not None else revision.former_paths.get(real)
    try:
        bundle = former and revision.bundle(former)
        if not bundle:
            return Verdict(
                path, name, "new", note=f"new since {name}, so there is nothing to compare"
            )
        if _rules(bundle) == _rules(new.definition.bundle):
            note = f"unchanged since {name}, and so is all that it draws on"
            return Verdict(path, name, "unchanged", note=note)
        old = Side.read(bundle)
    except DefinitionError as error:
        first = next(each for each in error.diagnostics if each.severity == "error")
        note = f"not compared, since at {name} it does not check: "
        note += f"line {first.line} of {Path(first.file).name}: {first.message}"
        return Verdict(path, name, "broken", note=note)
    return Verdict(path, name, "compared", compare(path, old, new))


def _rules(bundle: Bundle) -> list[str]:
    return [text for key, text in bundle.texts if not Path(key).stem.endswith(SCENARIOS)]
