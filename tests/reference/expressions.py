"""What expressions mean. A list is an iterator, since its entries are worked out when asked for."""

import operator
from functools import partial
from itertools import combinations, islice

from reference import groups
from reference.holders import Holders
from reference.table import ABSENT, NONE, Failure, TooLarge
from rulerun.model import values as typed
from rulerun.model.copies import namings
from rulerun.model.types import CARD, CARDS, Kind

_LONGEST_LIST = 1_000


def fitting(number, span):
    if not -(2**63) <= number < 2**63:
        raise Failure("overflow", span)
    return number


def present(value, expression):
    if value < 0:
        raise Failure("none", expression.span)
    return value


def whole(entries):
    entries = list(islice(entries, _LONGEST_LIST + 1))
    if len(entries) > _LONGEST_LIST:
        raise TooLarge
    return entries


class Evaluator(Holders):
    def __init__(self, table, most_work, most_moves):
        self.table = table
        self.most_moves = most_moves
        self._work_left = most_work
        self.namings = namings(table.program, tuple(table.pack))

    def spend(self):
        self._work_left -= 1
        if self._work_left < 0:
            raise TooLarge

    def kept(self, expression, names):
        """A value that later changes cannot touch."""
        value = self.value(expression, names)
        return whole(value) if expression.type.is_list else value

    def present(self, expression, names):
        return present(self.value(expression, names), expression)

    def look(self, value, kind):
        """What tells a value from others: twins look alike."""
        return self.table.pack[value] if kind == CARD and value >= 0 else value

    def distinct(self, entries, kind):
        seen = []
        for entry in entries:
            if self.look(entry, kind) not in seen:
                seen.append(self.look(entry, kind))
                yield entry

    def value(self, node, names, offered=False):
        """With `offered`, groups are to be chosen from, and those that look alike count once."""
        value = self._part(node, names, offered)
        return groups.first_of_each(value, self.table.pack.__getitem__) if offered else value

    def _part(self, node, names, offered):
        self.spend()
        value = self._value(node, names, offered)
        if naming := self.namings.get(id(node)):
            return self.copies(naming, value, names)
        return value

    def copies(self, naming, value, names):
        """The copy that each name stands for. The model has found which values are names."""
        table, is_list = self.table, naming.value.type.is_list
        player = names[naming.player] if naming.player else NONE
        target = naming.target and self.value(naming.target, names)
        told = []
        for each in naming.known:
            cards, place = self.kept(each.card, names), self.value(each.place, names)
            zones = self.slots(place) if each.place.type.kind is Kind.ROW else [place]
            cards = cards if each.card.type.is_list else [cards]
            told += [(self.look(card, CARD), zone) for card in cards for zone in zones]

        def preference(card):
            zone = declared, owner, _ = table.zone_of(card)
            is_own = declared.per and owner == player % len(table.owners_of(declared))
            wishes = [
                zone != target and is_own and declared.seen_by in ("owner", "team"),
                zone != target and is_own,
                zone != target and not declared.per,
                zone == target,
            ]
            return [(table.pack[card], zone) in told, *map(bool, wishes if player >= 0 else [])]

        taken = []
        for name in whole(value) if is_list else [value]:
            twins = [
                c for c in range(len(table.pack)) if self.look(c, CARD) == self.look(name, CARD)
            ]
            free = [card for card in twins if card not in taken]
            taken.append(max(free, key=lambda c: (preference(c), c == name), default=name))
        return taken if is_list else taken[0]

    def _value(self, node, names, offered):
        table, offered = self.table, offered and node.type.entry.is_list
        match node:
            case typed.Literal(number=face) if node.type == CARD and face != NONE:
                return table.pack.index(face) if face in table.pack else ABSENT
            case typed.Literal(number=number):
                return number
            case typed.Quotation(text=text):
                return text
            case typed.OptionValue(option=option):
                return table.options[option]
            case typed.LocalValue(local=local):
                return names[local]
            case typed.VariableValue():
                store, key = self.variable(node, names)
                return store[key]
            case typed.ZoneValue():
                return self._zone(node, names)
            case typed.CardsIn(place=place):
                zone = self.value(place, names)
                zones = self.slots(zone) if place.type.kind is Kind.ROW else [zone]
                return [card for each in zones for card in table.zones[each]]
            case typed.Listing(items=items):
                return [self.value(item, names) for item in items]
            case typed.FormulaCall(formula=rule, arguments=arguments):
                given = [self.kept(each, names) for each in arguments]
                if isinstance(rule.body, typed.Lookup):
                    present(given[0], arguments[0])
                inner = dict(zip(rule.parameters, given, strict=True))
                return self._part(rule.body, inner, offered)
            case typed.Lookup(card=card, rows=rows, values=entries):
                return self.value(entries[rows[table.pack[self.present(card, names)]]], names)
            case typed.Conditional() if node.type.entry == CARDS:
                side = node.then if self.value(node.condition, names) else node.otherwise
                return self._gathered(side, names, offered)
            case typed.Conditional(condition=condition, then=then, otherwise=otherwise):
                return self.kept(then if self.value(condition, names) else otherwise, names)
            case typed.Logic(both=True, left=left, right=right):
                return self.value(left, names) and self.value(right, names)
            case typed.Logic(both=False, left=left, right=right):
                return self.value(left, names) or self.value(right, names)
            case typed.Filter(source=source, entry=entry, condition=condition):
                entries = self._part(source, names, offered)
                return (it for it in entries if self.value(condition, names | {entry: it}))
            case typed.Mapped(source=source, entry=entry, result=result, joined=joined):
                entries = self._part(source, names, offered)
                work_out = partial(self._part, offered=offered) if joined else self._entry
                results = (work_out(result, names | {entry: it}) for it in entries)
                return (each for part in results for each in part) if joined else results
            case typed.Call(builtin=builtin, arguments=arguments):
                inner = groups.OFFERING.get(builtin.usage, offered)
                given = [self._part(each, names, inner) for each in arguments]
                return BUILTINS[builtin.usage](_Call(self, node, names, offered), *given)
        raise NotImplementedError(node)

    def _gathered(self, node, names, offered):
        yield from groups.gathered(self._part(node, names, offered))

    def _entry(self, node, names):
        """One that a comprehension gives. A group has each card once, in pack order."""
        if node.type == CARDS:
            return sorted({present(card, node) for card in self.value(node, names)})
        return self.kept(node, names)

    def subsets(self, cards, least, most, offered):
        """`cards` must be a list in pack order."""
        for size in range(max(least, 0), min(most, len(cards)) + 1):
            for group in combinations(cards, size):
                self.spend()
                if not offered or self.takes_first_twins(group, cards):
                    yield list(group)

    def takes_first_twins(self, group, cards):
        pack = self.table.pack
        earlier = (
            twin for card in group for twin in cards if twin < card and pack[twin] == pack[card]
        )
        return all(twin in group for twin in earlier)


class _Call:
    """One call of a built-in."""

    def __init__(self, evaluator, node, names, offered):
        self.evaluator, self.node, self.names, self.offered = evaluator, node, names, offered
        self.table, self.players = evaluator.table, evaluator.table.players

    def fail(self, code):
        raise Failure(code, self.node.span)

    def number(self, number):
        return fitting(number, self.node.span)

    def present(self, value, argument=0):
        return present(value, self.node.arguments[argument])

    def face(self, card):
        return self.table.face(self.present(card))

    def keys(self, entry):
        names = self.names | {self.node.entry: entry}
        return [self.evaluator.kept(key, names) for key in self.node.keys]

    def same(self, first, second):
        kind = self.node.arguments[0].type.single
        return self.evaluator.look(first, kind) == self.evaluator.look(second, kind)

    def has(self, entries, value):
        return any(self.same(entry, value) for entry in self.counted(entries))

    def counted(self, entries):
        for entry in entries:
            self.evaluator.spend()
            yield entry

    def some(self, entries):
        """The whole list, which must not be empty."""
        return list(self.counted(entries)) or self.fail("empty")

    def best(self, choose, entries):
        return choose(self.some((self.keys(it), it) for it in entries), key=lambda pair: pair[0])[1]

    def in_pack_order(self, cards):
        return sorted({present(card, self.node) for card in cards})


def _divide(at, operation, left, right):
    return at.number(operation(left, right)) if right else at.fail("division-by-zero")


def _power(at, base, exponent):
    if exponent < 0:
        at.fail("range")
    # Any exponent past 64 overflows as 64 or 65 does, or else gives what it gives.
    return at.number(base ** min(exponent, 64 + exponent % 2))


def _range(at, first, last):
    if at.node.arguments[0].type.may_be_none:
        first, last = at.present(first), at.present(last, 1)
    if at.number(at.number(last - first) + 1) > max(_LONGEST_LIST, at.evaluator.most_moves):
        raise TooLarge
    return range(first, last + 1)


def _without(at, entries, others):
    others = whole(others)
    return (entry for entry in entries if not at.has(others, entry))


def _paired(at, pool, wanted):
    """For each entry wanted that has a partner: its own index, and the partner's in the pool."""
    pairs = {}
    for same in (operator.eq, at.same):
        for own, entry in enumerate(wanted):
            for other, candidate in enumerate(at.counted(pool)):
                if own not in pairs and other not in pairs.values() and same(entry, candidate):
                    pairs[own] = other
    return pairs


def _remaining(at, entries, taken):
    entries = whole(entries)
    gone = _paired(at, entries, whole(taken)).values()
    return [entry for index, entry in enumerate(entries) if index not in gone]


def _cards_from(at, cards, zone):
    cards, zone = whole(cards), whole(zone)
    pairs = _paired(at, zone, cards)
    return [zone[pairs[own]] if own in pairs else at.fail("empty") for own in range(len(cards))]


def _sum(at, numbers):
    total = 0
    for number in numbers:
        total = at.number(total + number)
    return total


def _last_few(entries, count):
    return entries[max(0, len(entries) - count) :] if count > 0 else []


def _item(at, entries, number):
    return entries[number - 1] if 1 <= number <= len(entries) else at.fail("range")


def _pips(at, card):
    rank = at.table.program.deck.ranks[at.face(card).rank]
    return int(rank) if rank.isdecimal() else 0


def _positions(at, cards, zone):
    cards, zone = whole(cards), whole(zone)
    return [place for place, card in enumerate(zone[::-1], 1) if at.has(cards, card)]


def _circle(at, first):
    return [(first + step) % at.players for step in range(at.players)]


def _from(at, seats, first):
    circle, seats = _circle(at, at.present(first, 1)), whole(seats)
    return [seat for seat in circle if seat in seats]


BUILTINS = {
    "a + b": lambda at, a, b: at.number(a + b),
    "a - b": lambda at, a, b: at.number(a - b),
    "-a": lambda at, a: at.number(-a),
    "a * b": lambda at, a, b: at.number(a * b),
    "a / b": lambda at, a, b: _divide(at, operator.floordiv, a, b),
    "a mod b": lambda at, a, b: _divide(at, operator.mod, a, b),
    "abs(a)": lambda at, a: at.number(abs(a)),
    "power(a, b)": _power,
    "min(a, b)": lambda _, a, b: min(a, b),
    "max(a, b)": lambda _, a, b: max(a, b),
    "a == b": lambda at, a, b: at.same(a, b),
    "a != b": lambda at, a, b: not at.same(a, b),
    "a < b": lambda _, a, b: a < b,
    "a <= b": lambda _, a, b: a <= b,
    "a > b": lambda _, a, b: a > b,
    "a >= b": lambda _, a, b: a >= b,
    "list == list": lambda _, a, b: whole(a) == whole(b),
    "list != list": lambda _, a, b: whole(a) != whole(b),
    "list < list": lambda _, a, b: whole(a) < whole(b),
    "list <= list": lambda _, a, b: whole(a) <= whole(b),
    "list > list": lambda _, a, b: whole(a) > whole(b),
    "list >= list": lambda _, a, b: whole(a) >= whole(b),
    "not a": lambda _, a: not a,
    "a..b": _range,
    "count(list)": lambda _, entries: len(list(entries)),
    "list is empty": lambda _, entries: not list(islice(entries, 1)),
    "a in list": lambda at, value, entries: at.has(entries, value),
    "list + list": lambda _, first, second: whole(whole(first) + whole(second)),
    "list - list": _without,
    "remaining(list, taken)": _remaining,
    "any(conditions)": lambda _, truths: any(truths),
    "all(conditions)": lambda _, truths: all(truths),
    "sum(numbers)": _sum,
    "max(list)": lambda at, entries: max(at.some(entries)),
    "min(list)": lambda at, entries: min(at.some(entries)),
    "max(lists)": lambda at, lists: max(at.some(lists)),
    "min(lists)": lambda at, lists: min(at.some(lists)),
    "highest(list by key, ...)": lambda at, entries: at.best(max, entries),
    "lowest(list by key, ...)": lambda at, entries: at.best(min, entries),
    "sorted(list by key, ...)": lambda at, entries: sorted(whole(entries), key=at.keys),
    "first(list)": lambda at, entries: at.some(islice(entries, 1))[0],
    "last(list)": lambda at, entries: at.some(entries)[-1],
    "first(list, n)": lambda _, entries, n: (it for at, it in enumerate(entries) if at < n),
    "last(list, n)": lambda _, entries, n: _last_few(list(entries), n),
    "item(list, n)": lambda at, entries, n: _item(at, whole(entries), n),
    "reversed(list)": lambda _, entries: whole(entries)[::-1],
    "distinct(list)": lambda at, entries: at.evaluator.distinct(entries, at.node.type.entry),
    "pack": lambda at: range(len(at.table.pack)),
    "suits": lambda at: range(len(at.table.program.deck.suits)),
    "ranks": lambda at: range(len(at.table.program.deck.ranks)),
    "suit(card)": lambda at, card: at.face(card).suit,
    "rank(card)": lambda at, card: at.face(card).rank,
    "order(card)": lambda at, card: at.face(card).rank + 1,
    "pips(card)": _pips,
    "owner(card)": lambda at, card: at.table.owners.get(at.present(card), NONE),
    "face_up(card)": lambda at, card: at.present(card) in at.table.face_up,
    "top(zone)": lambda at, cards: at.some(cards)[-1],
    "positions(cards, zone)": _positions,
    "card from zone": lambda at, card, zone: _cards_from(at, [card], zone)[0],
    "cards from zone": _cards_from,
    "slots(row)": lambda at, row: at.evaluator.slots(row),
    **groups.BUILTINS,
    "players": lambda at: at.players,
    "everyone": lambda at: range(at.players),
    "seats from seat": _from,
    "left(seat)": lambda at, seat: (at.present(seat) + 1) % at.players,
    "left(seat, n)": lambda at, seat, n: (at.present(seat) + n) % at.players,
    "right(seat)": lambda at, seat: (at.present(seat) - 1) % at.players,
    "others(seat)": lambda at, seat: _circle(at, at.present(seat))[1:],
    "seat(n)": lambda at, n: n if 0 <= n < at.players else at.fail("range"),
    "teams": lambda at: range(at.table.teams),
    "team(seat)": lambda at, seat: at.present(seat) % at.table.teams,
    "members(team)": lambda at, team: range(at.present(team), at.players, at.table.teams),
}
"""By the way that the manual writes each."""
