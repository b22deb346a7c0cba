"""Declares random zones and variables."""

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


class Holders(Values):
    """A part of the generator of whole games."""

    def _zones(self):
        return _ZONES | ({"kitty": {"per": "team"}} if self.has_teams else {})

    def _count_in_tally(self, scope):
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
        }
        names = [Name("feeling", "mood", False, True)]
        for kind in ("number", "card", self.any_type(), self.any_type()):
            if kind != "mood":
                name = self.fresh("v")
                declared[name] = {"type": kind, "lasts": self.pick("match", "deal")}
                declared[name] |= self.pick({}, {"seen_by": "everyone"}, {"per": "player"})
                text = f"{name}(dealer)" if "per" in declared[name] else name
                names.append(Name(text, kind, kind.removesuffix("s") not in MAY_BE_NONE, True))
        return declared, Scope(tuple(names))
