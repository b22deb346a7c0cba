"""Writes random well-typed expressions. The first of any alternatives is the simplest."""

from dataclasses import replace

from reference.random_groups import Groups
from reference.random_scope import Name, Scope

__all__ = ["Name", "Scope", "Values"]

SINGLE = ("number", "truth", "card", "seat", "suit", "rank", "mood", "team")
MAY_BE_NONE = SINGLE[2:]
LISTED = ("card", "number", "seat", "suit", "rank")
"""The types of which a variable or a parameter can hold a list."""
_EXTREMES = (2**63 - 1, 2**62, 3_037_000_500, 2**32)


class Values(Groups):
    """`draw(n)` gives a number below n.

    Most games should last, so whatever can fail is guarded, but for once in `caution` times.
    """

    def __init__(self, draw):
        self.draw = draw
        self.caution = self.pick(0, 0, 40, 12, 4)
        self.has_teams = self.one_in(3)
        self.cards = ["QC", "2C", "3D", "KD"]
        self.formulas = []
        """Each is a name, the types of its parameters, and its own type."""
        self._count = 0

    def pick(self, *alternatives):
        """One that is a function is called."""
        chosen = alternatives[self.draw(len(alternatives))]
        return chosen() if callable(chosen) else chosen

    def one_in(self, times):
        return self.draw(times) == times - 1

    def dares(self):
        return self.caution > 0 and self.one_in(self.caution)

    def fresh(self, stem):
        self._count += 1
        return f"{stem}{self._count}"

    def single_type(self):
        return self.pick("card", "number", "card", *SINGLE[: None if self.has_teams else -1])

    def any_type(self):
        return self.pick(
            self.single_type, self.single_type, lambda: self.pick("card", *LISTED) + "s"
        )

    def name(self, scope, kind, sure):
        """The latest names are the likeliest."""
        found = [each for each in scope.names if each.type == kind and (each.is_sure or not sure)]
        if found:
            return self.pick(found[-1], found[-1], lambda: self.pick(*found)).text
        return None

    def value(self, kind, scope, sure=False):
        """With `sure`, it is not `none` and holds no `none`, unless the game dares."""
        sure = sure and not self.dares()
        wants_name = (scope.depth <= 0 or self.one_in(3)) and not self.one_in(5)
        if wants_name and (name := self.name(scope, kind, sure)):
            return name
        if scope.depth <= 0 and not (kind == "truth" and scope.depth == 0):
            return self._leaf(kind, scope)
        inner = scope.deeper()
        if self.one_in(10):
            condition, safer = self.guard(inner)
            sides = self.value(kind, safer, sure), self.value(kind, inner, sure)
            if kind in MAY_BE_NONE and not sure:
                sides = self.pick(sides, (sides[0], "none"))
            return "(if {} then {} else {})".format(condition, *sides)
        if self.one_in(6) and (call := self._formula(kind, inner)):
            return call
        if kind.endswith("s"):
            return self._list(kind[:-1], inner, sure)
        if kind != "truth" and self.one_in(4):
            return self._entry(kind, inner, sure)
        return getattr(self, f"_{kind}")(inner, sure)

    def sure(self, kind, scope):
        return self.value(kind, scope, sure=True)

    def truth(self, scope):
        return self.value("truth", scope)

    def small(self, scope, below):
        """A number from 0 up."""
        return self.pick(
            lambda: str(self.draw(below)), lambda: f"({self.value('number', scope)} mod {below})"
        )

    def guard(self, scope):
        """A condition, and the scope in which it is known to hold."""
        doubtful = [each for each in scope.names if each.type in MAY_BE_NONE and not each.is_sure]
        match self.draw(4):
            case 1 | 2 if doubtful:
                name = self.pick(doubtful[-1], *doubtful)
                return f"{name.text} != none", scope.plus(Name(name.text, name.type))
            case 2:
                return f"{self.pick(*self.cards)} in {self.zone(scope)}", scope
            case 3:
                zone = self.zone(scope)
                return f"{zone} is not empty", scope.plus(
                    Name(f"{self.pick('top', 'first')}({zone})", "card")
                )
        return self.truth(scope), scope

    def zone(self, scope, ordered=False):
        seat = self.sure("seat", replace(scope, depth=min(scope.depth, self.draw(2))))
        slot = self.value("number", scope.deeper()) if self.dares() else self.pick("1", "2")
        zones = ["table", f"pile({seat})", "stock", f"row({slot})"]
        if not ordered:
            zones += [f"hand({seat})"] * 4 + ["heap", f"nook({seat}, {slot})"]
            zones += [f"kitty({seat})"] if self.has_teams else []
            zones += [each.text for each in scope.names if each.type == "zone"] * 3
        return self.pick(*zones)

    def _leaf(self, kind, scope):
        if kind == "cards":
            return self.zone(scope)
        return self.pick(
            *{
                "number": ("1", "0", "2", "3", "7", "players", "deal_number", "stake"),
                "truth": ("true", "false", "fancy"),
                "card": self.cards,
                "seat": ("dealer", "seat(0)"),
                "suit": ("clubs", "diamonds"),
                "rank": ("Q", "K"),
                "mood": ("calm", "wild"),
                "team": ("team(dealer)",),
                "numbers": ("(1..3)", "(2, 0, 2)"),
                "seats": ("everyone", "others(dealer)"),
                "suits": ("suits",),
                "ranks": ("ranks",),
                "moods": ("(calm, wild)",),
                "teams": ("teams",),
                "truths": ("(true, false)",),
            }[kind]
        )

    def arguments(self, kinds, scope):
        given = [self.zone(scope) if kind == "zone" else self.sure(kind, scope) for kind in kinds]
        return f"({', '.join(given)})" if given else ""

    def _formula(self, kind, scope):
        if fitting := [each for each in self.formulas if each[2] == kind]:
            name, parameters, _ = self.pick(*fitting)
            return name + self.arguments(parameters, scope)
        return None

    def _keys(self, scope, kind):
        inner = scope.plus(Name("it", kind))
        kinds = ("number", "rank", "truth", "suit", "card", lambda: self.pick("numbers", "ranks"))
        return ", ".join(self.value(self.pick(*kinds), inner) for _ in range(1 + self.one_in(3)))

    def _entry(self, kind, scope, sure):
        """One out of a list."""
        entries = self.sure(f"{kind}s", scope)
        if self.dares():
            return self.pick(
                *(f"{end}({entries})" for end in ("first", "last")),
                lambda: f"item({entries}, {self.small(scope, 4)})",
            )
        forms = ["first({})", "last({})", "item({}, 1)"]
        forms.append(lambda: f"{self.pick('highest', 'lowest')}({{}} by {self._keys(scope, kind)})")
        if kind in ("number", "rank", "mood"):
            forms += ["max({})", "min({})"]
        form, spare = self.pick(*forms), self._leaf(kind, scope)
        if self.one_in(3):
            return form.format(f"({entries} + {spare})")
        spare = spare if sure or kind == "number" else "none"
        return f"(if {entries} is not empty then {form.format(entries)} else {spare})"

    def _number(self, scope, _):
        def number():
            return self.value("number", scope)

        def card():
            return self.sure("card", scope)

        def divisor():
            return (
                self.pick(number, lambda: f"(pips({card()}) - 3)", "-1")
                if self.dares()
                else self.pick("2", "3", "-4")
            )

        if self.dares() and self.one_in(3):
            extreme = self.pick(*_EXTREMES)
            return self.pick(
                str(extreme),
                f"(-{extreme} - 1)",
                lambda: f"power({number()}, {self.pick(number, '63')})",
            )
        return self.pick(
            lambda: f"({number()} {self.pick('+', '-', '*')} {number()})",
            lambda: f"({number()} {self.pick('/', 'mod')} {divisor()})",
            lambda: f"({number()} {self.pick('/', 'mod')} {divisor()})",
            lambda: f"{self.pick('pips', 'order', 'worth')}({card()})",
            lambda: f"{self.pick('pips', 'order', 'worth')}({card()})",
            lambda: f"count({self.value(self.pick('card', 'card', *LISTED) + 's', scope)})",
            lambda: f"count({self.pick(lambda: self.zone(scope), lambda: self.groups(scope))})",
            lambda: f"sum({self.value('numbers', scope)})",
            lambda: f"points({self.sure('seat', scope)})",
            lambda: f"{self.pick('min', 'max')}({number()}, {number()})",
            lambda: self.pick("abs({})", "(-{})", "power({} mod 5 - 2, 3)").format(f"({number()})"),
        )

    def _truth(self, scope, _):
        def comparison(kind):
            signs = ["==", "!="] + (
                ["<", "<=", ">", ">="] if kind in ("number", "rank", "mood") else []
            )
            operands = replace(scope, depth=max(scope.depth, self.draw(2)))
            return (
                f"({self.value(kind, operands)} {self.pick(*signs)} {self.value(kind, operands)})"
            )

        def about_card():
            card, kind = (
                self.sure("card", replace(scope, depth=0)),
                self.pick("suit", "rank", "number"),
            )
            sides = [
                f"{'pips' if kind == 'number' else kind}({card})",
                self.value(kind, replace(scope, depth=self.draw(2))),
            ]
            sign = self.pick("==", "!=") if kind == "suit" else self.pick("==", "<", ">=")
            return f"({f' {sign} '.join(sides[:: self.pick(1, -1)])})"

        def of_lists():
            kind, sign = self.pick("numbers", "ranks"), self.pick("==", "!=", "<", "<=", ">", ">=")
            return f"({self.value(kind, scope)} {sign} {self.value(kind, scope)})"

        def guarded():
            condition, safer = self.guard(scope)
            return self.pick("({} and {})", "(not ({}) or {})").format(condition, self.truth(safer))

        def membership(kind):
            sign = self.pick("in", "not in")
            return f"({self.value(kind, scope)} {sign} {self.value(f'{kind}s', scope)})"

        def quantified():
            inner = replace(scope, depth=max(1, scope.depth))
            return self.pick("any", "all") + self._comprehension("truth", inner, False)

        def emptiness():
            shallow = replace(scope, depth=1)
            entries = self.pick(lambda: self.value("cards", shallow), lambda: self.groups(scope))
            return f"({entries} is empty)"

        def failing_for_some():
            card, kind = self.sure("card", replace(scope, depth=0)), self.pick("suit", "rank")
            doubtful = self.name(scope, "card", sure=False)
            return self.pick(
                lambda: f"(9 / (pips({card}) - {self.pick(3, 4, 0)}) > {self.pick(0, -9, 3)})",
                lambda: f"({about_card()} or {kind}({doubtful}) == {kind}({card}))",
                lambda: f"({about_card()} and {kind}({card}) == {kind}(top(heap)))",
            )

        def left_before_it_fails():
            test = f"pips(it) < {self.pick(4, 3, 5)} or suit(it) == suit(top(heap))"
            return f"(({self.zone(scope)} where {test}) is empty)"

        if self.caution and self.one_in(min(8, self.caution)):
            return self.pick(failing_for_some, failing_for_some, left_before_it_fails)
        simple = [about_card, about_card, lambda: comparison(self.single_type())]
        if scope.depth < 0:
            return self.pick(*simple)
        return self.pick(
            *simple,
            guarded,
            guarded,
            quantified,
            lambda: f"({self.truth(scope)} {self.pick('and', 'or')} {self.truth(scope)})",
            lambda: f"(not {self.truth(scope)})",
            lambda: membership(self.pick("card", *LISTED)),
            emptiness,
            of_lists,
            lambda: f"face_up({self.sure('card', scope)})",
        )

    def _card(self, scope, sure):
        if self.one_in(4):
            card, zone = self.sure("card", scope), self.zone(scope)
            found = f"({card} from {zone})"
            return found if self.dares() else f"(if {card} in {zone} then {found} else QC)"
        return self._entry("card", scope, sure)

    def _seat(self, scope, sure):
        return self.pick(
            lambda: f"{self.pick('left', 'right')}({self.sure('seat', scope)})",
            lambda: f"left({self.sure('seat', scope)}, {self.value('number', scope)})",
            lambda: f"seat({self.value('number', scope)}{'' if self.dares() else ' mod players'})",
            lambda: "dealer" if sure else f"owner({self.sure('card', scope)})",
        )

    def _suit(self, scope, sure):
        return f"suit({self.sure('card', scope)})"

    def _rank(self, scope, sure):
        return self.pick(
            lambda: f"rank({self.sure('card', scope)})",
            lambda: f"max({self.value('rank', scope, sure)}, {self.value('rank', scope)})",
        )

    def _mood(self, scope, sure):
        return f"temper({self.sure('card', scope)})"

    def _team(self, scope, sure):
        return f"team({self.sure('seat', scope)})"

    def where(self, entries, kind, scope):
        inner = replace(scope.plus(Name("it", kind)), depth=max(scope.depth, self.draw(3)))
        return f"({entries} where {self.truth(inner)})"

    def _comprehension(self, kind, scope, sure):
        loops, inner = "", scope
        for _ in range(1 + self.one_in(6)):
            name, of = self.fresh("e"), self.pick("card", "card", *LISTED)
            loops += f" for {name} in {self.sure(f'{of}s', inner)}"
            inner = inner.plus(Name(name, of))
            if self.one_in(4):
                loops += f" if {self.truth(inner)}"
        return f"({self.value(kind, inner, sure)}{loops})"

    def _list(self, kind, scope, sure):
        def entries(is_sure=sure):
            return self.value(f"{kind}s", scope, is_sure)

        def entry():
            return self.value(kind, scope, sure)

        own = {
            "card": [
                lambda: self.where(self.zone(scope), kind, scope),
                lambda: self.where(self.pick("pack", lambda: self.zone(scope)), kind, scope),
                lambda: self.zone(scope),
                lambda: self.pick("row", lambda: f"nook({self.sure('seat', scope)})"),
                lambda: self._best_group(scope),
                lambda: self._cards_from(scope),
            ],
            "number": [
                lambda: f"({self.small(scope, 3)}..{self.small(scope, 6)})",
                lambda: self._best_list(scope),
                lambda: f"positions({self.value('cards', scope)}, {self.zone(scope)})",
            ],
            "seat": [
                lambda: f"({entries(False)} from {self.sure('seat', scope)})",
                lambda: f"others({self.sure('seat', scope)})",
                lambda: f"members({self.sure('team', scope)})" if self.has_teams else "everyone",
            ],
            "rank": [lambda: f"({self.sure('rank', scope)}..{self.sure('rank', scope)})"],
        }
        return self.pick(
            *own.get(kind, []) * 2,
            lambda: self.where(entries(True), kind, scope),
            lambda: self.where(entries(True), kind, scope),
            lambda: f"({entry()}, {entry()})",
            lambda: f"({entries()} + {self.pick(entries, entry)})",
            lambda: f"({entries()} - {self.pick(lambda: entries(False), entry)})",
            lambda: f"remaining({entries()}, {self.pick(lambda: entries(False), entry)})",
            lambda: f"{self.pick('first', 'last')}({entries()}, {self.value('number', scope)})",
            lambda: f"{self.pick('reversed', 'distinct')}({entries()})",
            lambda: f"sorted({entries(True)} by {self._keys(scope, kind)})",
            lambda: self._comprehension(kind, scope, sure),
        )

    def _best_list(self, scope):
        name = self.fresh("e")
        each = self.value("numbers", scope.plus(Name(name, "card")))
        cards = self.sure("cards", scope) if self.dares() else f"{self.sure('cards', scope)} + QC"
        return f"{self.pick('max', 'min')}({each} for {name} in {cards})"

    def _cards_from(self, scope):
        cards, zone = self.sure("cards", scope), self.zone(scope)
        there = cards if self.dares() else f"remaining({cards}, remaining({cards}, {zone}))"
        return f"({there} from {zone})"
