"""What names mean: throughout a definition (`Names`), and at one place in it (`Scope`)."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace

from rulerun.check.misspellings import Doubts
from rulerun.check.places import Places
from rulerun.diagnostics import limits
from rulerun.diagnostics.errors import fault
from rulerun.diagnostics.observer import observer
from rulerun.diagnostics.phrases import quoted
from rulerun.diagnostics.report import Report
from rulerun.diagnostics.source import Span
from rulerun.model.deck import Deck
from rulerun.model.types import CARD, RANK, SEAT, SUIT, Kind, Type
from rulerun.model.values import Builtin, Declaration, Local
from rulerun.syntax.terms import keywords

# Other built-ins give way to a definition's own names, so that adding one breaks no game.
_RESERVED = ("true", "false", "none", "it", "player", "players", "everyone", "dealer")


@dataclass(frozen=True, eq=False)
class Unsound(Declaration):
    """A declaration whose mistake has been reported."""


class Names:
    """The declarations of one definition. Each is checked when first needed, so order is free."""

    def __init__(
        self, report: Report, deck: Deck, builtins: Iterable[Builtin], places: Places
    ) -> None:
        self.report = report
        self.deck = deck
        self.places = places
        self.builtins: dict[str, list[Builtin]] = {}
        for builtin in builtins:
            self.builtins.setdefault(builtin.name, []).append(builtin)
        self.spans: dict[str, Span] = {}
        self.doubts = Doubts(report)
        self.literal_spans = {SUIT: deck.suit_spans, RANK: deck.rank_spans}
        self.word_types: list[Type] = []
        self.has_teams = False
        self.incomplete = deck.damaged
        """Some declarations could not be read, so an unknown name may be no mistake."""
        self._literals = {
            CARD: _numbered(face.word for face in deck.faces),
            SUIT: _numbered(suit.name for suit in deck.suits),
            RANK: _numbered(deck.ranks) | {f.word: f.rank for f in deck.faces if f.is_listed},
        }
        self._checks: dict[str, Callable[[], Declaration]] = {}
        self._checked: dict[str, Declaration] = {}
        self._open: list[str] = []
        self._heights: dict[str, int] = {}
        """The longest chain of declarations that each heads, itself included."""

    def literals(self, kind: Type) -> dict[str, int]:
        """The words that stand for the values of a type."""
        return self._literals.get(kind) or _numbered(kind.words)

    @property
    def literal_types(self) -> list[Type]:
        return [SUIT, RANK, CARD, *self.word_types]

    def is_name(self, name: str, span: Span) -> bool:
        """Whether this can be the name of something new. If not, says why."""
        if not re.fullmatch(r"[^\W\d]\w*", name):
            message = f"{quoted(name)} cannot be a name: use letters, digits and _, a letter first"
        elif name in keywords() or name in _RESERVED:
            message = f"{quoted(name)} is a word of the language; choose another name"
        else:
            return True
        self.report.error(span, "bad-name", message)
        return False

    def declare(self, name: str, span: Span, check: Callable[[], Declaration]) -> None:
        if name in self.spans:
            message = f"{quoted(name)} is already declared, at {self.spans[name]}"
            self.report.error(span, "duplicate-name", f"{message}; choose another name")
            self._checked[name] = Unsound(name, span)
        else:
            self.spans[name] = span
            self._checks[name] = check

    def declaration(self, name: str, asked_at: Span) -> Declaration:
        if name in self._open:
            circle = " → ".join([*self._open[self._open.index(name) :], name])
            message = f"{quoted(name)} depends on itself ({circle}); rules cannot be recursive"
            self.report.error(asked_at, "recursion", message)
            return Unsound(name, asked_at)
        if len(self._open) + self._heights.setdefault(name, 1) > limits.RULE_DEPTH:
            message = f"how deeply rules may use rules, {limits.RULE_DEPTH} levels"
            raise fault(asked_at, "limit", f"this is past the limit on {message}")
        if name not in self._checked:
            self._open.append(name)
            self._checked[name] = self._checks[name]()
            self._open.pop()
        for asker in self._open[-1:]:
            self._heights[asker] = max(self._heights[asker], 1 + self._heights[name])
        return self._checked[name]

    def all(self) -> list[Declaration]:
        return [self.declaration(name, span) for name, span in self.spans.items()]


def _numbered(words: Iterable[str]) -> dict[str, int]:
    return {word: index for index, word in enumerate(words)}


@dataclass(frozen=True)
class Scope:
    names: Names
    locals: dict[str, Local] = field(default_factory=dict)
    card: Local | None = None
    """The card that a bare `suit` or `rank` is about."""
    seat: Local | None = None
    """The seat that a bare `hand` or `money` is about."""
    team: Local | None = None
    sections: tuple[str, ...] = ("game", "deal")
    """What `end` can end."""
    incomplete: bool = False
    """A step that may have named something here could not be read."""
    referee: bool = False
    """This is no part of play, so it may read tallies."""

    def error(self, span: Span, code: str, message: str) -> None:
        self.names.report.error(span, code, message)

    def new_local(self, name: str, span: Span, kind: Type, assignable: bool = False) -> Local:
        """A name that the author gives. It may not hide another of theirs."""
        taken = self.names.spans.get(name)
        if name in self.locals and self.locals[name].assignable:
            taken = self.locals[name].span
        if name == "player" or self.names.is_name(name, span):  # noqa: SIM102
            if taken and taken.source is span.source:
                message = f"{quoted(name)} already means something else, from line {taken.line}"
                self.error(span, "duplicate-name", f"{message}; choose another name")
        observer().local(local := Local(name, span, kind, assignable))
        return local

    def with_local(self, local: Local) -> "Scope":
        """A card named `card`, a seat named `player` and any `it` become the subject."""
        scope = replace(self, locals={**self.locals, local.name: local})
        if local.type == CARD and local.name in ("card", "it"):
            return replace(scope, card=local)
        if local.type == SEAT and local.name in ("player", "it"):
            return replace(scope, seat=local, team=None)
        if local.type.kind is Kind.TEAM and local.name in ("team", "it"):
            return replace(scope, team=local)
        return scope

    def inside(self, section: str) -> "Scope":
        return replace(self, sections=(*self.sections, section))
