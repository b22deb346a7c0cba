"""Writes random lists of groups."""

from dataclasses import replace

from reference.random_scope import Name


class Groups:
    """A part of the generator of expressions."""

    def _best_group(self, scope):
        groups, which = self.groups(scope), self.pick("highest", "lowest")
        best = f"{which}({groups} by {self._keys(scope, 'cards')})"
        return best if self.dares() else f"(if {groups} is empty then heap else {best})"

    def few_cards(self, scope):
        """Few enough for their subsets to be listed."""
        hand = f"hand({self.sure('seat', replace(scope, depth=0))})"
        return self.pick(
            hand,
            lambda: self.where(hand, "card", scope),
            lambda: f"first({self.sure('cards', scope)}, 4)",
        )

    def groups(self, scope, cards=None):
        cards = cards or self.few_cards(scope)

        def plain():
            return self.pick(
                f"sets({cards} by {self.pick('rank', 'suit', 'worth mod 2, pips > 2')})",
                f"runs({cards} by {self.pick('order', 'order, suit', '-pips', 'worth')})",
                f"subsets({cards})",
                lambda: f"subsets({cards}, {self.small(scope, 4)})",
            )

        def simple():
            return self.pick(
                plain,
                lambda: self.where(plain(), "cards", scope),
                lambda: f"({plain()} + {plain()})",
            )

        def built():
            return self._built_groups(simple, cards, scope)

        return self.pick(simple, simple, built, lambda: self._built_groups(built, cards, scope))

    def _built_groups(self, groups, cards, scope):
        def pieced():
            one, other = self.fresh("g"), self.fresh("g")
            rest = self.pick(cards, f"remaining({cards}, {one})", "first(table, 2)")
            inner = scope.plus(Name(one, "cards"), Name(other, "cards"))
            test = f" if {self.truth(inner)}" if self.one_in(3) else ""
            second = self.pick(f"subsets({rest}, 1)", f"sets({rest} by rank)")
            return f"({one} + {other} for {one} in {groups()} for {other} in {second}{test})"

        def by_card():
            card = self.fresh("e")
            group = self.pick(
                f"({cards} where suit == {card}.suit)",
                lambda: self.sure("cards", scope.plus(Name(card, "card"))) + f" + {card}",
            )
            return f"({group} for {card} in {cards})"

        def arranged():
            inner = replace(scope.plus(Name("it", "cards")), depth=1)
            value = self.pick(
                "count(it)", "sum(c.pips for c in it) - 3", lambda: self.value("number", inner)
            )
            return f"arrangement({groups()} by {value})"

        def either():
            return f"(if {self.truth(scope)} then {groups()} else {self.pick(groups, '()')})"

        key = self.pick("rank", "suit")
        return self.pick(
            pieced,
            by_card,
            arranged,
            either,
            lambda: f"distinct({groups()})",
            lambda: f"distinct({groups()} by {self.pick('rank', 'suit', 'pips > 2, worth mod 2')})",
            lambda: f"distinct(subsets({cards}) where count(it) != 2 by {key})",
            lambda: f"runs({groups()} by {self.pick('order', 'order, suit', '-pips')})",
            lambda: f"subsets({groups()}, {self.small(scope, 3)})",
        )
