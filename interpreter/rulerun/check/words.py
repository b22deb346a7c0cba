"""Checks a list of words, which makes a type."""

from rulerun.check.deck import split_words
from rulerun.check.scope import Scope
from rulerun.diagnostics.phrases import quoted
from rulerun.diagnostics.source import Span
from rulerun.model.types import Kind, Type
from rulerun.syntax.nodes import Scalar


def read_words(written: list[Scalar], scope: Scope) -> Type:
    """A type of words, as `values` lists them."""
    words: dict[str, Span] = {}
    folded: set[str] = set()
    for scalar in written:
        for word in split_words(scalar, scope.names.report):
            if word.casefold() in folded:
                scope.error(scalar.span, "duplicate-name", f"{quoted(word)} is listed twice")
            words[word] = scalar.span
            folded.add(word.casefold())
    kind = Type(Kind.WORD, words=tuple(words))
    if kind not in scope.names.literal_spans:
        scope.names.literal_spans[kind] = words
        scope.names.word_types.append(kind)
    return kind
