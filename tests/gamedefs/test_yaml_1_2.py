"""What we ship and teach is YAML 1.2, which editors read, though PyYAML reads 1.1."""

import re

import pytest
import yaml

from support.authoring import outcome_of_tests
from support.games import ROOT

# The fragments hold mistakes on purpose, and tests/compat is as past releases wrote it.
FILES = [
    *ROOT.glob(".*.yaml"),
    *(ROOT / "gamedefs").rglob("*.yaml"),
    *(ROOT / "interpreter").rglob("*.yaml"),
    *(ROOT / "tests" / "games").glob("*.yaml"),
]
PAGES = [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]
LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


def is_bare_indicator(event):
    is_plain = isinstance(event, yaml.ScalarEvent) and not event.style
    return is_plain and event.value in ("-", "?", ":")


def forbidden_lines(text):
    """Where a plain scalar in brackets is only an indicator, which 1.2's ns-plain-first forbids."""
    lines, in_flow = [], [False]
    for event in yaml.parse(text, LOADER):
        if isinstance(event, yaml.CollectionStartEvent):
            in_flow.append(event.flow_style)
        elif isinstance(event, yaml.CollectionEndEvent):
            in_flow.pop()
        elif in_flow[-1] and is_bare_indicator(event):
            lines.append(event.start_mark.line + 1)
    return lines


def test_shipped_files_are_yaml_1_2():
    assert len(FILES) > 100
    found = [(path.name, n) for path in FILES for n in forbidden_lines(path.read_text("utf-8"))]
    assert found == []


def test_examples_are_yaml_1_2():
    examples = [
        (path.name, text)
        for path in PAGES
        for text in re.findall(r"(?s)```yaml\n(.*?)```", path.read_text("utf-8"))
    ]
    assert examples
    assert [(name, text) for name, text in examples if forbidden_lines(text)] == []


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("hand: [7D 8B 2B, -]", [1]),
        ("a: 1\ngiven: {hand: [-, 2C, -]}", [2, 2]),
        ('hand: [7D 8B 2B, "-"]', []),
        ("scores: [-30, a - b]", []),
    ],
)
def test_a_bare_dash_is_found(text, lines):
    assert forbidden_lines(text) == lines


@pytest.mark.usefixtures("in_empty_folder")
@pytest.mark.parametrize("dash", ["-", '"-"'])
def test_either_dash_stands_for_any_cards(dash):
    text = f"""
        rulerun: 1
        name: Dashes
        players: 3
        deck: {{suits: [clubs]}}
        ranks: [2..9]
        zones:
          stock: {{ordered: true}}
          hand: {{per: player, seen_by: owner}}
        deal: {{from: stock, to: hand, cards: 1}}
        phases:
          waiting: {{turns: everyone, moves: {{pass: }}}}
        win: {{highest: count(hand)}}
        scenarios:
          only one hand is given:
            given:
              hand: [{dash}, 9C, {dash}]
            steps:
              - expect: 9C in seat(1).hand
              - pass
        """
    cases = outcome_of_tests(text, games=0).cases
    assert any("only one hand is given" in case.name for case in cases)
    assert [each for case in cases for each in case.diagnostics] == []
