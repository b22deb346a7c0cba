"""Parts of the typed program that stand for no text of the definition."""

from rulerun.check.scope import Scope
from rulerun.diagnostics.source import Span
from rulerun.model.types import Type
from rulerun.model.values import Call, Value


def cut_short(span: Span) -> Span:
    """The same place with no text, so that no tool takes what is written there for a rule."""
    return Span(span.source, span.start, span.start)


def called(usage: str, kind: Type, scope: Scope, span: Span, *arguments: Value) -> Value:
    """A call of one form of a built-in, which gives a `kind`."""
    forms = (each for named in scope.names.builtins.values() for each in named)
    return Call(kind, span, next(each for each in forms if each.usage == usage), arguments)
