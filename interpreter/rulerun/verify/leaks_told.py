"""Whether a seat saw the same of two games that ask it different things, and which line is why."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rulerun.diagnostics.phrases import counted, listed, quoted
from rulerun.diagnostics.report import Diagnostic
from rulerun.diagnostics.source import Span
from rulerun.engine.chance import Logged
from rulerun.engine.driver import Driver, Events
from rulerun.engine.legal import missing_from
from rulerun.engine.log import Entry
from rulerun.engine.moves import Move
from rulerun.engine.rules import Rules
from rulerun.engine.stepper import Stepper
from rulerun.lower.build import Build
from rulerun.model import steps
from rulerun.model.knowledge.decisions import Insight, Moves
from rulerun.model.knowledge.flow import insights
from rulerun.model.program import walk
from rulerun.model.setup import Setup
from rulerun.model.types import SEAT
from rulerun.model.values import Value
from rulerun.views.happenings import Ran
from rulerun.views.sight import WITH_EVENTS, WITH_TRACE, Sight

_PAIRS_SHOWN = 3
_Cause = Value | steps.MoveRule | steps.Ask


@dataclass(frozen=True)
class Stop:
    """A decision, and what led to it from the one before."""

    move: Move | None
    chance: tuple[Entry, ...]
    seat: int
    decision: int
    legal: Sequence[Move]
    block: bytes


@dataclass(frozen=True)
class Suspects:
    """Two games that part at the stop `start`, and at their last ask `seat` different things."""

    seat: int
    real: list[Stop]
    other: list[Stop]
    start: int
    pairs: tuple[tuple[int, int], ...]
    """The cards that have changed places. With none, a move has changed."""

    @property
    def odd_move(self) -> Move | None:
        """One that is legal in only one of them, if both ask the same seat."""
        real, other = self.real[-1], self.other[-1]
        odd = [*missing_from(other.legal, real.legal), *missing_from(real.legal, other.legal)]
        return odd[0] if odd and real.seat == other.seat else None


def worded(rules: Rules, games: Suspects, warned: frozenset[Span]) -> Diagnostic | None:
    """For games that look alike to their seat. None if the cause has been `warned` of."""
    real, other, seat = games.real[-1], games.other[-1], f"seat {games.seat}"
    ask, odd = rules.decisions[real.decision].ask, games.odd_move
    if odd is None:
        subject = "whose turn it is"
        first, second = f"seat {real.seat} is asked", f"seat {other.seat} is asked"
    else:
        subject = f"whether {quoted(odd.name)} is legal"
        here, there = ("legal", "not legal") if odd in real.legal else ("not legal", "legal")
        first, second = f"{quoted(odd.text)} is {here} for {seat}", f"it is {there}"
    if odd and ask.moves == rules.decisions[other.decision].ask.moves:
        causes = _causes_of_move(rules, ask.moves, odd)
    else:
        causes = _causes_of_turn(rules, games)
    inside = (node.span for node in walk(tuple(causes)) if isinstance(node, Value))
    if not warned.isdisjoint(inside):
        return None
    message = f"{subject} depends on what the player cannot see, and so gives it away"
    notes = (
        f"with {rules.setup}, after {counted(len(games.real) - 1, 'move')}: {first}",
        f"{_difference(rules, games)}: {second}",
        f"{seat} has seen just the same of both games",
    )
    return Diagnostic(causes[0].span, "leak", message, severity="warning", notes=notes)


def _run_to(rules: Rules, build: Build, game: list[Stop], at: int) -> tuple[Driver, Events]:
    """Plays one move again, with its events. A block is the same in every build."""
    driver, chance, move = rules.own_driver("python", build), Logged(), game[at].move
    chance.log = game[at].chance
    stepper = Stepper(driver, chance)
    if move:
        driver.load(game[at - 1].block)
        driver.drain()
        stepper.decide(move._row)
    else:
        stepper.begin()
        driver.drain()
    stepper.to_decision()
    return driver, driver.drain()


def seen(rules: Rules, sight: Sight, game: list[Stop], at: int) -> object:
    """What a seat is told on the way to a stop; and at the last, what lies before it."""
    driver, events = _run_to(rules, WITH_EVENTS, game, at)
    return sight.happenings(events), sight.picture(driver) if at == len(game) - 1 else None


def _causes_of_move(rules: Rules, moves: Moves, move: Move) -> Sequence[_Cause]:
    """The parts of a move that its player may be unable to work out, or else the move."""
    at, insight = move._row[0], insights(rules.setup).get(moves)
    deciding = [moves[at], *(moves[:at] if moves[at].otherwise else ())]
    unknown = (
        [part for rule in deciding for part in _unknown_parts(rule, insight)] if insight else []
    )
    return unknown or deciding


def doubtful_decisions(setup: Setup) -> set[Moves]:
    """Those at which the player is not sure to know all that the legal moves depend on."""
    known = insights(setup)
    return {
        moves
        for moves in (ask.moves for ask in setup.program.asks)
        if moves not in known or any(any(_unknown_parts(rule, known[moves])) for rule in moves)
    }


def _unknown_parts(rule: steps.MoveRule, insight: Insight) -> Iterator[Value]:
    for choice in rule.choices:
        knows = insight.knows_size if isinstance(choice, steps.BlindChoice) else insight.knows
        parts = [choice.source]
        if isinstance(choice, steps.GroupChoice):
            parts += filter(None, (choice.least, choice.most, choice.groups))
        yield from (each for each in parts if not knows(each))
        insight = insight.naming(choice.local, choice.source)
    tests = [each.test for each in (*rule.conditions, *rule.duties)]
    yield from (each for each in (*tests, rule.exempt) if each and not insight.knows(each))


def _causes_of_turn(rules: Rules, games: Suspects) -> Sequence[_Cause]:
    """The last condition or seat that came out differently, or else the list of those asked."""
    ask, deciding = rules.decisions[games.real[-1].decision].ask, dict[Span, _Cause]()
    seats: _Cause = ask.seats or ask
    for node in walk(rules.setup.program.flow):
        match node:
            case steps.If(span, test) | steps.While(span, test):
                deciding[span] = test
            case steps.Assign(_, place, value) if place.type == SEAT:
                deciding[place.span] = value
            case steps.For(_, entry, source) | steps.Let(_, entry, source) if entry is ask.player:
                seats = source
    real, other = (_outcomes(rules, game) for game in (games.real, games.other))
    for span in reversed(real):
        pairs = zip(real[span], other.get(span, ()), strict=False)
        if span in deciding and any(first != second for first, second in pairs):
            return [deciding[span], seats]
    return [seats]


def _outcomes(rules: Rules, game: list[Stop]) -> dict[Span, list[object]]:
    """What each rule gave on the way to the last stop, the one that ran last coming last."""
    events = _run_to(rules, WITH_TRACE, game, len(game) - 1)[1]
    found: dict[Span, list[object]] = {}
    for each in Sight(rules, [], WITH_TRACE).happenings(events):
        if isinstance(each, Ran):
            found[each.span] = found.pop(each.span, [])
            found[each.span].append(each.value)
    return found


def _difference(rules: Rules, games: Suspects) -> str:
    if not games.pairs:
        made, instead = (quoted(str(game[games.start].move)) for game in (games.real, games.other))
        return f"the same, but seat {games.real[games.start - 1].seat} chose {instead}, not {made}"
    driver = rules.own_driver("python", WITH_EVENTS)
    driver.load(games.real[-1].block)

    def lying(card: int) -> str:
        zone = driver.field("place", card)
        place = rules.setup.places[zone]
        whose = {"player": f"seat {place.owner}'s ", "team": f"team {place.owner}'s "}
        where = whose.get(place.zone.per, "") + place.zone.name
        if place.zone.ordered:
            where = f"card {driver.cards(zone)[::-1].index(card) + 1} from the top of {where}"
        return f"{rules.notation.cards[card]} ({where})"

    swaps = [f"{lying(first)} for {lying(second)}" for first, second in games.pairs]
    return f"the same, but swapping {listed(swaps, 'and', _PAIRS_SHOWN)}"
