"""docs/games.md against the definitions, and against the tests that it speaks of."""

import re
import runpy
from functools import cache
from statistics import median

from rulerun.api.game import rules_of
from rulerun.syntax.sources import shipped_base_games, shipped_libraries
from support.games import ROOT, game_of
from support.long import some_of

PAGE = (ROOT / "docs" / "games.md").read_text("utf-8")
GAMES = shipped_base_games()


def words(cell):
    return re.findall(r"`(\w+)`", cell)


def table(heading):
    """The other cells of each row, by the name in its first."""
    _, _, *lines = re.search(rf"(?ms)^\| {heading} \|.*?\n\n", PAGE)[0].strip().splitlines()
    rows = [[cell.strip() for cell in line.split("|")[1:-1]] for line in lines]
    return {words(row[0])[0]: row[1:] for row in rows}


def named_in(pattern, form='"{}"'):
    """The games that these files of tests name in this form."""
    text = "".join(path.read_text("utf-8") for path in (ROOT / "tests" / "gamedefs").glob(pattern))
    return {name for name in GAMES if form.format(name) in text}


@cache
def libraries_of(name):
    text = (GAMES | shipped_libraries())[name].read_text("utf-8")
    used = set(re.findall(r"\w+", "".join(re.findall("(?m)^use: (.*)", text))))
    return used.union(*map(libraries_of, [*used, *re.findall("(?m)^extends: (.*)", text)]))


def test_every_game_has_a_row():
    assert list(table("Game")) == sorted(GAMES)


@some_of("name", GAMES, 5)
def test_a_row_gives_the_players_and_options(name):
    players, _, options, _ = table("Game")[name]
    game, ends = game_of(name), [int(end) for end in players.split("\N{EN DASH}")]
    assert list(rules_of(game).setup.program.player_counts) == [*range(ends[0], ends[-1] + 1)]
    assert words(options) == list(game.options)


def test_a_check_is_claimed_exactly_where_a_test_makes_it():
    def claiming(*checks):
        rows = table("Game").items()
        return {name for name, row in rows for check in checks if check in row[-1].lower()}

    in_lockstep = named_in("test_openspiel_*.py")
    with_pokerkit = named_in("test_pokerkit.py")
    with_figures = named_in("test_published_figures.py", "{}")
    refereed = named_in("test_point_tricks.py", 'game_of("{}"') | named_in("test_patience.py")
    refereed |= named_in("test_ace_ten.py", 'game_of("{}"')
    refereed |= {name for name in GAMES if named_in(f"test_{name}.py")}
    with_cases = {path.stem for path in (ROOT / "tests" / "cases").glob("*.jsonl")}
    assert claiming("openspiel") == in_lockstep
    assert claiming("pokerkit") == with_pokerkit
    assert claiming("published figure") == with_figures
    assert claiming("referee") == refereed
    assert claiming("worked games", "published records") == with_cases
    checked = in_lockstep | with_pokerkit | with_figures | refereed | with_cases
    assert claiming("scenarios only") == set(GAMES) - checked


def test_each_library_is_listed_with_its_games():
    users = {
        library: sorted(name for name in GAMES if library in libraries_of(name))
        for library in shipped_libraries()
    }
    assert {name: words(row[-1]) for name, row in table("Library").items()} == users


def test_the_length_is_as_measured():
    benchmark = runpy.run_path(str(ROOT / "benchmarks" / "readability.py"))
    lines = {name: benchmark["rule_lines"](GAMES[name]) for name in benchmark["VALET"].split()}
    sizes = sorted((len(kept), game_of(name).name) for name, kept in lines.items())
    claim = "median length is {} lines of at most {} columns, from {} for {} to {} for {}."
    widest = max(len(line) for kept in lines.values() for line in kept)
    figures = median(size for size, _ in sizes), widest, *sizes[0], *sizes[-1]
    assert claim.format(*figures) in " ".join(PAGE.split())
