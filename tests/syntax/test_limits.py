"""Past each stated limit there is a refusal that names it, and up to it there is none."""

import json
import re

import pytest

import rulerun
from rulerun.api.records import record_text
from rulerun.diagnostics import limits
from support.authoring import checked, write
from support.games import ROOT, game_of, sketch
from support.long import some_of
from support.oversized import OVERSIZED

pytestmark = pytest.mark.usefixtures("in_empty_folder")


@some_of("name", OVERSIZED, 4)
def test_a_definition_past_a_limit(name):
    words, files = OVERSIZED[name]
    first, *_ = [write(path, text.encode()) for path, text in files().items()]
    (found,) = rulerun.check_definition(first)
    assert (found.code, words in found.message) == ("limit", True)


@pytest.mark.parametrize(
    "text",
    [
        "#" * (limits.FILE_BYTES - 1_000),
        "about: " + "x" * limits.TEXT_LENGTH,
        "players: 100\nranks: 1..250",
        "win:\n  highest: " + "(" * 58 + "1" + ")" * 58,
        "win: {highest: r29}\nrules:\n  r0: 1\n"
        + "".join(f"  r{n + 1}: r{n}\n" for n in range(29)),
    ],
    ids=["size", "value", "players and cards", "expression", "rules"],
)
def test_a_definition_at_a_limit(text):
    assert rulerun.load(write("game.yaml", sketch(text))).start(0).outcome == "finished"


ROWS = {
    "A definition, with all the files that it draws on": "FILE_BYTES",
    "Files in one definition": "FILES",
    "Depth of `extends`": "EXTENDS_DEPTH",
    "Names in brackets that one file's paths go through": "NAMES_FOLLOWED",
    "YAML nesting": "NESTING",
    "Keys and values in a definition, with aliases expanded": "NODES",
    "One value, such as `about`": "TEXT_LENGTH",
    "An expression": "EXPRESSION_LENGTH EXPRESSION_DEPTH",
    "A chain of names that use one another": "RULE_DEPTH",
    "Mistakes reported for one definition": "DIAGNOSTICS",
    "Cards": "CARDS",
    "Words in a card's name": "NAME_WORDS",
    "Effects running inside one another": "EFFECT_DEPTH",
    "Players": "PLAYERS",
    "Zones, counting each owner's and each slot": "ZONES",
    "Slots in a zone, for each owner": "SLOTS",
    "A list that is kept or sorted": "LIST_LENGTH LEAST_LIST_ROOM",
    "[Groups](groups.md#limits) that are joined, built or told apart": "GROUPS",
    "An `arrangement`": "ARRANGED_CARDS ARRANGING_TRIES",
    "Legal moves at one decision": "MOVES COUNTED_MOVES",
    "A game's state": "STATE_WORDS",
    "Working memory": "SCRATCH_WORDS",
    "A game with its rules written out in full": "INSTRUCTIONS LOOP_DEPTH BLOCK_DEPTH",
    "Sampling": "SAMPLE_STEPS SEARCH_FINDING_STEPS SAMPLE_STOPS SAMPLE_FACTS",
    "A bot's search": "SIMULATIONS",
    "Learning": "LEARNING_PLAYERS LEARNING_DECISIONS QUICK_EFFORT DEFAULT_EFFORT EFFORT "
    "CACHED_POLICIES POLICY_BYTES",
    "A report's trainings": "MOST_TRAININGS REPORT_EFFORT",
    "A [batch](adapters.md#batches)": "BATCH_BYTES REDEALS",
    "A record": "RECORD_BYTES RECORD_VALUES",
    "Games that go on": "STEPS WORK",
}


def test_each_limit_is_in_its_place_on_the_page(real_effort):
    page = (ROOT / "docs" / "limits.md").read_text("utf-8")
    _, *rows = re.findall(r"(?m)^\| (.*) \| (.*) \|$", page)
    rows.append(page.partition("Games that go on")[1:])
    stated = {what: re.findall(r"\d[\d,]*\d", text) for what, text in rows}
    assert stated == {
        what: [f"{getattr(limits, name):,}" for name in names.split()]
        for what, names in ROWS.items()
    }
    listed = {*" ".join(ROWS.values()).split(), "SMALLEST", "LARGEST"}
    assert listed == {name for name in vars(limits) if name.isupper()}


def score(expression):
    return f"win:\n  highest: {expression}\n"


def brackets(count, inner="1"):
    return "(" * count + inner + ")" * count


def chain(rules, last):
    links = "".join(f"  r{n}: r{n + 1}\n" for n in range(1, rules))
    return f"{score('r1')}rules:\n{links}  r{rules}: {last}\n"


ROW = "zones: {stock: {ordered: true}, hand: {per: player}, row: {per: player, slots: %d}}"
STEP = "variables: {v: {start: 0}}\nphases:\n  a:\n    do: v = %s"
OPTION = "options: {o: {default: 1}}\nvariables: {v: {start: o}}"
EDGES = {
    "slots": (limits.SLOTS, lambda n: ROW % n),
    "brackets": (limits.EXPRESSION_DEPTH, lambda n: score(brackets(n))),
    "operators": (limits.EXPRESSION_DEPTH, lambda n: score("1 + " * n + "1")),
    "a call": (limits.EXPRESSION_DEPTH, lambda n: score(brackets(n - 2, "count(table)"))),
    "a property": (
        limits.EXPRESSION_DEPTH,
        lambda n: score(f"count({brackets(n - 3, 'dealer.hand')})"),
    ),
    "a step": (limits.EXPRESSION_DEPTH, lambda n: STEP % brackets(n - 2)),
    "rules": (limits.RULE_DEPTH, lambda n: chain(n, "1")),
    "rules and a zone": (limits.RULE_DEPTH, lambda n: chain(n - 1, "count(table)")),
    "rules, a variable and an option": (limits.RULE_DEPTH, lambda n: chain(n - 2, "v") + OPTION),
}


@pytest.mark.parametrize("name", EDGES)
def test_a_limit_is_counted_as_the_page_says(name):
    limit, text = EDGES[name]
    assert rulerun.load(write("game.yaml", sketch(text(limit)))).start(0).outcome == "finished"
    with pytest.raises(rulerun.DefinitionError, match=rf"{limit:,}.*\[limit\]"):
        rulerun.load(write("game.yaml", sketch(text(limit + 1))))


def test_deep_expressions_along_a_chain_are_refused():
    text = re.sub(r"(?m)(: r\d+)$", r"\1" + " + 1" * 50, chain(20, "count(table)"))
    with pytest.raises(rulerun.DefinitionError, match="how deeply rules may use rules"):
        rulerun.load(write("game.yaml", sketch(text)))


def test_extends_in_a_circle():
    write("other.yaml", "extends: game.yaml")
    (found,) = checked("extends: other.yaml")
    assert (found.code, "game.yaml → other.yaml → game.yaml" in found.message) == (
        "recursion",
        True,
    )


def with_sources(*texts):
    return lambda record: record | {"sources": [{"name": "a", "text": each} for each in texts]}


@pytest.mark.parametrize(
    ("damage", "words"),
    [
        (lambda record: record | {"name": "x" * limits.RECORD_BYTES}, "30,000,000 bytes"),
        (lambda record: record | {"moves": [0] * limits.RECORD_VALUES}, "3,000,000 values"),
        (with_sources(*[""] * 51), "limit of 50 "),
        (with_sources("#" * 2_000_001), "2,000,000"),
        (with_sources(OVERSIZED["aliases"][1]()["game.yaml"]), "20,000 keys and values"),
        (lambda record: record | {"seats": ["human"] * 101}, "limit of 100 "),
        (lambda record: record | {"players": 10**7}, "2 to 4 players"),
        (lambda record: record | {"step_limit": 10**30}, "63 bits"),
    ],
)
def test_a_record_past_a_limit(damage, words):
    record = damage(json.loads(record_text(game_of(sketch("")).start(0))))
    with pytest.raises(rulerun.RecordError, match=words):
        rulerun.load_record(write("game.json", json.dumps(record).encode()))
