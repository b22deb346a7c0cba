"""Which cards a rule reads that a seat has had no sight of.

`model.knowledge` says what a seat is sure to know. This errs the other way: whatever the game may
have turned up or shown counts as seen. `verify/leaks.py` looks for the rest in play.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterator

from rulerun.check.warnings.comparing import called, form
from rulerun.model import steps
from rulerun.model.program import Program, children, joined_by, places_set, walk
from rulerun.model.types import Kind
from rulerun.model.values import (
    Call,
    CardsIn,
    Filter,
    FormulaCall,
    Listing,
    Literal,
    Local,
    LocalValue,
    Logic,
    Mapped,
    Value,
    VariableValue,
    ZoneValue,
)

_LOOPS = (steps.While, steps.Repeat, steps.For)


class Exposure:
    """What the steps of a game lay open, and from where on."""

    def __init__(self, program: Program) -> None:
        self.nodes = list(walk(program.flow))
        self.zones = {zone.name: zone for zone in program.zones}
        self._counts = program.player_counts
        self._order = {id(node): at for at, node in reversed(list(enumerate(self.nodes)))}
        self._aliases = _aliases(self.nodes)
        self._open_zones = self._filled_in_view()
        self._partly_up = {
            node.target.type.zone
            for node in self.nodes
            if isinstance(node, steps.Transfer | steps.Deal) and node.face_up
        }
        """Which places in these hold a card that is face up is more than can be told here."""
        self._shown: dict[Hashable, int] = {}
        self._shown_whole = defaultdict[str, list[tuple[int, Value]]](list)
        for at, cards in self._showings():
            self._shown[form(cards)] = min(at, self._shown.get(form(cards), at))
            if isinstance(cards, CardsIn):
                self._shown_whole[cards.place.type.zone].append((at, cards.place))

    def is_shown(self, cards: Value, before: steps.Step) -> bool:
        now = self._order[id(before)]
        if self._shown.get(form(cards), now + 1) <= now:
            return True
        match called(cards, "top", "first", "last", "item"):
            case (CardsIn(place=place), *_) if place.type.zone in self._partly_up:
                return True
        if not isinstance(cards, CardsIn):
            return False
        name = cards.place.type.zone
        wholes = (place for at, place in self._shown_whole.get(name, ()) if at <= now)
        return name in self._open_zones or any(self._may_be(cards.place, each) for each in wholes)

    def _showings(self) -> Iterator[tuple[int, Value]]:
        """A card that is turned up in a loop stays up for the next pass, from its very start."""
        turned: dict[int, int] = {}
        if any(isinstance(node, steps.Turn) for node in self.nodes):
            for at, node in enumerate(self.nodes):
                if isinstance(node, _LOOPS) and not node.implied and id(node) not in turned:
                    turned = dict.fromkeys(map(id, walk(node)), at) | turned
        for at, node in enumerate(self.nodes):
            match node:
                case steps.Turn(_, cards, True):
                    yield turned.get(id(node), at), _unwrapped(cards)
                case steps.Show(_, cards):
                    yield at, _unwrapped(cards)
                case steps.Say(_, text):
                    yield from ((at, part) for part in text.parts if isinstance(part, Value))

    def _filled_in_view(self) -> set[str]:
        """The zones that take only cards which all have seen, and are never shuffled."""
        ways = defaultdict[str, list[bool]](list)
        for node in self.nodes:
            match node:
                case steps.Transfer(_, source, target, _, up) | steps.Deal(
                    _, _, source, target, up
                ):
                    ways[target.type.zone].append(up or self._is_public(source))
                case steps.Gather(_, zone) | steps.Shuffle(_, zone):
                    ways[zone.type.zone].append(False)
                case steps.Swap(_, first, second):
                    places = (each for each in walk((first, second)) if isinstance(each, ZoneValue))
                    for place in places:
                        ways[place.zone.name].append(False)
        # A zone that is given to a rule may get whatever any rule puts in its parameter.
        for node in self.nodes:
            for argument in node.arguments if isinstance(node, steps.Perform) else ():
                if argument.type.kind is Kind.ZONE and not all(ways[""]):
                    ways[argument.type.zone].append(False)
        return {name for name, seen in ways.items() if seen and all(seen)}

    def _is_public(self, cards: Value) -> bool:
        places = [each for each in walk(cards) if isinstance(each, ZoneValue)]
        return bool(places) and all(each.zone.seen_by == "everyone" for each in places)

    def _may_be(self, first: Value, second: Value) -> bool:
        """Whether two places of one declared zone may be the same seat's."""
        if not (isinstance(first, ZoneValue) and isinstance(second, ZoneValue)):
            return True
        if first.owner is None or second.owner is None:
            return True
        (one, places), (other, more) = self._seat(first.owner), self._seat(second.owner)
        return one != other or all((places - more) % players == 0 for players in self._counts)

    def _seat(self, seat: Value) -> tuple[Hashable, int]:
        """As so many places to the left of another."""
        places = 0
        while True:
            match called(seat, "left"), called(seat, "right"):
                case (origin,), _:
                    seat, places = origin, places + 1
                case (origin, Literal(number=number)), _:
                    seat, places = origin, places + number
                case _, (origin,):
                    seat, places = origin, places - 1
                case _ if isinstance(seat, LocalValue):
                    if seat.local not in self._aliases:
                        return seat.local, places
                    seat = self._aliases[seat.local]
                case _:
                    return form(seat), places


def _aliases(nodes: list[object]) -> dict[Local, Value]:
    """The locals that stand for one expression throughout."""
    found: dict[Local, Value] = {}
    for node in nodes:
        match node:
            case steps.For(_, local, Listing(items=(only,))) | steps.Let(_, local, only):
                found[local] = only
        for place in places_set(node):
            if isinstance(place, LocalValue):
                found.pop(place.local, None)
    return found


def _unwrapped(cards: Value) -> Value:
    return cards.items[0] if isinstance(cards, Listing) and len(cards.items) == 1 else cards


def face_up_if(*conditions: Value) -> frozenset[Hashable]:
    """The forms of the cards that are face up wherever these all hold."""
    parts = (part for each in conditions for part in joined_by("and", each))
    return frozenset(form(card) for part in parts for card in called(part, "face_up"))


def form_of_local(local: Local) -> Hashable:
    return form(LocalValue(local.type, local.span, local))


class Peeks:
    """Finds the unseen cards in the expressions of one step."""

    def __init__(self, exposure: Exposure, step: steps.Step, is_public: bool = False) -> None:
        """With `is_public`, cards are unseen unless everyone sees them."""
        self._exposure, self._step, self._is_public = exposure, step, is_public
        self._entered: set[object] = set()

    def within(
        self, node: object, player: frozenset[Local], up: frozenset[Hashable] = frozenset()
    ) -> Iterator[Value]:
        """`player` holds the locals that stand for the seat to move, and `up` what is face up."""
        if isinstance(node, Value) and (_reads_only_backs(node) or self._is_open(node, up)):
            return
        parts = children(node)
        match node:
            case Filter(_, _, _, entry, test) | Mapped(_, _, _, entry, test):
                parts = [test] if form_of_local(entry) in face_up_if(test) else parts
            case Logic(both=True):
                up |= face_up_if(node)
            case CardsIn(place=place) if not self._is_seen(place, player):
                yield node
            case FormulaCall(formula=formula, arguments=arguments):
                pairs = zip(formula.parameters, arguments, strict=True)
                inner = frozenset(local for local, value in pairs if _is_own(value, player))
                if (formula, inner) not in self._entered:
                    self._entered.add((formula, inner))
                    yield from self.within(formula.body, inner)
        for part in parts:
            yield from self.within(part, player, up)

    def _is_open(self, value: Value, up: frozenset[Hashable]) -> bool:
        return form(value) in up or self._exposure.is_shown(value, self._step)

    def _is_seen(self, place: Value, player: frozenset[Local]) -> bool:
        seen_by = self._exposure.zones[place.type.zone].seen_by if place.type.zone else "everyone"
        if self._is_public:
            return seen_by == "everyone"
        if seen_by in ("owner", "others") and isinstance(place, ZoneValue):
            return _is_own(place.owner, player) == (seen_by == "owner")
        return seen_by != "nobody"


def _reads_only_backs(node: object) -> bool:
    """How many cards there are, and which way up they lie, is public."""
    match node:
        case Call(arguments=(cards,)) if called(node, "count", "is empty"):
            while isinstance(cards, Filter) and _is_about_facing(cards.condition):
                cards = cards.source
            if isinstance(cards, Filter):
                return _is_about_marks(cards.source, cards.entry, cards.condition)
            return isinstance(cards, CardsIn)
        case Mapped(source=source, entry=entry, result=result):
            return _is_about_facing(result) or _is_about_marks(source, entry, result)
    return bool(called(node, "face_up"))


def _is_about_marks(cards: Value, card: Local, value: Value) -> bool:
    """Whether all that it reads of an ordered zone's cards is marks that everyone sees."""
    if not (isinstance(cards, CardsIn) and isinstance(cards.place, ZoneValue)):
        return False
    nodes = list(walk(value))
    marks = [each for each in nodes if isinstance(each, VariableValue) and each.variable.is_mark]
    keys = {id(each.key) for each in marks if each.variable.seen_by == "everyone"}
    uses = {id(each) for each in nodes if isinstance(each, LocalValue) and each.local is card}
    reads_cards = any(isinstance(each, CardsIn) for each in nodes)
    return cards.place.zone.ordered and bool(uses) and uses <= keys and not reads_cards


def _is_about_facing(test: Value) -> bool:
    return bool(called(next(iter(called(test, "not")), test), "face_up"))


def _is_own(value: Value | None, player: frozenset[Local]) -> bool:
    if isinstance(value, Call) and value.builtin.name == "team":
        value = value.arguments[0]
    return isinstance(value, LocalValue) and value.local in player
