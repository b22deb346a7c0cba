"""What `diff` found, as text, annotations, JSON and Markdown."""

import json
import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from textwrap import indent

from rulerun.cli.findings import formatted, placed
from rulerun.diagnostics.phrases import counted, inert, listed, one_line, printable
from rulerun.diagnostics.report import Diagnostic
from rulerun.diagnostics.source import Span
from rulerun.verify.diff.comparison import Difference
from rulerun.verify.diff.examples import Example
from rulerun.verify.diff.pairs import Verdict

_MARKDOWN_EXAMPLES = 40_000
"""Characters, after which examples are left out. A comment on GitHub holds 65,536."""


def _conclusion(verdict: Verdict) -> str:
    found = verdict.comparison
    if verdict.note:
        return verdict.note
    basis = f"{counted(found.games, 'game')} in {counted(len(found.settings), 'setting')}"
    basis += f", {found.stepped:,} of them move by move"
    if not found.is_same:
        lines = {
            (d.span.source.name, d.span.line) for d in found.differences if d.kind != "wording"
        }
        text = f"play differs from {verdict.against}, at {counted(len(lines), 'line')} ({basis})"
    else:
        aside = ", wording aside," if found.differences else ""
        text = f"no difference from {verdict.against}{aside} in {basis}"
    missed = len(found.uncompared)
    return text + (f"; {counted(missed, 'changed line')} not compared" if missed else "")


def _renames(verdict: Verdict) -> str:
    pairs = [f"{old} to {new}" for old, new in verdict.comparison.renames.items()]
    return f"renamed: {listed(pairs, 'and')}" if pairs else ""


def _by_line(verdict: Verdict) -> Iterator[tuple[list[Difference], Example | None]]:
    """The differences of each line, and the shortest of their examples that tells."""
    differences = verdict.comparison.differences
    for _, group in groupby(differences, lambda each: (each.span.source.name, each.span.line)):
        together = list(group)
        examples = [each.example for each in together if each.example]
        yield (
            together,
            min(examples, key=lambda e: (not e.tells, not e.passes, len(e.text)), default=None),
        )


def _caption(example: Example) -> str:
    if example.tells:
        return "This scenario passes on the new definition, and fails on the old"
    if example.passes:
        return "This scenario leads there, but passes on both"
    return "This scenario leads there, and fails on the new definition"


def _source(span: Span) -> str:
    return printable(span.source.line(span.line)).strip()


def as_text(verdict: Verdict, annotates: bool) -> str:
    def finding(span: Span, label: str, message: str, is_error: bool) -> str:
        if annotates and label != "wording":
            title = f"diff-{label.replace(' ', '-')}"
            return formatted(
                [Diagnostic(span, title, message, "error" if is_error else "warning")], "github"
            )
        return inert(one_line(f"{span.source.name}:{span.line}: {label}: {message}")) + "\n"

    def excerpt(span: Span) -> str:
        return inert(f"{span.line} | {_source(span)[:110]}\n") if _source(span) else ""

    form = "github" if annotates else "text"
    text = formatted(placed(verdict.errors, verdict.path, form), form)
    for differences, example in _by_line(verdict):
        text += "".join(finding(each.span, each.kind, each.message, True) for each in differences)
        text += excerpt(differences[0].span)
        if example:
            text += inert(f"# {_caption(example)}:\n{indent(example.text, '  ')}\n")
    for missed in verdict.comparison.uncompared:
        text += finding(missed.span, "not compared", missed.message, False) + excerpt(missed.span)
    return text + last_lines(verdict)


def last_lines(verdict: Verdict) -> str:
    lines = filter(None, (_renames(verdict), _conclusion(verdict)))
    return "".join(inert(one_line(f"{verdict.path}: {line}")) + "\n" for line in lines)


def as_json(verdicts: Sequence[Verdict]) -> str:
    def place(verdict: Verdict, span: Span) -> dict[str, object]:
        return {"file": span.source.name, "line": span.line, "definition": str(verdict.path)}

    found = {
        "same": all(each.is_same for each in verdicts),
        "games": sum(each.comparison.games for each in verdicts),
        "differences": [
            {"kind": each.kind, "message": each.message}
            | place(verdict, each.span)
            | {
                "scenario": each.example.text if each.example else None,
                "scenario_tells": bool(each.example and each.example.tells),
            }
            for verdict in verdicts
            for each in verdict.comparison.differences
        ],
        "not_compared": [
            {"message": each.message} | place(verdict, each.span)
            for verdict in verdicts
            for each in verdict.comparison.uncompared
        ],
        "definitions": [
            {
                "file": str(each.path),
                "status": each.status,
                "same": each.is_same,
                "message": _conclusion(each),
                "games": each.comparison.games,
                "stepped": each.comparison.stepped,
                "settings": len(each.comparison.settings),
                "renamed": each.comparison.renames,
                "errors": json.loads(formatted(each.errors, "json")),
            }
            for each in verdicts
        ],
    }
    return json.dumps(found, indent=2).replace("##", "#\\u0023") + "\n"


def _code(text: str) -> str:
    """A code span, in which Markdown, HTML, links and mentions are all plain text."""
    text = inert(one_line(text))
    fence = _fence(text, 1)
    return f"{fence} {text} {fence}" if "`" in text else f"`{text}`"


def _fence(text: str, least: int) -> str:
    return "`" * max([least, *(len(run) + 1 for run in re.findall("`+", text))])


def as_markdown(verdicts: Sequence[Verdict]) -> str:
    differing = sum(not each.comparison.is_same for each in verdicts)
    broken = sum(each.status == "broken" for each in verdicts)
    missed = sum(len(each.comparison.uncompared) for each in verdicts)
    news = [f"play differs in {counted(differing, 'game')}" if differing else "no difference found"]
    news += [f"{counted(broken, 'game')} not compared"] if broken else []
    news += [f"{counted(missed, 'changed line')} not compared"] if missed else []
    lines, room = [f"## rulerun diff: {'; '.join(news)}", ""], _MARKDOWN_EXAMPLES
    quiet = [each for each in verdicts if each.status in ("unchanged", "library")]
    for verdict in (each for each in verdicts if each not in quiet):
        lines += [f"### {_code(str(verdict.path))}", "", _code(_conclusion(verdict)), ""]
        lines += [
            _item("error", each.span, each.message)
            for each in verdict.errors
            if each.severity == "error"
        ]
        for differences, example in _by_line(verdict):
            lines += [_item(each.kind, each.span, each.message) for each in differences]
            if example and (room := room - len(example.text)) > 0:
                fence, text = _fence(example.text, 3), inert(indent(example.text, "  "))
                lines += ["", f"<details><summary>{_caption(example)}</summary>", ""]
                lines += [f"{fence}yaml\n{text}{fence}", "", "</details>", ""]
        lines += [_item("not compared", u.span, u.message) for u in verdict.comparison.uncompared]
        lines += [f"- {_code(_renames(verdict))}"] if _renames(verdict) else []
        lines.append("")
    if unchanged := sum(each.status == "unchanged" for each in quiet):
        lines += [f"Unchanged: {counted(unchanged, 'game')}.", ""]
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines) + "\n")


def _item(label: str, span: Span, message: str) -> str:
    return f"- **{label}** at {_code(f'{span.source.name}:{span.line}')}: {_code(message)}"
