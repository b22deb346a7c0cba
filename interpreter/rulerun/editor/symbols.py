"""Every mention of one thing, across the definitions of a workspace; and renaming it."""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from rulerun.diagnostics import limits
from rulerun.diagnostics.errors import DefinitionError, RulerunError
from rulerun.diagnostics.observer import observed_by
from rulerun.diagnostics.phrases import quoted
from rulerun.diagnostics.source import Span
from rulerun.editor.analysis import Analysis, Mention, Place, Reading, analysed, spelling
from rulerun.editor.documents import real
from rulerun.model.values import Builtin, Literal, Local
from rulerun.syntax.decode import read_text
from rulerun.syntax.paths import DECLARATIONS
from rulerun.syntax.sources import game_beside, is_shipped, scenario_paths
from rulerun.verify.checking import definitions_in

_SUBJECTS = ("card", "player", "team", "it")


class NotRenamed(RulerunError):
    pass


class Symbol:
    """Two mentions are of one thing if any definition links them.

    So a library's use of what it `needs` joins each game's declaration of that.
    """

    def __init__(
        self, mention: Mention, home: Path, texts: Mapping[Path, str], folders: Iterable[Path]
    ) -> None:
        self._mention, self._home, self._texts = mention, home, texts
        self.name, self._spelling = mention.span.text, spelling(mention.span)
        others = [] if isinstance(mention.meaning, Local) else self._naming_it(folders)
        analyses = {path: analysed(path, texts) for path in (game_beside(home), *others)}
        start = Place(home, mention.span.start, mention.span.end)
        self.spans = {start: mention.span}
        self.declarations: set[Place] = set()
        self._links = {start}
        """Those, and declarations that are spelt otherwise, as a card's rank is."""
        self._analyses: dict[Path, Analysis] = {}
        known = 0
        while known != (known := len(self._links)):
            for path, analysis in analyses.items():
                self._gather(path, analysis)

    def _naming_it(self, folders: Iterable[Path]) -> list[Path]:
        """The definitions whose own text, or whose scenarios, has the word."""
        paths = {real(each) for each in definitions_in(folders)} | self._texts.keys()
        games = {game_beside(path) for path in paths if not self._is_foreign(path)}
        with observed_by(Reading(self._texts)):
            return [g for g in sorted(games) if any(map(self._has_word, (g, *scenario_paths(g))))]

    def _has_word(self, path: Path) -> bool:
        with suppress(DefinitionError):
            text = read_text(path, limits.FILE_BYTES)
            return self._spelling in text.casefold().replace(" ", "_")
        return False

    def _is_foreign(self, path: Path) -> bool:
        return is_shipped(path) and not is_shipped(self._home)

    def _gather(self, path: Path, analysis: Analysis) -> None:
        for at, each in analysis.mentions.items():
            declared_at = each.declared_at and analysis.place(each.declared_at)
            if spelling(each.span) != self._spelling or not {at, declared_at} & self._links:
                continue
            self._analyses[path] = analysis
            self.spans[at] = each.span
            self._links |= {at, declared_at or at}
            if declared_at and each.declared_at and spelling(each.declared_at) == self._spelling:
                self.spans[declared_at] = each.declared_at
                self.declarations.add(declared_at)

    def renamed(self, new: str) -> list[Span]:
        """The words to replace. Raises `NotRenamed` unless every definition would still check."""
        check_renamable(self._mention)
        if foreign := next((at.path for at in self.spans if self._is_foreign(at.path)), None):
            raise NotRenamed(f"{quoted(self.name)} is named in rulerun's own {foreign.name}")
        if new == self.name:
            return []
        if not re.fullmatch(r"[^\W\d][\w '-]*", new) or new in _SUBJECTS:
            raise NotRenamed(f"{quoted(new)} cannot be a name")
        if any(self._is_taken(new, each) for each in self._analyses.values()):
            raise NotRenamed(f"{quoted(new)} means something already")
        texts = {**self._texts, **self._replaced(new)}
        for path in self._analyses:
            self._check_sound(path, self._texts, "mend this first")
            self._check_sound(path, texts, "that would lead to this")
        return list(self.spans.values())

    def _is_taken(self, new: str, analysis: Analysis) -> bool:
        """It might then change a meaning without being a mistake. Other clashes are mistakes."""
        names = analysis.names
        is_local = isinstance(self._mention.meaning, Local)
        if names is None or not (is_local or self._is_declared(analysis)):
            return False
        given = (each.meaning for each in analysis.mentions.values())
        if any(isinstance(each, Local) and each.name == new for each in given) and not is_local:
            return True
        is_known = new in names.spans or new in names.builtins
        is_known |= any(new in names.literals(kind) for kind in names.literal_types)
        return is_known or (is_local and self._would_meet(new, analysis))

    def _is_declared(self, analysis: Analysis) -> bool:
        declared = analysis.names.spans.values() if analysis.names else ()
        return any(analysis.place(span) in self.spans for span in declared)

    def _would_meet(self, new: str, analysis: Analysis) -> bool:
        """Whether another local of that name is given or used among this one's mentions."""
        first, last = min(self.spans), max(self.spans)
        return any(
            first <= at <= last and each.span.text == new for at, each in analysis.mentions.items()
        )

    def _replaced(self, new: str) -> dict[Path, str]:
        texts: dict[Path, str] = {}
        for at, span in sorted(self.spans.items(), reverse=True):
            text = texts.get(at.path, span.source.text)
            texts[at.path] = text[: at.start] + new + text[at.end :]
        return texts

    def _check_sound(self, path: Path, texts: Mapping[Path, str], preamble: str) -> None:
        for each in Analysis(texts).check(path).findings:
            # A test that a variant inherits gets only a warning when it no longer checks.
            is_new = texts is not self._texts and self.name in " ".join(each.notes)
            if each.severity == "error" or is_new:
                place = f"{Path(each.file).name}:{each.line}"
                raise NotRenamed(f"{preamble}: {place}: {each.message}")


def check_renamable(mention: Mention) -> None:
    name, declared_at = mention.span.text, mention.declared_at
    if isinstance(mention.meaning, Literal):
        raise NotRenamed("cards, suits, ranks and values cannot be renamed from here")
    is_key = mention.meaning is None and name in (*DECLARATIONS, "phases", "moves")
    is_given = declared_at is not None and spelling(declared_at) == spelling(mention.span)
    if isinstance(mention.meaning, Builtin) or not is_given or is_key:
        raise NotRenamed(f"{quoted(name)} is a word of the language")
    if isinstance(mention.meaning, Local) and name in _SUBJECTS:
        raise NotRenamed(f"{quoted(name)} says what bare names are about, so it must keep its name")
