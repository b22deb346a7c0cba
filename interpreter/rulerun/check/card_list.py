"""Checks `cards`: their names, and what type each property has."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from rulerun.diagnostics import limits
from rulerun.diagnostics.phrases import quoted
from rulerun.diagnostics.report import Report
from rulerun.model.deck import Property, as_word
from rulerun.syntax.nodes import TRUTHS, Mapping, Node, Scalar, Sequence, as_mapping, is_sound
from rulerun.syntax.terms import keywords
from rulerun.syntax.yaml_mistakes import lacks_colon

_WHOLE = re.compile(r"([-+−]?[0-9]{1,18})(?:[.,]00?)?")
"""A spreadsheet may add decimals. Three of them could as well be thousands."""
_EXPONENT = re.compile("(?<=[0-9])[eE][-+][0-9]+$")
_SEPARATOR = re.compile(r"[,;|/，；、]| [-–—] ")
_BLANK = re.compile(r"(?i)none|[-–—]*")
_SHORT = re.compile(r"\s*(?:[\w'’-]+(?: [\w'’-]+){0,2}\s*)?")
_TAKEN = ("true", "false", "none", "it", "player", "players", "everyone", "dealer", "card")


@dataclass
class Column:
    """One property, across the cards that have it."""

    name: Scalar
    cells: dict[str, Node] = field(default_factory=dict)
    """By the name of the card."""
    values: dict[str, Property] = field(default_factory=dict)


def whole_number(text: str) -> int | None:
    found = _WHOLE.fullmatch(text)
    return int(found[1].replace("−", "-")) if found else None


def is_card_name(name: Scalar, report: Report) -> bool:
    """If not, says why."""
    word = as_word(name.text)
    if not word:
        message = "a card's name needs a letter or a digit"
    elif word in keywords() or word in _TAKEN:
        message = f"{quoted(word)} is a word of the language; give it a capital, or another name"
    elif len(name.text.replace(",", " ").split()) > limits.NAME_WORDS:
        message = f'this is past the limit of {limits.NAME_WORDS} words in a name; use "text"'
        report.error(name.span, "limit", message)
        return False
    else:
        return True
    report.error(name.span, "bad-name", message)
    return False


def read_columns(cards: Mapping, report: Report) -> list[Column]:
    columns: dict[str, Column] = {}
    for name, card in cards:
        for key, node in as_mapping(card):
            word = re.sub("[ -]", "_", key.text)
            if word in ("copies", "text") or not is_sound(node):
                continue
            if not (isinstance(node, Scalar) and _is_missing(key, node, report)):
                column = columns.setdefault(word, Column(Scalar(word, key.span)))
                column.cells[name.text] = node
    for column in columns.values():
        column.values = dict(_values(column, report))
    return list(columns.values())


def _is_missing(key: Scalar, value: Scalar, report: Report) -> bool:
    if value.is_blank and lacks_colon(key):
        message = f"{quoted(key.text)} has no value; inside {{ }}, a list needs [ ] round it, and "
        report.error(
            key.span, "split-at-comma", f"{message}text with a comma needs quotation marks"
        )
    return bool(_BLANK.fullmatch(value.text))


def _values(column: Column, report: Report) -> Iterator[tuple[str, Property]]:
    """Most of the cells decide the type, so that it is the odd one that is blamed."""
    texts = {card: node.text for card, node in column.cells.items() if isinstance(node, Scalar)}
    excused = [card for card, text in texts.items() if text.lower() == "n/a"]
    kinds = Counter(_kind(texts.get(card, "list")) for card in column.cells if card not in excused)
    kind = max(("number", "truth", "word"), key=kinds.__getitem__)
    if kind == "word":
        for card in excused:
            del column.cells[card], texts[card]
        _doubt_numbers(column, texts, report)
        yield from _words(column, texts, report)
        return
    for card, node in column.cells.items():
        text = texts.get(card, "")
        value = whole_number(text) if kind == "number" else TRUTHS.get(text.lower())
        if value is None:
            wanted = "a whole number, such as 3 or 1000" if kind == "number" else "true or false"
            message = f"the {quoted(column.name.text)} of {card} is "
            message += f"{quoted(text) if text else 'a list'}; write {wanted}, or leave it blank"
            report.error(node.span, "bad-value", message)
        else:
            yield card, value


def _doubt_numbers(column: Column, texts: dict[str, str], report: Report) -> None:
    if card := next((card for card in texts if whole_number(texts[card]) is not None), None):
        word = next((text for text in texts.values() if _kind(text) == "word"), "")
        message = f"this is taken as a word, since most of {quoted(column.name.text)} is words, "
        message += f"such as {quoted(word)}; for numbers, leave those blank"
        report.warn(column.cells[card].span, "doubtful-cell", message)


def _kind(text: str) -> str:
    if text.lower() in TRUTHS:
        return "truth"
    has_letters = re.search(r"[^\W\d]", _EXPONENT.sub("", text))
    return "number" if re.search("[0-9]", text) and not has_letters else "word"


def _words(column: Column, texts: dict[str, str], report: Report) -> Iterator[tuple[str, Property]]:
    """Commas make lists, unless half the column or more holds sentences."""
    cells = [_SEPARATOR.split(text) for text in texts.values()]
    short = sum(all(map(_SHORT.fullmatch, pieces)) for pieces in cells)
    has_lists = any(len(pieces) > 1 for pieces in cells) and 2 * short > len(cells)
    if len(texts) == len(column.cells) and not has_lists:
        yield from texts.items()
        return
    for card, node in column.cells.items():
        if isinstance(node, Sequence):
            items = [each.text for each in node.items if isinstance(each, Scalar)]
        else:
            items = _SEPARATOR.split(texts[card])
        words = tuple(word for item in items if (word := item.strip()))
        if words and all(whole_number(word) is not None for word in words):
            message = "a list holds words, not numbers; give each number a property of its own"
            report.error(node.span, "bad-value", message)
        yield card, words
