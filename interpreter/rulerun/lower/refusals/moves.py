"""Goes through a typed move's choices, conditions and duties."""

from rulerun.diagnostics import limits
from rulerun.ir.arithmetic import eq, ne
from rulerun.ir.nodes import Expr
from rulerun.lower.legality import ready_at
from rulerun.lower.refusals.choices import TypedChoice
from rulerun.lower.refusals.duties import try_duties
from rulerun.lower.refusals.inquiry import Inquiry, Suspects
from rulerun.lower.values import Values
from rulerun.model.knowledge.decisions import Insight
from rulerun.model.shapes import Decision, MoveShape
from rulerun.model.steps import Condition


class Refusals:
    def __init__(self, decision: Decision, values: Values) -> None:
        self.decision, self.values = decision, values
        self.code, self.context = values.code, values.context
        self.scratch = self.context.layout.scratch

    def explain(self) -> None:
        """The body of a function that says why `scratch.chosen` is not legal.

        There a card is the first of its face, and a group of cards is in `scratch.wanted`. The
        offers must have been made. A build for an author's checks gives the referee's reason.
        """
        build, moves = self.context.layout.build, self.decision.ask.moves
        insight = Insight() if build.invariants or build.trace else self.context.insights.get(moves)
        if insight is None:
            return
        # How much work the offers left may depend on secrets.
        self.code.set(self.code.work_left.cell, limits.WORK)
        for number, move in enumerate(self.decision.moves):
            with self.code.when(eq(self.scratch["chosen"][0], number)):
                self._explain(number, move, insight)

    def _explain(self, number: int, move: MoveShape, insight: Insight) -> None:
        opening, *later = ready_at(move)
        of_move, of_choices, of_duties = Suspects(), Suspects(), Suspects()
        _try_conditions(opening, Inquiry(self.values, insight, of_move))
        inquiry = Inquiry(self.values, insight, of_choices)
        for shape, conditions in zip(move.choices, later, strict=True):
            inquiry = TypedChoice(self.decision, move, shape, inquiry).examine()
            _try_conditions(conditions, inquiry)
        if move.rule.otherwise:
            self._try_otherwise(number, move, inquiry)
        # The seat sees whether the move can be made in some other way.
        ways = self.scratch["ways"][number]
        if move.rule.duties:
            with self.code.when(ne(ways, 0)):
                typed = Inquiry(inquiry.values, inquiry.insight, of_duties)
                try_duties(number, move, typed, self.values)
        _name_if_alone(of_move | of_choices, eq(ways, 0), inquiry)
        _name_if_alone(of_choices | of_duties, ne(ways, 0), inquiry)

    def _try_otherwise(self, number: int, move: MoveShape, inquiry: Inquiry) -> None:
        rule, above = move.rule, self.code.variable(0)
        for earlier in range(number):
            self.code.increase(above, self.scratch["ways"][earlier])
        say = inquiry.words(f'"{rule.name}" is allowed only when you have no other move.')
        if rule.refusal:
            say = inquiry.text(rule.refusal)
        inquiry.refuse_if(ne(above, 0), say)


def _try_conditions(conditions: list[Condition], inquiry: Inquiry) -> None:
    for condition in conditions:
        say = inquiry.refusal(condition)
        if not inquiry.require(condition.test, say):
            inquiry.suspects[id(condition.refusal or condition)] = say


def _name_if_alone(suspects: Suspects, condition: Expr, inquiry: Inquiry) -> None:
    if len(suspects) == 1:
        inquiry.refuse_if(condition, *suspects.values())
