"""Plays a definition by the reference and on the machine, and says where they part."""

from collections import Counter
from dataclasses import dataclass

from reference.game import play
from rulerun.backends.native import NativeProgram
from rulerun.backends.python import PythonProgram
from rulerun.diagnostics.errors import RuleError
from rulerun.engine.definition import read_definition
from rulerun.engine.driver import Driver
from rulerun.engine.menus import Menu
from rulerun.engine.notation import Notation
from rulerun.engine.settings import settle
from rulerun.ir.passes import optimised
from rulerun.lower.build import Build
from rulerun.lower.game import lower_game
from rulerun.model.tallies import key_count
from rulerun.runtime.events import Status
from rulerun.syntax.sources import Bundle

STEP_LIMIT = 80
_SEED = 1

PLAIN = Build(playouts=True)
BUILDS = (PLAIN, PLAIN, Build(invariants=True, coverage=True, playouts=True), Build(events=True))
"""What people play comes twice."""


@dataclass
class Disagreement(AssertionError):
    what: str
    expected: object
    found: object

    def __str__(self):
        return f"{self.what}: the reference has {self.expected}, and the machine {self.found}"


def compare(text, build=PLAIN, deals=5, step_limit=STEP_LIMIT, check=lambda module: None):
    """Raises `Disagreement`, or returns how the games ended and how many decisions they had.

    Each is played on both back ends, optimised and not. `check` is shown both modules.
    """
    definition = read_definition(Bundle((("game.yaml", text),)))
    setup = settle(definition, None, {})
    says = build.events or build.invariants
    stories = [
        play(definition.program, setup.players, _SEED, number, step_limit, build.invariants, says)
        for number in range(deals)
    ]
    machine, notation = lower_game(setup, build), Notation(setup)
    menus = [Menu(decision, machine.row, notation) for decision in machine.decisions]
    modules = {
        "as lowered": machine.module,
        "optimised": optimised(machine.module, machine.entries),
    }
    for stage, module in modules.items():
        check(module)
        programs = {"Python": PythonProgram(module)}
        if not build.events:
            programs["native"] = NativeProgram(module, machine.entries)
        for engine, program in programs.items():
            driver = Driver(machine, program.instantiate(), step_limit)
            for number, story in enumerate(stories):
                follower = _Follower(
                    setup, driver, menus, story, f"{engine}, {stage}, game {number}"
                )
                follower.step_through(number)
                if build.playouts and story.outcome != "too large":
                    follower.play_out(number)
    tally = Counter(story.failure.code if story.failure else story.outcome for story in stories)
    return tally + Counter(decisions=sum(len(story.decisions) for story in stories))


class _Follower:
    """Holds a machine to one story."""

    def __init__(self, setup, driver, menus, story, name):
        self.setup, self.driver, self.menus, self.story, self.name = (
            setup,
            driver,
            menus,
            story,
            name,
        )

    def expect(self, what, expected, found):
        if expected != found:
            if isinstance(expected, dict):
                keys = [key for key in expected if expected[key] != found[key]]
                expected, found = ({key: each[key] for key in keys} for each in (expected, found))
            raise Disagreement(f"{self.name}, {what}", expected, found)

    def step_through(self, number):
        driver, story, made = self.driver, self.story, 0
        driver.seed(_SEED, number)
        driver.call("reset")
        try:
            for decision, index in zip(story.decisions, story.made, strict=True):
                at = f"after {made} moves"
                self.expect(f"the stop {at}", Status.DECISION, self.go_on())
                legal = self.menus[driver.field("decision")].legal(driver)
                self.expect(f"the seat to move {at}", decision.seat, driver.field("subject"))
                self.expect(f"the legal moves {at}", decision.legal, [*map(str, legal)])
                self.expect(f"the position {at}", decision.position, self.position())
                driver.decide(legal[index]._row)
                made += 1
            if story.outcome != "too large":
                status = self.go_on()
                self.expect_end(status)
        except RuleError as error:
            self.expect(f"the moves made before {error.diagnostic}", len(story.made), made)
            self.expect_failure(error.diagnostic)

    def play_out(self, number):
        try:
            self.driver.call("playouts", _SEED, number, 1)
        except RuleError as error:
            self.driver.put("automatic", [0])
            self.expect_failure(error.diagnostic)
        else:
            self.expect_end(Status(self.driver.field("status")))
        self.expect("the moves of a playout", len(self.story.made), self.driver.field("decisions"))

    def go_on(self):
        while (status := self.driver.call("go_on")) in (Status.LOT, Status.SHUFFLE, Status.PAUSE):
            if status != Status.PAUSE:
                self.driver.settle(None)
        return Status(status)

    def expect_end(self, status):
        story = self.story
        if story.outcome == "endless":
            # The machine takes longer to notice, and the step limit may come first.
            self.expect("the game goes on for ever", True, status > Status.FINISHED)
            return
        if status > Status.DECISION:
            self.driver.call("judge")
        self.expect("the outcome", story.failure or story.outcome, status.name.lower())
        self.expect("the scores", story.scores, self.driver.take("scores", self.setup.players))
        self.expect("the last position", story.position, self.position())

    def expect_failure(self, diagnostic):
        story = self.story
        if story.outcome == "endless" and self.driver.field("status") > Status.FINISHED:
            return  # Its scores are those of some other moment of the cycle.
        self.expect(
            f"the end at {diagnostic.span}",
            story.failure.code if story.failure else story.outcome,
            diagnostic.code,
        )
        if story.failure.span:
            self.expect(
                "the place of the error", _where(story.failure.span), _where(diagnostic.span)
            )

    def position(self):
        driver, setup = self.driver, self.setup
        zones = {
            (place.zone.name, place.owner or 0, place.slot or 1): driver.cards(number)
            for number, place in enumerate(setup.places)
        }
        return zones | dict(pair for each in setup.program.variables for pair in self.cells(each))

    def cells(self, variable):
        keys = key_count(self.setup, variable)
        for owner in range(self.setup.owners(variable)):
            if variable.is_tally or not variable.by:
                yield (variable.name, owner), self.driver.variable(variable, owner)
            else:
                for key in range(keys):
                    yield (
                        (variable.name, owner, key),
                        self.driver.cell(variable, owner * keys + key),
                    )


def _where(span):
    return f"{span} ({span.text})"
