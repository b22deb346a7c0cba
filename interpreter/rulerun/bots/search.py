"""The search bot: how long to think, and in which worlds. `bots.routines.search` thinks."""

import time
from contextlib import suppress
from dataclasses import dataclass
from weakref import WeakKeyDictionary

from rulerun.api.state import State, play_of
from rulerun.bots.hook import FOR_SEARCH, NODES
from rulerun.bots.random import random_move
from rulerun.diagnostics import limits
from rulerun.diagnostics.errors import RuleError, SampleError
from rulerun.engine.moves import Move
from rulerun.engine.seeds import stream
from rulerun.sampler.knowledge import DealStart, knowledge_of
from rulerun.sampler.sampling import Sampler

_HORIZON = 1_000
"""The most steps in one simulation. A deal that goes on is scored as it stands."""
_MIXING = 4_000
"""Steps spent on getting from one world to the next, roughly."""
_FAILURES = 200

_blocks: WeakKeyDictionary[DealStart, bytes | None] = WeakKeyDictionary()
"""The table there, in a game that the seat cannot tell from its own. None if none was found."""


@dataclass(frozen=True)
class Budget:
    """A search ends when any part runs out. It can be repeated unless `seconds` is set."""

    simulations: int = limits.SIMULATIONS
    steps: int = limits.LARGEST
    seconds: float | None = None


@dataclass(frozen=True)
class Thought:
    move: Move
    simulations: int
    """None were made if there was no choice, or if no world was found and the move is random."""


def think(state: State, budget: Budget) -> Thought:
    """It depends only on what the seat to move has seen, and the game's seed and number."""
    play = play_of(state)
    if len(legal := play.legal) == 1:
        return Thought(legal[0], 0)
    rules, origin = play.rules, play.origin
    assert state.to_move is not None
    rules.own_driver("native", FOR_SEARCH)  # Compiling does not count against the time.
    deadline = None if budget.seconds is None else time.perf_counter() + budget.seconds
    known = knowledge_of(play, state.to_move)
    sampler = Sampler(rules, known, FOR_SEARCH)
    try:
        key = stream(origin.seed, "search", origin.number, state.move_count)
        _find_world(sampler, known.last_start, key)
        simulations = _search(sampler, budget, deadline)
        menu = rules.menus[sampler.driver.call("choose_best")]
    except (SampleError, RuleError):
        return Thought(random_move(state), 0)
    move = menu.move(tuple(sampler.driver.take("chosen", sampler.driver.machine.row)))
    return Thought(state.find(move) if move in legal else random_move(state), simulations)


def _find_world(sampler: Sampler, start: DealStart, key: int) -> None:
    """For this deal alone if it can, or else for the whole game."""
    if block := _block_at(sampler, start):
        with suppress(SampleError):
            sampler.seed(key)
            sampler.find(start.at, None, block, limits.SEARCH_FINDING_STEPS)
            return
    sampler.seed(key)
    sampler.find(0, None, None, limits.SEARCH_FINDING_STEPS)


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


def _search(sampler: Sampler, budget: Budget, deadline: float | None) -> int:
    """Draws a world, simulates in it for about as long as that took, and so on."""
    driver, began = sampler.driver, sampler.work
    driver.call("plant", min(NODES, 8 << budget.simulations.bit_length()))
    sampler.mix(0)
    tries = max(4, min(sampler.loose, 5 * _MIXING // (sampler.work - began)))
    sampler.mix(3 * tries)
    done, batch, failures = 0, min(8, 1 + budget.simulations // 16), 0
    while True:
        driver.call("take_root")
        try:
            driver.call("search", min(done + batch, budget.simulations), _HORIZON)
        except RuleError:
            failures += 1
        done, played = (driver.take(name, 1)[0] for name in ("tree.simulations", "tree.work"))
        replayed = sampler.work - began
        is_late = deadline is not None and time.perf_counter() > deadline
        is_spent = done >= budget.simulations or played + replayed >= budget.steps
        if is_late or is_spent or failures > _FAILURES:
            return done
        if played < replayed and batch < min(64, budget.simulations // 16):
            batch += 1
        sampler.mix(tries)
