"""Words for the marks on a card."""

from rulerun.model.setup import Setup
from rulerun.model.types import TRUTH, Kind
from rulerun.narration.wording import reading_phrase, title
from rulerun.views.happenings import Reading
from rulerun.views.pieces import Phrase, side_of


def mark_phrase(mark: Reading, setup: Setup) -> Phrase:
    """`tapped`, `damage 2`, or `red` where the value alone says which mark it is."""
    name, kind = title(mark.variable.name), mark.variable.type
    if kind == TRUTH:
        return (name,)
    value = reading_phrase(mark, side_of(setup))
    is_only = [each.type for each in setup.shown_marks].count(kind) == 1
    is_plain = is_only and kind.kind in (Kind.SUIT, Kind.RANK, Kind.WORD)
    return value if is_plain else (f"{name} ", *value)
