"""Turns a card's name into the copy that is meant. `model.copies` finds where that is needed."""

from collections import Counter
from collections.abc import Callable
from enum import IntEnum

from rulerun.ir.arithmetic import add, both, either, eq, ge, lt, mul, select
from rulerun.ir.nodes import Const, Expr
from rulerun.lower.context import Context
from rulerun.lower.items import Buffer, Items, Lowered, Run, scalar, stored
from rulerun.model.copies import Naming
from rulerun.model.setup import Place, Setup, first_twins
from rulerun.model.types import CARD, NUMBER, Kind
from rulerun.model.values import Value


class _Distance(IntEnum):
    """Where a copy lies, from the mover's point of view. The nearest is taken."""

    IN_HAND = 0
    OWN = 1
    ON_THE_TABLE = 2
    THERE_ALREADY = 3
    ANOTHERS = 4
    UNTOLD = 5
    """Added where no condition has said that the card lies there."""
    TAKEN = 10


def _distance(place: Place, seat: int, setup: Setup) -> _Distance:
    if place.owner is None:
        return _Distance.ON_THE_TABLE
    if place.owner != seat % setup.owners(place.zone):
        return _Distance.ANOTHERS
    return _Distance.IN_HAND if place.zone.seen_by in ("owner", "team") else _Distance.OWN


class Copies:
    def __init__(
        self,
        context: Context,
        naming: Naming,
        player: Expr | None,
        lower: Callable[[Value], Lowered],
    ) -> None:
        self.context, self.code = context, context.code
        self.player = self.code.pin(Const(-1) if player is None else player)
        self.target = self.code.pin(scalar(lower(naming.target)) if naming.target else Const(-1))
        self.told = [
            (
                self._listed(lower(each.card)),
                self.code.pin(scalar(lower(each.place))),
                self._zones(each.place),
            )
            for each in naming.known
        ]

    def _listed(self, cards: Lowered) -> Items:
        return cards if isinstance(cards, Items) else Run(self.code, self.code.pin(cards), 1)

    def _zones(self, place: Value) -> int:
        setup = self.context.setup
        if place.type.kind is not Kind.ROW:
            return 1
        return setup.slots(setup.places[setup.first_place[place.type.zone]].zone)

    def meant_by(self, names: Lowered) -> Lowered:
        if not isinstance(names, Items):
            return self._nearest(self.code.pin(names), None)
        names = stored(names)
        taken = Buffer.new(self.code, names.capacity)
        self.code.set(taken.length, 0)
        with names.each() as name:
            taken.push(self._nearest(name, taken))
        taken.solid = names.solid
        return taken

    def _nearest(self, name: Expr, taken: Buffer | None) -> Expr:
        """Of equally near copies: the card itself, or else the first. `none` stays as it is."""
        code, context, pack = self.code, self.context, self.context.setup.pack
        best, least = code.variable(name), code.variable(_Distance.TAKEN)
        counts = Counter(pack)
        with code.when(ge(name, 0)):
            first = code.pin(code.table(first_twins(context.basis))[name])
            count = code.pin(code.table([counts[face] for face in pack])[name])
            with Run(code, first, count, max(counts.values())).each() as card:
                distance = self._distance_to(card)
                if taken:
                    distance = select(
                        context.contains(taken, card, NUMBER), _Distance.TAKEN, distance
                    )
                distance = code.pin(distance)
                is_itself = both(eq(card, name), eq(distance, least))
                with code.when(either(lt(distance, least), is_itself)):
                    code.set(least, distance)
                    code.set(best, card)
        return scalar(code.pin(best))

    def _distance_to(self, card: Expr) -> Expr:
        code, context, setup = self.code, self.context, self.context.setup
        zone = code.pin(context.layout.state["place"][card])
        seats, zones = range(setup.players), len(setup.places)
        table = code.table(
            [int(_distance(at, seat, setup)) for seat in seats for at in setup.places]
        )
        distance = code.variable(0)
        with code.when(ge(self.player, 0)):
            lying = table[add(mul(self.player, zones), zone)]
            code.set(distance, select(eq(zone, self.target), _Distance.THERE_ALREADY, lying))
        is_told: Expr = Const(0)
        for names, first, count in self.told:
            is_it = context.contains(names, card, CARD)
            is_there = both(ge(zone, first), lt(zone, add(first, count)))
            is_told = code.pin(either(is_told, both(is_it, is_there)))
        return add(distance, select(is_told, 0, _Distance.UNTOLD))
