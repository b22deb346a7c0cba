import re
import subprocess
import sys
from collections import Counter

from rulerun.api.game import rules_of
from rulerun.backends.native import NativeProgram
from rulerun.backends.python import PythonProgram
from rulerun.lower.build import Build
from support.games import back_ends, decks_of, edited, game_of, names, sketch
from support.long import LONG, only_long

MASK = 2**64 - 1


def split(key, index):
    word = (key + (index + 1) * 0x9E3779B97F4A7C15) & MASK
    word = ((word ^ word >> 30) * 0xBF58476D1CE4E5B9) & MASK
    word = ((word ^ word >> 27) * 0x94D049BB133111EB) & MASK
    return word ^ word >> 31


def test_the_model_of_the_generator_is_splitmix64():
    assert [split(0, index) for index in range(2)] == [0xE220A8397B1DCDAF, 0x6E789E6AA1B965F4]


@back_ends
def test_the_lot_and_the_shuffle_are_as_the_architecture_page_specifies(back_end):
    game, seed, number = back_end(game_of("napoleon", 5)), 2**63 + 12345, 7

    def draw(event, index, bound):
        return (split(split(split(split(seed, number), 0), event), index) >> 18) * bound >> 46

    cards = names(game.pack)
    for index, place in enumerate(range(35, 0, -1)):
        other = draw(1, index, place + 1)
        cards[place], cards[other] = cards[other], cards[place]
    state = game.start(seed, number=number)
    assert (state.value("dealer"), decks_of(state)) == (draw(0, 0, 5), [cards[::-1]])


def test_shuffles_are_even():
    game = game_of(sketch("deck: {suits: [clubs]}\nranks: [1..4]\ndeal: {from: stock}"))
    orders = Counter(tuple(decks_of(game.start(seed))[0]) for seed in range(4800))
    # Chi-squared with 23 degrees of freedom is above 49.7 once in a thousand.
    assert len(orders) == 24
    assert sum((count - 200) ** 2 / 200 for count in orders.values()) < 49.7


def test_fixing_the_dealer_or_one_deck_leaves_later_shuffles_alone():
    game = game_of("napoleon")

    def decks(**fixed):
        state = game.start(3, **fixed)
        while not state.is_over:
            state.apply("pass")
        return decks_of(state)

    assert decks(dealer=0) == decks(dealer=1) == decks()
    assert decks(decks=[names(game.pack)])[1:] == decks()[1:]


@only_long
def test_a_seed_gives_the_same_game_in_separate_processes(tmp_path):
    """In a long run the bots search, and each process trains them for itself."""

    def play(game, hash_seed):
        command = [sys.executable, "-m", "rulerun", game, "--seed", "11", "-p", "3"]
        command += [] if LONG else ["--seats", "random,random,random"]
        environment = {
            "XDG_CACHE_HOME": str(tmp_path / hash_seed),
            "PYTHONHASHSEED": hash_seed,
            "LC_ALL": "C" if hash_seed == "1" else "C.UTF-8",
        }
        return subprocess.run(command, env=environment, capture_output=True, check=True).stdout

    for game in ("napoleon", "robbery"):
        assert play(game, "1") == play(game, "2") != b""


def test_no_text_of_a_definition_becomes_source():
    def sources(text):
        rules = rules_of(game_of(text))
        events, plain = rules.machine(Build(events=True)).module, rules.machine(Build()).module
        return PythonProgram(events).source, NativeProgram(plain, ["run"]).source

    text = edited("napoleon")
    renamed = re.sub(r"\b(money|treasure|stock|bidding|keep|Everyone)\b", r"__import__\1", text)
    assert sources(renamed) == sources(text)
