"""Which parts of a definition the games that were compared have run."""

from collections import Counter
from collections.abc import Iterable
from typing import TypeGuard

from rulerun.diagnostics.source import Span
from rulerun.engine.driver import Driver
from rulerun.lower import watch
from rulerun.lower.watch import Point
from rulerun.model import steps
from rulerun.model.program import walk
from rulerun.model.values import Conditional, Formula, Text, Value
from rulerun.verify.diff.sides import Side


def taken(driver: Driver) -> set[Point]:
    """The points reached since the last call."""
    points = driver.machine.watch.points
    marks = driver.take("reached", len(points))
    driver.put("reached", [0] * len(points))
    return {point for point, mark in zip(points, marks, strict=True) if mark}


class Reach:
    """For one side. `counts` says in how many games each point was reached."""

    def __init__(self, side: Side) -> None:
        self.counts: Counter[Point | None] = Counter()
        """None stands for the start of a game."""
        self._guards: dict[Span, set[Point | None]] = {}
        """For each step and expression, the points of which any one leads to it."""
        self._deciding: dict[Span, set[Point | None]] = {}
        """For each condition, the points that show it to have held."""
        program = side.playable.program
        self._points = set(watch.points(program))
        self._enter((program.everything, program.deck.copies))
        # A rule that nothing uses has no way to it.
        for rule in program.declarations:
            if isinstance(rule, Formula | steps.Procedure):
                for node in filter(_is_written, walk(rule.body, into_rules=False)):
                    self._guards.setdefault(node.span, set())

    def _enter(self, root: object) -> None:
        waiting: list[tuple[Point | None, object]] = [(None, root)]
        entered: set[object] = set()
        while waiting:
            guard, node = waiting.pop()
            if isinstance(node, Formula | steps.Procedure):
                if (guard, node) not in entered:
                    entered.add((guard, node))
                    waiting.append((guard, node.body))
                continue
            if _is_written(node):
                self._guards.setdefault(node.span, set()).add(guard)
            for test in _tests(node):
                if (point := watch.point_of(node)) in self._points:
                    self._deciding.setdefault(test.span, set()).add(point)
            parts = [(None, node.parts)] if isinstance(node, Text) else watch.guarded(node)
            waiting += [(p if p in self._points else guard, part) for p, part in parts]

    def _ways(self, text: Span) -> list[set[Point | None]]:
        """The text has been tried once a point of each of these is reached."""
        near = [span for span in self._guards if _overlap(span, text)]
        inside = [span for span in near if text.start <= span.start and span.end <= text.end]
        around = [span for span in near if span.start <= text.start and text.end <= span.end]
        around.sort(key=lambda span: span.end - span.start)
        ways = [self._guards[span] for span in inside + around[:1]]
        return ways + [points for span, points in self._deciding.items() if _overlap(span, text)]

    def has_run(self, text: Span) -> bool:
        """Text that is no step or expression, such as a zone's, is in force in every game."""
        return all(any(self.counts[point] for point in way) for way in self._ways(text))

    def goals(self, texts: Iterable[Span]) -> set[Point]:
        return {point for text in texts for way in self._ways(text) for point in way if point}


def _is_written(node: object) -> TypeGuard[Value | steps.Step]:
    return isinstance(node, Value) or (isinstance(node, steps.Step) and not node.implied)


def _tests(node: object) -> list[Value]:
    """The conditions that must hold for a node's own point to be reached."""
    if isinstance(node, steps.If | Conditional):
        return [node.condition]
    return [each.test for each in node.conditions] if isinstance(node, steps.MoveRule) else []


def _overlap(first: Span, second: Span) -> bool:
    return first.start < second.end and second.start < first.end and first.source == second.source
