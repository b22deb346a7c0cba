"""Writes random listed cards, their effects, and variables that last a turn."""

from dataclasses import replace

from reference.random_values import Name, Values

_CARDS = {
    "Night Watch": {"copies": "2", "cost": "3", "traits": ["bold", "sly"], "heir": "Lamp"},
    "Lamp": {"copies": "stake", "lit": "true", "traits": ["sly"], "shade": "pale"},
    "King's Ransom": {"cost": "-1", "shade": "dark", "heir": "Night Watch"},
}
_MEANT = ("Night Watch", "King's Ransom", "any card", "clubs", "Q", "sly")
_PROPERTIES = (
    *("cost({})", "count(traits({}))", "(if lit({}) then 1 else 0)"),
    *("(if sly in traits({}) then 2 else 0)", "(if shade({}) == dark then 3 else 0)"),
    *("(if heir({}) == Lamp then 4 else 0)", "count(traits({}) + traits(Lamp))"),
)


class Effects(Values):
    """A part of the generator of whole games."""

    has_effects = False

    def _list_cards(self, game):
        """Comes before any step is written."""
        self.has_effects = True
        game["cards"], game["effect_depth"] = _CARDS, self.pick("3", "2", "1")
        game["zones"] = game["zones"] | {
            "gate": {"per": "player", "ordered": "true", "seen_by": "everyone"}
        }
        game["variables"] |= {
            "zeal": {"lasts": "turn", "start": self.pick("0", "1"), "seen_by": "everyone"},
            "spent": {"lasts": "turn", "per": "player", "type": "cards"},
        }

    def _effects(self, scope):
        scope = scope.plus(Name("player", "seat"), Name("card", "card"))
        scope = replace(scope, ends=("effect", "effect", "deal"))
        events = ("", " enters gate", " in gate at turn start", " in table at turn end")
        keys = ["any card", *(self.pick(*_MEANT) + event for event in events if self.draw(4))]
        return {key: self._effect(scope) for key in keys}

    def _effect(self, scope):
        own = self.pick(
            lambda: self._steps(scope, 0),
            lambda: [self._block(scope, 0, asks=True)],
            lambda: [f"resolve({self.sure('card', scope)}) if zeal < {self.pick('2', '3', '9')}"],
            lambda: [
                {
                    "moves": {
                        "echo": {"choose": {"c": "table"}, "do": "resolve(c)"},
                        "rest": "zeal += 1",
                    }
                }
            ],
        )
        # What comes last shows whether `player` and `card` have outlived the effects within.
        return ["zeal += 1", *own, "spent = first(spent + card, 3)", "points += order + zeal"]

    def _use_of_cards(self, scope):
        seat, card = self.sure("seat", scope.deeper()), self.sure("card", scope.deeper())
        return self.pick(
            f"resolve({seat}, {card})",
            f"resolve({seat}, Night_Watch)",
            f"move {card} to gate({seat})",
            f"move (Night_Watch, Night_Watch) to gate({seat})",
            f"deal min(2, count(stock)) from stock to gate({seat})",
            "deal min(1, count(stock) / players) from stock to each gate",
            f"move (min(1, count(stock where it == Lamp))) Lamp from stock to gate({seat})",
            lambda: f"points({seat}) += {self.pick(*_PROPERTIES).format(card)}",
            lambda: f"points({seat}) += sum({self.pick(*_PROPERTIES).format('c')} for c in stock)",
        )
