"""What is known at each place in a program: whose turn it is, and where certain cards lie."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from rulerun.model import steps
from rulerun.model import values as typed
from rulerun.model.claims import Invariant
from rulerun.model.program import Win, children, joined_by, locals_read, places_set, walk
from rulerun.model.types import CARD, SEAT
from rulerun.model.values import CardsIn, Local, LocalValue, Value, Variable, VariableValue

_MOST_KNOWN = 30
"""Only the latest are kept, so that a long list of steps costs no more than its length."""


@dataclass(frozen=True)
class Whereabouts:
    """`card in place` holds. After a step that has moved several, `card` is their list."""

    card: Value
    place: Value


@dataclass(frozen=True)
class Surroundings:
    player: Local | None = None
    known: tuple[Whereabouts, ...] = ()

    def with_locals(self, *named: Local | None) -> "Surroundings":
        seats = (each for each in named if each and each.name == "player" and each.type == SEAT)
        return replace(self, player=next(seats, self.player))

    def knowing(self, more: Iterable[Whereabouts]) -> "Surroundings":
        return replace(self, known=(*self.known, *more)[-_MOST_KNOWN:])

    def whereabouts(self, value: Value) -> list[Whereabouts]:
        """What is known of the local or the variable that it reads."""
        holder = holder_of(value)
        return [each for each in self.known if holder and holder_of(each.card) is holder]

    def after(self, step: object) -> "Surroundings":
        """Less what is said of a card that the step may move, or in terms of what it may set."""
        if not self.known:
            return self
        nodes = list(walk(step))
        places = [place for node in nodes for place in places_set(node)]
        moved = [card for node in nodes for card in _moved_by(node)]
        changed = {_key_of(each) for each in (*places, *moved)} - {None}
        kept = (k for k in self.known if changed.isdisjoint(map(_key_of, walk((k.card, k.place)))))
        return replace(self, known=tuple(kept))


def holder_of(node: object) -> Local | Variable | None:
    if isinstance(node, LocalValue):
        return node.local
    return node.variable if isinstance(node, VariableValue) else None


def _key_of(node: object) -> object:
    return node.number if isinstance(node, typed.Literal) and node.type == CARD else holder_of(node)


def _moved_by(node: object) -> tuple[Value, ...]:
    if isinstance(node, steps.Transfer):
        return node.cards.items if isinstance(node.cards, typed.Listing) else (node.cards,)
    return (node.first, node.second) if isinstance(node, steps.Swap) else ()


def surrounded(roots: object) -> Iterator[tuple[object, Surroundings]]:
    """Every node with its surroundings. A rule's body comes once, and has only its parameters."""
    waiting, entered = [(roots, Surroundings())], set[object]()
    while waiting:
        node, around = waiting.pop()
        yield node, around
        waiting += _inside(node, around)
        if isinstance(node, typed.FormulaCall | steps.Perform):
            rule = node.formula if isinstance(node, typed.FormulaCall) else node.procedure
            if rule not in entered:
                entered.add(rule)
                waiting.append((rule.body, Surroundings().with_locals(*rule.parameters)))


def _inside(node: object, around: Surroundings) -> list[tuple[object, Surroundings]]:
    match node:
        case tuple():
            return list(_in_order(children(node), around))
        case steps.If(_, test, then, otherwise):
            sides = [around.knowing(_told_by(test, truth)) for truth in (True, False)]
            return [(test, around), (then, sides[0]), (otherwise, sides[1])]
        case steps.While(_, test, expected, body):
            around = around.after(body)
            return [(test, around), (body, around.knowing(_told_by(test, expected)))]
        case steps.Repeat(_, times, body):
            return [(times, around), (body, around.after(body))]
        case steps.For(_, entry, source, body):
            inner = around.after(body).with_locals(entry).knowing(_of_entry(entry, source))
            return [(source, around), (body, inner)]
        case steps.Ask(_, player, moves, None):
            return [(move, around.with_locals(player)) for move in moves]
        case steps.Ask(_, player, moves, seats):
            return [(seats, around), (moves, around.after(moves).with_locals(player))]
        case steps.MoveRule(effect=effect):
            rest = (
                node.choices,
                node.conditions,
                node.duties,
                node.exempt or (),
                node.refusal or (),
            )
            return [(rest, around), (effect, in_move(node, around))]
        case Invariant(test=test, parameters=parameters):
            return [(test, around.with_locals(*parameters))]
        case Win(player, score):
            return [(score, around.with_locals(player))]
        case typed.Logic(both=truth, left=test, right=right):
            return [(test, around), (right, _beside(test, truth, around))]
        case typed.Conditional(condition=test, then=first, otherwise=second):
            sides = [_beside(test, truth, around) for truth in (True, False)]
            return [(test, around), (first, sides[0]), (second, sides[1])]
        case typed.Filter(_, _, source, entry, each) | typed.Mapped(_, _, source, entry, each):
            return [(source, around), (each, around.with_locals(entry))]
    return [(child, around) for child in children(node)]


def _in_order(nodes: list[object], around: Surroundings) -> Iterator[tuple[object, Surroundings]]:
    for node in nodes:
        yield node, around
        if isinstance(node, steps.Step):
            around = around.after(node)
        if isinstance(node, steps.Transfer) and all(map(_is_plain, walk(node.target))):
            # Named again, a local or a variable is the card that has just moved. It is copied,
            # so that reading it for this purpose is no further use of the card.
            moved = filter(holder_of, _moved_by(node))
            around = around.knowing(Whereabouts(replace(card), node.target) for card in moved)
        if isinstance(node, steps.Let):
            around = around.with_locals(node.local)


def in_move(move: steps.MoveRule, around: Surroundings) -> Surroundings:
    """Those of a move's steps."""
    for choice in move.choices:
        around = around.with_locals(choice.local).knowing(_of_entry(choice.local, choice.source))
    return around.knowing(each for must in move.conditions for each in _told_by(must.test, True))


def _of_entry(local: Local, source: Value) -> Iterator[Whereabouts]:
    """From `list where it in place`."""
    while isinstance(source, typed.Filter):
        for each in _told_by(source.condition, True):
            if holder_of(each.card) is source.entry and source.entry not in locals_read(each.place):
                yield Whereabouts(LocalValue(each.card.type, each.card.span, local), each.place)
        source = source.source


def _beside(test: Value, truth: bool, around: Surroundings) -> Surroundings:
    """The parts of a condition may be lowered apart, so one may lend another no name of its own."""
    told = _told_by(test, truth)
    return around.knowing(each for each in told if locals_read(each.place) <= {around.player})


def _told_by(test: Value, truth: bool) -> Iterator[Whereabouts]:
    for part in joined_by("and" if truth else "or", test):
        match part:
            case typed.Call(builtin=typed.Builtin(name="not"), arguments=(inner,)):
                yield from _told_by(inner, not truth)
            case typed.Call(builtin=typed.Builtin(name="in"), arguments=(card, CardsIn() as cards)):
                if truth and all(map(_is_plain, walk((card, cards.place)))):
                    yield Whereabouts(card, cards.place)


def _is_plain(node: object) -> bool:
    """Whether it has the same value however cards move."""
    if isinstance(node, typed.Call):
        return not node.builtin.live
    return not isinstance(node, CardsIn | typed.Filter | typed.Mapped | typed.Lookup)
