"""Tables that tell the observer's routines about one game. `routines.memory.Plan` lists them."""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import accumulate, pairwise

from rulerun.diagnostics import limits
from rulerun.engine.actions import DIGITS, Actions
from rulerun.engine.moves import word_of
from rulerun.engine.notation import Notation
from rulerun.model.setup import Place, Setup
from rulerun.model.shapes import ChoiceShape, Decision, MoveShape
from rulerun.model.types import CARD
from rulerun.observing.layout import Layout
from rulerun.observing.routines.memory import Told, Way
from rulerun.views.sight import is_shown


def viewers(setup: Setup) -> list[list[int]]:
    """The seats that each is: its own, and for the onlooker none."""
    return [*([seat] for seat in range(setup.players)), []]


class Plan:
    def __init__(self, setup: Setup, decisions: Sequence[Decision]) -> None:
        self._setup, self._notation = setup, Notation(setup)
        self._actions = Actions(decisions, self._notation)
        self.layout = Layout(setup, self._notation, decisions, self._actions)
        parts = self.layout.parts
        self._words = {word: at for at, word in enumerate(parts["last_move"].labels)}
        self.lists: dict[str, list[int]] = defaultdict(list)
        self._add_cards()
        self._add_decisions(decisions)
        self.numbers = {
            **{f"{n}_at": parts[n].start for n in ("seat", "to_move", "begun", "last_move")},
            "viewers": setup.players + 1,
            "actions": len(self._actions.names),
            "kinds": max(self.lists["kind"]) + 1,
            "size": self.layout.size,
            "least": max(setup.score_bounds[0], -limits.LARGEST),
            "most": setup.score_bounds[1],
            "most_redeals": limits.REDEALS,
            "has_marks": int(bool(setup.shown_marks)),
            "words": len(self._words),
            "numeric_words": len(self.lists["numeric_word"]),
        }
        self.longest = self._actions.longest

    def _add(self, **entries: int) -> None:
        for name, entry in entries.items():
            self.lists[name].append(int(entry))

    def _add_cards(self) -> None:
        setup, lists = self._setup, self.lists
        kinds = {card.name: 0 for card in self._notation.cards}
        kinds = {name: at for at, name in enumerate(kinds)}
        lists["kind"] = [kinds[card.name] for card in self._notation.cards]
        for seats in viewers(setup):
            lists["sees"] += (
                int(is_shown(setup, p.zone, p.owner or 0, seats)) for p in setup.places
            )
        for place in setup.places:
            starts = {f"{name}_at": self._start(name, place) for name in ("size", "cards", "depth")}
            self._add(**starts, seen_at=self._start("last_seen", place))

    def _start(self, kind: str, place: Place) -> int:
        part = self.layout.parts.get(f"{kind}.{place.zone.name}")
        return part.start + self.layout.row(place) * (len(part.labels) or 1) if part else 0

    def _add_decisions(self, decisions: Sequence[Decision]) -> None:
        phases, lists = self.layout.parts["phase"], self.lists
        lists["first_shape"] = [*accumulate((len(each.moves) for each in decisions), initial=0)]
        for decision in decisions:
            self._add(phase_at=phases.start + phases.labels.index(decision.ask.phase))
            for shape, is_spread in zip(decision.moves, decision.spread, strict=True):
                self._add_shape(shape, is_spread)
        self._add(first_choice=len(lists["way"]))
        for word, at in self._words.items():
            if re.fullmatch("0|-?[1-9][0-9]*", word) and abs(int(word)) <= limits.LARGEST:
                self._add(numeric_value=int(word), numeric_word=at)

    def _add_shape(self, shape: MoveShape, is_spread: bool) -> None:
        first, name = len(self.lists["way"]), shape.rule.name
        counted = shape.choices[0] if is_spread else shape.counted
        self._add(
            first_choice=first,
            name_action=-1 if shape.choices else self._actions.number(name),
            name_word=self._words[name],
            is_secret=shape.rule.secret,
            is_spread=is_spread,
            counted=first + shape.choices.index(counted) if counted else -1,
        )
        for choice in shape.choices:
            self._add_choice(shape, choice)

    def _add_choice(self, shape: MoveShape, choice: ChoiceShape) -> None:
        values, done = sorted(set(choice.offers)), self._actions.closing(shape, choice)
        self._add(
            way=Way.GROUP if choice.is_group else Way.AMOUNT if choice.is_amount else Way.ONE,
            told=_told(choice),
            offset=choice.offset,
            exact=choice.exact or -1,
            done=-1 if done is None else done,
            is_dense=all(before + 1 == after for before, after in pairwise(values)),
            first_value=len(self.lists["value"]),
        )
        for value in values:
            word = word_of(choice, value, self._notation)
            action = self._actions.piece(shape, choice, word)
            self._add(value=value, action=action, word=self._words[word])
        for digit in DIGITS if choice.is_amount else ():
            self._add(
                value=abs(int(digit)), action=self._actions.piece(shape, choice, digit), word=0
            )


def _told(choice: ChoiceShape) -> Told:
    if choice.choice.secret:
        return Told.NOTHING
    return Told.CARDS_IN_SIGHT if choice.kind == CARD and not choice.choice.public else Told.ALL
