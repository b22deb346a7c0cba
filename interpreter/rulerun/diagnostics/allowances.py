"""`# allow: CODE`, by which an author says that what one line is warned of is meant."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from rulerun.diagnostics.source import Source, Span

WARNINGS = (
    "bad-allow",
    "claim",
    "claim-undecided",
    "cut-text",
    "dash-range",
    "doubtful-cell",
    "face-down",
    "hidden-cards",
    "hidden-turn",
    "joined-line",
    "leak",
    "mutant",
    "never-reached",
    "never-set",
    "no-effect",
    "odd-suit",
    "out-of-order",
    "same-for-all",
    "spoken-code",
    "stale-prose",
    "twins-removed",
    "unheard-card",
    "unreachable",
    "unused-name",
    "which-copy",
)
"""The codes that can be allowed."""


@dataclass(frozen=True)
class Allowance:
    code: str
    source: Source
    lines: range
    covers_borrowed: bool
    """At `extends` or `use`, it stands for the text that its file draws on."""


class Allowances:
    """Those of all the files of one definition."""

    def __init__(self, allowances: Iterable[Allowance]) -> None:
        self._lines = defaultdict[tuple[str, str], set[int]](set)
        self._borrowing = defaultdict[str, set[Source]](set)
        for each in allowances:
            self._lines[each.code, each.source.name].update(each.lines)
            if each.covers_borrowed:
                self._borrowing[each.code].add(each.source)

    def cover(self, code: str, span: Span, is_borrowed: bool = False) -> bool:
        if is_borrowed and self._borrowing.get(code, set()) - {span.source}:
            return True
        return span.line in self._lines.get((code, span.source.name), ())
