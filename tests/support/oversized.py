"""For each limit on a definition, files that pass it. The first file of each is the game."""

from support.games import sketch


def _game(text):
    return {"game.yaml": sketch(text)}


def _lines(pattern, count):
    return "".join(pattern.format(n=n, next=n + 1) + "\n" for n in range(count))


def _chain(count, link, last):
    files = {f"{n}.yaml": link.format(next=n + 1) for n in range(count)}
    return files | {f"{count}.yaml": last}


def _doubling(first, count):
    return f"rules:\n  r{count}: {first}\n" + _lines("  r{n}: r{next} + r{next}", count)


_LIBRARY = "rulerun: 1\nlibrary: L\n"
_ALIASES = "a0: &a0 [x, x, x, x, x, x, x, x, x]\n" + _lines(
    "a{next}: &a{next} [" + ", ".join(["*a{n}"] * 9) + "]", 8
)
_SUMS = "sum(1" + "".join(f" for c{n} in table" for n in range(21)) + ")"
_BRANCHES = _lines("  r{n}: " + "if table is empty then 0 else " * 10 + "r{next}", 10)

# The words that name the limit, and a function that gives the files.
OVERSIZED = {
    "file size": ("2,000,000 bytes", lambda: _game("#" * 2_000_001)),
    "files": (
        "50 files",
        lambda: _game("use: 0.yaml") | _chain(60, _LIBRARY + "use: {next}.yaml\n", _LIBRARY),
    ),
    "extends": (
        'depth of "extends", 20',
        lambda: _chain(30, "rulerun: 1\nextends: {next}.yaml\n", sketch("")),
    ),
    "nested brackets": ("nesting, 60", lambda: _game("about: " + "[" * 50_000 + "]" * 50_000)),
    "nested dashes": ("nesting, 60", lambda: _game("about:\n  " + "- " * 50_000 + "x")),
    "nested keys": ("nesting, 60", lambda: _game("about: " + "{a: " * 50_000 + "}" * 50_000)),
    "aliases": ("20,000 keys and values", lambda: _game(_ALIASES)),
    "aliases of a long text": (
        "20,000 keys and values",
        lambda: _game(f"about: &a {'word ' * 10_000}\nrulings: [{'*a, ' * 5_000}]"),
    ),
    "values": ("20,000 keys and values", lambda: _game(f"rulings: [{'a, ' * 600_000}]")),
    "values in many files": (
        "20,000 keys and values",
        lambda: (
            _game("use: [" + ", ".join(f"{n}.yaml" for n in range(40)) + "]")
            | {
                f"{n}.yaml": _LIBRARY + "rules:\n" + _lines(f"  r{n}_{{n}}: 1", 12_000)
                for n in range(40)
            }
        ),
    ),
    "bytes in many files": (
        "2,000,000 bytes",
        lambda: (
            _game("use: [" + ", ".join(f"{n}.yaml" for n in range(40)) + "]")
            | {f"{n}.yaml": _LIBRARY + "# a comment\n" * 160_000 for n in range(40)}
        ),
    ),
    "a plain value": ("length, 100,000", lambda: _game("about: " + "a " * 900_000)),
    "a quoted value": ("length, 100,000", lambda: _game(f"about: '{'a ' * 900_000}'")),
    "a block of text": (
        "length, 100,000",
        lambda: _game("about: |\n" + "  Some words.\n" * 140_000),
    ),
    "expression length": ("length, 5,000", lambda: _game(f"win: {{highest: {'1 + ' * 2_000}1}}")),
    "expression depth": (
        "depth, 60",
        lambda: _game("win:\n  highest: " + "(" * 2_000 + "1" + ")" * 2_000),
    ),
    "a number": ("9,223,372,036,854,775,807", lambda: _game(f"win: {{highest: {'9' * 4_900}}}")),
    "ranks": ("1,000 cards", lambda: _game("ranks: 1..999999999")),
    "copies": ("1,000", lambda: _game("deck: {suits: [clubs], copies: 100000000000}")),
    "cards": ("1,000 cards", lambda: _game("deck: {suits: [clubs, hearts], copies: 50}")),
    "players": ("100 players", lambda: _game("players: 10000000")),
    "zones": (
        "5,000 zones",
        lambda: _game(
            "zones:\n  stock: {ordered: true}\n  hand: {per: player}\n"
            + _lines("  z{n}: {{per: player, slots: 1000}}", 100)
        ),
    ),
    "moves": (
        "100,000 moves that are listed",
        lambda: _game(
            "phases:\n  a:\n    turns: dealer\n    moves:\n"
            "      bid: {choose: {n: 1..9999999999}, when: n mod 2 == 0}\n"
        ),
    ),
    "state": (
        "100,000 numbers",
        lambda: _game("variables:\n" + _lines("  v{n}: {{per: player, type: numbers}}", 1_000)),
    ),
    "working memory": (
        "4,000,000 numbers",
        lambda: _game(
            "phases:\n  a:\n    turns: dealer\n    moves:\n      bid:\n        choose:\n"
            + _lines("          n{n}: 1..9", 50)
        ),
    ),
    "instructions": (
        "125,000 instructions",
        lambda: _game("win: {highest: r0}\n" + _doubling("count(table)", 25)),
    ),
    "rules that fold to a number": (
        "125,000 instructions",
        lambda: _game("win: {highest: r0}\n" + _doubling("1", 25)),
    ),
    "groups that double": (
        "125,000 instructions",
        lambda: _game(
            "phases: {a: {turns: dealer, moves: {lay: {choose: {cards: r0}}}}}\n"
            + _doubling("subsets(table)", 25)
        ),
    ),
    "nested lists": ("lists and conditions may nest", lambda: _game(f"win:\n  highest: {_SUMS}")),
    "nested conditions": (
        "lists and conditions may nest",
        lambda: _game(f"win:\n  highest: r0\nrules:\n{_BRANCHES}  r10: 1"),
    ),
    "rules that use rules above them": (
        "rules may use rules, 30",
        lambda: _game("rules:\n  r0: 1\n" + _lines("  r{next}: r{n}", 5_000)),
    ),
    "rules that use rules": (
        "rules may use rules, 30",
        lambda: _game(
            "win: {highest: r0}\nrules:\n" + _lines("  r{n}: r{next}", 5_000) + "  r5000: 1"
        ),
    ),
}
