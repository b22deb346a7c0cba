"""Seeded play that looks for a rule that fails, or a game that does not end."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, replace

from rulerun.api.records import record_text
from rulerun.api.state import State, play_of, replayed
from rulerun.bots.random import random_move
from rulerun.diagnostics import limits
from rulerun.diagnostics.errors import RuleError
from rulerun.diagnostics.report import Diagnostic
from rulerun.engine.driver import Driver
from rulerun.engine.log import Course, Made, Origin
from rulerun.engine.play import FailedInPlay
from rulerun.engine.rules import Rules
from rulerun.ir.arithmetic import signed
from rulerun.ir.nodes import Space
from rulerun.learning.hook import Learner
from rulerun.learning.player import policy_move, seat_policy
from rulerun.learning.policy import Policy
from rulerun.lower.build import Build
from rulerun.lower.layout import BATCH
from rulerun.model import steps
from rulerun.records.writing import course_text
from rulerun.runtime.events import Status

BUILD = Build(invariants=True, coverage=True, playouts=True)
_WITH_POLICY = replace(BUILD, hook=Learner)

_GAMES_A_CALL = BATCH // 64
"""Few, since a game that never ends is noticed only when the whole call is over."""
_GAMES_SEARCHED = 200
_SHRINKING_MOVES = 20_000
_LOOP_SHOWN = 200


@dataclass(frozen=True)
class Failure:
    diagnostic: Diagnostic
    record: str
    """The text of a record that shows it."""
    moves: int


def work_done(driver: Driver) -> int:
    """In list entries, since the machine last began to count."""
    return limits.WORK - driver.take("work_left", 1)[0]


def _same(first: Diagnostic, second: Diagnostic) -> bool:
    return (first.span, first.code) == (second.span, second.code)


class Trial:
    """Games with one setting of players and options. `rules` must have the build `BUILD`."""

    def __init__(
        self, rules: Rules, seed: int, policy: Policy | None = None, seats: Sequence[int] = ()
    ) -> None:
        """The policy plays these seats, and the rest are random."""
        self.rules, self.seed, self._policy, self._seats = rules, seed, policy, seats
        self.driver: Driver = rules.new_driver("native", _WITH_POLICY if policy else BUILD)
        if policy:
            seat_policy(self.driver, rules, policy, seats)
        self.games = 0
        self._repeating = 0
        self.number = 0
        """The last game that was looked into."""

    def run(self, games: int) -> Diagnostic | None:
        """Plays until one game is at fault."""
        batch = 1
        while self.games < games:
            count = min(batch, games - self.games)
            try:
                self.driver.call("playouts", signed(self.seed), self.games, count)
                statuses = self.driver.take("results", count)
                odd = [
                    self.games + at for at, each in enumerate(statuses) if each != Status.FINISHED
                ]
            except RuleError:
                odd = [self.driver.failed_game()]
            for number in odd:
                if fault := self._look_into(number):
                    self.games = number + 1
                    return fault
            self.games += count
            batch = min(2 * batch, _GAMES_A_CALL)
        if games >= 20 and self._repeating > games / 2:
            message = "most games never get out of this loop"
            self._look_into(self.number)
            return Diagnostic(self._stuck_loop()[0].span, "endless", message)
        return None

    def _look_into(self, number: int) -> Diagnostic | None:
        self.number = number
        for _, marks in self.driver.machine.watch.loops:
            self.driver.instance.write(Space.SCRATCH, marks.start, [0, 0])
        try:
            self.driver.call("playouts", signed(self.seed), number, 1)
        except RuleError as error:
            return error.diagnostic
        status = self.driver.field("status")
        if status == Status.FINISHED:
            return None
        loop, _ = self._stuck_loop()
        if status == Status.TRUNCATED:
            message = (
                f"the game is still in this loop at the limit of {self.rules.step_limit:,} steps"
            )
            return Diagnostic(loop.span, "truncated", message)
        if isinstance(loop, steps.While) and loop.may_repeat:
            self._repeating += 1
            return None
        message = "a position comes back in this loop, so the game never ends; if that is its "
        return Diagnostic(loop.span, "endless", f'{message}nature, add "may_repeat: true"')

    def _stuck_loop(self) -> tuple[steps.Step, int]:
        """The loop that the last game kept going round, and the step at which it was entered."""
        driver = self.driver
        now, quiet = driver.field("steps"), driver.field("quiet")
        since = now // 2
        if driver.field("status") == Status.ENDLESS:
            # The position that came back was saved at the last power of two.
            since = now - (quiet - (1 << (quiet - 1).bit_length() - 1))
        found = []
        for loop, marks in driver.machine.watch.loops:
            entered, passed = driver.scratch[marks.start : marks.start + 2]
            found.append(((entered <= since < passed, passed - entered), loop, entered))
        _, loop, entered = max(found, key=lambda each: each[0])
        return loop, entered

    def shrunk(self, fault: Diagnostic) -> Failure:
        """As short a game with this fault as a little searching finds."""
        if fault.code in ("endless", "truncated"):
            return self._looping(fault)
        lengths = []
        for number in range(self.number, self.number + _GAMES_SEARCHED):
            found = self._look_into(number)
            if found and _same(found, fault):
                lengths.append((self.driver.field("steps"), number))
            elif found and found.code in ("truncated", "too-much-work"):
                break
            if fault.code == "too-much-work":
                break
        course = self._shortened(self._failing(min(lengths)[1]), fault)
        moves = sum(isinstance(entry, Made) for entry in course.log)
        return Failure(fault, course_text(self.rules, course, checks_invariants=True), moves)

    def _looping(self, fault: Diagnostic) -> Failure:
        rules = self.rules
        if fault.code == "truncated":
            limit = min(rules.step_limit, self._stuck_loop()[1] + _LOOP_SHOWN)
            rules = Rules(rules.definition, rules.setup.players, rules.options, limit)
        state = self._played_out(State(rules, Origin(self.seed, self.number, None, ())))
        return Failure(fault, record_text(state), state.move_count)

    def _failing(self, number: int) -> Course:
        # Stepped natively too, since a rule that does too much work would hold Python up.
        rules = self.rules
        native = Rules(
            rules.definition,
            rules.setup.players,
            rules.options,
            rules.step_limit,
            engine="native",
            build=BUILD,
        )
        try:
            self._played_out(State(native, Origin(self.seed, number, None, ())))
        except FailedInPlay as error:
            return error.course
        raise AssertionError("a game failed in a playout, but not when it was stepped")

    def _shortened(self, course: Course, fault: Diagnostic) -> Course:
        """Goes back to some move and plays on differently, keeping whatever fails sooner."""
        if fault.code == "too-much-work":
            return course
        chooser, budget = random.Random(0), _SHRINKING_MOVES
        for _ in range(100):
            moves = [entry.move for entry in course.log if isinstance(entry, Made)]
            budget -= len(moves)
            if len(moves) < 2 or budget < 0:
                break
            try:
                state = replayed(
                    self.rules, course.origin, moves[: chooser.randrange(len(moves) - 1)]
                )
                caution = chooser.random()
                while not state.is_over and state.move_count < len(moves) - 1:
                    legal = play_of(state).legal
                    state.apply(legal[0] if chooser.random() < caution else chooser.choice(legal))
            except FailedInPlay as error:
                course = error.course if _same(error.diagnostic, fault) else course
        return course

    def _played_out(self, state: State) -> State:
        while not state.is_over:
            if self._policy and state.to_move in self._seats:
                state.apply(policy_move(play_of(state), self._policy))
            else:
                state.apply(random_move(state))
        return state
