"""The search for what is wrong with one typed move."""

from collections.abc import Callable, Hashable
from functools import partial

from rulerun.ir.arithmetic import negation
from rulerun.ir.nodes import Expr
from rulerun.lower.items import Lowered
from rulerun.lower.values import Values
from rulerun.model.knowledge.decisions import Insight
from rulerun.model.program import joined_by
from rulerun.model.steps import Condition
from rulerun.model.types import Type
from rulerun.model.values import Local, Text, Value

Say = Callable[[], None]
Suspects = dict[Hashable, Say]
"""Tests with the same refusal share a key, and so are one suspect."""
_UNKNOWN = "??"


class Inquiry:
    """Its values and its insight have the same locals."""

    def __init__(self, values: Values, insight: Insight, suspects: Suspects) -> None:
        self.values, self.insight, self.suspects = values, insight, suspects
        self.code, self.context = values.code, values.context
        self.scratch = self.context.layout.scratch

    def naming(self, local: Local, source: Value, value: Lowered) -> "Inquiry":
        values, insight = self.values.bind(local, value), self.insight.naming(local, source)
        return Inquiry(values, insight, self.suspects)

    def words(self, *parts: str | tuple[Type, Lowered]) -> Say:
        return partial(self.context.say, parts)

    def text(self, text: Text) -> Say:
        """An author's words, without the gaps that the seat could not fill."""

        def say() -> None:
            knows = self.insight.knows
            parts = (p if isinstance(p, str) or knows(p) else _UNKNOWN for p in text.parts)
            self.values.say(Text(tuple(parts)))

        return say

    def refusal(self, condition: Condition) -> Say:
        if condition.refusal:
            return self.text(condition.refusal)
        rule = condition.name or " ".join(condition.test.span.text.split())
        return self.words(f'That breaks the rule "{rule}".')

    def refuse_if(self, condition: Expr, say: Say) -> None:
        with self.code.when(condition):
            say()
            self.code.give(0)

    def require(self, test: Value, say: Say) -> bool:
        """Tries as much of a test as the seat could. Returns whether that is all of it."""
        if self.insight.knows(test):
            self.refuse_if(negation(self.values.scalar(test)), say)
            return True
        for part in filter(self.insight.knows, joined_by("and", test)):
            self.refuse_if(negation(self.values.scalar(part)), say)
        return False
