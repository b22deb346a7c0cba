"""The search bot beside OpenSpiel's C++ `ISMCTSBot` at Hearts, and how long its first use waits.

    python benchmarks/thinking.py [match] [waits]

Both engines follow one deal, so both bots meet the same positions. Times include sampling.
"""

import os
import random
import statistics
import sys
import time
from collections.abc import Callable, Iterator
from tempfile import TemporaryDirectory
from typing import Any

import pyspiel

import rulerun
from rulerun.syntax.sources import shipped_base_games

SECONDS = 0.02
DEALS = 200
EXPLORATION = 10.0
"""OpenSpiel's constant, on the scale of a deal's points. It plays better with that than with 2."""
HEARTS = rulerun.load("hearts", 4, {"deals": 1})
REFEREE = pyspiel.load_game("hearts")


def their_bot(exploration: float, simulations: int, seconds: float = -1.0) -> Any:
    evaluator = pyspiel.RandomRolloutEvaluator(1, 0)
    policy = pyspiel.ISMCTSFinalPolicyType.MAX_VISIT_COUNT
    return pyspiel.ISMCTSBot(
        0, evaluator, exploration, simulations, -1, policy, False, False, seconds
    )


class Deal:
    """One deal in both engines, with random passes made: OpenSpiel samples only after them."""

    def __init__(self, number: int) -> None:
        self.ours, self.theirs = HEARTS.start(0, number=number), REFEREE.new_initial_state()
        self.theirs.apply_action(1)
        for cards in zip(*(self.ours.cards("hand", seat) for seat in range(4)), strict=True):
            self._tell(*map(str, cards))
        chooser = random.Random(number)
        for _ in range(4):
            self.make(chooser.choice(self.ours.legal_moves()))

    def _tell(self, *cards: str) -> None:
        for card in cards:
            self.theirs.apply_action(self.theirs.string_to_action(card.replace("10", "T")))

    def make(self, move: rulerun.Move) -> None:
        self.ours.apply(move)
        self._tell(*str(move).split()[1:])

    def their_move(self, bot: Any) -> rulerun.Move:
        card = self.theirs.action_to_string(bot.step(self.theirs))
        return self.ours.find(card.replace("T", "10"))

    def choices(self) -> Iterator[int]:
        """Each seat that has a choice. Forced moves are made."""
        while (seat := self.ours.to_move) is not None:
            if len(legal := self.ours.legal_moves()) == 1:
                self.make(legal[0])
            else:
                yield seat


def timed(times: list[float], choose: Callable[..., rulerun.Move], *given: Any) -> rulerun.Move:
    started = time.process_time()
    move = choose(*given)
    times.append(time.process_time() - started)
    return move


def match() -> None:
    """Two seats each. Every deal is played twice, with the seats exchanged."""
    ours: list[float] = []
    theirs: list[float] = []
    bot, leads = their_bot(EXPLORATION, 10**8, SECONDS), []
    for number in range(DEALS // 2):
        lead = 0
        for side in range(2):
            deal = Deal(number)
            for seat in deal.choices():
                if seat % 2 == side:
                    deal.make(timed(ours, rulerun.bot_move, deal.ours, f"search:{SECONDS}s"))
                else:
                    deal.make(timed(theirs, deal.their_move, bot))
            lead += sum(deal.ours.scores[1 - side :: 2]) - sum(deal.ours.scores[side::2])
        leads.append(lead / 4)
    margin = 1.96 * statistics.stdev(leads) / len(leads) ** 0.5
    us, them = (1000 * statistics.fmean(times) for times in (ours, theirs))
    print(
        f"In {DEALS} deals rulerun takes {statistics.fmean(leads):+.2f} ± {margin:.2f} fewer "
        f"points a seat, at {us:.1f} ms a move to OpenSpiel's {them:.1f}"
    )


def waits() -> None:
    """For the first choice of `normal` in each shipped game, with an empty cache."""
    seconds = {}
    for name in shipped_base_games():
        state = rulerun.load(name).start(0)
        while len(legal := state.legal_moves()) == 1:
            state.apply(legal[0])
        with TemporaryDirectory() as os.environ["XDG_CACHE_HOME"]:
            started = time.perf_counter()
            if legal and rulerun.bot_move(state, "normal"):
                seconds[name] = time.perf_counter() - started
    longest = sorted(seconds, key=seconds.__getitem__, reverse=True)[:3]
    print(
        f"The first use waits {statistics.median(seconds.values()):.1f} s in the median game, and",
        ", ".join(f"{seconds[name]:.1f} s in {name}" for name in longest),
    )


def main(wanted: list[str]) -> None:
    rulerun.bot_move(HEARTS.start(0), "search:1")
    for part in (match, waits):
        if part.__name__ in wanted or not wanted:
            part()


if __name__ == "__main__":
    main(sys.argv[1:])
