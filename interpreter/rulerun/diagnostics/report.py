"""Diagnostics: where, what, and what to try."""

from collections import Counter
from dataclasses import dataclass
from typing import Literal

from rulerun.diagnostics import limits
from rulerun.diagnostics.allowances import Allowance
from rulerun.diagnostics.phrases import one_line, printable
from rulerun.diagnostics.source import Span

Severity = Literal["error", "warning"]

_EXCERPT_WIDTH = 110


@dataclass(frozen=True)
class Diagnostic:
    """One finding. `code` is stable; `message` is for people."""

    span: Span
    code: str
    message: str
    severity: Severity = "error"
    notes: tuple[str, ...] = ()
    """Lines to show under the excerpt."""

    @property
    def file(self) -> str:
        return self.span.source.name

    @property
    def line(self) -> int:
        return self.span.line

    @property
    def column(self) -> int:
        return self.span.column

    def __str__(self) -> str:
        head = one_line(f"{self.span}: {self.severity}: {self.message} [{self.code}]")
        return head + _excerpt(self.span) + "".join(f"\n  {one_line(note)}" for note in self.notes)


def _excerpt(span: Span) -> str:
    from rich.cells import cell_len

    line = printable(span.source.line(span.line))
    if not line.strip():
        return ""
    start = span.column - 1
    cut = max(0, start - _EXCERPT_WIDTH // 2) if len(line) > _EXCERPT_WIDTH else 0
    line, start = line[cut : cut + _EXCERPT_WIDTH], start - cut
    marked = cell_len(line[start : start + span.end - span.start].rstrip())
    gutter, before = " " * len(str(span.line)), " " * cell_len(line[:start])
    return f"\n{span.line} | {line}\n{gutter} | {before}{'^' * max(1, marked)}"


class Report:
    """Collects the findings of one run. A place is blamed for one kind of fault only once."""

    def __init__(self) -> None:
        self._found: dict[tuple[str, int, str], Diagnostic] = {}
        self._kept = Counter[Severity]()
        """Each kind has its own limit, so that no flood of warnings can hide an error."""
        self.errors = 0
        self.allowances: list[Allowance] = []

    def error(self, span: Span, code: str, message: str) -> None:
        self.add(Diagnostic(span, code, message))

    def warn(self, span: Span, code: str, message: str) -> None:
        self.add(Diagnostic(span, code, message, "warning"))

    def add(self, diagnostic: Diagnostic) -> None:
        self.errors += diagnostic.severity == "error"
        key = (diagnostic.file, diagnostic.span.start, diagnostic.code)
        if key not in self._found and self._kept[diagnostic.severity] < limits.DIAGNOSTICS:
            self._found[key] = diagnostic
            self._kept[diagnostic.severity] += 1

    def defer(self) -> None:
        """Counts an error that will be worded later."""
        self.errors += 1

    @property
    def is_full(self) -> bool:
        return self._kept["error"] >= limits.DIAGNOSTICS or self.errors >= 2 * limits.DIAGNOSTICS

    @property
    def takes_warnings(self) -> bool:
        return self._kept["warning"] < limits.DIAGNOSTICS

    @property
    def diagnostics(self) -> list[Diagnostic]:
        return [self._found[key] for key in sorted(self._found)]
