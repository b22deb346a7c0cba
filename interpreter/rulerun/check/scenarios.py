"""Checks scenarios: a set-up, some moves, and what must then be so."""

import re
from dataclasses import dataclass, replace
from itertools import accumulate

from rulerun.check.blocks import Blocks
from rulerun.check.expressions import read_value
from rulerun.check.inherited import mistakes_apart
from rulerun.check.literals import literal, unknown_word
from rulerun.check.moves import typed_words
from rulerun.check.scope import Scope
from rulerun.check.sightings import Sighting, read_sightings
from rulerun.diagnostics.observer import observer
from rulerun.diagnostics.phrases import quoted
from rulerun.diagnostics.report import Diagnostic
from rulerun.diagnostics.source import Span
from rulerun.model.deck import as_typed
from rulerun.model.program import Probe, joined_by, walk
from rulerun.model.steps import STOPPING, Ask, Perform, Steps
from rulerun.model.types import CARD, TRUTH
from rulerun.model.values import Literal, Option, Zone
from rulerun.syntax.nodes import Mapping, Node, Scalar, Sequence, as_mapping, entries, is_sound

Faces = tuple[int, ...]

_LONGEST_NAME = 100
"""In words, of a move."""


@dataclass(frozen=True)
class Given:
    """Cards that a shuffle must put on top of the pack or, with `zone`, where they are dealt."""

    span: Span
    faces: Faces
    zone: Zone | None = None
    owner: int = 0
    slot: str | None = None
    """Of a row: one slot, by its number or its suit."""


@dataclass(frozen=True)
class Line:
    """One step of a scenario. `kind` is its key, or `move`."""

    kind: str
    span: Span
    words: tuple[str, ...]
    because: str = ""
    probe: int = -1
    sighting: Sighting | None = None


@dataclass(frozen=True)
class Scenario:
    name: str
    span: Span
    players: int | None
    options: tuple[tuple[str, str], ...]
    dealer: int | None
    seed: int
    shuffles: tuple[tuple[Given, ...], ...]
    lines: tuple[Line, ...]
    inherited: bool = False
    may_vary: bool = False
    mistake: Diagnostic | None = None
    """Why an inherited one no longer checks in the variant. It then has no lines."""


def _split(scalar: Scalar, pattern: str) -> list[Scalar]:
    found = re.finditer(pattern, scalar.text)
    return [Scalar(each[0].strip(), scalar.locate(*each.span())) for each in found]


class Scenarios:
    def __init__(self, scope: Scope, blocks: Blocks, flow: Steps) -> None:
        self.scope, self.names, self.blocks = replace(scope, referee=True), scope.names, blocks
        asks = [node for node in walk(flow) if isinstance(node, Ask)]
        self.moves = {move.name: move.span for ask in asks for move in ask.moves}
        self.typed: dict[str, list[Span]] = {}
        """Where the moves are that are typed in each way."""
        for move in (move for ask in asks for move in ask.moves):
            self.typed.setdefault(" ".join(typed_words(move.name)), []).append(move.span)
        self.probes: list[Probe] = []
        self.game_is_sound = not scope.names.report.errors

    def read(self, written: Mapping) -> tuple[Scenario, ...]:
        # A game with a mistake has lost whatever was declared there, and would be blamed again.
        sound = [(name, as_mapping(node)) for name, node in written if is_sound(node)]
        if not self.game_is_sound:
            return ()
        return tuple((self.inherited if n.inherited else self.scenario)(n, s) for n, s in sound)

    def inherited(self, name: Scalar, written: Mapping) -> Scenario:
        probes = len(self.probes)
        with mistakes_apart(self.names) as mistakes:
            scenario = replace(self.scenario(name, written), inherited=True)
        if not mistakes:
            return scenario
        del self.probes[probes:]
        return replace(scenario, shuffles=(), lines=(), mistake=mistakes[0])

    def scenario(self, name: Scalar, written: Mapping) -> Scenario:
        options = {each.name: each for each in self.names.all() if isinstance(each, Option)}
        for key, value in written.mapping("options"):
            if key.text in options:
                observer().mention(key.span, options[key.text].span)
                observer().choices(value.span, "value", options[key.text].allowed)
            else:
                known = {name: each.span for name, each in options.items()}
                unknown_word(key.text, key.span, "option", known, self.scope)
        settings = written.mapping("options")
        return Scenario(
            name.text,
            name.span,
            players=self.number(written.scalar("players")),
            options=tuple((key, settings.text(key)) for key in settings.pairs),
            dealer=self.number(written.scalar("dealer")),
            seed=self.number(written.scalar("seed")) or 0,
            shuffles=tuple(map(self.shuffle, written.entries("given"))),
            lines=tuple(line for node in written.entries("steps") for line in self.lines(node)),
            may_vary=written.flag("may_vary"),
        )

    def number(self, scalar: Scalar | None) -> int | None:
        if scalar and not re.fullmatch(r"-?[0-9]{1,19}", scalar.text):
            self.scope.error(scalar.span, "bad-value", f"{quoted(scalar.text)} is no whole number")
            return None
        return int(scalar.text) if scalar else None

    def shuffle(self, node: Node) -> tuple[Given, ...]:
        if isinstance(node, Scalar):
            return (Given(node.span, self.faces(node)),)
        zones = {each.name: each for each in self.names.all() if isinstance(each, Zone)}
        found: list[Given] = []
        for key, value in as_mapping(node):
            in_row = re.fullmatch(r"(\w+) *\( *(\w+) *\)", key.text)
            name, slot = in_row.groups() if in_row else (key.text, None)
            if name not in zones:
                unknown_word(name, key.span, "zone", list(zones), self.scope)
                continue
            zone = zones[name]
            observer().mention(key.locate(0, len(name)), zone.span)
            if slot and not zone.slots:
                self.scope.error(key.span, "bad-value", f"{quoted(name)} has no slots")
            parts = [(c.span, self.faces(c)) for c in entries(value) if isinstance(c, Scalar)]
            if not zone.per:
                parts = [(value.span, tuple(face for _, faces in parts for face in faces))]
            found += [Given(*part, zone, owner, slot) for owner, part in enumerate(parts)]
        return tuple(found)

    def joined(self, scalar: Scalar) -> Scalar:
        """With each card's name as one word."""
        return replace(scalar, text=self.names.deck.joined(scalar.text))

    def face(self, word: Scalar) -> int | None:
        if (listed := self.names.deck.listed.get(as_typed(word.text))) is not None:
            return listed
        for spelling in (word.text, word.text.upper(), word.text.title()):
            if isinstance(card := literal(spelling, word.span, self.scope, CARD, True), Literal):
                return card.number
        return None

    def faces(self, cards: Scalar) -> Faces:
        found = []
        for word in _split(self.joined(cards), r"[^\s,]+"):
            if (face := self.face(word)) is not None:
                found.append(face)
            elif word.text != "-":
                self.no_such_card(word)
        return tuple(found)

    def no_such_card(self, word: Scalar) -> None:
        deck, text = self.names.deck, word.text
        suit = next(
            (each for each in deck.suits if text.endswith((each.letter, each.symbol))), None
        )
        if suit and text[:-1]:
            unknown_word(text[:-1], word.span, "rank", deck.rank_spans, self.scope)
        else:
            unknown_word(text, word.span, "card", [face.name for face in deck.faces], self.scope)

    def move_texts(self, node: Node) -> list[Scalar]:
        scalars = [self.joined(each) for each in entries(node) if isinstance(each, Scalar)]
        moves = [move for scalar in scalars for move in _split(scalar, r"[^\s,][^,]*")]
        for move in moves:
            typed = typed_words(move.text)
            beginnings = accumulate(typed[:_LONGEST_NAME], "{} {}".format)
            named = [words for words in beginnings if words in self.typed]
            for words in named:
                for span in self.typed[words]:
                    self.names.doubts.use(span)
                observer().mention(move.locate(0, len(words)), self.typed[words][0])
            first = _split(move, r"\S+")[0]
            if named:
                observer().choices(move.span, "card", (face.name for face in self.names.deck.faces))
            elif self.face(first) is None:
                unknown_word(first.text, move.span, "move or card", self.moves, self.scope)
        return moves

    def lines(self, node: Node) -> list[Line]:
        if not isinstance(node, Mapping):
            return [Line("move", move.span, (move.text,)) for move in self.move_texts(node)]
        if "because" in node and "refused" not in node:
            self.scope.error(node.key("because").span, "missing-key", '"because" needs "refused"')
        if "seat" in node and "sees" not in node and "hidden" not in node:
            self.scope.error(
                node.key("seat").span, "missing-key", '"seat" needs "sees" or "hidden"'
            )
        return [line for key, value in node for line in self.checks(key, value, node)]

    def checks(self, key: Scalar, value: Node, step: Mapping) -> list[Line]:
        kind, scalars = key.text, step.scalars(key.text)
        if kind == "expect":
            tests = [read_value(scalar, self.scope, TRUTH) for scalar in scalars]
            parts = [part for test in tests for part in joined_by("and", test)]
            return [self.probe(kind, part.span, Probe(part)) for part in parts]
        if kind == "do":
            steps, _ = self.blocks.steps(value, self.scope)
            if any(isinstance(node, Perform) and node.procedure.is_shared for node in walk(steps)):
                message = "a scenario's steps cannot resolve a card; make a move that does"
                self.scope.error(key.span, "bad-value", message)
            for stop in [node for node in walk(steps) if isinstance(node, STOPPING)][:1]:
                message = "a scenario's steps cannot shuffle, pause, ask, end or loop without bound"
                self.scope.error(key.span, "bad-value", f"{message}, as line {stop.span.line} does")
            return [self.probe(kind, key.span, Probe(None, steps))]
        if kind in ("legal", "allowed", "refused"):
            texts = tuple(move.text for move in self.move_texts(value))
            return [Line(kind, key.span, texts, " ".join(step.text("because").split()))]
        if kind in ("sees", "hidden"):
            things = Sequence([self.joined(each) for each in scalars], value.span)
            step = replace(step, pairs=step.pairs | {kind: (key, things)})
            sightings = read_sightings(step, kind, self.scope, self.face)
            return [Line(kind, each.span, (), sighting=each) for each in sightings]
        words = [word for scalar in scalars for word in _split(scalar, r"[^\s,]+")]
        if kind == "first_legal" and not re.fullmatch(r"all|[0-9]{1,19}", step.text(kind)):
            self.scope.error(value.span, "bad-value", '"first_legal" takes a count, or "all"')
        if kind in ("to_move", "scores", "winners"):
            return [Line(kind, key.span, tuple(str(self.number(word)) for word in words))]
        return [] if kind in ("because", "seat") else [Line(kind, key.span, (step.text(kind),))]

    def probe(self, kind: str, span: Span, probe: Probe) -> Line:
        self.probes.append(probe)
        return Line(kind, span, (), probe=len(self.probes) - 1)
