"""Past each stated limit there is a refusal that names it, and up to it there is none."""

import json

import pytest

import rulerun
from rulerun.api.records import record_text
from rulerun.diagnostics import limits
from support.authoring import checked, write
from support.games import game_of, sketch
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
