"""Steps, duties and labels that can have no effect."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

from rulerun.check.warnings.comparing import Finding, called, form
from rulerun.check.warnings.unreachable import sequences
from rulerun.diagnostics.phrases import quoted
from rulerun.model import steps
from rulerun.model.program import Program, is_fixed, locals_read, places_set, unfiltered
from rulerun.model.values import (
    CardsIn,
    Conditional,
    Declaration,
    FormulaCall,
    Listing,
    Literal,
    LocalValue,
    Value,
    Variable,
    VariableValue,
)
from rulerun.syntax.nodes import Mapping


def idle_parts(program: Program, root: Mapping, nodes: list[object]) -> Iterator[Finding]:
    for node in nodes:
        match node:
            case steps.MoveRule(duties=(*_, last)):
                # An earlier duty of this kind does something: it switches off those below it.
                if not locals_read(last.test) & {each.local for each in node.choices}:
                    message = "a duty picks among a move's choices, and this one is the same for "
                    message += 'all; to forbid the move, use "when" or "require"'
                    yield last.test.span, "no-effect", message
            case steps.Ask(moves=(first, _, *_)) if first.otherwise:
                message = f'"otherwise" gives way to the moves above, and {quoted(first.name)} '
                yield first.span, "no-effect", f"{message}has none; put it last"
            case steps.Step(implied=False) if _changes_nothing(node):
                yield node.span, "no-effect", "this changes nothing: both sides are the same"
    for first_step, second_step in (pair for each in sequences(nodes) for pair in pairwise(each)):
        if _overwrites(second_step, first_step):
            message = f"line {second_step.span.line} sets this again before anything reads it"
            yield first_step.span, "no-effect", message
    yield from _idle_labels(program, root.mapping("variables"), nodes)


def _changes_nothing(step: steps.Step) -> bool:
    match step:
        case (
            steps.Assign(_, first, second)
            | steps.Pay(_, _, Value() as first, Value() as second)
            | steps.Swap(_, first, second)
        ):
            return form(first) == form(second)
        case steps.Transfer(_, CardsIn(place=source), target, _, False) | steps.Deal(
            _, _, source, target, False
        ):
            return form(source) == form(target)
    return False


def _overwrites(second: steps.Step, first: steps.Step) -> bool:
    """A variant may well add a step that overrules its game's, so that is let be."""
    if not (isinstance(first, steps.Assign) and isinstance(second, steps.Assign)):
        return False
    is_constant = is_fixed(second.value) and first.span.source == second.span.source
    return is_constant and not first.implied and form(first.place) == form(second.place)


def _idle_labels(program: Program, written: Mapping, nodes: list[object]) -> Iterator[Finding]:
    sources = _Sources(nodes)
    for variable in program.variables:
        labels = written.mapping(variable.name).mapping("labels")
        if not variable.labels or labels.span.source in program.libraries:
            continue
        if variable.seen_by == "nobody":
            message = f'nobody sees {quoted(variable.name)}, nor its labels; add "seen_by"'
            yield labels.span, "no-effect", message
            continue
        held = sources.held_by(variable)
        for key, _ in labels if held else ():
            if not any(int(key.text) in each for each in held):
                message = f"{quoted(variable.name)} is never {key.text}, so this label is not shown"
                yield key.span, "no-effect", message


class _Sources:
    """Where each variable and local gets its values from."""

    def __init__(self, nodes: list[object]) -> None:
        self._given = defaultdict[Declaration, list[Value | None]](list)
        for node in nodes:
            for place in places_set(node):
                assert isinstance(place, VariableValue | LocalValue)
                name = place.variable if isinstance(place, VariableValue) else place.local
                self._given[name].append(node.value if isinstance(node, steps.Assign) else None)
            match node:
                case steps.Let(_, local, value) | steps.OneChoice(local, value):
                    self._given[local].append(unfiltered(value))
                case steps.Perform(_, rule, arguments):
                    for parameter, argument in zip(rule.parameters, arguments, strict=True):
                        self._given[parameter].append(argument)

    def held_by(self, variable: Variable) -> list[range]:
        """All the numbers that it can hold, or nothing if arithmetic or play has a say."""
        held = [] if variable.start else [range(1)]
        waiting = [*self._given[variable], *([variable.start] if variable.start else [])]
        followed: set[Declaration] = set()
        for value in waiting:
            match value, called(value, ".."):
                case Literal(number=number), _:
                    held.append(range(number, number + 1))
                case _, (Literal(number=least), Literal(number=most)):
                    held.append(range(least, most + 1))
                case Listing(items=items), _:
                    waiting += items
                case Conditional(then=then, otherwise=otherwise), _:
                    waiting += [then, otherwise]
                case FormulaCall(formula=formula), _:
                    waiting += [] if formula in followed else [formula.body]
                    followed.add(formula)
                case LocalValue(local=local), _ if local in self._given:
                    waiting += [] if local in followed else self._given[local]
                    followed.add(local)
                case _:
                    return []
        return held
