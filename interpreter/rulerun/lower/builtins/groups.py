"""Built-ins for lists of groups of cards."""

from rulerun.ir.nodes import Const, Expr
from rulerun.lower.arrangement import arranged
from rulerun.lower.builtins.lists import keep_best
from rulerun.lower.builtins.registry import builtin
from rulerun.lower.group_lists import Gather, Gathered, unions, unlike
from rulerun.lower.group_pruning import prunable
from rulerun.lower.groups import Keys, chains, subsets, twin_looks
from rulerun.lower.items import Buffer, Items, Lowered, listing
from rulerun.lower.values import Site
from rulerun.model.types import CARDS, NUMBER, list_of

_GROUPS = list_of(CARDS)


def _looks(at: Site) -> Keys | None:
    """What makes cards so alike that a subset need take only the first of them."""
    distinct = at.values.pruning
    if distinct and prunable(distinct.call) is at.call:
        return distinct.keys
    return twin_looks(at.context) if at.values.offers_groups else None


@builtin("subsets(cards)", (CARDS,), _GROUPS)
def _subsets(at: Site, cards: Items) -> Items:
    """Every group of one or more of the cards, smallest first."""
    return subsets(at.context, at.context.real_cards(cards, at.span), Const(1), None, _looks(at))


@builtin("subsets(cards, n)", (CARDS, NUMBER), _GROUPS)
def _subsets_of_size(at: Site, cards: Items, size: Expr) -> Items:
    """Every group of `n` of the cards."""
    size = at.code.pin(size)
    return subsets(at.context, at.context.real_cards(cards, at.span), size, size, _looks(at))


@builtin("sets(cards by key, ...)", (CARDS,), _GROUPS)
def _sets(at: Site, cards: Items) -> Items:
    """Every group of one or more of the cards that agree in each key."""
    real = at.context.real_cards(cards, at.span)
    return chains(
        at.context, real, at.keys, len(at.call.keys), rising=False, skip_twins=at.skips_twins
    )


@builtin("runs(cards by key, ...)", (CARDS,), _GROUPS)
def _runs(at: Site, cards: Items) -> Items:
    """Every group of one or more in which the first key goes up by one, and the others agree."""
    real = at.context.real_cards(cards, at.span)
    return chains(
        at.context, real, at.keys, len(at.call.keys), rising=True, skip_twins=at.skips_twins
    )


@builtin("groups + groups", (_GROUPS, _GROUPS), _GROUPS, name="+")
def _joined_groups(at: Site, first: Items, second: Items) -> Items:
    """The groups of one list, and then those of the other that are new."""

    def parts(gather: Gather) -> None:
        gather(first)
        gather(second)

    return Gathered(at.context, at.span, parts)


@builtin("subsets(groups, n)", (_GROUPS, NUMBER), _GROUPS)
def _several_groups(at: Site, groups: Items, size: Expr) -> Items:
    """Every `n` of the groups that share no card, as one group."""
    return unions(at.context, at.span, groups, at.code.pin(size), at.keys, 0)


@builtin("runs(groups by key, ...)", (_GROUPS,), _GROUPS)
def _runs_of_groups(at: Site, groups: Items) -> Items:
    """Every run of the groups that share no card, as one. A group's keys are its first card's."""
    return unions(at.context, at.span, groups, None, at.keys, len(at.call.keys))


@builtin("distinct(groups)", (_GROUPS,), _GROUPS)
def _distinct_groups(at: Site, groups: Items) -> Items:
    """The groups as a choice offers them: those that look alike count once."""
    return unlike(at.context, at.span, groups)


@builtin("distinct(groups by key, ...)", (_GROUPS,), _GROUPS)
def _distinct_by_keys(at: Site, groups: Items) -> Items:
    """Of groups whose cards agree in each key, one for one, only the first."""
    return unlike(at.context, at.span, groups, at.keys, len(at.call.keys))


@builtin("arrangement(groups by value)", (_GROUPS,), _GROUPS)
def _arrangement(at: Site, groups: Items) -> Items:
    """Those of the groups that share no card and have the highest total value."""
    return arranged(at.context, at.span, groups, lambda group: at.keys(group)[0])


def _best_group(at: Site, groups: Items, better: str) -> Items:
    winner = Buffer.new(at.code, len(at.context.basis.pack))

    def keep(group: Lowered, leads: Expr) -> None:
        with at.code.when(leads):
            winner.fill(listing(group))

    keep_best(at, groups, better, keep)
    winner.solid = winner.distinct = True
    return winner


@builtin("highest(groups by key, ...)", (_GROUPS,), CARDS)
def _highest_group(at: Site, groups: Items) -> Items:
    """The group with the highest key."""
    return _best_group(at, groups, "gt")


@builtin("lowest(groups by key, ...)", (_GROUPS,), CARDS)
def _lowest_group(at: Site, groups: Items) -> Items:
    """The group with the lowest key."""
    return _best_group(at, groups, "lt")
