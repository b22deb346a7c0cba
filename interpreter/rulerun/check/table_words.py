"""A table whose values are new words, as in `{hearts: red, else: black}`, declares them."""

import re

from rulerun.check.overloads import stands_alone
from rulerun.check.scope import Scope
from rulerun.check.words import read_words
from rulerun.model.types import CARD, RANK, SUIT, Type
from rulerun.syntax.nodes import Mapping, Scalar
from rulerun.syntax.terms import keywords

_TAKEN = ("true", "false", "none", "card")


def table_words(table: Mapping, scope: Scope) -> Type | None:
    """Their type, from the first written up. Every other name must have been declared.

    One word alone is likelier to be a misspelling, and so is a word among values of another kind.
    """
    values = [node for _, node in table if isinstance(node, Scalar)]
    firsts = {value.text: value for value in reversed(values)}
    words = dict.fromkeys(value.text for value in values)
    if len(words) < 2 or not all(_is_free(word, scope) for word in words):
        return None
    known = (kind for kind in scope.names.word_types if set(words) <= set(kind.words))
    return next(known, None) or read_words([firsts[word] for word in words], scope)


def _is_free(word: str, scope: Scope) -> bool:
    names = scope.names
    if not re.fullmatch(r"[^\W\d]\w*", word) or word in keywords() or word in _TAKEN:
        return False
    is_of_the_pack = any(word in names.literals(kind) for kind in (CARD, RANK, SUIT))
    return not (is_of_the_pack or word in names.spans or stands_alone(word, scope))
