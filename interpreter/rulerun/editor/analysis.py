"""Runs the checker over unsaved texts, and keeps what it found each word to mean."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from rulerun.check.scope import Names, Scope
from rulerun.diagnostics.errors import DefinitionError
from rulerun.diagnostics.observer import Observer, observed_by
from rulerun.diagnostics.report import Diagnostic
from rulerun.diagnostics.source import Source, Span
from rulerun.editor.documents import real
from rulerun.editor.mending import MOST_MENDED, without_line
from rulerun.engine.definition import read_definition
from rulerun.model.types import Type
from rulerun.model.values import Builtin, Call, Literal, Local, LocalValue, Value
from rulerun.syntax import nodes
from rulerun.syntax.paths import short_name
from rulerun.syntax.sources import game_beside
from rulerun.syntax.terms import Term
from rulerun.verify.checking import check_definition


class Place(NamedTuple):
    """A span, whichever way its file was named."""

    path: Path
    start: int
    end: int


@dataclass(frozen=True)
class Mention:
    span: Span
    declared_at: Span | None = None
    meaning: Local | Builtin | Literal | None = None
    """What it is, unless its declaration says."""


class Reading(Observer):
    """Has the checker read these texts in place of their files."""

    def __init__(self, texts: Mapping[Path, str]) -> None:
        self.texts = dict(texts)
        self.files: set[Path] = set()
        """All that were asked for, whether or not they are there."""
        self.root: nodes.Mapping | None = None
        self.names: Names | None = None

    def unsaved(self, path: Path) -> str | None:
        self.files.add(path := real(path))
        return self.texts.get(path)

    def game(self, root: nodes.Mapping, names: Names) -> None:
        self.root, self.names = root, names

    def read(self, path: Path, sparing: int | None = None) -> None:
        """Lines that stop the reading are left out, unless `sparing` is an offset in one."""
        for _ in range(MOST_MENDED + 1):
            fault = None
            with observed_by(self):
                try:
                    read_definition(game_beside(path), for_author=True)
                except DefinitionError as error:
                    fault = error.diagnostics[-1]
            if fault is None or not self._leave_out(fault, path, sparing):
                return

    def _leave_out(self, fault: Diagnostic, path: Path, sparing: int | None) -> bool:
        home, source = real(fault.file), fault.span.source
        if fault.code != "yaml" and (
            self.root or fault.code not in ("yaml-symbol", "odd-character")
        ):
            return False
        if (
            home == path
            and sparing is not None
            and Span(source, sparing, sparing).line == fault.line
        ):
            return False
        mended = without_line(source, fault.line)
        self.texts[home] = mended
        return mended != source.text


class Analysis(Reading):
    """Of one definition."""

    def __init__(self, texts: Mapping[Path, str]) -> None:
        super().__init__(texts)
        self.findings: list[Diagnostic] = []
        self.slips: set[tuple[str, str]] = set()
        self.code_read: dict[Span, tuple[str, Callable[[int, int], Span]]] = {}
        self._mentions: dict[Span, Mention] = {}
        self._endings: list[Span] = []
        self._paths: dict[Source, Path] = {}

    def check(self, path: Path) -> "Analysis":
        with observed_by(self):
            self.findings = check_definition(path)
        return self

    # The notes that are taken

    def code(self, text: str, form: str, locate: Callable[[int, int], Span]) -> str:
        self.code_read[locate(0, len(text))] = text, locate
        return text

    def value(
        self, word: Span, scope: Scope, hint: Type | None, arguments: list[Term], value: Value
    ) -> None:
        names, name = scope.names, word.text
        if isinstance(value, LocalValue) and value.local.name == name:
            self._mentions[word] = Mention(word, value.local.span, value.local)
        elif isinstance(value, Literal):
            if word not in self._mentions or self._mentions[word].meaning is not value:
                self._mentions[word] = Mention(word, None, value)
        elif isinstance(value, Call) and value.builtin.name == name:
            self._mentions[word] = Mention(word, None, value.builtin)
        elif name in names.spans:
            self._mentions[word] = Mention(word, names.spans[name])
        elif name in names.builtins:
            self._mentions[word] = Mention(word, None, names.builtins[name][0])

    def literal(self, value: Literal, declared_at: Span | None) -> None:
        self._mentions[value.span] = Mention(value.span, declared_at, value)

    def step(self, word: Span, scope: Scope) -> None:
        if word.text in scope.names.spans:
            self._mentions[word] = Mention(word, scope.names.spans[word.text])

    def local(self, local: Local) -> None:
        self._mentions[local.span] = Mention(local.span, local.span, local)

    def ending(self, word: Span) -> None:
        self._endings.append(word)

    def mention(self, word: Span, declared_at: Span) -> None:
        word = _name_in(word)
        self._mentions.setdefault(word, Mention(word, _name_in(declared_at)))

    def slip(self, word: str, meant: str) -> None:
        self.slips.add((word, meant))

    # What is made of them

    def place(self, span: Span) -> Place:
        if span.source not in self._paths:
            self._paths[span.source] = real(span.source.name)
        return Place(self._paths[span.source], span.start, span.end)

    @cached_property
    def mentions(self) -> dict[Place, Mention]:
        """Every word that means something, with declarations as mentions of themselves."""
        declared = dict(self.names.spans) if self.names else {}
        parts = (
            [*keys_under("moves", root), *keys_under("phases", root)] if (root := self.root) else []
        )
        endable = {span.text: span for span in parts} | declared
        found = [
            Mention(word, endable[word.text]) for word in self._endings if word.text in endable
        ]
        cards = self.root.mapping("cards") if self.root else ()
        properties = (key for _, card in cards for key, _ in nodes.as_mapping(card))
        found += (
            Mention(key.span, declared[key.text]) for key in properties if key.text in declared
        )
        found += self._mentions.values()
        targets = [*declared.values(), *parts, *(each.declared_at for each in found)]
        own = [Mention(span, span) for span in targets if span and span.end > span.start]
        return {self.place(each.span): each for each in (*own, *found)}

    def mention_at(self, path: Path, offset: int) -> Mention | None:
        """The cursor may be just after the word."""
        near = [at for at in self.mentions if at.path == path and at.start <= offset <= at.end]
        return self.mentions[max(near, key=lambda at: at.start)] if near else None


def analysed(path: Path, texts: Mapping[Path, str]) -> Analysis:
    """For finding one's way about: it has no findings, and gets past lines that are not YAML."""
    analysis = Analysis(texts)
    analysis.read(path)
    return analysis


def keys_under(section: str, root: nodes.Mapping) -> list[Span]:
    """The names of all the phases, say, however deep they lie."""
    inside = (each for each in nodes.descendants(root) if isinstance(each, nodes.Mapping))
    return [_name_in(key.span) for each in inside for key, _ in each.mapping(section)]


def spelling(word: Span) -> str:
    """A column's heading, a card and a move may be written with spaces or capitals."""
    return "_".join(word.text.strip("\"' ").casefold().split())


def _name_in(key: Span) -> Span:
    """`worth` in `worth(card)`, and `ante` in `(ante)` or in `(ante) if ...`."""
    text = key.text
    if (
        text.startswith(("(", '"', "'"))
        and (end := text.find(")" if text[0] == "(" else text[0], 1)) > 0
    ):
        return _name_in(Span(key.source, key.start + 1, key.start + end))
    return Span(key.source, key.start, key.start + len(short_name(text)))
