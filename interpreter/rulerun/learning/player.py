"""Has a policy choose a move in a game that is stepped from Python."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from weakref import WeakKeyDictionary

from rulerun.engine.chance import Logged
from rulerun.engine.driver import Driver
from rulerun.engine.log import Entry, Made
from rulerun.engine.moves import Move
from rulerun.engine.play import Play
from rulerun.engine.rules import Rules
from rulerun.engine.stepper import Stepper
from rulerun.learning.hook import FOR_LEARNING
from rulerun.learning.policy import Policy
from rulerun.learning.routines.memory import Tag


@dataclass
class _Following:
    """What one machine holds: a policy, and the seats' memories up to an entry of some log."""

    policy: Policy | None = None
    chance: Logged = field(default_factory=Logged)
    last: Entry | None = None
    block: bytes = b""


_following: WeakKeyDictionary[Driver, _Following] = WeakKeyDictionary()


def policy_move(play: Play, policy: Policy) -> Move:
    """It depends only on what the seat to move has seen, and the game's seed and number."""
    if len(play.legal) == 1:
        return play.legal[0]
    driver = follower(play, policy)
    driver.call("choose_by_policy")
    menu = play.rules.menus[driver.field("decision")]
    return play.find(menu.move(tuple(driver.take("chosen", driver.machine.row))))


def chances(play: Play, policy: Policy) -> dict[Move, float]:
    """How likely the policy is to make each whole move that it weighs.

    One whose group of cards is chosen a card at a time is not among them.
    """
    driver = follower(play, policy)
    count, width = driver.call("weigh_moves"), driver.machine.row
    menu = play.rules.menus[driver.field("decision")]
    words = driver.take("net.offer_row", count * width)
    tags, shares = driver.take("net.offer_tag", count), driver.take("net.chance", count)
    return {
        play.find(menu.move(tuple(words[at * width : (at + 1) * width]))): shares[at] / sum(shares)
        for at in range(count)
        if tags[at] != Tag.GROUP
    }


def follower(play: Play, policy: Policy) -> Driver:
    """This thread's machine, seeded for the game, and at its decision with the offers made."""
    driver = play.rules.own_driver("native", FOR_LEARNING)
    hold(driver, play.rules, policy)
    _catch_up(driver, _following[driver], play)
    driver.seed(play.origin.seed, play.origin.number)
    driver.call("list_moves")
    return driver


def hold(driver: Driver, rules: Rules, policy: Policy) -> None:
    """Puts the policy in a machine, unless it is there."""
    held = _following.setdefault(driver, _Following())
    if held.policy is not policy:
        held.policy = None
        policy.put_in(driver, rules)
        held.policy = policy


def seat_policy(driver: Driver, rules: Rules, policy: Policy, seats: Iterable[int]) -> None:
    """For the `playouts` of a build whose hook is a `Learner`. The other seats are random."""
    hold(driver, rules, policy)
    driver.put("net.seated", [sum(1 << seat for seat in seats)])


def _catch_up(driver: Driver, held: _Following, play: Play) -> None:
    """The memories come from playing the log: only its new part, if it is the one last played."""
    log, chance = play.log, held.chance
    read, last, held.last = chance.entries_read, held.last, None
    chance.log, stepper = log, Stepper(driver, chance)
    if read <= len(log) and log[read - 1] is last:
        driver.load(held.block)
    else:
        chance.entries_read = 0
        stepper.begin()
        stepper.to_decision()
    while entry := chance.next_entry():
        assert isinstance(entry, Made)
        driver.choose(*entry.move._row)
        driver.call("note_move")
        stepper.decide(entry.move._row)
        stepper.to_decision()
    held.last, held.block = log[-1], driver.block()
