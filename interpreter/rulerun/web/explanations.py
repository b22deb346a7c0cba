"""Errors and findings, as clients may be told of them."""

import logging
import os
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from rulerun.diagnostics.errors import DefinitionError, RecordError, RuleError, RulerunError
from rulerun.diagnostics.report import Diagnostic
from rulerun.diagnostics.source import Source
from rulerun.views.happenings import Json

log = logging.getLogger("rulerun.serve")


def finding(diagnostic: Diagnostic, files: Iterable[Path] = ()) -> Json:
    """Clients get a file's name, and not where it is kept. Its message may name these `files`."""
    source = Source(Path(diagnostic.file).name, diagnostic.span.source.text)
    text = str(replace(diagnostic, span=replace(diagnostic.span, source=source)))
    for path in sorted(files, key=lambda path: -len(str(path))):
        text = text.replace(str(path), path.name)
    return {"severity": diagnostic.severity, "text": text}


def explained(error: Exception) -> str:
    """What may name a path or a hidden card goes to the host alone."""
    if isinstance(error, RuleError):
        return f"A rule failed.\n{finding(error.diagnostic)['text']}"
    if isinstance(error, DefinitionError) and error.diagnostics:
        return "\n".join(finding(each)["text"] for each in error.diagnostics)
    if isinstance(error, RulerunError) and not isinstance(error, RecordError):
        return str(error)
    trace = error if os.environ.get("RULERUN_DEBUG") else None
    log.error("%s", error if isinstance(error, RecordError) else repr(error), exc_info=trace)
    what = "save or open this table" if isinstance(error, RecordError) else "do that"
    return f"The server could not {what}. Its terminal says why."
