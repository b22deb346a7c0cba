"""The editor's parts against the shipped games, which use all of the language."""

import random
import re
import shutil

import pytest

from rulerun.diagnostics.source import Source
from rulerun.editor.analysis import analysed
from rulerun.editor.completion import completions
from rulerun.editor.descriptions import hover_text
from rulerun.editor.symbols import NotRenamed, Symbol
from rulerun.syntax.sources import scenarios_beside, shipped_games
from support.long import LONG, only_long

SOME = ["napoleon_misere", "quayside", "hanabi", "bridge", "holdem", "klondike", "gin_rummy"]


@pytest.mark.long
@pytest.mark.parametrize("name", ["napoleon", *SOME] if LONG else ["napoleon"])
def test_each_word_of_a_game_can_be_hovered_over_and_is_offered_where_it_stands(name):
    path = shipped_games()[name].resolve()
    analysis, source = analysed(path, {}), Source(str(path), path.read_text("utf-8"))
    own = [each for at, each in analysis.mentions.items() if at.path == path]
    assert all(hover_text(each, analysis).startswith(each.span.text) for each in own)
    code = [whole for whole in analysis.code_read if whole.source == source]
    uses = [
        each.span
        for each in own
        if each.declared_at != each.span
        and re.fullmatch(r"[^\W\d]\w*", each.span.text)
        and any(whole.start <= each.span.start < whole.end for whole in code)
    ]
    for word in random.Random(1).sample(uses, 12 if LONG else 4):
        assert word.text in [each.label for each in completions(source, word.end, {})[1]], word


@only_long
@pytest.mark.parametrize("name", ["napoleon", "quayside", "cheat"])
def test_each_name_of_a_game_is_renamed_whole_unless_a_shipped_library_has_it(name, tmp_path):
    game = shipped_games()[name]
    for file in filter(None, [game, scenarios_beside(game), *game.parent.glob(f"{name}.csv")]):
        shutil.copy(file, tmp_path)
    path = (tmp_path / game.name).resolve()
    analysis, renamed = analysed(path, {}), 0
    own = [span for span in analysis.names.spans.values() if analysis.place(span).path == path]
    for span in random.Random(1).sample([each for each in own if each.text], 8):
        try:
            renamed += bool(
                Symbol(analysis.mention_at(path, span.start), path, {}, []).renamed("zz")
            )
        except NotRenamed as error:
            assert "rulerun's own" in str(error) or span.text == "deals"
    assert renamed
