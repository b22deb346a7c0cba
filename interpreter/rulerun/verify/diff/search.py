"""Looks for games in which two definitions part.

Native playouts are many and cheap, but show only how a game ended. They pick out the games that
end differently or reach a changed line, and those are stepped side by side, with events. So are
games whose seats have leanings, and games that start from a scenario.
"""

import random
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import astuple, dataclass, replace

from rulerun.diagnostics.errors import RuleError
from rulerun.diagnostics.source import Span
from rulerun.engine.driver import Driver
from rulerun.engine.legal import by_name
from rulerun.engine.moves import Move
from rulerun.engine.random_seat import seeded_move
from rulerun.engine.seeds import stream
from rulerun.ir.arithmetic import signed
from rulerun.lower.layout import BATCH, COLUMNS
from rulerun.lower.watch import Point
from rulerun.runtime.events import Status
from rulerun.verify.diff.lockstep import Chooser, Game, Kind, Parting, play
from rulerun.verify.diff.openings import Opening, script_of
from rulerun.verify.diff.reach import Reach, taken
from rulerun.verify.diff.runs import Run, Script
from rulerun.verify.diff.settings import agreed, shared_counts, shared_settings, with_option
from rulerun.verify.diff.sides import STEPS, Setting, Side

_GAMES_A_CALL = BATCH // 8
"""The most that are played natively before their endings are compared."""
_ENOUGH = 12
"""Stepped games that reach a changed line, after which no more are sought."""
_FALSE_LEADS = 4
"""Native games that end differently for no reason in the rules, such as the order of the pack."""
_LOOKS = 3
"""How many of the shortest games that end differently are stepped, in looking for an example."""


@dataclass(frozen=True)
class Budget:
    """In steps of play and not in time, so that two runs agree."""

    native: int = 5_000_000
    stepped: int = 15_000
    settings: int = 16
    """Each is compiled, on both sides. Up to four times as many if a change is still unreached."""
    stepped_settings: int = 3
    """Each costs two more compilations. In the rest, only what playouts pick out is stepped."""

    def times(self, factor: int) -> "Budget":
        return Budget(*(each * factor for each in astuple(self)))


GLANCE = Budget(native=300_000, stepped=1_000, settings=1, stepped_settings=1)
"""For two texts that say the same."""


def at_random(run: Run, moves: Sequence[Move]) -> Move:
    """As the seats of a native playout choose."""
    decision = run.rules.decisions[run.driver.field("decision")]
    return seeded_move(run.driver, decision, moves, run.driver.field("decisions"))


def leaning(luck: random.Random) -> Chooser:
    """Seats that each favour some kinds of move, and their first or last choices.

    Between them they do what even chances seldom do: all pass, or one takes every trick.
    """
    weights: dict[tuple[int | None, str], float] = {}
    slants: dict[tuple[int | None, str], int] = {}
    is_shared, firmness = luck.random() < 0.5, luck.choice((0.6, 0.9, 1.0))

    def choose(run: Run, moves: Sequence[Move]) -> Move:
        kinds = by_name(moves)
        keys = [(None if is_shared else run.seat, name) for name in kinds]
        for key in keys:
            if key not in weights:
                weights[key], slants[key] = luck.choice((1, 6, 36)), luck.choice((0, -1, 1))
        key = luck.choices(keys, [weights[each] for each in keys])[0]
        named = kinds[key[1]]
        if slants[key] == 1 or luck.random() > firmness:
            return luck.choice(named)
        return named[slants[key]]

    return choose


class Search:
    def __init__(
        self,
        subject: Side,
        other: Side,
        budget: Budget,
        seed: int,
        changed: tuple[Sequence[Span], Sequence[Span]] = ((), ()),
    ) -> None:
        """`changed` is the text to steer toward, on each side."""
        self.sides, self.budget, self.seed = (subject, other), budget, seed
        self.reach = Reach(subject), Reach(other)
        self.partings: dict[Kind, Parting] = {}
        """The shortest of each kind."""
        self.stepped = self.played = 0
        """Games compared move by move, and games that native playouts showed to end alike."""
        self.settings: set[Setting] = set()
        self._goals = [reach.goals(texts) for reach, texts in zip(self.reach, changed, strict=True)]
        self._luck = random.Random(seed)
        self._numbers: dict[Setting, int] = {}
        self._false_leads: Counter[Setting] = Counter()
        self._promising: list[Script] = []
        """Games that reached a goal, or a point that few others have."""

    @property
    def differs(self) -> bool:
        return any(kind != "wording" for kind in self.partings)

    def run(
        self,
        hints: Iterable[tuple[str, int]] = (),
        openings: Iterable[Opening] = (),
        tell: Callable[[float], None] = lambda _: None,
    ) -> None:
        """Stops at the first difference in play. `tell` hears what share of the budget is spent."""
        for share in self._rounds(hints, openings):
            tell(share)
            if self.differs:
                break

    def follow(self, leads: Iterable[Script]) -> None:
        """Plays on from games that showed another change, since changes often come together."""
        for script in sorted(leads, key=lambda each: len(each.actions))[:1]:
            if agreed(*self.sides, script.setting) == script.setting:
                work = self.budget.stepped // 20
                while work > 0 and not self.differs:
                    work -= self._vary(script).work

    def try_out(self, scripts: Iterable[Script]) -> None:
        """Steps these games, until one differs or they have had a budget of their own."""
        work = 0
        for script in scripts:
            if setting := agreed(*self.sides, script.setting):
                work += self._step(replace(script, setting=setting), at_random).work
            if self.differs or work > self.budget.stepped or not setting:
                break

    def _rounds(
        self, hints: Iterable[tuple[str, int]], openings: Iterable[Opening]
    ) -> Iterator[float]:
        budget, settings = self.budget, list[Setting]()
        # A glance at each setting comes first, since most differences show at once.
        for setting in shared_settings(*self.sides, hints):
            if len(settings) >= budget.settings * (4 if self._has_unreached_goal() else 1):
                break
            settings.append(setting)
            if len(settings) <= budget.stepped_settings or self._shows_otherwise(setting):
                self._step(self._fresh(setting), at_random)
            if not self.differs:
                self._playouts(setting, budget.native // (10 * budget.settings))
            yield 0.4 * len(settings) / (len(settings) + 5)
        spare = budget.stepped_settings - 1
        for opening in openings:
            is_cheap = self.sides[0].has_compiled(opening.setting)
            if is_cheap or spare > 0 or self._has_unreached_goal():
                spare -= not is_cheap
                if script := script_of(self.sides[0], opening):
                    self._promising.append(script)
                    self._step(script, at_random)
                yield 0.4
        for at, setting in enumerate(settings):
            # The first is the one that people get by default.
            share = 0.75 / len(settings) + (0 if at else 0.25)
            self._playouts(setting, int(budget.native * share))
            if self._false_leads[setting] >= _FALSE_LEADS:
                self._lean(setting, 2 * budget.stepped * share)
            elif at < budget.stepped_settings:
                self._lean(
                    setting, 0.6 * budget.stepped / min(len(settings), budget.stepped_settings)
                )
            yield 0.4 + 0.45 * (at + 1) / len(settings)
        work = 0
        while self._promising and work < 0.4 * budget.stepped:
            work += self._vary(self._luck.choice(self._promising)).work
            yield 0.85 + 0.15 * min(1, work / (0.4 * budget.stepped))

    def _shows_otherwise(self, setting: Setting) -> bool:
        """Whether a `shown_if` parts them, which no playout can tell."""
        setups = filter(None, (side.setup(setting) for side in self.sides))
        return len({frozenset(each.name for each in setup.unshown) for setup in setups}) > 1

    def _has_unreached_goal(self) -> bool:
        pairs = zip(self.reach, self._goals, strict=True)
        return any(not reach.counts[point] for reach, goals in pairs for point in goals)

    def _is_wanted(self, side: int, point: Point) -> bool:
        return self.reach[side].counts[point] < (_ENOUGH if point in self._goals[side] else 1)

    def _fresh(self, setting: Setting, count: int = 1) -> Script:
        """The first of so many games that have not been played yet."""
        number = self._numbers.get(setting, 0)
        self._numbers[setting] = number + count
        return Script(setting, stream(self.seed, setting.players, setting.options), number)

    def _step(self, script: Script, choose: Chooser, most: int = STEPS) -> Game:
        drivers = [side.rules(script.setting).driver for side in self.sides]
        for driver in drivers:
            taken(driver)
        game = play(*self.sides, script, choose, most)
        self.stepped += 1
        self.settings.add(script.setting)
        is_promising = False
        for side, driver in enumerate(drivers):
            points = taken(driver)
            is_promising |= any(self._is_wanted(side, point) for point in points)
            self.reach[side].counts.update([None, *points])
        if is_promising and game.script.actions:
            self._promising.append(game.script)
        for kind, parting in game.partings.items():
            if kind not in self.partings or parting.length < self.partings[kind].length:
                self.partings[kind] = parting
        return game

    def _lean(self, setting: Setting, work: float) -> None:
        while work > 0 and not self.differs:
            work -= self._step(self._fresh(setting), leaning(self._luck)).work

    def _vary(self, script: Script, most: int = STEPS) -> Game:
        """Goes back to some move of a game, and plays on in another way."""
        luck, count = self._luck, len(script.actions)
        kept = count if luck.random() < 0.25 else luck.randint(0, count)
        return self._step(replace(script, actions=script.actions[:kept]), leaning(luck), most)

    def _playouts(self, setting: Setting, work: int, count: int = 16, looks: int = 1) -> bool:
        """Stops, and returns True, at the first batch of games that shows a difference."""
        while work > 0 and self._false_leads[setting] < _FALSE_LEADS:
            script = self._fresh(setting, count)
            drivers = [side.native(setting) for side in self.sides]
            ours, theirs = (_endings(driver, script, count) for driver in drivers)
            reached = [taken(driver) for driver in drivers]
            pairs = list(zip(ours, theirs, strict=False))
            odd = [at for at, (here, there) in enumerate(pairs) if _are_apart(here, there)]
            odd.sort(key=lambda at: pairs[at][0][1:3])
            agreeing, found = len(pairs) - len(odd), 0
            # After a rule has failed, a side has no more endings. That game is looked into too.
            for at in odd + ([len(pairs)] if len(pairs) < count else []):
                if self._step(replace(script, number=script.number + at), at_random).differs:
                    found += 1
                else:
                    self._false_leads[setting] += 1
                if found == looks or self._false_leads[setting] == _FALSE_LEADS:
                    break
            if self._false_leads[setting] < _FALSE_LEADS:
                self.played += agreeing
                self.settings.add(setting)
            if found or self._follow_up(script, len(pairs), drivers, reached):
                return True
            spent = sum(here[2] + 20 for here, _ in pairs) or STEPS
            work -= spent
            count = max(1, min(_GAMES_A_CALL, 4 * count, work * count // spent + 1))
        return False

    def _follow_up(
        self, first: Script, count: int, drivers: list[Driver], reached: list[set[Point]]
    ) -> bool:
        """Steps the games of a batch that reached what too few stepped games have.

        Returns whether one of them differs.
        """
        for side, driver in enumerate(drivers):
            wanted = {point for point in reached[side] if self._is_wanted(side, point)}
            for number in range(first.number, first.number + count):
                if not wanted:
                    break
                driver.call("playouts", signed(first.seed), number, 1)
                if found := wanted & taken(driver):
                    if self._step(replace(first, number=number), at_random).differs:
                        return True
                    wanted -= found
        return False

    def shorten(self) -> None:
        """After a difference: looks for its other kinds, and for shorter games that show them."""
        first = min(self.partings.values(), key=lambda parting: parting.length).script.setting
        work = self.budget.stepped // 12
        for setting in dict.fromkeys([*self._simpler(first), first]):
            is_found, spent = self._playouts(setting, self.budget.native // 10, 256, _LOOKS), 0
            while spent < work:
                game = self._step(self._fresh(setting), leaning(self._luck))
                is_found, spent = is_found or game.differs, spent + game.work
            if is_found:
                break
        for kind in list(self.partings):
            spent = 0
            while spent < work and (script := self.partings[kind].script).actions:
                spent += self._vary(script, most=len(script.actions) - 1).work

    def _simpler(self, setting: Setting) -> Iterator[Setting]:
        """With one deal, the fewest players, or both."""
        programs, short = [side.definition.program for side in self.sides], setting
        if all(any(option.name == "deals" for option in each.options) for each in programs):
            short = with_option(setting, "deals", 1)
        fewest = min(shared_counts(*self.sides))
        for wanted in (replace(short, players=fewest), short, replace(setting, players=fewest)):
            if found := agreed(*self.sides, wanted):
                yield found


Ending = tuple[int, ...]
"""A row of `layout.COLUMNS`, and then the scores and the winners."""


def _endings(driver: Driver, first: Script, count: int) -> list[Ending]:
    """Of the games up to the first in which a rule fails."""
    try:
        driver.call("playouts", signed(first.seed), first.number, count)
    except RuleError:
        count = driver.failed_game() - first.number
    columns = len(COLUMNS) + 2 * first.setting.players
    return list(
        zip(*(driver.take("results", count, at * BATCH) for at in range(columns)), strict=True)
    )


def _are_apart(ours: Ending, theirs: Ending) -> bool:
    if Status.FINISHED not in (ours[0], theirs[0]):
        return False
    return ours[:2] != theirs[:2] or ours[3:] != theirs[3:]
