"""A file's comments, which YAML throws away: those that allow a warning."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from rulerun.diagnostics.allowances import WARNINGS, Allowance
from rulerun.diagnostics.phrases import listed, nearest, quoted, suggestion
from rulerun.diagnostics.report import Report
from rulerun.diagnostics.source import Source, Span
from rulerun.syntax.nodes import Scalar

_COMMENT = re.compile(r"(?<![^\s\"'\]},])#.*")
_ALLOW = re.compile(r"(?i)#\s*allow\s*:\s*")
_CODES = re.compile(r"[\w-]+(?:\s*,\s*[\w-]+|\s+\w+-[\w-]+)*")


@dataclass(frozen=True)
class Written:
    """A scalar, and the key whose value it is, if any."""

    scalar: Scalar
    key: Scalar | None = None

    @property
    def lines(self) -> range:
        span = self.scalar.span
        end = span.start + len(span.text.rstrip())
        return range((self.key or self.scalar).span.line, Span(span.source, end, end).line + 1)


def read_comments(source: Source, scalars: list[Written], report: Report) -> None:
    """`scalars` are all of the file's, keys included, in order."""
    comments = list(_comments(source, [each.scalar for each in scalars]))
    allowing = [each for each in comments if _ALLOW.search(each.text)]
    if not allowing:
        return
    covered = {line: each.lines for each in scalars if len(each.lines) > 1 for line in each.lines}
    borrowing = {each.lines[0] for each in scalars if each.scalar.text in ("extends", "use")}
    below: dict[int, int] = {}
    for comment in filter(_stands_alone, reversed(comments)):
        below[comment.line] = below.get(comment.line + 1, comment.line + 1)
    for comment in allowing:
        line = below.get(comment.line, comment.line)
        lines = covered.get(line, range(line, line + 1))
        for code in _codes(comment, report):
            report.allowances.append(Allowance(code, source, lines, lines[0] in borrowing))


def _comments(source: Source, scalars: list[Scalar]) -> Iterator[Span]:
    """They lie between the scalars, and on the line of a `|` or `>`."""
    gaps, passed = [], 0
    for scalar in scalars:
        span = scalar.span
        header = len(span.text.partition("\n")[0]) if scalar.style in ("|", ">") else 0
        gaps.append((passed, span.start + header))
        passed = span.end
    for start, end in [*gaps, (passed, len(source.text))]:
        for found in _COMMENT.finditer(source.text, start, end):
            yield Span(source, *found.span())


def _stands_alone(comment: Span) -> bool:
    return comment.source.line(comment.line).lstrip() == comment.text


def _codes(comment: Span, report: Report) -> list[str]:
    """Whatever follows the codes is the author's reason."""
    opening = _ALLOW.search(comment.text)
    assert opening is not None
    rest = comment.text[opening.end() :].rstrip()
    written = _CODES.match(rest)
    codes = re.findall(r"[\w-]+", written[0]) if written else []
    unknown = [code for code in codes if code not in WARNINGS]
    if (unknown or not codes) and report.takes_warnings:
        # "# allow: hidden cards" is a slip, but "# allow: two players to pass" is prose.
        meant = nearest(" ".join(rest.split()[:2]), WARNINGS) if len(codes) == 1 else None
        if len(codes) == 1 and "-" not in codes[0] and " " in rest and not meant:
            return []
        word = unknown[0] if unknown else rest
        otherwise = f"an error cannot be allowed, but only {listed(WARNINGS)}"
        advice = f'; did you mean "{meant}"?' if meant else suggestion(word, WARNINGS, otherwise)
        report.warn(comment, "bad-allow", f"no warning is called {quoted(word)}{advice}")
    return [code for code in codes if code in WARNINGS]
