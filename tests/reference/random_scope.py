"""What a random expression may mention."""

import re
from dataclasses import dataclass, replace


@dataclass(frozen=True)
class Name:
    """Something in scope: a local, a variable, or an expression that a guard has made safe."""

    text: str
    type: str
    """For a list, its entries' type with an `s`."""
    is_sure: bool = True
    """Neither it nor an entry is `none`."""
    is_settable: bool = False


@dataclass(frozen=True)
class Scope:
    names: tuple = ()
    depth: int = 2
    ends: tuple = ()
    """What `end` can leave."""

    def plus(self, *names):
        """A new `it` also hides what was known of the old one, such as `top(hand(it))`."""
        texts = {name.text for name in names}
        kept = [each for each in self.names if each.text not in texts]
        if "it" in texts:
            kept = [each for each in kept if not re.search(r"\bit\b", each.text)]
        return replace(self, names=(*kept, *names))

    def deeper(self):
        return replace(self, depth=self.depth - 1)
