"""Files as editors and systems save them. Slips within YAML are in tests/check/fragments."""

import os
import subprocess
import sys
import unicodedata

import pytest

import rulerun
from rulerun.api.records import record_text
from support.authoring import checked, places, write
from support.commands import rulerun_command as command
from support.games import names, played, sketch

pytestmark = pytest.mark.usefixtures("in_empty_folder")

GAME = sketch("""
    name: Război
    ranks: [6..10, В, Д, К, Т]
    variables:
      încercări: {seen_by: everyone}
    phases:
      игра:
        turns: everyone
        moves:
          ход:
            choose: {card: hand}
            do:
              - move card to table
              - încercări += 1 if card == Т♠ or card.rank == К
              - >
                say Ход
                {card}.
""")

SAVED = {
    "UTF-8 with a mark": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "UTF-16, big end first": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "no final newline": lambda text: text.rstrip().encode(),
    "document markers": lambda text: f"%YAML 1.2\n---\n{text}...\n".encode(),
    "a closing ---": lambda text: f"{text}---\n".encode(),
    "blank lines": lambda text: text.replace(":\n", ":\n\n  \n").encode(),
    "trailing spaces": lambda text: text.replace("\n", "  \n").encode(),
    "trailing tabs": lambda text: text.replace("\n", "\t\n").encode(),
    "blank lines with tabs": lambda text: text.replace(":\n", ":\n\t\n").encode(),
    "tabs between words": lambda text: text.replace(": ", ":\t").encode(),
    "comments": lambda text: text.replace(":\n", ": # why\n# so\n").encode(),
    "accents apart from their letters": lambda text: unicodedata.normalize("NFD", text).encode(),
}


@pytest.mark.parametrize("how", SAVED)
def test_however_it_is_saved_it_is_the_same_game(how):
    # A numbered game has random seats, which are quick.
    clean = command(write("clean.yaml", GAME), "--seed", 1, "--number", 0)
    assert (clean.status, "Război" in clean.out, "Ход " in clean.out) == (0, True, True)
    assert command(write("saved.yaml", SAVED[how](GAME)), "--seed", 1, "--number", 0) == clean


@pytest.mark.parametrize("how", SAVED)
def test_however_it_is_saved_a_mistake_is_marked_in_its_line(how):
    (found,) = checked(SAVED[how](GAME.replace("card: hand", "card: hnad")))
    assert (found.column, found.span.text) == (24, "hnad")


@pytest.mark.parametrize(("word", "cells"), [("abc", 3), ("大富豪", 6), ("ไพ่", 2)])
def test_a_mistake_is_marked_under_its_word_in_any_script(word, cells):
    (found,) = checked(sketch(f"phases: {{main: 'say {word} {{hnad}}'}}"))
    *_, marks = str(found).split("\n")
    assert marks == "  | " + " " * (len("phases: {main: 'say  {") + cells) + "^^^^"


def test_the_locale_makes_no_difference():
    path = write("game.yaml", GAME)
    environment = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    arguments = [sys.executable, "-m", "rulerun", path, "--seed", "1", "--seats", "random,random"]
    printed = subprocess.run(arguments, env=environment, capture_output=True, check=True).stdout
    assert printed.decode() == command(path, *arguments[4:]).out


@pytest.mark.parametrize(("word", "encoding"), [("Туз", "cp1251"), ("Écarté", "cp1252")])
def test_an_old_encoding_is_refused_with_its_line(word, encoding):
    (found,) = checked(sketch(f"rulerun: 1\nname: {word}").encode(encoding))
    assert (found.line, found.column, found.code) == (2, 7, "encoding")
    assert "save the file as UTF-8" in found.message


@pytest.mark.parametrize(
    ("line", "column", "name"),
    [
        ("\thighest: 1", 1, "tab"),
        ("\u00a0\u00a0highest: 1", 1, "no-break space"),
        ("  \u00a0highest: 1", 3, "no-break space"),
        ("  highest:\u00a01", 11, "no-break space"),
        ("  high\u200best: 1", 7, "zero width space"),
        ("  highest: 1 +\u200b 1", 15, "zero width space"),
        ("  highest: 1 +\u00a01", 15, "no-break space"),
        ("  highest: 2 – 1", 14, "en dash"),
        ("  highest: 1\x07", 13, "control character"),
    ],
)
def test_an_odd_character_is_named(line, column, name):
    (found,) = checked(sketch(f"win:\n{line}"))
    assert (found.line, found.column, found.code) == (2, column, "odd-character")
    assert name in found.message


@pytest.mark.parametrize(
    "ranks", ["2, 3, 10, J", "07, 08, 010", "+2, skip, 1_0", "no, on, off, null", "=, 3:2, 1.0, ~"]
)
def test_ranks_are_text_as_typed(ranks):
    game = rulerun.load(write("game.yaml", sketch(f"ranks: [{ranks}]")))
    assert [card.rank for card in game.pack if card.suit == "clubs"] == ranks.split(", ")


def test_words_that_yaml_would_convert_are_names_and_keys():
    text = sketch("""
        name: no
        options:
          on: {default: off, values: [off, null, =, 3:2]}
          null: {default: yes}
        variables:
          no: {start: 1, labels: {1: off}}
        phases:
          3:2:
            turns: dealer
            moves:
              yes: {when: on == off and null, do: no += 1}
              off:
    """)
    state = (game := rulerun.load(write("game.yaml", text))).start(0)
    assert (game.name, game.options) == ("no", {"on": "off", "null": True})
    assert (state.view(0)["phase"], names(state.legal_moves())) == ("3:2", ["yes", "off"])
    assert rulerun.load("game.yaml", options={"on": "3:2"}).options["on"] == "3:2"


@pytest.mark.parametrize(
    ("written", "counts"),
    [("4", [4]), ('"4"', [4]), ("2-4", [2, 3, 4]), ("3..5", [3, 4, 5]), ("[2, 4]", [2, 4])],
)
def test_ways_to_say_how_many_play(written, counts):
    path = write("game.yaml", sketch(f"players: {written}"))
    assert [n for n in range(1, 7) if command("rules", path, "-p", n).status == 0] == counts


def test_a_game_for_one_is_for_1_player():
    path = write("game.yaml", sketch("players: 1"))
    assert "1 player, 52 cards" in command("rules", path).out
    assert "is for 1 player, not 2" in command("rules", path, "-p", 2).err


def test_a_mapping_can_be_aliased_wherever_one_stands():
    text = """
        zones:
          stock: {ordered: true}
          hand: &private {per: player, seen_by: owner}
          spare: *private
        phases:
          first:
            turns: dealer
            moves: &moves
              keep: &keep {choose: {card: hand}, do: move card to spare}
              hold: *keep
          second: {turns: dealer, moves: *moves}
    """
    assert checked(sketch(text)) == []
    state = played(rulerun.load("game.yaml"), 0)
    assert len(state.cards("spare", state.value("dealer"))) == 2


def test_an_alias_is_a_copy_that_a_variant_can_change_alone():
    text = """
        phases:
          first: &round
            turns: &who dealer
            do: &steps [deal 1 from stock to table]
          second: *round
          third: {turns: *who, do: *steps}
    """
    assert len(played(rulerun.load(write("game.yaml", sketch(text))), 0).cards("table")) == 3
    write("more.yaml", "extends: game.yaml\nadd: {phases.second.do: deal 2 from stock to table}")
    assert len(played(rulerun.load("more.yaml"), 0).cards("table")) == 5


@pytest.mark.parametrize(
    ("data", "code"),
    [
        (b"", "empty"),
        (b"# nothing yet\n", "empty"),
        (b"- a list\n", "wrong-shape"),
        (b"\x89PNG\r\n\x1a\n\0\0", "encoding"),
        ("rulerun: 1".encode("utf-16-le"), "encoding"),
        (b'name: "\\UFFFFFFFF"', "yaml"),
        (b"%YAML 1." + b"9" * 5_000 + b"\n---\n", "yaml"),
    ],
    ids=range(7),
)
def test_a_file_that_is_no_definition(data, code):
    assert places(checked(data)) == [(1, code)]


def test_a_key_with_a_capital_is_the_only_mistake():
    (found,) = checked(sketch("").replace("deck:", "Deck:"))
    assert 'did you mean "deck"' in found.message


@pytest.mark.parametrize(("path", "words"), [(".", "a folder"), ("lost.yaml", "there is no file")])
def test_a_path_that_is_no_file(path, words):
    with pytest.raises(rulerun.DefinitionError, match=words):
        rulerun.load(path)


@pytest.mark.parametrize("verb", ["play", "check", "test", "simulate"])
def test_a_record_given_as_a_game_gets_a_hint(verb):
    command(write("game.yaml", GAME), "--save", "saved.json")
    ran = command(verb, "saved.json")
    assert (ran.status, '"rulerun resume" or "rulerun replay"' in ran.out + ran.err) == (1, True)


def test_a_long_record_given_as_a_game_gets_the_hint_too():
    text = record_text(rulerun.load(write("game.yaml", GAME)).start(0))
    text = text.replace('"moves": []', '"moves": [' + '"pass", ' * 30_000 + '"pass"]')
    assert places(checked(text, "saved.json")) == [(1, "not-a-game")]


def test_a_game_given_as_a_record_gets_a_hint():
    ran = command("replay", write("game.yaml", GAME))
    assert (ran.status, "rulerun play" in ran.err) == (1, True)
