"""Checks `effects`: which cards each is for, what sets it off, and its steps."""

import re
from dataclasses import dataclass

from rulerun.check.actions import declared_zone
from rulerun.check.blocks import Blocks
from rulerun.check.expressions import read_value
from rulerun.check.fitting import is_place, mismatch
from rulerun.check.literals import literal, unknown_word
from rulerun.check.scope import Names, Scope
from rulerun.diagnostics import limits
from rulerun.diagnostics.observer import observer
from rulerun.diagnostics.phrases import quoted
from rulerun.diagnostics.source import Span
from rulerun.model.deck import as_word
from rulerun.model.steps import Procedure, Steps
from rulerun.model.types import CARD, RANK, SEAT, SUIT
from rulerun.model.values import Literal, Local, Value, Zone
from rulerun.syntax.nodes import Mapping, Node, Scalar

RESOLVE = "resolve"
RESOLVED, ENTERS, TURN_START, TURN_END = "resolved", "enters", "start", "end"
_AT_TURN = re.compile(r"(.+) in (\w+) at turn (start|end)")
_ENTERS = re.compile(r"(.+) enters (\w+)")
_LIKE_AN_EVENT = re.compile(r"(?i)\b(in|at|on|when|turn|enters?|entering|leaves|start|end)\b")
_FORMS = '"CARD enters ZONE", "CARD in ZONE at turn start" or "CARD in ZONE at turn end"'
_USUAL_DEPTH = 3


@dataclass(frozen=True)
class Effect:
    span: Span
    event: str
    zone: str
    """The name of the zone that the event is about."""
    place: Value | None
    """For an event of a turn: that zone, as `player` has it."""
    faces: frozenset[int]
    body: Steps


class Effects:
    def __init__(self, root: Mapping, names: Names) -> None:
        """Declares the step `resolve`. `check.events` gives it its body."""
        self._root, self._names = root, names
        self.span = span = root.key("effects").span if "effects" in root else root.span
        self.player, self.card = Local("player", span, SEAT), Local("card", span, CARD)
        self.resolve = Procedure(RESOLVE, span, (self.player, self.card), (), is_shared=True)
        if any(self._event(key) is None for key, _ in root.mapping("effects")):
            names.declare(RESOLVE, span, lambda: self.resolve)

    def _event(self, key: Scalar) -> re.Match[str] | None:
        if as_word(key.text) in self._names.literals(CARD):
            return None
        return _AT_TURN.fullmatch(key.text) or _ENTERS.fullmatch(key.text)

    def depth(self) -> int:
        written = self._root.scalar("effect_depth")
        if written is None or written.damaged:
            return _USUAL_DEPTH
        if written.text not in map(str, range(1, limits.EFFECT_DEPTH + 1)):
            message = f"the limit on how deeply effects may nest is from 1 to {limits.EFFECT_DEPTH}"
            self._names.report.error(written.span, "limit", message)
            return 1
        return int(written.text)

    def read(self, blocks: Blocks) -> list[Effect]:
        scope = Scope(self._names).with_local(self.player).with_local(self.card).inside("effect")
        return [self._effect(*pair, scope, blocks) for pair in self._root.mapping("effects")]

    def _effect(self, key: Scalar, node: Node, scope: Scope, blocks: Blocks) -> Effect:
        body, _ = blocks.steps(node, scope)
        found = self._event(key)
        if found is None:
            return Effect(key.span, RESOLVED, "", None, _faces(key, scope), body)
        cards, zone = (Scalar(found[at], key.locate(*found.span(at))) for at in (1, 2))
        faces = _faces(cards, scope)
        if found.re is _ENTERS:
            zones = {each.name: each for each in scope.names.all() if isinstance(each, Zone)}
            if zone.text in zones:
                observer().mention(zone.span, zones[zone.text].span)
            elif not scope.names.incomplete:
                unknown_word(zone.text, zone.span, "zone", list(zones), scope)
            _refuse_hidden(zones.get(zone.text), zone.span, scope)
            return Effect(key.span, ENTERS, zone.text, None, faces, body)
        place = read_value(zone, scope)
        if not is_place(place.type):
            place = mismatch(place, "a zone", scope)
        _refuse_hidden(declared_zone(place, scope), zone.span, scope)
        return Effect(key.span, found[3], zone.text, place, faces, body)


def _refuse_hidden(zone: Zone | None, span: Span, scope: Scope) -> None:
    if zone and zone.seen_by != "everyone":
        message = f"an effect that ran by itself would give away the cards in {quoted(zone.name)}; "
        message += 'give that "seen_by: everyone", or offer a move that shows the card'
        scope.error(span, "hidden-event", message)


def _faces(key: Scalar, scope: Scope) -> frozenset[int]:
    """A card, a rank, a suit, a word that a property has, or `any card`; or several of them."""
    names, word = scope.names, as_word(key.text)
    faces = list(enumerate(names.deck.faces))
    if key.text == "any card":
        return frozenset(at for at, _ in faces)
    for kind, side in ((CARD, ""), (RANK, "rank"), (SUIT, "suit")):
        if isinstance(found := literal(key.text, key.span, scope, kind, True), Literal):
            return frozenset(
                at for at, face in faces if (getattr(face, side) if side else at) == found.number
            )
    if len(parts := [*re.finditer(r"[^,\s][^,]*", key.text)]) > 1:
        keys = (Scalar(each[0].strip(), key.locate(*each.span())) for each in parts)
        return frozenset().union(*(_faces(each, scope) for each in keys))
    having = frozenset(at for at, face in faces if word.casefold() in face.words)
    if not having and not names.incomplete:
        if _LIKE_AN_EVENT.search(key.text):
            message = f"no card is called {quoted(key.text)}; an event is written {_FORMS}"
            scope.error(key.span, "unknown-name", message)
        else:
            known = ["any card", *(face.name for _, face in faces)]
            known += sorted({each for _, face in faces for each in face.words})
            unknown_word(key.text, key.span, "card", known, scope)
    return having
