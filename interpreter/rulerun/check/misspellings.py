"""Decides which end of a misspelling to blame: the name's use, or its declaration."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from rulerun.diagnostics.phrases import listed, looks_like, nearest, quoted
from rulerun.diagnostics.report import Report
from rulerun.diagnostics.source import Span


@dataclass
class _Suspect:
    name: str
    uses: dict[Span, tuple[str, str]] = field(default_factory=dict)
    """The code and message for each place that may have meant it."""


class Doubts:
    """A name that is declared one way and used only another way is one mistake, not one per use."""

    def __init__(self, report: Report) -> None:
        self._report = report
        self._used: set[Span] = set()
        self._suspects: dict[tuple[Span, str], _Suspect] = {}

    def use(self, declared_at: Span | None) -> None:
        if declared_at:
            self._used.add(declared_at)

    def unknown(
        self,
        word: str,
        span: Span,
        message: str,
        declared: Mapping[str, Span],
        code: str = "unknown-name",
    ) -> None:
        """Reports a word that names nothing, now or when all uses are known."""
        meant = nearest(word, declared)
        if meant is None or declared[meant] in self._used:
            self._report.error(span, code, message)
        else:
            self._report.defer()
            suspect = self._suspects.setdefault((declared[meant], word), _Suspect(meant))
            suspect.uses[span] = code, message

    def settle(self) -> None:
        for (declared_at, word), suspect in self._suspects.items():
            uses = suspect.uses
            lines = listed(map(str, sorted({use.line for use in uses})), "and", most=5)
            unused = declared_at not in self._used and declared_at.end > declared_at.start
            # A name from another file, such as a library, was not misspelt by this one's author.
            unused &= any(use.source == declared_at.source for use in uses)
            if unused and len(uses) > 1:
                message = f"this is called {quoted(suspect.name)} here, but {quoted(word)} wherever"
                message += f" it is used (line {lines}); did you mean {quoted(word)}?"
                self._report.error(declared_at, "unknown-name", message)
                continue
            for span, (code, message) in uses.items():
                self._report.error(span, code, message)
                if unused and span.line != declared_at.line and not looks_like(word, suspect.name):
                    message = (
                        f"nothing names {quoted(suspect.name)}, and line {lines} has "
                        f"{quoted(word)}; one of the two is misspelt"
                    )
                    self._report.warn(declared_at, "unused-name", message)
        self._suspects.clear()
