"""Misspell a word of Napoleon: it is reported, mostly on its line, or no game changes."""

import random
import re
from collections import Counter

import pytest

import rulerun
from support.authoring import checked
from support.games import edited, names, walk
from support.long import LONG, only_long

pytestmark = [pytest.mark.long, pytest.mark.usefixtures("in_empty_folder")]

TEXT = edited("napoleon")
WORDS = list(re.finditer(r"[^\W\d]\w*", TEXT))
SETTINGS = [(4, {}), (3, {"ante": "all", "dealer_overcall": "equal", "stake": 7})]


def misspelt(word, chooser):
    """With two letters swapped, or one doubled, dropped or replaced."""
    at = chooser.randrange(len(word))
    head, letter, tail = word[:at], word[at], word[at + 1 :]
    slips = [tail[:1] + letter + tail[1:], letter * 2 + tail, tail, "x" + tail]
    return chooser.choice([head + each for each in slips if head + each not in (word, "")])


def games(path):
    """All that happens in a few games, and who sees it, less the words that are said."""
    told = []
    for players, options in SETTINGS:
        game = rulerun.load(path, players, options)
        told += [names(game.pack), game.options, game.score_bounds]
        for seed in range(6):
            for state in walk(game.start(seed), seed):
                told += [state.to_move, names(state.legal_moves()), state.scores]
        midway = state.rewound(state.move_count // 2).view(0)
        told += [state.winners, midway["zones"]]
    return told


def verdict(word, chooser, original):
    text = TEXT[: word.start()] + misspelt(word[0], chooser) + TEXT[word.end() :]
    line = TEXT.count("\n", 0, word.start()) + 1
    found = checked(text)
    if found:
        here = any((each.file, each.line) == ("game.yaml", line) for each in found)
        return "on its line" if here else "elsewhere"
    return "harmless" if games("game.yaml") == original else "silently wrong"


@only_long
def test_no_misspelling_is_silently_wrong():
    original = games("napoleon")
    # Half the file is prose, where a slip costs the most time and shows the least.
    rules = [word for word in WORDS if word.start() > TEXT.index("\nplayers:")]
    sample = WORDS if LONG else random.Random(0).sample(rules, 12)
    verdicts = [(verdict(word, random.Random(word.start()), original), word) for word in sample]
    counts = Counter(kind for kind, _ in verdicts)
    print(dict(counts), [word for kind, word in verdicts if kind == "elsewhere"])
    assert [word for kind, word in verdicts if kind == "silently wrong"] == []
    assert counts["on its line"] >= 0.9 * (counts["on its line"] + counts["elsewhere"]) > 0


def test_the_comparison_sees_a_changed_rule():
    assert checked(edited("napoleon", "contract * stake", "contract + stake")) == []
    assert games("game.yaml") != games("napoleon")
