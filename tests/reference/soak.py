"""Holds many generated games against the reference: `python -m reference.soak FIRST COUNT`.

Run it in tests/. `python -m reference.soak NUMBER` prints one game.
"""

import gc
import sys
from collections import Counter

from reference.comparison import BUILDS, compare
from reference.random_games import game_numbered


def compare_numbered(number, **settings):
    return compare(game_numbered(number), BUILDS[number % len(BUILDS)], **settings)


def soak(first, count):
    tally = Counter()
    for number in range(first, first + count):
        try:
            tally += compare_numbered(number) + Counter(passed=1)
        except Exception as error:
            tally["FAILED"] += 1
            print(f"game {number}: {type(error).__name__}: {str(error)[:600]}", flush=True)
        if (number + 1 - first) % 1000 == 0 or number + 1 == first + count:
            print(f"games {first} to {number}: {dict(tally.most_common())}", flush=True)
    return tally["FAILED"]


if __name__ == "__main__":
    numbers = [int(each) for each in sys.argv[1:]]
    if len(numbers) == 1:
        print(game_numbered(*numbers))
    else:
        gc.freeze()
        gc.set_threshold(100_000)
        sys.exit(1 if soak(*numbers) else 0)
