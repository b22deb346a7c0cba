"""Turns legal moves into things to click, and things clicked into a reason why they are no move.

A click is a pile's key for a slot, `KEY|QS` for a card in it, or `KEY#2` for its second card from
the top. What a move names that is not there to be clicked goes on the move's button.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import chain, pairwise
from typing import Literal

from rulerun.api.state import State, play_of
from rulerun.diagnostics import limits
from rulerun.diagnostics.errors import IllegalMove
from rulerun.engine.counted import Groups
from rulerun.engine.legal import FEW, Family, by_name, notable, parts_of
from rulerun.engine.moves import Move, picks_of, word_of
from rulerun.engine.notation import Card, Plain, word_for
from rulerun.engine.rules import Rules
from rulerun.model.program import locals_read, unfiltered, walk
from rulerun.model.setup import Place
from rulerun.model.shapes import ChoiceShape, Decision, MoveShape
from rulerun.model.steps import Assign, Deal, Let, Perform, Steps, Transfer
from rulerun.model.types import CARD, Kind
from rulerun.model.values import Call, CardsIn, Listing, LocalValue, Value, Zone, ZoneValue
from rulerun.narration.wording import title
from rulerun.views.happenings import Json, Picture, Pile
from rulerun.views.pieces import Phrase, phrase_of
from rulerun.web.scenes import key_of

_FEW_AMOUNTS = 8
"""So many get a button each."""
_UNCLICKED = ("button", "implied")


@dataclass(frozen=True)
class _Target:
    """Where on the table one choice of a move is made."""

    shape: ChoiceShape
    kind: Literal["card", "slot", "position", "button", "implied"]
    """A slot is implied by the click on a card in it."""
    piles: Sequence[Pile] = ()
    slot: int | None = None
    """For a card that is taken from a slot chosen before it: the position of that choice."""


class Offers:
    """One decision, as the seat to move sees it."""

    def __init__(self, rules: Rules, decision: Decision, picture: Picture, seat: int) -> None:
        self._rules, self._piles, self._seat = rules, picture.piles, seat
        self._targets = {shape.rule.name: self._targets_of(shape) for shape in decision.moves}
        self._giving_up = {shape.rule.name for shape in decision.moves if shape.rule.gives_up}
        self._destinations = {
            s.rule.name: _destination(s.rule.effect, self._targets[s.rule.name])
            for s in decision.moves
        }
        self._draws = {
            s.rule.name: _drawn_from(s.rule.effect) for s in decision.moves if not s.choices
        }
        self._clicks: dict[tuple[str, int, Plain], str | None] = {}

    def _is_own(self, pile: Pile) -> bool:
        return pile.place.owner in (None, self._seat % self._rules.setup.owners(pile.place.zone))

    def _own_piles(self, zone: Value) -> list[Pile]:
        """Those of a zone that is the table's or the mover's. Whose else it is, only play tells."""
        if not isinstance(zone, ZoneValue) or not _is_mover(zone.owner):
            return []
        return [pile for pile in self._piles if pile.place.zone is zone.zone and self._is_own(pile)]

    def _possible_piles(self, zone: ZoneValue) -> list[Pile]:
        """Every seat's, if it may be another's, so that the cards not on offer are all barred."""
        return self._own_piles(zone) or [p for p in self._piles if p.place.zone is zone.zone]

    def _targets_of(self, move: MoveShape) -> list[_Target]:
        targets = [self._target(move, choice) for choice in move.choices]
        for at, (slot, card) in enumerate(pairwise(targets)):
            is_one_card = card.kind == "card" and not card.shape.is_group
            if slot.kind == "slot" and is_one_card and _lies_in(card.shape, slot.shape):
                targets[at] = replace(slot, kind="implied")
                targets[at + 1] = replace(card, piles=slot.piles, slot=at)
        return targets

    def _target(self, move: MoveShape, shape: ChoiceShape) -> _Target:
        choice, source = shape.choice, unfiltered(shape.choice.source)
        if shape.is_blind:
            whole = choice.source.place if isinstance(choice.source, CardsIn) else choice.source
            piles = self._own_piles(whole)
            if len(piles) == 1:
                return _Target(shape, "position", piles)
        elif shape.kind == CARD:
            zones = [node for node in walk(source) if isinstance(node, ZoneValue)][:1]
            piles = [pile for zone in zones for pile in self._possible_piles(zone)]
            # A card that is only named is no more to be clicked for lying in sight.
            if zones or not choice.public:
                return _Target(shape, "card", piles)
        elif choice.local.type.kind is Kind.ZONE and isinstance(source, Call):
            if piles := self._own_piles(source.arguments[0]):
                return _Target(shape, "slot", piles)
        else:
            # A number that the move uses as the number of a slot.
            for node in walk(move.rule, into_rules=False):
                slot = node.slot if isinstance(node, ZoneValue) else None
                if isinstance(slot, LocalValue) and slot.local is choice.local:
                    assert isinstance(node, ZoneValue)
                    if piles := self._own_piles(node):
                        return _Target(shape, "slot", piles)
        return _Target(shape, "button")

    def _click(self, target: _Target, value: Plain) -> str | None:
        if target.kind == "card" and isinstance(value, Card):
            holding = (pile for pile in (*target.piles, *self._piles) if value in pile.cards)
            return next((f"{key_of(pile.place)}|{value.name}" for pile in holding), None)
        if target.kind == "slot":
            return next((key_of(p.place) for p in target.piles if p.place.label == value), None)
        return f"{key_of(target.piles[0].place)}#{value}" if target.kind == "position" else None

    def offer(self, move: Move, but: int | None = None) -> Json:
        """`but` is the position of a choice to leave out."""
        clicks: list[str] = []
        words: list[str | Json] = []
        for index, target in enumerate(self._targets[move.name]):
            if target.slot is not None:
                (label,), (card,) = move.choices[target.slot], move.choices[index]
                pile = next(pile for pile in target.piles if pile.place.label == label)
                if card in pile.cards:
                    clicks.append(f"{key_of(pile.place)}|{card}")
                else:
                    words += [word_for(label), _on_button(target.shape, card)]
                continue
            for value in move.choices[index] if index != but and target.kind != "implied" else ():
                if (key := (move.name, index, value)) not in self._clicks:
                    self._clicks[key] = self._click(target, value)
                if click := self._clicks[key]:
                    clicks.append(click)
                else:
                    words.append(_on_button(target.shape, value))
        return {"text": move.text, "name": move.name, "clicks": clicks, "words": words}

    def json(self, moves: Sequence[Move]) -> Json:
        listed: list[Json] = []
        counted: list[Json] = []
        for part in parts_of(moves):
            own = self._counted(part) if isinstance(part, Family) else []
            is_long = len(part) > (FEW if own else limits.MOVES)
            some = [part[0], part[len(part) - 1]] if is_long else part
            listed += (self.offer(move) | ({"is_counted": True} if own else {}) for move in some)
            counted += own
        return {
            "kinds": [self._kind(name) for name in self._targets],
            "moves": listed,
            "counted": counted,
            "draws": self._piles_to_draw_from(notable(moves)),
        }

    def _kind(self, name: str) -> Json:
        """Its moves must have been offered, to tell where their cards lie."""
        targets, to = self._targets[name], self._destinations[name]
        is_one_card = [(each.kind, each.shape.is_group) for each in targets] == [("card", False)]
        is_patience = self._rules.setup.players == 1
        return {
            "name": name,
            "title": title(name),
            "gives_up": name in self._giving_up,
            "to": to and to.name,
            "sends_home": is_patience and is_one_card and bool(to and to.suits),
            "asks": [_title_of(each) for each in targets if each.kind == "button"],
            "needs": [
                _need(each) | {"source": self._source(name, index)}
                for index, each in enumerate(targets)
                if each.kind not in _UNCLICKED
            ],
        }

    def _source(self, name: str, index: int) -> str | None:
        """The one pile or row of slots that holds all that is on offer for a choice."""
        clicks = (click for key, click in self._clicks.items() if key[:2] == (name, index))
        rows = {":".join(click.split(":")[:2]) for click in clicks if click}
        return f"{rows.pop()}:" if len(rows) == 1 else None

    def _counted(self, family: Family) -> list[Json]:
        """An offer for each way to make the other choices, or none if its moves are best listed."""
        values, at = family.values, family.position
        extent: Json = {"least": str(values.least), "most": str(values.most)}
        target = self._targets[family.shape.rule.name][at]
        if isinstance(values, Groups):
            extent["pool"] = clicks = [self._click(target, card) for card in values.cards]
            if len(family) <= FEW or not all(clicks):
                return []
        elif family.count <= _FEW_AMOUNTS or target.kind != "button":
            return []
        return [
            self.offer(move, but=at) | extent | {"around": _around(family, move, self._rules)}
            for move in family.with_value(values.at(0))
        ]

    def _piles_to_draw_from(self, moves: Sequence[Move]) -> dict[str, str]:
        """A click on a pile makes the move that draws from it, if just one does."""
        drawing = [(self._draws.get(move.name), move) for move in moves]
        counts = Counter(zone for zone, _ in drawing)
        return {
            key_of(Place(zone, None, None)): move.text
            for zone, move in drawing
            if zone and counts[zone] == 1
        }

    def objection(self, state: State, clicks: Sequence[str]) -> Phrase:
        """The rule against the likeliest move that these clicks stand for."""
        legal, reasons = by_name(play_of(state).legal), []
        for name in sorted(self._targets, key=lambda name: name not in legal):
            if (words := self._filled(self._targets[name], clicks)) is not None:
                try:
                    state.find(" ".join([name, *words]))
                except IllegalMove as error:
                    reasons.append(phrase_of(error))
        return reasons[0] if reasons else ("No move can be made with that just now.",)

    def _filled(self, targets: Sequence[_Target], clicks: Sequence[str]) -> list[str] | None:
        """A move's choices from all of the clicks, and anything at all for those left unmade."""
        left, words = list(clicks), []
        for target in targets:
            shape = target.shape
            fitting = [(click, word) for click in left if (word := _word_in(target, click))]
            for click, word in fitting if shape.is_group else fitting[:1]:
                if target.kind != "implied":
                    left.remove(click)
                words.append(word)
            if not fitting and target.kind == "card":
                seen = [card.name for pile in target.piles for card in pile.cards if card]
                words += seen[:1]
            elif not fitting:
                words.append(word_of(shape, next(iter(shape.offers), 0), self._rules.notation))
        return None if left else words


def _around(family: Family, move: Move, rules: Rules) -> list[str]:
    """The text before the counted choice, and the text after it."""
    shape, picks = family.shape, picks_of(family.shape, move._row)
    words = [
        [word_of(choice, number, rules.notation) for number in numbers]
        for choice, numbers in zip(shape.choices, picks, strict=True)
    ]
    before, after = (
        chain(*each) for each in (words[: family.position], words[family.position + 1 :])
    )
    return [" ".join([move.name, *before]), " ".join(after)]


def _lies_in(card: ChoiceShape, slot: ChoiceShape) -> bool:
    """Whether the cards on offer come from the slot that has been chosen, and no other zone."""
    source = unfiltered(card.choice.source)
    names_a_zone = any(isinstance(node, ZoneValue | Listing) for node in walk(source))
    return slot.choice.local in locals_read(source) and not names_a_zone


def _is_mover(owner: Value | None) -> bool:
    if isinstance(owner, Call) and owner.builtin.name == "team":
        owner = owner.arguments[0]
    return owner is None or (isinstance(owner, LocalValue) and owner.local.name == "player")


def _drawn_from(steps: Steps) -> Zone | None:
    """The table's pile whose top card these steps always take, for the mover or the table."""
    for step in steps:
        match step:
            case Perform(procedure=procedure) if zone := _drawn_from(procedure.body):
                return zone
            case Deal(source=ZoneValue(zone=zone, slot=None), target=ZoneValue(owner=owner)) if (
                not zone.per and _is_mover(owner)
            ):
                return zone
            case Transfer(cards=taken) | Assign(value=taken) | Let(value=taken):
                if isinstance(taken, Listing) and len(taken.items) == 1:
                    taken = taken.items[0]
                if isinstance(taken, Call) and taken.builtin.name == "top":
                    for node in walk(taken):
                        if isinstance(node, ZoneValue) and not node.zone.per:
                            return node.zone
    return None


def _destination(steps: Steps, targets: Sequence[_Target]) -> Zone | None:
    """The zone to which a move first takes cards, if it names it or has it chosen."""
    to = next((step.target for step in walk(steps) if isinstance(step, Transfer)), None)
    if isinstance(to, LocalValue):
        chosen = (each for each in targets if each.shape.choice.local is to.local)
        return next((pile.place.zone for each in chosen for pile in each.piles), None)
    return to.zone if isinstance(to, ZoneValue) else None


def _word_in(target: _Target, click: str) -> str | None:
    """What is typed for a click, if it lies where this choice is made."""
    key, _, word = click.partition("#" if target.kind == "position" else "|")
    pile = next((pile for pile in target.piles if key_of(pile.place) == key), None)
    if target.kind in ("slot", "implied"):
        return str(pile.place.label) if pile else None
    return word if pile or (target.kind == "card" and not target.piles) else None


def _on_button(shape: ChoiceShape, value: Plain) -> str | Json:
    if value is None and -1 in shape.spellings:
        return shape.spellings[-1]
    if isinstance(value, Card):
        return {"card": value.name}
    if value is not None and shape.kind.kind in (Kind.SEAT, Kind.SUIT):
        return {shape.kind.kind.value: value}
    return f"Team {value}" if shape.kind.kind is Kind.TEAM else word_for(value)


def _title_of(target: _Target) -> str:
    return title(target.shape.choice.local.name)


def _need(target: _Target) -> Json:
    return {
        "title": _title_of(target),
        "kind": target.kind,
        "piles": [key_of(pile.place) for pile in target.piles],
        "several": target.shape.is_group and target.shape.exact != 1,
    }
