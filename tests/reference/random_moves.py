"""Writes random turns and moves."""

from dataclasses import replace

from reference.random_values import Name, Scope, Values


class Moves(Values):
    """A part of the generator of whole games."""

    def _turns(self, scope, room):
        inner = replace(scope.plus(Name("player", "seat")), ends=(*scope.ends, "turn", "turn"))
        seats = self.pick("everyone", "(everyone from dealer)", lambda: self.sure("seats", scope))
        block = {"skip": self.truth(inner)} if self.one_in(8) else {}
        match self.draw(7):
            case 6:
                return {"turns": f"any of {seats}", **block, "moves": self._moves(inner, room)}
            case 4:
                return {"turns": f"{seats} together", **block, "moves": self._moves(inner, room)}
            case 5:
                until = f"{self.truth(scope)} or count(table) > 6"
                block["turns"] = f"around from {self.sure('seat', scope)} until {until}"
                inner = Scope(
                    (Name("next_player", "seat", True, True), *inner.names), ends=inner.ends
                )
            case _:
                block["turns"] = seats
        if self.one_in(2):
            block["do"], inner = self._steps_and_scope(inner, room - 1)
        return block | {"moves": self._moves(inner, room)}

    def _moves(self, scope, room):
        names = [self.fresh("act") for _ in range(1 + self.one_in(6 // self.size))]
        moves = {name: self._move(name, scope, room) for name in names}
        if not self.dares():
            moves["rest"] = self.pick(
                {"otherwise": "true", "do": "passes += 1"}, {"do": "passes += 1"}
            )
        return moves

    def _move(self, called, scope, room):
        move, choices, after, named = {}, {}, scope, []
        for _ in range(self.pick(1, 1, 1, 2, 2, 0)):
            source, name = self._choice(
                scope, may_be_group=not any(n.type == "cards" for n in named)
            )
            choices[name.text], after = source, after.plus(name)
            named.append(name)
            # A choice that nothing reads before the move is made is counted, not listed.
            is_unread = "blind" in source or (name.type in ("cards", "number") and self.one_in(2))
            scope = scope if is_unread else scope.plus(name)
        if "phase" in scope.ends:
            self.choosers.append((called, [each for each in after.names if each.text in choices]))
        if choices:
            move["choose"] = choices
        if self.one_in(3):
            move["when"] = self.truth(scope)
        if self.one_in(6):
            move["require"] = {"rule": {"when": self.truth(scope)}}
        if list(choices.values()) == ["hand"] and self.one_in(2):
            # As in a trick, where the duties are worked out on masks.
            duties = [self._plain_test(*choices) for _ in range(2)]
            move["if_able"] = {f"duty{at}": {"when": test} for at, test in enumerate(duties)}
            move["exempt"] = self.pick(duties[0], lambda: self._plain_test(*choices))
        elif self.one_in(3):
            duties = [self._test(scope) for _ in range(1 + self.draw(3))]
            move["if_able"] = {f"duty{at}": {"when": test} for at, test in enumerate(duties)}
            if self.one_in(2):
                move["exempt"] = self.pick(lambda: self._test(scope), duties[0])
        cards = [each.text for each in named if "card" in each.type]
        if self.one_in(10):
            move["secret"] = "true"
        elif cards and "blind" not in choices[cards[0]] and self.one_in(6):
            move["public"] = cards[0]
        if sorted(each.type for each in named) in (["suit"], ["number", "suit"], ["mood", "suit"]):
            move["short"] = self.pick("true", "false")
        laid = [f"move {each} to {self.zone(scope)}" for each in cards if not self.one_in(3)]
        return move | {"do": laid + self._steps(after, room - 1)}

    def _test(self, scope):
        """Most are simple, and so likelier to tell the latest choices apart."""
        latest = scope.names[-1]
        if latest.type == "card" and latest.is_sure and self.one_in(2):
            return self._plain_test(latest.text)
        return self.truth(self.pick(replace(scope, depth=0), scope))

    def _plain_test(self, card):
        return self.pick("suit({}) == clubs", "pips({}) < 5", "order({}) mod 2 == 0").format(card)

    def _choice(self, scope, may_be_group):
        """What is chosen from, and the name of what is chosen."""
        kind = self.pick(
            "card",
            "card",
            "card",
            "cards",
            "cards",
            "seat",
            "suit",
            "rank",
            "number",
            "number",
            "zone",
            "mood",
        )
        kind = "card" if kind == "cards" and not may_be_group else kind
        match kind:
            case "card":
                blind = f"blind {self.pick('table', 'pile(left(player))')}"
                source = self.pick(
                    "hand",
                    "hand",
                    lambda: self.where("hand", kind, scope),
                    lambda: self.value("cards", scope),
                    blind,
                    lambda: self.pick("pack where it in hand", f"({', '.join(self.cards[:3])})"),
                )
            case "cards":
                sizes = self.pick("2", "some", "0..2", lambda: f"1..{self.small(scope, 4)}")
                source = self.pick(
                    lambda: f"{sizes} of {self.few_cards(scope)}",
                    lambda: self.groups(scope, "hand"),
                )
            case "number":
                source = self.pick(
                    "(1..3)",
                    "(-1..stake)",
                    "(5, 2, 2)",
                    "(-2..70)",
                    lambda: f"({self.small(scope, 3)}..{self.small(scope, 9)})",
                    "(count(table) - 3..count(hand))",
                    "(count(hand), 2, count(table))",
                )
                source = self.where(source, kind, scope) if self.one_in(3) else source
            case "zone":
                source = self.pick("slots(row)", "slots(nook) where it is not empty")
            case "mood":
                source = "(calm, wild)"
            case "suit" | "seat" if self.one_in(3):
                source = f"({self.value(f'{kind}s', scope)}) or NT"
                return source, Name(self.fresh("c"), kind, is_sure=False)
            case _:
                source = self.value(f"{kind}s", scope)
        return source, Name(self.fresh("c"), kind)
