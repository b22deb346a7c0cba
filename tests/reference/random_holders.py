"""Declares random zones and variables."""

from dataclasses import replace

from reference.random_values import MAY_BE_NONE, Name, Scope, Values

_ZONES = {
    "stock": {"ordered": "true"},
    "hand": {"per": "player", "seen_by": "owner"},
    "table": {"ordered": "true", "seen_by": "everyone"},
    "pile": {"per": "player", "ordered": "true"},
    "heap": {},
    "row": {"slots": "2", "ordered": "true", "seen_by": "everyone"},
    "nook": {"per": "player", "slots": "2"},
}
_BY_SUIT = {
    "row": {"per": "suit", "ordered": "true", "seen_by": "everyone"},
    "nook": {"per": ["player", "suit"]},
}
_WORDS = {
    "mood": {"values": ["calm", "wild"]},
    "moods": {"type": "words", "values": ["calm", "wild"]},
}


class Holders(Values):
    """A part of the generator of whole games."""

    def _zones(self):
        self.rows_go_by_suit = self.one_in(3)
        zones = _ZONES | (_BY_SUIT if self.rows_go_by_suit else {})
        return zones | ({"kitty": {"per": "team"}} if self.has_teams else {})

    def zone(self, scope, ordered=False):
        zone = super().zone(scope, ordered)
        if not (self.rows_go_by_suit and zone.startswith(("row(", "nook("))):
            return zone
        plain = replace(scope, depth=min(scope.depth - 1, self.draw(2)))
        suit = self.sure("suit", plain)
        return f"row({suit})" if zone[0] == "r" else f"nook({self.sure('seat', plain)}, {suit})"

    def _number(self, scope, sure):
        return self._keyed_number(scope) if self.one_in(8) else super()._number(scope, sure)

    def _keyed_number(self, scope):
        return self.pick(
            lambda: f"dents({self.sure('card', scope)})",
            lambda: f"dents({self.sure('card', scope)})",
            lambda: f"tax({self.sure('seat', scope)}, {self.sure('suit', scope)})",
        )

    def _count_in_tally(self, scope):
        """Or another number that has a key."""
        if self.one_in(2):
            return self._keyed_number(scope.deeper())
        owner = f"{self.sure('seat', scope.deeper())}, " if "per" in self.tally else ""
        kind = self.tally["by"] if isinstance(self.tally["by"], str) else "mood"
        return f"counts({owner}{self.sure(kind, scope)})"

    def _variables(self):
        self.tally = {"type": "tally", "by": self.pick("card", "suit", "rank", ["calm", "wild"])}
        self.tally |= self.pick({}, {"per": "player"}, {"lasts": "deal"})
        declared = {
            "points": {"per": "player", "seen_by": "everyone", "start": self.pick("0", "stake")},
            "feeling": {"values": ["calm", "wild"]},
            "passes": {"type": "tally"},
            "counts": self.tally,
            "dents": {"per": "card", "seen_by": self.pick("everyone", "owner", "nobody")},
            "tax": {
                "per": ["player", "suit"],
                "seen_by": "owner",
                "start": self.pick("0", "stake"),
            },
        }
        names = [Name("feeling", "mood", False, True)]
        for kind in ("number", "card", self.any_type(), self.any_type()):
            if kind != "mood":
                name = self.fresh("v")
                declared[name] = {"type": kind, "lasts": self.pick("match", "deal")}
                declared[name] |= self.pick({}, {"seen_by": "everyone"}, {"per": "player"})
                text = f"{name}(dealer)" if "per" in declared[name] else name
                names.append(Name(text, kind, kind.removesuffix("s") not in MAY_BE_NONE, True))
        for _ in range(self.draw(3)):
            name, kind = self.fresh("v"), self.pick("moods", self.any_type, self.any_type)
            per, key = self.pick(("card", "QC"), ("card", "3D"), ("suit", "diamonds"), ("", ""))
            declared[name] = _WORDS.get(kind, {"type": kind}) | ({"per": per} if per else {})
            declared[name] |= self.pick({}, {"seen_by": "everyone"}, {"lasts": "deal"})
            declared[name] |= self.pick({}, {}, {"lasts": "turn"})
            is_sure = kind.removesuffix("s") not in MAY_BE_NONE
            names.append(Name(f"{name}({key})" if per else name, kind, is_sure, True))
        return declared, Scope(tuple(names))
