"""The one message for all the tests that a variant inherits and breaks."""

import json
import re
from collections import Counter
from collections.abc import Sequence

from rulerun.diagnostics.phrases import counted, listed, quoted
from rulerun.diagnostics.report import Diagnostic, Report, Severity
from rulerun.engine.definition import Definition
from rulerun.model.claims import Broken
from rulerun.syntax.reader import Budget, read_tree


def as_one(definition: Definition, broken: Sequence[Broken]) -> list[Diagnostic]:
    """One diagnostic, or none if nothing is broken. It is a warning if every test may vary."""
    if not broken:
        return []
    tests = sorted({each[:2]: each for each in broken}.values(), key=lambda each: each.may_vary)
    kinds = Counter(each.section.removesuffix("s") for each in tests)
    what = listed((counted(count, kind) for kind, count in kinds.items()), "and")
    reasons = [
        f"{quoted(each.name)}, at {each.diagnostic.span}: {each.diagnostic.message}"
        for each in tests
    ]
    cure = _lines_to_add(definition, [f"{each.section}.{each.name}" for each in tests])
    span = definition.extends or definition.source.beginning
    message = f"this variant breaks {what} of the game that it extends"
    severity: Severity = "warning" if tests[0].may_vary else "error"
    return [Diagnostic(span, next(iter(kinds)), message, severity, (*reasons, *cure))]


def no_longer_checking(definition: Definition | None) -> list[Diagnostic]:
    """The message as far as it can be given without playing."""
    if definition is None:
        return []
    unsound = [
        Broken("scenarios", each.name, each.mistake, each.may_vary)
        for each in definition.scenarios
        if each.mistake
    ]
    return as_one(definition, [*definition.program.lapsed, *unsound])


def _lines_to_add(definition: Definition, paths: list[str]) -> list[str]:
    variant = read_tree(definition.source, Report(), Budget())
    if "remove" not in variant:
        advice = 'if it means to, add these lines, with "remove:" at the left margin:'
        return [advice, "remove:", *map(_item, paths)]
    line, removed = variant.key("remove").span.line, variant.scalars("remove")
    before = [each.span.source.line(each.span.line)[: each.span.column - 1] for each in removed]
    has_dashes = all(text.strip() == "-" for text in before)
    if has_dashes and "[" not in definition.source.line(line).partition("#")[0]:
        advice = f'if it means to, add these lines to the list under "remove", on line {line}:'
        return [advice, *map(_item, paths)]
    advice = f'if it means to, write these lines in place of the "remove" on line {line}:'
    return [advice, "remove:", *map(_item, [*(each.text for each in removed), *paths])]


def _item(path: str) -> str:
    needs_quotes = re.search(r":( |$)| #", path)
    return f"- {json.dumps(path, ensure_ascii=False) if needs_quotes else path}"
