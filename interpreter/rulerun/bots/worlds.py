"""The worlds that a search plays in: each agrees with what its seat has seen in this deal."""

from contextlib import suppress
from itertools import cycle, islice
from math import log
from weakref import WeakKeyDictionary

from rulerun.bots.hook import FOR_SEARCH
from rulerun.diagnostics import limits
from rulerun.diagnostics.errors import SampleError
from rulerun.engine.play import Play
from rulerun.sampler.knowledge import DealStart, knowledge_of
from rulerun.sampler.sampling import Sampler

_TRIES = 6
_MIXING = 2_000
"""The most steps spent on getting from one world to the next, roughly."""

_blocks: WeakKeyDictionary[DealStart, bytes | None] = WeakKeyDictionary()
"""The table there, in a game that the seat cannot tell from its own. None if none was found."""


class Worlds:
    """Those of the seat to move, one at a time. Raises `SampleError` if it finds none."""

    def __init__(self, play: Play, key: int) -> None:
        assert play.to_move is not None
        known = knowledge_of(play, play.to_move)
        self._sampler = sampler = Sampler(play.rules, known, FOR_SEARCH)
        self.driver = sampler.driver
        self.driver.put("search.is_watching", [0])
        _find_world(sampler, known.last_start, key)
        self._began = sampler.work
        sampler.mix(0)
        self._tries = max(2, min(sampler.loose // 2, _MIXING // self.steps))
        sampler.mix(6 * self._tries)

    @property
    def steps(self) -> int:
        """Those replayed since the first world was found."""
        return self._sampler.work - self._began

    def enter(self) -> float:
        """Takes this world as the root. Gives the log of how likely it makes the others' moves."""
        self.driver.call("enter_world")
        likelihood, halvings = self.driver.take("search.likelihood", 2)
        return log(likelihood) - halvings * log(2)

    def move_on(self) -> None:
        # A rule that failed in a rollout has left it set.
        self.driver.put("search.is_watching", [0])
        self._sampler.mix(self._tries)


def _find_world(sampler: Sampler, start: DealStart, key: int) -> None:
    """For this deal alone if it can, or else for the whole game.

    A repair that has gone on long is mostly stuck, so it does better to start afresh.
    """
    block = _block_at(sampler, start)
    beginnings = [(start.at, block), (0, None)] if block else [(0, None)]
    for attempt, (at, table) in enumerate(islice(cycle(beginnings), _TRIES)):
        with suppress(SampleError):
            sampler.seed((key + attempt) % 2**64)
            sampler.find(at, None, table, limits.SEARCH_FINDING_STEPS)
            return
    raise SampleError("no world was found")


def _block_at(sampler: Sampler, start: DealStart) -> bytes | None:
    """Each earlier deal is sampled once. The first deal starts from no block."""
    waiting = []
    while start.earlier and start not in _blocks:
        waiting.append(start)
        start = start.earlier
    block = _blocks.get(start)
    for end in reversed(waiting):
        if block or not start.earlier:
            block = _block_after(sampler, start, end, block)
        _blocks[end], start = block, end
    return block


def _block_after(
    sampler: Sampler, start: DealStart, end: DealStart, block: bytes | None
) -> bytes | None:
    sampler.seed(end.number)
    try:
        sampler.find(start.at, end.at, block, 10 * limits.SEARCH_FINDING_STEPS)
    except SampleError:
        return None
    return sampler.driver.block()
