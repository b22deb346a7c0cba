"""`normal` against the `normal` of release 0.1, in that release's games.

    python benchmarks/released.py [GAME ...]

It needs the git history, from which it installs the release in a temporary folder. The new bot has
every other side, and each deal is played again with the sides exchanged. Every figure but the times
is the same on any machine. An interval is one of 95%.
"""

import statistics
import subprocess
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from first_release import installed

import rulerun
from rulerun.api.game import rules_of

CHOICES, LEAST_PAIRS = 14_000, 30
"""Pairs of deals are played until the bots have had so many choices, and at least so many."""
PLAIN = 3.5
"""Every `LEAST_PAIRS`, it stops early at a lead of so many standard errors either way.

That is so rare by luck that the last interval keeps its meaning (the Haybittle-Peto rule)."""

_OPPONENT = """
import sys, time, rulerun
game = rulerun.load(sys.argv[1], options={"deals": 1} if sys.argv[2] == "True" else {})
for line in sys.stdin:
    order, _, rest = line.strip().partition(" ")
    if order == "start":
        state = game.start(0, number=int(rest))
    elif order == "apply":
        state.apply(rest)
    else:
        began = time.process_time()
        move = rulerun.bot_move(state, "normal")
        print(time.process_time() - began, move, flush=True)
"""


class Match:
    def __init__(self, name: str, release: Path) -> None:
        has_deals = "deals" in rulerun.load(name).options
        self.game = rulerun.load(name, options={"deals": 1} if has_deals else {})
        self.sides = rules_of(self.game).setup.sides
        command, pipe = [sys.executable, "-c", _OPPONENT, name, str(has_deals)], subprocess.PIPE
        self.opponent = subprocess.Popen(command, cwd=release, stdin=pipe, stdout=pipe, text=True)
        self.times: dict[bool, list[float]] = {True: [], False: []}
        """Of each choice, by whether it was the new bot's."""

    def _tell(self, line: str) -> None:
        print(line, file=self.opponent.stdin, flush=True)

    def _choice(self, state: rulerun.State, is_new: bool) -> str:
        if is_new:
            began = time.process_time()
            move = str(rulerun.bot_move(state, "normal"))
            seconds = time.process_time() - began
        else:
            assert self.opponent.stdout
            self._tell("think")
            taken, _, move = self.opponent.stdout.readline().strip().partition(" ")
            seconds = float(taken)
        self.times[is_new].append(seconds)
        return move

    def _leads(self, number: int, are_new: list[bool]) -> list[float]:
        """By seat: its score, less the mean of the other sides'."""
        state = self.game.start(0, number=number)
        self._tell(f"start {number}")
        while (seat := state.to_move) is not None:
            legal = state.legal_moves()
            move = str(legal[0]) if len(legal) == 1 else self._choice(state, are_new[seat])
            state.apply(move)
            self._tell(f"apply {move}")
        scores = [each if self.game.highest_wins else -each for each in state.scores]
        return [
            own
            - statistics.fmean(
                [s for at, s in enumerate(scores) if (at - seat) % self.sides] or [0]
            )
            for seat, own in enumerate(scores)
        ]

    def gain(self, number: int) -> float:
        """How much more a seat leads by in this deal with the new bot in it, as a mean."""
        are_new = [seat % self.sides % 2 == 0 for seat in range(self.game.players)]
        first, second = self._leads(number, are_new), self._leads(number, [not n for n in are_new])
        return statistics.fmean(
            a - b if is_new else b - a for a, b, is_new in zip(first, second, are_new, strict=True)
        )


def contest(release: Path, name: str) -> str:
    if not rulerun.load(name).actions:
        return ""
    match, gains = Match(name, release), list[float]()
    with match.opponent:
        while True:
            gains += [match.gain(len(gains) + more) for more in range(LEAST_PAIRS)]
            mean, error = statistics.fmean(gains), statistics.stdev(gains) / len(gains) ** 0.5
            if abs(mean) > PLAIN * error or sum(map(len, match.times.values())) >= CHOICES:
                break
    margin = 1.96 * error
    # Each one's first choice compiles, and the new one's trains.
    new, old = (1000 * statistics.fmean(match.times[is_new][1:]) for is_new in (True, False))
    verdict = "ahead" if mean > margin else "BEHIND" if mean < -margin else "level"
    lead = f"{mean:+.3f} ± {margin:.3f}"
    return f"{name:<14}{2 * len(gains):>6} deals {lead:>18} {verdict:<7}{new:>6.1f} ms to {old:.1f}"


def main(wanted: list[str]) -> None:
    with installed() as folder, ProcessPoolExecutor() as pool:
        games = sorted(path.stem for path in Path(folder, "rulerun", "gamedefs").glob("*.yaml"))
        for line in pool.map(partial(contest, folder), wanted or games):
            if line:
                print(line, flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
