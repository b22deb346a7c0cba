"""Definitions as they were at a git revision. Nothing here writes to a repository."""

import os
import posixpath
import subprocess
import tempfile
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from rulerun.diagnostics import limits
from rulerun.diagnostics.errors import DefinitionError, SetupError, fault
from rulerun.diagnostics.phrases import one_line, quoted
from rulerun.diagnostics.report import Report
from rulerun.diagnostics.source import Source, Span, whole_file
from rulerun.syntax.decode import read_text
from rulerun.syntax.document import assemble
from rulerun.syntax.sources import CARD_LISTS, SCENARIOS, SUFFIXES, Bundle, Finder


def _git(folder: Path, *arguments: str, given: bytes = b"") -> subprocess.CompletedProcess[bytes]:
    command = ["git", "--no-optional-locks", "--literal-pathspecs", "-C", folder, *arguments]
    try:
        return subprocess.run(command, input=given, capture_output=True, check=False)  # type: ignore[arg-type]
    except FileNotFoundError:
        raise SetupError('"--against" needs git, and there is none on the PATH') from None


def repository_of(path: Path) -> Path:
    """The top of the working tree. The path need not exist any more."""
    path = Path(os.path.realpath(path))
    found = _git(
        next(p for p in (path, *path.parents) if p.is_dir()), "rev-parse", "--show-toplevel"
    )
    if found.returncode:
        reason = one_line(os.fsdecode(found.stderr).partition("\n")[0].removeprefix("fatal: "))
        message = f"{path} is in no git repository that can be read ({reason}); "
        raise SetupError(f'{message}to compare two files, use "rulerun diff OLD NEW"')
    return Path(os.path.realpath(os.fsdecode(found.stdout).removesuffix("\n")))


@dataclass(frozen=True)
class Revision:
    top: Path
    name: str
    commit: str

    @classmethod
    def find(cls, top: Path, name: str) -> "Revision":
        found = _git(top, "rev-parse", "--verify", "--end-of-options", f"{name}^{{commit}}")
        if found.returncode:
            message = f"the repository at {top} has no revision {quoted(name)}; "
            raise SetupError(
                f'{message}a shallow clone, as CI makes, needs a "git fetch" of it first'
            )
        return cls(top, name, found.stdout.decode().strip())

    def _listing(self, *arguments: str) -> list[str]:
        found = _git(self.top, *arguments)
        if found.returncode:
            raise SetupError(
                f"git could not read {self.name}: {one_line(os.fsdecode(found.stderr))}"
            )
        return os.fsdecode(found.stdout).split("\0")[:-1]

    @cached_property
    def files(self) -> list[Path]:
        """Its YAML and CSV files, each where the working tree would have it."""
        names = self._listing("ls-tree", "-r", "-z", "--name-only", self.commit)
        return [self.top / name for name in names if name.lower().endswith(SUFFIXES + CARD_LISTS)]

    @cached_property
    def former_paths(self) -> dict[Path, Path]:
        """Of the files that git takes to have been moved since."""
        fields = self._listing(
            "diff-index", "-z", "-M", "--name-status", "--diff-filter=R", self.commit
        )
        return {
            self.top / new: self.top / old
            for old, new in zip(fields[1::3], fields[2::3], strict=True)
        }

    def data(self, path: Path) -> bytes | None:
        """None if it had no such file."""
        if not path.is_relative_to(self.top) or "\n" in str(path):
            return None
        wanted = os.fsencode(f"{self.commit}:{path.relative_to(self.top).as_posix()}\n")
        found = _git(self.top, "cat-file", "--batch", "--follow-symlinks", given=wanted)
        heading, _, rest = found.stdout.partition(b"\n")
        return rest[:-1] if heading.split()[1:2] == [b"blob"] else None

    def bundle(self, path: Path) -> Bundle | None:
        """A definition with all that it drew on. None for a library. Raises `DefinitionError`."""
        finder = _RevisionFinder(path, self)
        document = assemble(finder, Report())
        with suppress(DefinitionError):  # As in `Side.document`.
            finder.scenarios_for(finder.main, document.source.beginning)
        return None if document.is_library else finder.bundle


class _RevisionFinder(Finder):
    """Shipped files, and others outside the repository, are read as they are now."""

    def __init__(self, path: Path, revision: Revision) -> None:
        super().__init__(path)
        self._folder, self._revision = path.parent, revision

    def _path(self, key: str) -> Path | None:
        """None if the revision has no say in it."""
        path = Path(os.path.normpath(self._folder / key))
        return path if ":" not in key and path.is_relative_to(self._revision.top) else None

    def scenarios_for(self, key: str, blame: Span) -> Source | None:
        if key != self.main and self._path(key) is None:
            return super().scenarios_for(key, blame)
        keys = [posixpath.splitext(key)[0] + SCENARIOS + suffix for suffix in SUFFIXES]
        there = [each for each in keys if self._path(each) in self._revision.files]
        return self.open(there[0], blame) if there else None

    def _read(self, key: str, blame: Span | None) -> Source:
        path = self._folder / key if key == self.main else self._path(key)
        if path is None:
            source = super()._read(key, blame)
            # In a checkout of rulerun itself, the shipped files have revisions too.
            path = Path(os.path.realpath(source.name))
            if path not in self._revision.files:
                return source
        data = self._revision.data(path)
        if data is None:
            message = f"there was no file {key} at {self._revision.name}"
            raise fault(blame or whole_file(key), "unreadable", message)
        with tempfile.TemporaryDirectory() as folder:
            copy = Path(folder, path.name)
            copy.write_bytes(data)
            try:
                text = read_text(copy, limits.FILE_BYTES)
            except DefinitionError as error:
                why = error.diagnostics[0]
                raise fault(whole_file(key), why.code, why.message) from None
        return Source(str(path), text)
