"""Writes random well-typed games, as YAML."""

import random
import re
from dataclasses import replace

import yaml
from hypothesis import assume
from hypothesis import strategies as st

from reference.random_effects import Effects
from reference.random_holders import Holders
from reference.random_moves import Moves
from reference.random_values import LISTED, MAY_BE_NONE, Name
from rulerun.diagnostics import limits

_DECKS = {
    "small": ({"suits": ["clubs", "diamonds", "hearts"]}, "2..7"),
    "a word": ({"suits": ["clubs", "diamonds", "hearts"]}, "2..20"),
    "twins": ({"suits": ["clubs", "diamonds"], "copies": "if pips == 3 then 3 else 2"}, "2..5"),
    "two words": ({"suits": ["clubs", "diamonds", "hearts", "spades"]}, "2..16"),
    "two words of twins": ({"suits": ["clubs", "diamonds", "hearts"], "copies": "3"}, "2..8"),
    "jokers": (
        {
            "suits": ["clubs", "diamonds", "hearts"],
            "extra": {"jokers": {"ranks": ["Joker"], "copies": "stake"}},
            "without": "card == 4H or (fancy and card == 5H)",
        },
        "2..7",
    ),
}


@st.composite
def games(draw):
    text = _Game(lambda bound: draw(st.integers(0, bound - 1))).text()
    assume(_is_within_limits(text))
    return text


def game_numbered(seed):
    """The same games as `games`, far more quickly, and with no shrinking."""
    below = random.Random(seed).randrange
    while not _is_within_limits(text := _Game(below).text()):
        pass
    return text


def _is_within_limits(text):
    """One game in thousands repeats a part so often that its expression is too long to be read."""
    return max(map(len, text.splitlines())) <= limits.EXPRESSION_LENGTH


class _Game(Holders, Effects, Moves):
    def text(self):
        self.size = self.pick(1, 1, 1, 2, 3)
        deck, pips = _DECKS[self.pick(*_DECKS)]
        if "without" in deck:
            self.cards += ["last(pack)", "4H"] if self.dares() else ["last(pack)"]
        game = {"rulerun": "1", "name": "Random", "players": self.pick("2", "3", "4", "1")}
        if self.has_teams:
            game["teams"] = "min(2, players)"
        game["options"] = {
            "stake": {"default": self.pick("1", "2")},
            "fancy": {"default": self.pick("false", "true")},
        }
        game |= {"deck": deck, "ranks": [pips, "Q", "K"], "zones": self._zones()}
        game["variables"], scope = self._variables()
        if self.one_in(5):
            self._list_cards(game)
        worth = self.pick("1", "pips", "order + stake", "count(table) + pips")
        game["tables"] = {
            "worth": {"QC": "13", "diamonds": "2", "else": worth},
            "temper": {"K": "wild", "else": "calm"},
        }
        self.procedures = []
        self.choosers = []
        """Each move of a phase, with the names of its choices."""
        game["rules"] = dict(self._rule(scope) for _ in range(self.draw(1 + self.size)))
        game["rules"]["announce(words as text)"] = ["say {words}!"]
        if self.has_effects:
            game["effects"] = self._effects(scope)
        game["match"] = self._match(scope)
        game["deal"] = {"from": "stock", "to": "hand", "cards": self.pick("4", "2")}
        game["deal"]["after"] = ["deal 2 from stock to table", "deal 1 from stock to each pile"]
        game["phases"] = dict(self._phase(scope) for _ in range(1 + self.draw(self.size) // 2))
        score = self.value("number", scope.plus(Name("player", "seat")))
        game["win"] = {self.pick("highest", "lowest"): f"points + {score}"}
        if self.dares():
            game["win"]["bounds"] = "0..12"
        if self.one_in(4):
            game["invariants"] = {"holds": self._invariant(scope)}
        if self.choosers and self.one_in(3):
            move, chosen = self.pick(*self.choosers)
            holds = self._invariant(scope.plus(Name("player", "seat"), *chosen))
            game.setdefault("invariants", {})["of a move"] = {"move": move, "holds": holds}
        return yaml.dump(_without_unused(game), Dumper=_Dumper, sort_keys=False, width=10**6)

    def _invariant(self, scope):
        test = self.truth(scope)
        if self.one_in(3):
            test = f"({self._count_in_tally(scope)} < 3 and {test})"
        return test if self.one_in(4) else f"{test} or true"

    def _match(self, scope):
        match = {"deals": self.pick("1", "2", "3")}
        if self.one_in(6):
            match["until"] = self.truth(scope)
        if self.one_in(6):
            match["next_dealer"] = self.sure("seat", scope)
        if self.one_in(6):
            match["first_dealer"] = "seat(players - 1)"
        return match

    def _rule(self, scope):
        name = self.fresh("rule")
        kinds = [
            self.pick("card", "card", "seat", "number", "cards", "zone", "suit")
            for _ in range(self.draw(3))
        ]
        parameters = [Name(self.fresh("a"), kind) for kind in kinds]
        written = ", ".join(f"{each.text} as {each.type}" for each in parameters)
        head, inner = f"{name}({written})" if kinds else name, scope.plus(*parameters)
        if self.one_in(3):
            body = self._steps(replace(inner, ends=(name, "deal")), 1)
            self.procedures.append((name, kinds))
        else:
            kind = self.pick("truth", "truth", self.any_type)
            body = self.sure(kind, inner)
            self.formulas.append((name, kinds, kind))
        return head, body

    def _phase(self, scope):
        name = self.fresh("phase")
        return name, self._block(
            replace(scope, ends=(name, "phase", "deal", "game")), min(2, self.size), asks=True
        )

    def _block(self, scope, room, asks=False):
        """`room` is how many more levels of steps it may hold."""
        block = {}
        if self.one_in(8):
            block["if"] = self.truth(scope)
        match self.draw(8):
            case 1 | 2:
                block["repeat"] = self.pick("2", "3", lambda: self.small(scope, 4))
            case 3:
                block[self.pick("while", "until")] = self.truth(scope)
            case 4:
                name, kind = self.fresh("e"), self.pick("zone", *LISTED)
                source = (
                    "slots(row)" if kind == "zone" else f"first({self.sure(f'{kind}s', scope)}, 3)"
                )
                block["for"], scope = f"{name} in {source}", scope.plus(Name(name, kind))
        if self.one_in(3):
            block["before"], scope = self._steps_and_scope(scope, room - 1)
        if asks or self.one_in(3):
            block |= self._turns(scope, room)
        else:
            block["do"] = self._steps(scope, room - 1)
        if self.one_in(3):
            block["after"] = self._steps(scope, room - 1)
        return block

    def _steps(self, scope, room):
        return self._steps_and_scope(scope, room)[0]

    def _steps_and_scope(self, scope, room):
        found = []
        for _ in range(1 + self.draw(self.size)):
            if self.one_in(3):
                let, name = self._let(self.any_type(), scope, sure=self.one_in(2))
                found.append(let)
                scope = scope.plus(name)
            found += self._revisit(scope, room) if self.one_in(8) else [self._step(scope, room)]
        return found, scope

    def _let(self, kind, scope, sure):
        is_sure = sure or kind.removesuffix("s") not in MAY_BE_NONE
        name, value = Name(self.fresh("n"), kind, is_sure, True), self.value(kind, scope, sure)
        if not is_sure and kind in MAY_BE_NONE and self.one_in(2):
            value = f"if {self.truth(scope)} then {value} else none"
        if kind == "cards" and re.search(r"(row|nook)\(", value):
            value += " where true"  # A slot would be kept as a place.
        return f"let {name.text} = {value}", name

    def _revisit(self, scope, room):
        """Names a value and uses it twice, so that what a compiler learns of it may go stale."""
        kind = self.pick("card", "card", "seat", "cards", "cards", "number")
        let, name = self._let(kind, scope, sure=kind == "cards")
        guard = "" if name.is_sure else f" if {name.text} != none"
        upset = self.pick(
            "pause",
            "shuffle stock",
            lambda: f"move {self.zone(scope)} to {self.zone(scope)}",
            lambda: self._step(scope.plus(name), room),
        )
        uses = [self._use(name, scope) for _ in range(2)]
        return [let, uses[0] + guard, upset, uses[1] + self.pick(guard, guard, "")]

    def _use(self, name, scope):
        moved = f"move {name.text} to {self.zone(scope)}"
        uses = {
            "card": (moved, f"turn {name.text} face up", f"points(dealer) += order({name.text})"),
            "cards": (moved, f"points(dealer) += sum(order(c) for c in {name.text})"),
            "seat": (f"points({name.text}) += 1", f"move hand({name.text}) to heap"),
            "number": (f"points(dealer) += {name.text}",),
        }
        return self.pick(*uses[name.type])

    def _step(self, scope, room):
        match self.draw(12):
            case 1 | 2 | 3:
                condition, safer = self.guard(scope)
                return f"{self._action(safer)} if {condition}"
            case 4:
                name, kind = self.fresh("e"), self.pick(*LISTED)
                action = self._action(scope.plus(Name(name, kind)))
                return f"{action} for {name} in {self.sure(f'{kind}s', scope)}"
            case 5 if room >= 0:
                condition, safer = self.guard(scope)
                cases = {f"if {condition}": self._steps(safer, room - 1)}
                return cases | ({"else": self._steps(scope, room - 1)} if self.one_in(2) else {})
            case 6 if room > 0:
                return self._block(scope, room)
            case 7:
                return self.pick(
                    lambda: f"say It is {{{self.value(self.any_type(), scope)}}}.",
                    lambda: f"end {self.pick(*scope.ends)} if {self.truth(scope)}",
                    lambda: self._deal(scope),
                    'announce("Well played")',
                )
        return self._action(scope)

    def _deal(self, scope):
        source, count = (
            self.zone(scope, ordered=True),
            self.pick("all", lambda: self.small(scope, 3)),
        )
        target = self.pick(lambda: self.zone(scope), "each hand")
        step = f"deal {count} from {source} to {target}{self.pick('', ' face up')}"
        if self.dares():
            return f"{step} if true or count(heap) > 0"
        return f"{step} if count({source}) >= 2 * players"

    def _action(self, scope):
        if self.has_effects and self.one_in(2):
            return self._use_of_cards(scope)

        def cards():
            return self.sure(
                self.pick("card", "card", "cards"), self.pick(replace(scope, depth=0), scope)
            )

        def points():
            return f"points({self.sure('seat', scope.deeper())})"

        def assignment():
            name = self.pick(*(each for each in scope.names if each.is_settable))
            value = self.value(name.type, scope, name.is_sure)
            if not name.type.endswith("s"):
                return f"{name.text} = {value}"
            if self.dares():
                return f"{name.text} += {value}"
            return self.pick(f"{name.text} = first({value}, players)", f"{name.text} -= {value}")

        def procedure():
            name, kinds = self.pick(("pause", []), *self.procedures * 3)
            return name + self.arguments(kinds, scope)

        def by_name():
            card, other = self.pick(*self.cards), self.pick(*self.cards)
            names = self.pick(card, card, f"({card}, {other})")
            return f"move {names} to {self.zone(scope)}"

        def points_of_card():
            place, table = points(), self.pick("pips", "order")
            return f"{place} += {table}({self.sure('card', replace(scope, depth=0))})"

        return self.pick(
            lambda: f"{points()} += {self.value('number', scope)}",
            points_of_card,
            lambda: f"{self._count_in_tally(scope)} += {self.value('number', scope)}",
            lambda: f"pay {self.value('number', scope)} from {points()} to {points()}",
            assignment,
            assignment,
            assignment,
            lambda: f"move {cards()} to {self.zone(scope)}{self.pick('', '', ' face up')}",
            by_name,
            lambda: f"move {cards()} {self.pick('to', 'under')} {self.zone(scope, ordered=True)}",
            procedure,
            lambda: self.pick(
                lambda: f"swap {self.sure('card', scope)} with {self.sure('card', scope)}",
                lambda: f"swap {self.zone(scope)} with {self.zone(scope)}",
                lambda: f"turn {cards()} face {self.pick('up', 'down')}",
                lambda: (
                    f"show {cards()}{self.pick('', lambda: ' to ' + self.value('seats', scope))}"
                ),
                lambda: f"shuffle {self.zone(scope, ordered=True)}",
            ),
        )


def _without_unused(game):
    """So that the layout of memory varies too."""
    for section in ("tables", "zones", "variables", "options"):
        words = re.findall(r"\w+", str(game))
        game[section] = {
            name: each
            for name, each in game[section].items()
            if words.count(name) > 1 or name == "feeling"
        }
    return game


class _Dumper(yaml.CSafeDumper):
    def ignore_aliases(self, _):
        return True
