"""The scenarios of both sides, as games to start from. They reach what random play seldom does."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

from rulerun.api.state import play_of
from rulerun.check.scenarios import Scenario
from rulerun.diagnostics.errors import DefinitionError, IllegalMove, RuleError
from rulerun.diagnostics.source import Span
from rulerun.engine.log import Origin, Shuffle
from rulerun.engine.play import Play
from rulerun.syntax.nodes import Mapping, Node, Scalar, Sequence, as_mapping, descendants, is_sound
from rulerun.syntax.schema import as_data
from rulerun.verify.diff.runs import Action, Script
from rulerun.verify.diff.settings import agreed
from rulerun.verify.diff.sides import STEPS, Setting, Side
from rulerun.verify.staged import StagedState

_SET_UP = ("players", "options", "dealer", "seed", "given")
_ACTING = ("do", "first_legal")


def with_openings(new: Side, old: Side) -> tuple[Side, Side]:
    """Both sides, each with those scenarios of either that both can read, less their checks."""
    found: dict[str, tuple[Scalar, Mapping]] = {}
    for name, node in [*new.scenarios, *old.scenarios]:
        if is_sound(node):
            opening = _without_checks(as_mapping(node))
            key = Scalar(f"opening {len(found)}", name.span)
            found.setdefault(repr(as_data(opening)), (key, opening))
    openings = list(found.values())
    while True:
        scenarios = Mapping(new.document.root.span, {key.text: (key, v) for key, v in openings})
        try:
            ours, theirs = (side.rewritten(side.document.root, scenarios) for side in (new, old))
        except DefinitionError as error:
            if not openings:
                raise
            faults = [each.span for each in error.diagnostics]
            sound = [each for each in openings if not _holds_any(each[1], faults)]
            openings = sound if len(sound) < len(openings) else []
        else:
            return ours, theirs


def _without_checks(scenario: Mapping) -> Mapping:
    steps: list[Node] = []
    for step in scenario.entries("steps"):
        if isinstance(step, Mapping):
            acting = [(key, node) for key, node in step if key.text in _ACTING]
            steps += [Mapping(step.span, {key.text: (key, node)}) for key, node in acting]
        else:
            steps.append(step)
    kept = Mapping(scenario.span, {k: pair for k, pair in scenario.pairs.items() if k in _SET_UP})
    kept.put(Scalar("steps", scenario.span), Sequence(steps, scenario.span))
    return kept


def _holds_any(scenario: Mapping, faults: list[Span]) -> bool:
    inside = list(descendants(scenario))
    spans = [each.span for each in inside if isinstance(each, Scalar)]
    spans += [key.span for each in inside if isinstance(each, Mapping) for key, _ in each]
    return any(
        span.source is fault.source and span.start <= fault.start <= span.end
        for span in spans
        for fault in faults
    )


def done_steps(side: Side) -> list[object]:
    """What each `do` of a side's openings holds, by its number."""
    steps = [step for _, node in side.scenarios for step in as_mapping(node).entries("steps")]
    done = [step.get("do") for step in steps if isinstance(step, Mapping)]
    return [as_data(node) for node in done if node is not None]


@dataclass(frozen=True)
class Opening:
    scenario: Scenario
    setting: Setting


def openings(subject: Side, other: Side) -> Iterator[Opening]:
    """Those that set up a position come first, since play is least likely to find them."""
    program = subject.definition.program
    scenarios = subject.definition.scenarios
    for each in sorted(scenarios, key=lambda s: not any(line.kind == "do" for line in s.lines)):
        wanted = Setting(each.players or program.default_players, tuple(sorted(each.options)))
        if setting := agreed(subject, other, wanted):
            yield Opening(each, setting)


def script_of(side: Side, opening: Opening) -> Script | None:
    """The opening, as far as this side can play it. None if it cannot even be dealt."""
    if opening.scenario.dealer not in (None, *range(opening.setting.players)):
        return None
    try:
        return _script(side, opening.scenario, opening.setting)
    except (RuleError, DefinitionError):
        return None


def _script(side: Side, scenario: Scenario, setting: Setting) -> Script:
    rules, dealer = side.rules(setting), scenario.dealer
    if dealer is None and not rules.setup.program.fixes_dealer:
        dealer = setting.players - 1
    state = StagedState(rules, Origin(scenario.seed, 0, dealer, ()), scenario.shuffles)
    actions: list[Action] = []
    with suppress(IllegalMove, RuleError):
        for line in scenario.lines:
            if line.kind == "do" and not state.is_over:
                actions.append(line.probe)
                state.probe(line.probe)
            elif line.kind == "move":
                actions.append(str(state.find(line.words[0])))
                state.apply(line.words[0])
            elif line.kind == "first_legal":
                for _ in range(STEPS if line.words == ("all",) else min(STEPS, int(line.words[0]))):
                    if state.is_over:
                        break
                    actions.append(str(move := play_of(state).legal[0]))
                    state.apply(move)
    return Script(setting, scenario.seed, 0, dealer, decks_of(play_of(state)), tuple(actions))


def decks_of(play: Play) -> tuple[tuple[str, ...], ...]:
    shuffles = [entry.cards for entry in play.log if isinstance(entry, Shuffle)]
    return tuple(tuple(play.rules.notation.cards[card].name for card in each) for each in shuffles)
