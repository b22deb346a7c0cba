"""How long a game with 500 kinds of card takes to load and deal, from CSV and from YAML.

python benchmarks/cards.py
"""

import subprocess
import sys
import tempfile
from pathlib import Path

KINDS = 500
GAME = """\
rulerun: 1
name: Many cards
players: 2
zones:
  stock: {ordered: true}
  hand: {per: player, seen_by: owner}
  played: {per: player, seen_by: everyone}
variables:
  coins: {per: player, start: 5, seen_by: everyone}
effects:
  any card: coins += value - cost
  spell: deal 1 from stock to hand
deal: {from: stock, to: hand, cards: 7}
phases:
  main:
    repeat: 5
    turns: everyone
    moves:
      play:
        choose: {card: hand where cost <= coins or (free and relic not in kinds)}
        do: [move card to played, resolve(card)]
      pass:
win: {highest: sum(c.fame for c in played if c.guild != red)}
"""
# In a new process each time, so that importing rulerun is counted and nothing is cached.
TIMED = """\
import sys, time, rulerun
game = rulerun.load(sys.argv[1])
loaded = time.process_time()
game.start(1).legal_moves()
print(loaded, time.process_time())
"""


def card(number: int) -> dict[str, object]:
    return {
        "copies": 1 + number % 2,
        "cost": number % 9,
        "value": number % 4,
        "fame": number % 5,
        "free": number % 7 == 0,
        "guild": ("red", "green", "blue")[number % 3],
        "kinds": ("spell", "relic", "beast, spell")[number // 3 % 3],
        "text": f"Pay {number % 9} coins, then take {number % 4}.",
    }


def main() -> None:
    cards = {f"Wonder Number {number}": card(number) for number in range(KINDS)}
    rows: list[list[object]] = [["name", *card(0)]]
    rows += ([name, *each.values()] for name, each in cards.items())
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        table = "".join(",".join(f'"{cell}"' for cell in row) + "\n" for row in rows)
        (folder / "cards.csv").write_text(table)
        (folder / "csv.yaml").write_text(f"{GAME}cards: cards.csv\n")
        listed = "".join(f"  {name}: {each}\n" for name, each in cards.items())
        (folder / "yaml.yaml").write_text(f"{GAME}cards:\n{listed}")
        print(f"{KINDS} kinds of card, in CPU seconds from the start of Python; best of 3")
        for form in ("csv", "yaml"):
            command = [sys.executable, "-c", TIMED, str(folder / f"{form}.yaml")]
            runs = [subprocess.check_output(command, text=True).split() for _ in range(3)]
            loaded, dealt = min((float(first), float(second)) for first, second in runs)
            print(f"{form:5} loaded {loaded:.2f}, first moves listed {dealt:.2f}")


if __name__ == "__main__":
    main()
