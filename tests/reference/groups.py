"""What lists of groups mean. `at` is the call of a built-in."""

from itertools import combinations

from reference.table import TooLarge

_MOST_GROUPS = 1_000


def gathered(*lists):
    """The groups of each list, in pack order and less repeats, all worked out before the first."""
    kept = {}
    for groups in lists:
        for group in groups:
            kept[tuple(sorted(group))] = None
            if len(kept) > _MOST_GROUPS:
                raise TooLarge
    yield from map(list, kept)


def first_of_each(groups, look):
    """`look` says of a card what tells it from others."""
    seen = []
    for group in groups:
        looks = sorted(map(look, group))
        if looks not in seen:
            seen.append(looks)
            yield group


def _subsets(at, cards, least, most):
    yield from at.evaluator.subsets(at.in_pack_order(cards), least, most, at.offered)


def _chains(at, cards, follows):
    """Each group, and then those that begin with it."""
    cards = at.in_pack_order(cards)
    keys = {card: at.keys(card) for card in cards}

    def longer(group):
        for card in at.counted(cards):
            fits = not group or follows(group[-1], keys[group[-1]], card, keys[card])
            if fits and (not at.offered or at.evaluator.takes_first_twins([*group, card], cards)):
                yield [*group, card]
                yield from longer([*group, card])

    yield from longer([])


def _is_alike(last, its_keys, card, keys):
    return card > last and keys == its_keys


def _is_next(_last, its_keys, _card, keys):
    return keys == [its_keys[0] + 1, *its_keys[1:]]


def _union(parts):
    """None if they share a card."""
    cards = sorted(card for part in parts for card in part)
    return cards if len(set(cards)) == len(cards) else None


def _several(at, groups, size):
    groups = [group for group in gathered(groups) if group]
    for parts in at.counted(combinations(groups, size) if 0 <= size <= len(groups) else ()):
        if (union := _union(parts)) is not None:
            yield union


def _runs_of_groups(at, groups):
    keys = {}
    for group in at.counted(groups):
        if group and tuple(sorted(group)) not in keys:
            keys[tuple(sorted(group))] = at.keys(min(group))

    def longer(run):
        for group in at.counted(keys):
            fits = not run or _is_next(None, keys[run[-1]], None, keys[group])
            if fits and (union := _union([*run, group])):
                yield union
                yield from longer([*run, group])

    yield from longer([])


def _arrangement(at, groups):
    worth = {}
    for group in at.counted(groups):
        (value,) = at.keys(group)
        if group and value > 0:
            worth.setdefault(frozenset(group), value)
            at.number(sum(worth.values()))

    def ways(cards):
        """Every arrangement, from the one that a tie goes to."""
        if not cards:
            yield []
            return
        for group in at.counted(worth):
            if min(cards) in group and group <= cards:
                yield from ([group, *rest] for rest in ways(cards - group))
        yield from ways(cards - {min(cards)})

    best = max(ways(set().union(*worth)), key=lambda way: sum(map(worth.get, way)))
    yield from map(sorted, best)


BUILTINS = {
    "subsets(cards)": lambda at, cards: _subsets(at, cards, 1, len(at.table.pack)),
    "subsets(cards, n)": lambda at, cards, n: _subsets(at, cards, n, n),
    "sets(cards by key, ...)": lambda at, cards: _chains(at, cards, _is_alike),
    "runs(cards by key, ...)": lambda at, cards: _chains(at, cards, _is_next),
    "groups + groups": lambda _, first, second: gathered(first, second),
    "subsets(groups, n)": _several,
    "runs(groups by key, ...)": _runs_of_groups,
    "distinct(groups)": lambda at, groups: first_of_each(groups, at.table.pack.__getitem__),
    "distinct(groups by key, ...)": lambda at, groups: first_of_each(groups, at.keys),
    "arrangement(groups by value)": _arrangement,
    "highest(groups by key, ...)": lambda at, groups: at.best(max, groups),
    "lowest(groups by key, ...)": lambda at, groups: at.best(min, groups),
}
OFFERING = {
    "distinct(groups)": True,
    "subsets(groups, n)": False,
    "arrangement(groups by value)": False,
}
"""Whether twins count once in the groups that these are given, wherever they stand."""
