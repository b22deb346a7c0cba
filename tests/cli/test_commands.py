import json
import subprocess
import sys

import pytest

import rulerun
from rulerun.api.records import record_text
from rulerun.records.recorder import Recorder
from support.commands import rulerun_command as command
from support.games import ALL_GAMES, copy_card_list, edited, sketch
from support.long import each_game


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@each_game()
def test_with_no_terminal_bots_play_and_the_game_is_printed(name, tmp_path):
    flags = "--seed", 4, *(() if name == "napoleon" else ("--number", 0))
    ran = command(ALL_GAMES[name], *flags, "--save", "game.json")
    assert (ran.status, ran.err) == (0, "")
    assert ran.out.splitlines()[-2].startswith("Result: ")
    assert ran.out.endswith("\nSeed: 4\n")
    assert command("replay", "game.json").out == ran.out
    (tmp_path / "copy.yml").write_bytes(ALL_GAMES[name].read_bytes())
    copy_card_list(ALL_GAMES[name], tmp_path)
    assert command("play", *flags, "copy.yml").out == ran.out


@pytest.mark.parametrize(
    ("flags", "seats"),
    [
        ((), ["easy", "easy", "easy"]),
        (("--seats", "Human"), ["human", "normal", "normal"]),
        (("--seats", "search:9, random"), ["search:9", "random", "easy"]),
        (("--number", 0), ["random", "random", "random"]),
    ],
)
def test_who_takes_the_seats_that_are_not_named(flags, seats):
    command("napoleon", "-p", 3, "-o", "deals=1", "--save", "game.json", *flags)
    assert list(rulerun.load_record("game.json").seats) == seats


def test_a_record_never_brings_in_a_bot_s_code(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "path", sys.path.copy())
    bot = "open('imported', 'w').close()\ndef first(view, moves):\n    return moves[0]\n"
    (tmp_path / "stranger.py").write_text(bot)
    rulerun.save_record(rulerun.load("kuhn").start(0), "game.json", ["stranger:first", "random"])
    refused = command("resume", "game.json")
    assert refused.status == 2 and "--seats" in refused.err
    assert command("replay", "game.json").status == 0
    assert not (tmp_path / "imported").exists()
    assert command("resume", "game.json", "--seats", "stranger:first").status == 0
    assert (tmp_path / "imported").exists()


def test_the_printed_seed_plays_the_same_game_again():
    first = command("napoleon")
    assert command("--seed", first.out.split()[-1], "napoleon").out == first.out


def test_json_agrees_with_the_first_game_of_a_simulation():
    flags = "--seed", 8, "--number", 0, "-p", 3, "-o", "stake=2", "--json"
    game = json.loads(command("napoleon", *flags).out)
    run = json.loads(
        command("simulate", "napoleon", "-n1", "--seed=8", "-p3", "-ostake=2", "--json").out
    )
    assert (game["scores"], len(game["moves"])) == (run["mean_scores"], run["mean_decisions"])
    assert (run["engine"], run["games"], run["outcomes"]["finished"]) == ("native", 1, 1)
    assert run["seconds"] > 0
    assert "Win rate" in command("simulate", "robbery", "-n", 10, "--engine", "python").out


def test_moves_can_be_piped_in_and_the_end_of_input_loses_nothing():
    arguments = "napoleon", "--seed", 3, "--seats", "human,human", "-p", 2, "-o", "deals=2"
    ran = command(*arguments, typed="bid 9\npass\npass\npass\n")
    assert "cannot be chosen" in ran.out
    assert (ran.status, ran.err.split()[-3:]) == (0, ["rulerun", "resume", "napoleon.json"])
    unfinished = command("replay", "napoleon.json").out
    hand = rulerun.load_record("napoleon.json").state.cards("hand", 0)
    assert "unfinished" in unfinished
    assert not any(str(card) in unfinished for card in hand)
    assert all(str(card) in command("replay", "napoleon.json", "--seat", 0).out for card in hand)
    assert "share the win" in command("resume", "napoleon.json", typed="pass\n").out


def passing_at_hearts(seed, swap=False):
    """Seat 0 has chosen cards to pass. `swap` changes those, and two cards of other hands."""
    game = rulerun.load("hearts", players=4)
    deck = [str(card) for card in game.pack]
    if swap:
        deck[1], deck[2] = deck[2], deck[1]
    state = game.start(seed, dealer=3, decks=[deck])
    state.apply(state.legal_moves()[-1 if swap else 0])
    rulerun.save_record(state, "game.json", ["human"] * 4)
    return str(state.moves[0])


@pytest.mark.parametrize("flags", [(), ("--json",), ("--seat", 3), ("--seat", 3, "--json")])
def test_the_replay_of_an_unfinished_game_is_the_same_whatever_is_hidden(flags):
    passing_at_hearts(111111)
    one = command("replay", "game.json", *flags)
    passing_at_hearts(222222, swap=True)
    assert (one.status, one) == (0, command("replay", "game.json", *flags))


def test_the_secrets_of_an_unfinished_game_are_shown_to_their_seat_and_to_the_author():
    move = passing_at_hearts(111111)

    def shown(*flags):
        game = json.loads(command("replay", "game.json", "--json", *flags).out)
        return game["seed"], game["scores"], game["moves"]

    assert shown() == (None, None, ["??"])
    assert shown("--seat", 0) == (None, None, [move])
    assert shown("--trace") == (111111, [0, 0, 0, 0], [move])
    assert command("replay", "game.json", "--trace").out.endswith("\nSeed: 111111\n")


def test_moves_chosen_together_are_listed_once_each_when_they_have_been_shown():
    state = rulerun.load("goofspiel", players=2).start(1)
    for _ in range(3):
        state.apply(state.legal_moves()[0])
    rulerun.save_record(state, "game.json")
    moves = json.loads(command("replay", "game.json", "--json").out)["moves"]
    assert moves == [*map(str, state.moves[:2]), "??"]


def test_the_replay_of_a_game_that_a_rule_broke_off_shows_no_hand(tmp_path):
    moves = "{wait: , draw: deal 99 from stock to hand}"
    (tmp_path / "game.yaml").write_text(
        sketch(f"phases: {{a: {{turns: everyone, moves: {moves}}}}}")
    )
    state = rulerun.load("game.yaml").start(1)
    rulerun.save_record(state, "game.json")
    record = json.loads((tmp_path / "game.json").read_text()) | {"moves": ["draw"]}
    (tmp_path / "game.json").write_text(json.dumps(record))
    card = str(state.cards("hand", 1)[0])
    for flags, is_shown in (((), False), (("--seat", 0), False), (("--seat", 1), True)):
        ran = command("replay", "game.json", *flags)
        assert (ran.status, card in ran.out) == (1, is_shown)


@pytest.mark.parametrize("typed", ["", "quit\n", "pass\nquit\n"])
def test_a_player_who_stops_is_not_told_the_seed(typed):
    ran = command("napoleon", "--seed", 987654, "--seats", "human,random", "-p", 2, typed=typed)
    assert (ran.status, "Your hand" in ran.out, "987654" in ran.out + ran.err) == (0, True, False)


def test_an_author_who_stops_is_told_the_seed():
    assert "The seed is 7." in command("napoleon", "--seed", 7, "--seats", "human", "--trace").err


def test_a_signal_that_lands_on_the_last_save_loses_nothing(monkeypatch):
    signals, save = [KeyboardInterrupt, KeyboardInterrupt], Recorder.save

    def interrupted(*arguments):
        if signals:
            raise signals.pop()
        save(*arguments)

    monkeypatch.setattr(Recorder, "save", interrupted)
    command("napoleon", "--seed", 3, "--seats", "human,human", "-p", 2, typed="pass\n")
    assert (signals, rulerun.load_record("napoleon.json").state.move_count) == ([], 1)


@pytest.mark.parametrize("ending", ["quit\n", ""])
def test_a_record_is_left_tidy_by_a_player_who_stops(ending, tmp_path):
    seats = ["human", "human"]
    command(
        "napoleon", "-p2", "--seats", ",".join(seats), "--save", "g.json", typed=f"pass\n{ending}"
    )
    state = rulerun.load_record("g.json").state
    assert (state.move_count, (tmp_path / "g.json").read_text("utf-8")) == (
        1,
        record_text(state, seats),
    )


def test_saving_over_a_file_loses_nothing(tmp_path):
    for seed in (1, 2, 3):
        assert command("robbery", "--seed", seed, "--save", "game.json").status == 0
    assert sorted(rulerun.load_record(path).state.seed for path in tmp_path.iterdir()) == [1, 2, 3]
    (tmp_path / "notes.txt").write_text("mine")
    assert command("robbery", "--save", "notes.txt").status == 1
    assert (tmp_path / "notes.txt").read_text() == "mine"


def families(*words):
    parts = (part.splitlines() for part in command("list", *words).out.split("\n\n"))
    return {
        head.removesuffix("Players").strip(): [row.split()[0] for row in rows]
        for head, *rows in parts
    }


def test_the_list_goes_by_family_with_variants_last():
    tricks = families()["Tricks"]
    assert tricks.index("nap") < tricks.index("whist") < tricks.index("napoleon_russian")
    assert "tricks" not in tricks


def test_the_list_is_searched_by_words_and_players():
    assert families("SOLITAIRE") == {"Patience": ["freecell", "klondike", "spider"]}
    assert families("patience", "two packs") == {"Patience": ["spider"]}
    assert list(families("-p", 1)) == ["Adding", "Patience"]
    nothing = command("list", "chess")
    assert (nothing.status, nothing.out) == (1, "")
    assert "No shipped game matches" in nothing.err


def test_rules_and_schema():
    book = command("rules", "napoleon", "-p", 3).out
    for words in (
        "deals=3",
        "ante=dealer (dealer or all)",
        "Rulings",
        "Nobody has to beat a card.",
    ):
        assert words in book
    assert "phases" in json.loads(command("schema").out)["properties"]


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        ("napolean", 1, 'did you mean "napoleon"'),
        ("simulat", 2, 'did you mean "simulate"'),
        ("missing.yaml", 1, "there is no file missing.yaml"),
        (".", 1, "a folder"),
        ("tricks", 1, "no file or shipped game"),
        ("napoleon -p 9", 2, "2 to 6 players"),
        ("napoleon -o stake", 2, "KEY=VALUE"),
        ("napoleon -o stake=lots", 2, "a whole number"),
        ("napoleon --seats human,wizard", 2, "use human, random"),
        ("napoleon -p 2 --seats random,random,random", 2, "add -p 3"),
        ("napoleon --seats human --json", 2, "bots play every seat"),
        ("napoleon --save nowhere/game.json", 1, "cannot save"),
        ("simulate napoleon -n 0", 2, "-n"),
        ("simulate napoleon --seats human", 2, "use random"),
        ("replay missing.json", 1, "there is no file"),
        ("napoleon -o stake=9000000000000000000 --seed 1", 1, "overflows"),
    ],
)
def test_what_goes_wrong_is_said_plainly(arguments, status, message):
    ran = command(*arguments.split())
    assert (ran.status, message in ran.err) == (status, True)


def test_a_mistake_in_a_definition_has_file_line_and_column(tmp_path):
    (tmp_path / "game.yaml").write_text(sketch("win:\n  highest: count(hnad)"))
    assert command("game.yaml").err == (
        'game.yaml:2:18: error: nothing is called "hnad"; did you mean "hand"? [unknown-name]\n'
        "2 |   highest: count(hnad)\n"
        "  |                  ^^^^\n"
    )


def test_the_step_limit_is_adjustable():
    assert "truncated" in command("robbery", "--seed", 1, "--step-limit", 5).out


def test_a_definition_s_words_are_not_markup(tmp_path):
    (tmp_path / "game.yaml").write_text(
        edited("napoleon", "Trumps are", "[bold red]:smile:[/x]"), "utf-8"
    )
    assert "[bold red]:smile:[/x]" in command("game.yaml", "--seed", 1).out


def test_a_reader_that_stops_early_is_no_error():
    arguments = [sys.executable, "-m", "rulerun", "napoleon", "-o", "deals=40", "-p", "6"]
    arguments += ["--seats", ",".join(["random"] * 6)]
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)
