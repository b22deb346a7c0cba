"""What may stand at the cursor.

A marker is put there, and the checker is stopped when it comes to that. It knows the names in
scope, and the type that is wanted.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import takewhile
from pathlib import Path
from typing import cast

from lsprotocol.types import CompletionItemKind as Icon

from rulerun.check.expressions import check
from rulerun.check.overloads import stands_alone
from rulerun.check.scope import Scope
from rulerun.diagnostics.source import Source, Span
from rulerun.editor.analysis import Reading
from rulerun.editor.descriptions import about, abouts, summary, type_of, usages
from rulerun.editor.keys import Cursor, cursor_in, keys_at, values_at
from rulerun.editor.mending import closers_for, finished
from rulerun.model.steps import Procedure
from rulerun.model.types import CARD, NUMBER, SEAT, SUIT, TEAM, TRUTH, Kind, Type, list_of
from rulerun.model.values import Declaration, Formula, Holder, Option, Value, Variable, Zone
from rulerun.syntax.newer import PRIME
from rulerun.syntax.sources import shipped_games, shipped_libraries
from rulerun.syntax.terms import VERBS, Form, Term, may_follow

MARKER = "ǂǂ"
"""A word to the grammar, and on no keyboard."""
_LETTER = re.compile(r"[\w♣♦♥♠]")
_BEFORE_A_KEY = re.compile(r" *(- +)*[^:#{\[]*")
_ICONS = {Zone: Icon.Struct, Variable: Icon.Variable, Option: Icon.Constant}
_HAVE_PROPERTIES = (SEAT, TEAM, CARD)
_OF_ANY_TYPE = (Kind.ANY, Kind.SINGLE, Kind.ORDERED, Kind.BROKEN)
NEXT_WORD, FITS, MAY_LEAD_THERE, SPELT, KEYWORD = range(5)
_OPENINGS = {"turns": ["around", "any"], "choice": ["some"]}
"""Words that the grammar takes for names."""


@dataclass(frozen=True)
class Offer:
    label: str
    icon: Icon
    detail: str = ""
    documentation: str = ""
    rank: int = FITS
    suffix: str = ""
    """Typed after the label."""


class _Reached(Exception):
    pass


class _Probe(Reading):
    def __init__(self, texts: Mapping[Path, str]) -> None:
        super().__init__(texts)
        self.offers: list[Offer] = []
        self.is_reached = False
        self._is_after_dot = False

    def code(self, text: str, form: str, locate: Callable[[int, int], Span]) -> str:
        before, marker, _ = text.partition(MARKER)
        if not marker or self.is_reached:
            return text
        self._is_after_dot = before.endswith(".") and not before.endswith("..")
        following = may_follow(before, cast(Form, form)) or set()
        is_step = form == "step" and not before.strip()
        words = [w for w in following if len(w) > 1 and w.isalpha() and w not in VERBS]
        words += _OPENINGS.get(form, []) if not before.strip() else []
        rank = NEXT_WORD if "+" in following else KEYWORD
        self.offers = [Offer(word, Icon.Keyword, rank=rank) for word in words]
        self.offers += [Offer(verb, Icon.Keyword) for verb in VERBS if is_step]
        if "x" not in following or (form == "signature" and not before.endswith(" as ")):
            self._stop([])
        return (
            finished(text, cast(Form, form)) or finished(before + marker, cast(Form, form)) or text
        )

    def _is_marker(self, word: Span) -> bool:
        return MARKER in word.text and not self.is_reached

    def _stop(self, offers: Iterable[Offer]) -> None:
        # Going through the offers has more checked, which may come to the marker again.
        self.is_reached = True
        self.offers += offers
        raise _Reached

    def value(
        self, word: Span, scope: Scope, hint: Type | None, arguments: list[Term], value: Value
    ) -> None:
        if self._is_marker(word):
            owner = arguments[0] if self._is_after_dot else None
            self._stop(self._values(scope, hint, owner))

    def step(self, word: Span, scope: Scope) -> None:
        if self._is_marker(word):
            self._stop(self._steps(scope))

    def choices(self, words: Span, what: str, known: Iterable[str]) -> None:
        if self._is_marker(words):
            self.offers = []
            self._stop(Offer(each, Icon.Reference, what) for each in known)

    def _declared(self, scope: Scope) -> Iterator[tuple[Declaration, Offer]]:
        assert self.root is not None
        written = abouts(self.root)
        for each in scope.names.all():
            icon, text = _ICONS.get(type(each), Icon.Function), about(each, written)
            if each.name.isidentifier() and not each.name.endswith(PRIME):
                yield each, Offer(each.name, icon, summary(each), text)

    def _steps(self, scope: Scope) -> Iterator[Offer]:
        """What a step may start with."""
        for each, offer in self._declared(scope):
            is_set = isinstance(each, Variable) and not each.is_built_in
            if is_set or isinstance(each, Procedure):
                yield offer
            elif type_of(each) in _HAVE_PROPERTIES and not self._is_after_dot:
                yield replace(offer, rank=MAY_LEAD_THERE)
        for name, local in () if self._is_after_dot else scope.locals.items():
            if local.assignable or local.type in _HAVE_PROPERTIES:
                yield Offer(name, Icon.Variable, summary(local))

    def _values(self, scope: Scope, hint: Type | None, owner: Term | None) -> Iterator[Offer]:
        given = check(owner, scope).type if owner else None
        for kind, offer in (*self._named(scope, given), *(() if given else _spelt(scope, hint))):
            if (rank := _rank(kind, hint)) is not None:
                yield replace(offer, rank=max(rank, offer.rank))

    def _named(self, scope: Scope, given: Type | None) -> Iterator[tuple[Type, Offer]]:
        """After a dot, only those that can be about the `given` type."""
        for name, local in () if given else scope.locals.items():
            yield local.type, Offer(name, Icon.Variable, summary(local))
        for each, offer in self._declared(scope):
            is_taken = given is None or any(_fits(given, kind) for kind in _subjects(each))
            if is_taken and not isinstance(each, Procedure):
                yield type_of(each), offer
        for name, forms in scope.names.builtins.items():
            fitting = [
                f for f in forms if not given or (f.parameters and _fits(given, f.parameters[0]))
            ]
            is_hidden = name in scope.names.spans and stands_alone(name, scope)
            if (
                fitting
                and fitting[0].usage.startswith(name)
                and name.isidentifier()
                and not is_hidden
            ):
                yield fitting[0].result, Offer(name, Icon.Function, fitting[0].usage, usages(forms))


def _spelt(scope: Scope, hint: Type | None) -> Iterator[tuple[Type, Offer]]:
    """Cards, suits, ranks and words. Those of a type that is not wanted would be a crowd."""
    is_open = hint is None or hint.single.kind in (*_OF_ANY_TYPE, Kind.TRUTH)
    for kind in scope.names.literal_types:
        if is_open or (hint and hint.single == kind):
            for word in scope.names.literals(kind):
                yield kind, Offer(word, Icon.EnumMember, str(kind), rank=SPELT if is_open else FITS)
    for word in ("true", "false") if is_open else ():
        yield TRUTH, Offer(word, Icon.Value)
    if hint and hint.may_be_none:
        yield hint, Offer("none", Icon.Value)


def _subjects(declared: Declaration) -> list[Type]:
    """The types that may stand before it and a dot."""
    if isinstance(declared, Formula | Procedure):
        return [each.type for each in declared.parameters[:1]]
    if not isinstance(declared, Holder):
        return []
    owners = {"player": [SEAT], "team": [SEAT, TEAM]}.get(declared.per, [])
    by = (
        declared.by
        if isinstance(declared, Variable)
        else SUIT
        if getattr(declared, "suits", ())
        else None
    )
    return owners or ([by] if by else [])


def _fits(kind: Type, wanted: Type) -> bool:
    """Loosely: a zone is its cards, and one thing may stand for a list."""
    if Kind.BROKEN in (kind.kind, wanted.kind):
        return True
    is_place = kind.kind in (Kind.ZONE, Kind.ROW)
    if wanted.kind in (Kind.ZONE, Kind.ROW):
        return is_place
    if wanted.kind is Kind.ORDERED:
        return kind.has_order
    if wanted.single.kind in _OF_ANY_TYPE:
        return not wanted.is_list or kind.is_list or is_place
    return wanted == list_of(CARD) if is_place else kind in (wanted, wanted.single)


def _rank(kind: Type, hint: Type | None) -> int | None:
    """Anything may begin a condition or a sum. Otherwise, only what has properties may lead on."""
    if hint is None or _fits(kind, hint):
        return FITS
    is_loose = hint.single in (TRUTH, NUMBER) or hint.single.kind in _OF_ANY_TYPE
    is_general = kind.single.kind in _OF_ANY_TYPE and hint.kind is not Kind.ZONE
    return MAY_LEAD_THERE if is_loose or is_general or kind in _HAVE_PROPERTIES else None


def completions(source: Source, offset: int, texts: Mapping[Path, str]) -> tuple[int, list[Offer]]:
    """Where the word that they would replace begins, and the offers."""
    line_start = source.line_starts[Span(source, offset, offset).line - 1]
    start = offset - _word_length(reversed(source.text[line_start:offset]))
    end = offset + _word_length(source.text[offset:])
    rest, newline, below = source.text[end:].partition("\n")
    before = source.text[line_start:start]

    def marked(after: str) -> Source:
        return Source(source.name, f"{source.text[:start]}{MARKER}{after}{newline}{below}")

    whole = rest + closers_for(before + rest) if rest.strip() else closers_for(before) + rest
    lacks_colon = _BEFORE_A_KEY.fullmatch(before) and ":" not in rest
    text, cursor = marked(whole), None
    if lacks_colon:
        cursor = cursor_in(keyed := marked(f"{whole}:"), start)
        if cursor and cursor.is_key and _needs_colon(cursor):
            text = keyed
    cursor = cursor or cursor_in(text, start)
    if cursor is None:
        return start, []
    if cursor.is_key and {"options", "given"} & {*cursor.route[1:]} and ":" not in rest:
        # With no value, it would not be read.
        text = marked(f": 0{whole}")
    offers = list(_from_schema(cursor, suffix="" if ":" in rest.partition(",")[0] else ": "))
    if not offers or _may_be_a_step(cursor):
        probe = _Probe({**texts, Path(source.name): text.text})
        with suppress(_Reached):
            probe.read(Path(source.name), sparing=start)
        offers += probe.offers
    best = {offer.label: offer for offer in sorted(offers, key=lambda offer: -offer.rank)}
    return start, [offer for offer in best.values() if MARKER not in offer.label]


def _word_length(characters: Iterable[str]) -> int:
    return len(list(takewhile(_LETTER.match, characters)))


def _needs_colon(key: Cursor) -> bool:
    """Whether the line is a path, a case or a name that is given a value, rather than a step."""
    is_case = re.match(r"(\(.*\) )?(else )?if ", key.text)
    return bool(is_case) or not (key.route[-1:] == [None] or keys_at(key.route))


def _may_be_a_step(cursor: Cursor) -> bool:
    return cursor.is_key and len(cursor.siblings) == 1 and "do" in keys_at(cursor.route)


def _from_schema(cursor: Cursor, suffix: str) -> Iterator[Offer]:
    if cursor.text != MARKER:
        return
    if cursor.is_key:
        for key, text in keys_at(cursor.route).items():
            if key not in cursor.siblings:
                yield Offer(key, Icon.Property, "key", text, suffix=suffix)
        return
    for key, shipped in (("extends", shipped_games), ("use", shipped_libraries)):
        if cursor.route[:1] == [key]:
            yield from (Offer(name, Icon.Module) for name in shipped())
    yield from (Offer(word, Icon.EnumMember) for word in values_at(cursor.route))
