"""Whatever is typed, the answer is a list of findings: no traceback, and no hang."""

import json
from contextlib import suppress
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import rulerun
from rulerun.api.records import record_text
from support.authoring import found_by_tests, write
from support.commands import rulerun_command as command
from support.damage import edits, with_expressions
from support.games import ALL_GAMES, ROOT, game_of, played, sketch
from support.long import LONG, only_long

pytestmark = [pytest.mark.long, pytest.mark.usefixtures("in_empty_folder")]

FILES = sorted({*ALL_GAMES.values(), *(ROOT / "gamedefs").rglob("*.yaml")})
GAME = """
teams: 2
players: 2
zones:
  stock: {ordered: true}
  hand: {per: player, seen_by: owner}
  table: {ordered: true, seen_by: everyone}
  row: {slots: 2, seen_by: everyone}
variables:
  points: {per: player, seen_by: everyone}
  mode: {values: [low, high]}
  kept: {type: cards}
phases:
  main:
    turns: everyone
    moves:
      pass:
      play:
        choose:
          card: hand
"""
PLACES = [
    "        do: say {{numbers}} and {{card}}",
    "        do: points = {number}",
    "        do: move {cards} to {zone} if {truth}",
    "        do: deal {number} from stock to {zone}",
    "        do: swap {card} with {card}",
    "        do: kept = {cards}",
    "        do: show {cards} to p for p in {seats}",
    "        do:\n          if {truth}: kept = {cards}\n          else if {truth}: pause",
    "        when: {truth}",
    "          other: {cards} where {truth}\n        refusal: Not that.",
    "          other: {cards}",
    "          group: {groups}",
    "win:\n  highest: {number}",
    "match:\n  deals: {number}",
]


def examples(quick, long):
    return settings(max_examples=long if LONG else quick)


def gives_findings(text):
    for each in found_by_tests(text, games=2, step_limit=2_000):
        assert str(each).startswith(f"{each.file}:{each.line}:{each.column}: {each.severity}: ")
        assert each.span.start <= len(each.span.source.text)


@only_long
@examples(25, 400)
@given(st.sampled_from(FILES).flatmap(lambda path: edits(path.read_text("utf-8"))))
def test_an_edited_definition(text):
    gives_findings(text)


@only_long
@examples(20, 400)
@given(st.sampled_from(PLACES).flatmap(with_expressions))
def test_a_random_expression(rule):
    gives_findings(sketch(GAME + rule))
    # Unlike an author's build, this one has no invariants or coverage.
    with suppress(rulerun.DefinitionError, rulerun.RuleError):
        rulerun.simulate(rulerun.load("game.yaml", step_limit=2_000), 2, 0)


@cache
def record():
    return record_text(played(game_of("napoleon", 2, deals=1), 4), ["human", "random"])


@examples(15, 300)
@given(st.data(), st.sampled_from(["replay", "resume"]), st.booleans())
def test_a_damaged_record(data, verb, in_its_rules):
    if in_its_rules:
        fields = json.loads(record())
        source = data.draw(st.sampled_from(fields["sources"]))
        source["text"] = data.draw(edits(source["text"]))
    write("game.json", json.dumps(fields) if in_its_rules else data.draw(edits(record())))
    ran = command(verb, "game.json")
    assert ran.status == 0 or (ran.status == 1 and "error: " in ran.err)
