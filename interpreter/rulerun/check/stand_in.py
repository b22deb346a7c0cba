"""Fits the pack of the game that stands in for any to the library that is checked alone.

A library may name the ranks, suits and cards of its games. So a word that means nothing else is
tried as a rank and card, then as a suit, and is a mistake only if it fits as neither.
"""

import json
import re
from collections.abc import Iterable
from dataclasses import replace

from rulerun.check.game import check_game
from rulerun.diagnostics.phrases import nearest
from rulerun.diagnostics.report import Diagnostic, Report
from rulerun.diagnostics.source import Source
from rulerun.model.values import Builtin
from rulerun.syntax.document import Document
from rulerun.syntax.nodes import Mapping, Scalar, as_mapping, copied
from rulerun.syntax.paths import DECLARATIONS, short_name
from rulerun.syntax.reader import Budget, read_tree

_ROUNDS = 5
"""One word's mistake may hide another's, and each word has two tries."""


def with_fitting_pack(library: Document, builtins: Iterable[Builtin]) -> Document:
    _complete_tables(library.root)
    names = [short_name(key) for each in DECLARATIONS for key in library.root.mapping(each).pairs]
    names += [each.text for each in library.root.mapping("deck").scalars("suits")]
    tries: dict[str, str] = {}
    for _ in range(_ROUNDS):
        before = dict(tries)
        for error in _errors(_with_words(library, tries), builtins):
            word = error.span.text
            if word in before:
                tries[word] = "suit" if before[word] == "rank" else "mistake"
            elif error.code == "unknown-name" and _may_be_of_pack(word, names):
                tries[word] = "rank"
        if tries == before:
            break
    return _with_words(library, tries)


def _may_be_of_pack(word: str, names: list[str]) -> bool:
    is_word = re.fullmatch(r"[\w♣♦♥♠]+", word) is not None and word not in ("player", "card", "it")
    return is_word and not (word[0].islower() and nearest(word, names))


def _errors(library: Document, builtins: Iterable[Builtin]) -> list[Diagnostic]:
    report = Report()
    check_game(library, builtins, report)
    return [each for each in report.diagnostics if each.severity == "error"]


def _complete_tables(root: Mapping) -> None:
    """Which cards a table must cover is for each game to say."""
    for name, table in root.mapping("tables"):
        if isinstance(table, Mapping) and table.pairs and "else" not in table:
            table.put(Scalar("else", name.span), next(iter(table))[1])


def _with_words(library: Document, tries: dict[str, str]) -> Document:
    root = as_mapping(copied(library.root))
    ranks, suits = ([w for w in tries if tries[w] == kind] for kind in ("rank", "suit"))
    parts: dict[str, object] = {"ranks": {"ranks": ranks}} if ranks else {}
    if suits:
        lettered = {suit: {"letter": f"_{number}"} for number, suit in enumerate(suits)}
        parts["suits"] = {"suits": lettered, "ranks": [each.text for each in root.scalars("ranks")]}
    text = json.dumps({"extra": parts}, ensure_ascii=False)
    extra = read_tree(Source("(a stand-in pack)", text), Report(), Budget())
    root.mapping("deck").put(*extra.pairs["extra"])
    return replace(library, root=root)
