"""The pack in words: its cards, their order and copies, and the values that tables give them."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import TypeVar

from rulerun.diagnostics.errors import RulerunError
from rulerun.diagnostics.phrases import counted, listed, one_line
from rulerun.engine.notation import Card, Notation, word_for
from rulerun.engine.settings import fixed_value
from rulerun.model.deck import Deck, Face, Property
from rulerun.model.program import live_part, locals_read, walk
from rulerun.model.setup import Setup
from rulerun.model.types import CARD, RANK, SUIT, TRUTH
from rulerun.model.values import Call, Formula, FormulaCall, Literal, Lookup, Value
from rulerun.narration.wording import title

_Group = TypeVar("_Group")
_MOST = 120
"""Names in one list."""


def _all_of(words: Iterable[str]) -> str:
    return listed(words, "and", _MOST)


def _names(deck: Deck, faces: list[int], among: list[int]) -> str:
    """Whole suits and ranks of `among` by their names, and any other cards by theirs."""
    left, words = set(faces), list[str]()
    for side, names in (("suit", [suit.name for suit in deck.suits]), ("rank", deck.ranks)):
        for index, whole in _grouped({f: getattr(deck.faces[f], side) for f in among}).items():
            if index >= 0 and len(whole) > 1 and left >= set(whole):
                left -= set(whole)
                words.append(names[index])
    return _all_of([*words, *(deck.faces[face].name for face in sorted(left))])


def _grouped(by_face: dict[int, _Group]) -> dict[_Group, list[int]]:
    groups: dict[_Group, list[int]] = {}
    for face, group in by_face.items():
        groups.setdefault(group, []).append(face)
    return groups


def cards(setup: Setup) -> Iterator[str]:
    """A sentence or two for each part of the pack."""
    deck, copies = setup.program.deck, Counter(setup.pack)
    parts = {at: face.part for at, face in enumerate(deck.faces) if not face.is_listed}
    for faces in _grouped(parts).values():
        if any(copies[face] for face in faces):
            yield _part(deck, faces, copies)
    if _reorders(setup):
        yield "The rules give some cards another rank or value."


def listed_cards(setup: Setup) -> Iterator[tuple[str, str]]:
    """The name of each of the `cards` in this pack, and its copies, properties and text."""
    for card, copies in Counter(Notation(setup).cards).items():
        if card.is_listed:
            facts = ["1 copy" if copies == 1 else f"{copies} copies", *facts_of(card)]
            yield card.name, f"{'; '.join(facts).removesuffix('.')}. {card.text}".strip()


def facts_of(card: Card | Face) -> list[str]:
    """`cost 3`, for each property that it is given."""
    return [f"{title(name)} {_worded(each)}" for name, each in dict(card.properties).items()]


def _worded(value: Property) -> str:
    return ", ".join(value) or "none" if isinstance(value, tuple) else word_for(value)


def _part(deck: Deck, faces: list[int], copies: Counter[int]) -> str:
    held = [deck.faces[face] for face in faces if copies[face]]
    ranks, suits = (dict.fromkeys(getattr(f, side) for f in held) for side in ("rank", "suit"))
    text = f"{counted(sum(copies[face] for face in faces), 'card')}: "
    text += " ".join(deck.ranks[rank] for rank in sorted(ranks))
    if len(ranks) > 1:
        text += " (from low to high)"
    if names := [deck.suits[suit].name for suit in suits if suit >= 0]:
        text += f" in {_all_of(names)}"
    grid = [f for f in faces if deck.faces[f].rank in ranks and deck.faces[f].suit in suits]
    groups = _grouped({face: copies[face] for face in grid})
    usual = max(filter(None, groups), key=lambda count: len(groups[count]))
    sentences = [text if usual == 1 else f"{text}, {usual} copies of each"]
    for count in sorted(groups.keys() - {usual}):
        how = {0: "Without", 1: "Only one copy of"}.get(count, f"But {count} copies of")
        sentences.append(f"{how} {_names(deck, groups[count], grid)}")
    return ". ".join(sentences) + "."


def _reorders(setup: Setup) -> bool:
    """Whether a rule works a card's place out from its `order`, as a game with bowers does."""
    calls = (node for node in walk(setup.program.flow) if isinstance(node, FormulaCall))
    for rule in {call.formula for call in calls}:
        if [each.type for each in rule.parameters] == [CARD] and rule.body.type != TRUTH:
            _, *parts = walk(rule.body, into_rules=False)
            if any(isinstance(part, Call) and part.builtin.name == "order" for part in parts):
                return True
    return False


def values(setup: Setup) -> Iterator[tuple[str, str]]:
    """The name of each table, and what it gives the cards of this pack."""
    deck, faces = setup.program.deck, sorted(set(setup.pack))
    properties = {name for face in deck.faces for name, _ in face.properties}
    for table in (each for each in setup.program.declarations if each.name not in properties):
        if isinstance(table, Formula) and isinstance(table.body, Lookup):
            found = _values_of(setup, table, table.body, faces)
            by_rank = sorted(faces, key=lambda face: deck.faces[face].rank)
            groups = _grouped({face: found[face] for face in by_rank})
            usual = max(groups, key=lambda value: len(groups[value]))
            has_rest = 2 * len(groups[usual]) > len(faces)
            rows = [
                f"{_names(deck, group, faces)} = {value}"
                for value, group in groups.items()
                if value != usual or not has_rest
            ]
            if has_rest:
                rows.append(f"{'any other' if rows else 'every'} card = {usual}")
            yield table.name, "; ".join(rows) + "."


def _values_of(setup: Setup, table: Formula, lookup: Lookup, faces: list[int]) -> dict[int, str]:
    """A value that depends on play, or that cannot be worked out, is given as it is written."""
    found: dict[int, str] = {}
    for row, group in _grouped({face: lookup.rows[face] for face in faces}).items():
        written = lookup.values[row]
        for face in group:
            if face != group[0] and not locals_read(written):
                found[face] = found[group[0]]
                continue
            found[face] = one_line(written.span.text)
            if live_part(written) is None:
                card = Literal(CARD, written.span, face)
                rule = Formula(table.name, table.span, table.parameters, written)
                with suppress(RulerunError):
                    call = FormulaCall(written.type, written.span, rule, (card,))
                    found[face] = _spelt(setup.program.deck, written, fixed_value(setup, call))
    return found


def _spelt(deck: Deck, value: Value, number: int) -> str:
    words = {
        TRUTH: ("no", "yes"),
        SUIT: [suit.name for suit in deck.suits],
        RANK: deck.ranks,
        CARD: [face.name for face in deck.faces],
    }.get(value.type, value.type.words)
    if not words:
        return str(number)
    return words[number] if number >= 0 else "none"
