"""Training, policies and their files, the cache, and the `trained` bot."""

import json
from collections import Counter
from functools import cache

import pytest

import rulerun
from rulerun.api.game import rules_of
from rulerun.bots.trained import Trained
from rulerun.diagnostics import limits
from rulerun.learning import training
from rulerun.learning.policy import read_policy
from support.commands import rulerun_command as command
from support.games import ALL_GAMES, game_of, sketch
from support.long import each_game, only_long

# A whole move, a group that is counted, and an amount. The best play is plain to see.
CHOICES = sketch("""
    players: 2
    options:
      bonus: {default: 0}
    variables:
      points: {per: player, seen_by: everyone}
    match: {deals: 1}
    deal: {from: stock, to: hand, cards: 6}
    phases:
      playing:
        turns: everyone
        moves:
          play: {choose: {card: hand}, do: [move card to table, points += card.order]}
      shedding:
        turns: everyone
        moves:
          shed:
            choose: {cards: 0..5 of hand}
            do: points += sum(if c.suit == hearts then 5 else -5 for c in cards)
      betting:
        turns: everyone
        moves:
          bet: {choose: {amount: 0..1000}, do: points += amount / 200 + bonus}
    win: {highest: points}
""")


@pytest.fixture
def path(tmp_path):
    (path := tmp_path / "choices.yaml").write_text(CHOICES)
    return path


@pytest.fixture
def brief_default(monkeypatch):
    monkeypatch.setattr(limits, "DEFAULT_EFFORT", 1)


@cache
def _learnt(text):
    return training.train(rules_of(game_of(text)), effort=8)


@pytest.fixture
def policy_file(tmp_path):
    (file := tmp_path / "choices.policy").write_text(_learnt(CHOICES).text())
    return file


@only_long
def test_it_learns_cards_groups_and_amounts(path, policy_file):
    game, right = rulerun.load(path), Counter()
    for seed in range(100):
        state = game.start(seed)
        while not state.is_over:
            hand, move = (
                state.cards("hand", state.to_move),
                rulerun.bot_move(state, f"trained:{policy_file}"),
            )
            best = {
                "play": {each for each in hand if worth(each) == max(map(worth, hand))},
                "shed": {each for each in hand if each.suit == "hearts"},
                "bet": {1000},
            }[move.name]
            chosen = set(move.choices[0])
            right[move.name] += chosen == best if move.name == "shed" else chosen <= best
            state.apply(move)
    assert min(right[name] for name in ("play", "shed", "bet")) > 180  # Of 200.


def worth(card):
    """A heart that is played cannot be shed."""
    order = [*map(str, range(2, 11)), "J", "Q", "K", "A"].index(card.rank)
    return order - 5 * (card.suit == "hearts")


def test_the_seed_decides_the_policy_and_the_cores_do_not(path):
    rules = rules_of(rulerun.load(path))
    one, many, other = (
        training.train(rules, seed, 1, jobs).weights for seed, jobs in ((1, 1), (1, 3), (2, 1))
    )
    assert one == many != other


@each_game("napoleon")
def test_playouts_and_single_moves_give_the_same_games(name):
    game = rulerun.load(ALL_GAMES[name], step_limit=400)
    if not game.actions:
        assert rulerun.simulate(game, 2, 0, seats=["trained"]).games == 2
        return
    bot = Trained(training.train(rules_of(game), effort=1))
    seats = [bot, "random", bot][: game.players]
    whole = rulerun.simulate(game, 3, 0, seats=seats, jobs=1)
    totals = [0] * game.players
    for number in range(3):
        state = game.start(0, number=number)
        while (seat := state.to_move) is not None:
            state.apply(rulerun.bot_move(state, seats[seat] if seat < len(seats) else "random"))
        totals = [a + b for a, b in zip(totals, state.scores, strict=True)]
    assert [round(3 * mean) for mean in whole.mean_scores] == totals


def test_a_move_does_not_depend_on_what_was_asked_before(path, policy_file):
    game, bot = rulerun.load(path), f"trained:{policy_file}"
    states = [game.start(seed) for seed in range(6)]
    for state in states[:3]:
        state.apply(state.legal_moves()[0])
    moves = [rulerun.bot_move(state, bot) for state in states]
    assert [rulerun.bot_move(state, bot) for state in states[::-1]] == moves[::-1]


def test_the_command_writes_a_policy_that_plays(path, tmp_path):
    out = tmp_path / "mine.json"
    assert "learnt from" in command("train", path, "--out", out, "--effort", 1, "--seed", 3).out
    assert (read_policy(out).seed, read_policy(out).effort) == (3, 1)
    assert "Result: " in command(path, "--seats", f"trained:{out},random").out
    assert command("train", path, "--out", out, "--effort", 1).status == 0


@pytest.mark.parametrize(
    ("out", "words"), [("choices.yaml", "not a policy"), (".", "folder"), ("no/p", "no folder")]
)
def test_an_output_that_will_not_do_is_refused_before_training(path, out, words):
    ran = command("train", path, "--out", path.parent / out, "--effort", limits.EFFORT)
    assert (ran.status, words in ran.err, path.read_text()) == (2, True, CHOICES)


def edited_json(**changes):
    return lambda text: json.dumps(json.loads(text) | changes)


@pytest.mark.parametrize(
    ("damage", "words"),
    [
        (lambda text: text[: len(text) // 2], "is damaged"),
        (lambda text: text[:-300] + text[-299:-200].swapcase() + text[-201:], "is damaged"),
        (edited_json(players="two"), "is damaged"),
        (edited_json(version=2), "later rulerun"),
        (edited_json(weights="eJwDAAAAAAE="), "do not fit"),
        (lambda text: CHOICES, "not one that"),
        (lambda text: "[]", "not one that"),
        (lambda text: "", "not one that"),
    ],
)
def test_a_damaged_policy_gets_a_clear_error(path, policy_file, damage, words):
    policy_file.write_text(damage(policy_file.read_text()))
    with pytest.raises(rulerun.PolicyError, match=words):
        rulerun.bot_move(rulerun.load(path).start(0), f"trained:{policy_file}")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_policy_that_an_editor_has_saved_is_the_same(policy_file, encoding):
    weights = read_policy(policy_file).weights
    policy_file.write_text(policy_file.read_text(), encoding, newline="\r\n")
    assert read_policy(policy_file).weights == weights


@pytest.mark.parametrize(
    ("old", "new", "options", "words"),
    [
        ("/ 200", "/ 100", {}, "have changed since"),
        ("", "", {"bonus": 1}, "bonus=0, not 1"),
        ("", "", {"deals": 3}, None),
        ("name: Test", "# A note.\nname: Trial\nabout: Some words.", {}, None),
    ],
)
def test_a_policy_is_for_its_rules_and_options(path, policy_file, old, new, options, words):
    path.write_text(CHOICES.replace(old, new))
    state, bot = rulerun.load(path, options=options).start(0), f"trained:{policy_file}"
    if words is None:
        assert rulerun.bot_move(state, bot) in state.legal_moves()
    else:
        with pytest.raises(rulerun.PolicyError, match=words):
            rulerun.bot_move(state, bot)


def test_the_cache_saves_time_and_changes_nothing(path, tmp_path, monkeypatch, brief_default):
    monkeypatch.setattr(
        "rulerun.learning.cache.user_cache_path", lambda *_, **__: tmp_path / "kept"
    )
    trainings, real = [], training.train
    monkeypatch.setattr(training, "train", lambda *given: trainings.append(1) or real(*given))

    def scores(bot="trained"):
        return rulerun.simulate(rulerun.load(path), 200, 0, seats=[bot]).mean_scores

    first = scores()
    (kept,) = (tmp_path / "kept").rglob("*.json")
    assert (scores(), scores(f"trained:{kept}"), len(trainings)) == (first, first, 1)
    kept.write_text(kept.read_text()[:500])
    assert (scores(), len(trainings)) == (first, 2)
    monkeypatch.setattr("rulerun.learning.cache.user_cache_path", lambda *_, **__: path / "no")
    assert scores() == first


def test_a_claim_can_seat_it(path, brief_default):
    claim = "claims:\n  skill: {share: seat(0) in winners, between: 90..100, seats: SEATS}\n"
    for seats, status in (("[trained, random]", 0), ("random", 1)):
        path.write_text(CHOICES + claim.replace("SEATS", seats))
        assert command("test", path, "--games", 10).status == status


def test_a_rule_that_fails_in_training_names_its_line(path):
    path.write_text(CHOICES.replace("amount / 200", "200 / amount"))
    with pytest.raises(rulerun.RuleError, match="200 / amount"):
        training.train(rules_of(rulerun.load(path)), effort=1)


# Only a seat that keeps counting up gets to the top, where there is a fault.
CLIMB = sketch("""
    players: 2
    variables:
      height: {per: player, seen_by: everyone}
      points: {per: player, seen_by: everyone}
    phases:
      climbing:
        repeat: 12
        turns: everyone
        moves:
          step:
            choose: {number: 1..9}
            do:
              - points += 1 if number == 9
              - height += 1 if number == 9
              - if height == 9: points += 1
    win: {highest: points}
""")


def test_a_test_can_reach_with_it_what_random_play_never_does(path, brief_default, in_empty_folder):
    path.write_text(CLIMB)
    assert "or try --trained [never-reached]" in command("test", path, "--games", 200).out
    ran = command("test", path, "--games", 200, "--trained")
    assert "never-reached" not in ran.out
    assert "trained play: 200 games, reaching 1 more of the moves and branches" in ran.out
    path.write_text(CLIMB + "invariants: {low: all(p.height < 9 for p in everyone)}")
    assert command("test", path, "--games", 200).status == 0
    ran = command("test", path, "--games", 200, "--trained")
    record = ran.out.partition("rulerun replay ")[2].split()[0]
    assert (ran.status, "[invariant]" in ran.out) == (1, True)
    assert "[invariant]" in command("replay", record).err


@only_long
def test_a_diff_can_reach_with_it_what_random_play_never_does(path, tmp_path, brief_default):
    climb = CLIMB.replace("number == 9", "number == 5")
    path.write_text(climb)
    (new := tmp_path / "new.yaml").write_text(climb.replace("9: points += 1", "9: points += 2"))
    assert command("diff", path, new).status == 0
    ran = command("diff", path, new, "--trained", "--json")
    assert (ran.status, json.loads(ran.out)["differences"][0]["kind"]) == (1, "result")
