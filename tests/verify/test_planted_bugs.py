"""Rule bugs planted in the shipped games: `rulerun test` catches each, at the right line."""

import json
import shlex
from pathlib import Path

import pytest

from support.authoring import found_by_tests, write
from support.commands import rulerun_command as command
from support.games import edited, sketch
from support.long import some_of

pytestmark = pytest.mark.usefixtures("in_empty_folder")

# The game, the text and what it becomes, the code, and the text of the line to blame.
BUGS = {
    "a dead end": (
        "napoleon",
        ("        if_able: #", "        require: #"),
        "no-legal-move",
        "    moves:\n      play:",
    ),
    "an endless loop": (
        "robbery",
        ("lay(min(length, count(pile)))", "lay(0)"),
        "endless",
        "while: count(fighters)",
    ),
    "bidding that never closes": (
        "napoleon",
        ("turns: everyone from dealer", "turns: around from dealer until standing_bid > napoleon"),
        "truncated",
        "turns: around",
    ),
    "a lost payment": (
        "napoleon",
        ("pay treasure from declarer.money to treasure", "declarer.money -= treasure"),
        "invariant",
        "money adds up",
    ),
    "a dead branch": (
        "napoleon",
        ("(fine) if for_treasure:", "(fine) if contract == napoleon:"),
        "never-reached",
        "if contract == napoleon",
    ),
    "an empty stock at six players": (
        "napoleon",
        (": leader = declarer\n", ": leader = declarer\n      - deal 6 from stock to discards\n"),
        "empty",
        "deal 1 from stock to hand",
    ),
    "a declarer never set": ("napoleon", ("      - end deal\n", ""), "none", "turns: declarer"),
    "division by zero": (
        "napoleon",
        ("payment: contract * stake", "payment: contract * stake / declarer.tricks"),
        "division-by-zero",
        "payment: contract",
    ),
    "a wrong bound": (
        "robbery",
        ("bounds: 0..count(pack)", "bounds: 1..count(pack)"),
        "out-of-bounds",
        "bounds: 1",
    ),
    "a wrong comparison": (
        "napoleon",
        ("height(level) > height", "height(level) >= height"),
        "scenario",
        "- legal: pass, bid 3",
    ),
}  # fmt: skip
# Endless bidding also breaks "only the dealer bids twice".
ALSO_FOUND = {"bidding that never closes": ["invariant"]}


def line_of(text, words):
    return text.count("\n", 0, text.index(words)) + 1


@some_of("bug", BUGS, 4)
def test_a_planted_bug_is_caught(bug):
    game, change, code, culprit = BUGS[bug]
    text = edited(game, *change)
    if code != "scenario":
        text = text.partition("\nscenarios:")[0]
    # Few settings, since each is compiled.
    text = text.replace("players: 2..6\ndefault_players: 4", "players: [3, 2, 6]")
    text = text.replace("players: 2..26", "players: 2")
    found = found_by_tests(text, games=300, step_limit=20_000)
    assert (code, line_of(text, culprit)) in [(each.code, each.line) for each in found]
    assert {each.code for each in found} == {code, *ALSO_FOUND.get(bug, [])}
    if "six players" in bug:
        assert "with 6 players" in found[0].notes[0]


SLOW_FUSE = sketch("""
    players: 3..4
    variables: {heat: {seen_by: everyone}}
    phases:
      main:
        repeat: 40
        turns: everyone
        moves:
          wait:
          rest:
          stoke: {do: heat += 1}
    invariants:
      cool: heat < 3
""")


def replay_of(ran):
    (line,) = [line for line in ran.out.splitlines() if "to see it: " in line]
    program, *arguments = shlex.split(line.partition("to see it: ")[2])
    assert program == "rulerun"
    return Path(arguments[1]), command(*arguments)


def test_a_failure_is_shrunk_saved_and_shown_again_by_the_command_that_is_printed():
    ran = command("test", write("my game.yaml", SLOW_FUSE))
    assert (ran.status, "with 3 players, after 3 moves" in ran.out) == (1, True)
    assert command("test", "my game.yaml") == ran
    Path("my game.yaml").unlink()
    record, again = replay_of(ran)
    assert list(Path("rulerun-failures").iterdir()) == [record]
    assert json.loads(record.read_bytes())["moves"] == ["stoke"] * 3
    assert (again.status, again.out.splitlines()[-1].strip()) == (1, "heat = 3")
    assert again.err.splitlines()[0] in ran.out.splitlines()


@pytest.mark.parametrize(
    ("loop", "outcome"),
    [
        ("until: stock is empty, do: pause", "endless"),
        ("while: true, do: shuffle table", "truncated"),
    ],
)
def test_the_record_of_a_game_that_does_not_end_is_short(loop, outcome):
    text = sketch(f"players: 2\nphases: {{a: {{do: deal 2 from stock to table}}, b: {{{loop}}}}}")
    ran = command("test", write("game.yaml", text), "--failures", "kept", "--step-limit", 50_000)
    record, again = replay_of(ran)
    assert (record.parent.name, again.status, outcome in again.out) == ("kept", 0, True)
    assert len(again.out.splitlines()) < 1_000


def test_a_failure_is_reported_even_if_its_record_cannot_be_saved():
    write("taken", "a file")
    ran = command("test", write("game.yaml", SLOW_FUSE), "--failures", "taken/inside")
    assert (ran.status, "[invariant]" in ran.out, "could not be saved" in ran.out) == (
        1,
        True,
        True,
    )


@pytest.mark.parametrize(("condition", "setting"), [("n < 9", "n=9"), ("not wild", "wild=true")])
def test_options_are_tried_as_well_as_player_counts(condition, setting):
    options = "options: {n: {default: 1, min: 1, max: 9}, wild: {default: false}}"
    text = sketch(f"players: 2\n{options}\ninvariants: {{tame: {condition}}}")
    (found,) = [each for each in found_by_tests(text) if each.severity == "error"]
    assert setting in found.notes[0]
