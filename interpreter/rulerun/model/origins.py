"""Where each card or zone that a program speaks of may have come from."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from rulerun.model import steps
from rulerun.model import values as typed
from rulerun.model.program import Program
from rulerun.model.surroundings import Surroundings, holder_of, surrounded
from rulerun.model.types import Kind
from rulerun.model.values import Call, Listing, Local, Value, Variable

Source = Value | Local | Variable


class Origins:
    """Values are kept by `id`, since equal ones may stand in different surroundings."""

    def __init__(self, program: Program) -> None:
        found = list(surrounded((program.everything, program.probes)))
        self.nodes = [node for node, _ in found]
        self._around = {id(node): around for node, around in found}
        self.sources = defaultdict[int, list[Source]](list)
        """Of a value, its parts; of a local or a variable, all that it is ever given."""
        for node in self.nodes:
            for holder, value in _given(node):
                if value and is_traced(value):
                    self.sources[id(holder)].append(value)
            if isinstance(node, Value) and is_traced(node):
                self.sources[id(node)] = list(_parts(node))

    def around(self, value: Value) -> Surroundings:
        return self._around[id(value)]

    def behind(self, values: Iterable[Value]) -> set[int]:
        """The `id` of all that they may have come from, however far back."""
        found, waiting = set[int](), [id(value) for value in values]
        while waiting:
            if (latest := waiting.pop()) not in found:
                found.add(latest)
                waiting += map(id, self.sources[latest])
        return found


def is_traced(value: Value) -> bool:
    return value.type.single.single.kind in (Kind.CARD, Kind.ZONE, Kind.ROW)


def _parts(value: Value) -> tuple[Source, ...]:
    """What its cards or zones are taken from."""
    match value:
        case typed.LocalValue(local=holder) | typed.VariableValue(variable=holder):
            return (holder,)
        case Listing(items=parts) | typed.Lookup(values=parts):
            return parts
        case typed.Conditional(then=then, otherwise=otherwise):
            return then, otherwise
        case typed.Filter(source=part) | typed.Mapped(result=part):
            return (part,)
        case typed.FormulaCall(formula=formula):
            return (formula.body,)
        case Call(builtin=builtin, arguments=arguments) if builtin.name != "from":
            return arguments if builtin.name == "+" else arguments[:1]
    return ()


def _given(node: object) -> Iterator[tuple[Local | Variable | None, Value | None]]:
    """The locals and variables that a node gives values to."""
    match node:
        case steps.Let(local=local, value=value):
            yield local, value
        case steps.Assign(place=place, value=value):
            yield holder_of(place), value
        case steps.Reset(variables=variables):
            yield from ((each, each.start) for each in variables)
        case steps.For(entry=local, source=value):
            yield local, value
        case typed.Filter(entry=local, source=value) | typed.Mapped(entry=local, source=value):
            yield local, value
        case steps.OneChoice(local, value) | steps.GroupChoice(local, value):
            yield local, value
        case steps.BlindChoice(local, value):
            yield local, value
        case Call(entry=Local() as entry, arguments=arguments):
            yield entry, arguments[0]
        case typed.FormulaCall(formula=formula, arguments=arguments):
            yield from zip(formula.parameters, arguments, strict=True)
        case steps.Perform(procedure=procedure, arguments=arguments):
            yield from zip(procedure.parameters, arguments, strict=True)
