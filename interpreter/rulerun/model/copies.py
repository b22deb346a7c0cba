"""Finds where a card's name must be turned into one of several identical cards.

A value is a *name* if it comes from a card that is written out, or chosen from `pack`, and not
from a zone. Most uses cannot tell twins apart. The few that can *handle* a card.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from rulerun.model import steps
from rulerun.model import values as typed
from rulerun.model.origins import Origins, Source, is_traced
from rulerun.model.program import Program, walk
from rulerun.model.surroundings import Surroundings, Whereabouts, holder_of, in_move
from rulerun.model.types import CARD
from rulerun.model.values import Call, Listing, Literal, Local, Value
from rulerun.syntax.editions import OWN_COPY

_HANDLING = ("owner", "face_up")
_NEIGHBOURS = ("left(seat)", "right(seat)", "team(seat)")
_LYING = -1
"""Among the faces that a value may name: a card that was found somewhere, and is no name."""


@dataclass(frozen=True)
class Naming:
    """A card or a list of names, and what says which copies are meant."""

    value: Value
    faces: frozenset[int]
    player: Local | None
    known: tuple[Whereabouts, ...]
    target: Value | None
    """The zone that they are on their way to."""
    is_certain: bool
    """A condition has said where each lies, or else a later use of the name will be warned of."""


def namings(program: Program, pack: tuple[int, ...]) -> dict[int, Naming]:
    """By the `id` of each value, and of each choice that offers such names."""
    twins = {face for at, face in enumerate(pack[1:]) if pack[at] == face}
    if not twins or program.edition < OWN_COPY:
        return {}
    return _Finder(program, frozenset(twins)).found()


def _handled(node: object) -> tuple[Value, ...]:
    match node:
        case steps.Transfer(cards=cards) | steps.Turn(cards=cards) | steps.Show(cards=cards):
            return (cards,)
        case steps.Swap(first=first, second=second) if first.type == CARD:
            return first, second
        case Call(builtin=builtin, arguments=arguments) if builtin.name in _HANDLING:
            return arguments
        case typed.VariableValue(variable=variable, key=Value() as card) if variable.is_mark:
            return (card,)
    return ()


def _is_sure_to_exist(place: Value, bound: set[Local | None]) -> bool:
    """Whether it can be worked out before any of a move's conditions has been tested."""
    if not isinstance(place, typed.ZoneValue) or place.slot:
        return False
    owner = place.owner
    while isinstance(owner, Call) and owner.builtin.usage in _NEIGHBOURS:
        owner = owner.arguments[0]
    return owner is None or (isinstance(owner, typed.LocalValue) and owner.local in bound)


class _Finder:
    def __init__(self, program: Program, twins: frozenset[int]) -> None:
        self.twins, self.origins = twins, Origins(program)
        self.sources = self.origins.sources
        self.bound_once: set[object] = set()
        """Parameters, and names from `let`."""
        self.faces = defaultdict[int, set[int]](set)
        """By `id`: those that a value, a local or a variable may name."""
        for node in self.origins.nodes:
            self.note(node)
        for choice in program.choices:
            self.note_pack(choice.source)
        self.spread_faces()

    def note(self, node: object) -> None:
        match node:
            case steps.Perform(procedure=rule):
                self.bound_once.update(rule.parameters)
            case steps.Let(local=local, are_copies=True):
                self.sources[id(local)], self.faces[id(local)] = [], {_LYING}
            case steps.Let(local=local):
                self.bound_once.add(local)
            case Literal(number=face) if node.type == CARD and face >= 0:
                self.faces[id(node)] = {face}
            case typed.CardsIn() | Call() if is_traced(node) and not self.sources[id(node)]:
                self.faces[id(node)] = {_LYING}

    def note_pack(self, offered: Value) -> None:
        """Twins give one move, so to choose from the whole pack is only to name a card."""
        nodes = list(walk(offered, into_rules=False))
        calls = [node for node in nodes if isinstance(node, Call)]
        if not any(map(_handled, nodes)):
            self.faces |= {
                id(each): set(self.twins) for each in calls if each.builtin.name == "pack"
            }

    def spread_faces(self) -> None:
        users = defaultdict[int, list[int]](list)
        for user, sources in self.sources.items():
            for source in sources:
                users[id(source)].append(user)
        waiting = list(self.faces)
        while waiting:
            changed = waiting.pop()
            for user in users[changed]:
                if not self.faces[changed] <= self.faces[user]:
                    self.faces[user] |= self.faces[changed]
                    waiting.append(user)

    def found(self) -> dict[int, Naming]:
        """Each name is settled as late as it can be: where it is handled, if nothing else is."""
        waiting: list[tuple[Source, Value | None]] = [
            (cards, node.target if isinstance(node, steps.Transfer) else None)
            for node in self.origins.nodes
            for cards in _handled(node)
        ]
        found: dict[int, Naming] = {}
        seen = set[int]()
        while waiting:
            source, target = waiting.pop()
            if id(source) in seen or self.twins.isdisjoint(self.faces[id(source)]):
                continue
            seen.add(id(source))
            if isinstance(source, Value) and not self.is_better_settled_sooner(source):
                found[id(source)] = self.naming(source, target)
            else:
                in_same_step = isinstance(source, Listing | typed.Conditional | Call)
                parts = self.sources[id(source)]
                waiting += [(part, target if in_same_step else None) for part in parts]
        handled = self.origins.behind(each.value for each in found.values())
        moves = (node for node in self.origins.nodes if isinstance(node, steps.MoveRule))
        return found | {
            id(choice): naming for move in moves for choice, naming in self.offers(move, handled)
        }

    def offers(
        self, move: steps.MoveRule, handled: set[int]
    ) -> Iterator[tuple[steps.Choice, Naming]]:
        """A move shows its card to those who see that copy, so it offers the one that is meant."""
        for at, choice in enumerate(move.choices):
            faces = self.faces[id(choice.local)]
            is_name = id(choice.local) in handled and _LYING not in faces
            if is_name and isinstance(choice, steps.OneChoice) and choice.local.type == CARD:
                card = typed.LocalValue(CARD, choice.local.span, choice.local)
                around = self.origins.around(choice.source)
                bound = {around.player, *(each.local for each in move.choices[:at])}
                told = in_move(move, around).whereabouts(card)
                known = tuple(each for each in told if _is_sure_to_exist(each.place, bound))
                yield choice, Naming(card, self.twins & faces, around.player, known, None, True)

    def is_better_settled_sooner(self, value: Value) -> bool:
        if _LYING in self.faces[id(value)] or isinstance(value, typed.Conditional):
            return True
        if value.type.entry.is_list or (isinstance(value, Listing) and len(value.items) == 1):
            return True
        if holder_of(value) not in self.bound_once or self.naming(value).is_certain:
            return False
        # More may be known where the name was given, as by a rule's caller.
        given = [each for each in self.sources[id(holder_of(value))] if isinstance(each, Value)]
        has_player = self.origins.around(value).player is not None
        return not has_player or all(self.naming(each).is_certain for each in given)

    def naming(self, value: Value, target: Value | None = None) -> Naming:
        around = self.origins.around(value)
        faces = self.twins & self.faces[id(value)]
        items = value.items if isinstance(value, Listing) else (value,)
        known = [self.known_of(item, around) for item in items]
        told = tuple(each for some in known if some for each in some)
        return Naming(value, faces, around.player, told, target, None not in known)

    def known_of(self, value: Value, around: Surroundings) -> list[Whereabouts] | None:
        """None unless it is known of every twin that the value may name."""
        faces = self.twins & self.faces[id(value)]
        if own := around.whereabouts(value):
            return own
        written = {k.card.number: k for k in around.known if isinstance(k.card, Literal)}
        return [written[face] for face in sorted(faces)] if faces <= set(written) else None
