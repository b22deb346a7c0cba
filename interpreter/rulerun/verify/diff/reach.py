"""Which parts of a definition the games that were compared have run."""

from collections import Counter
from collections.abc import Iterable

from rulerun.diagnostics.source import Source, Span
from rulerun.engine.driver import Driver
from rulerun.lower import watch
from rulerun.lower.watch import Point
from rulerun.model import steps
from rulerun.model.program import walk
from rulerun.model.values import Formula, Value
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
        self._guards: dict[Source, dict[Span, set[Point | None]]] = {}
        program = side.playable.program
        self._enter((program.everything, program.deck.copies))
        # A rule that nothing uses has no way to it.
        for rule in program.declarations:
            if isinstance(rule, Formula | steps.Procedure):
                for node in walk(rule.body, into_rules=False):
                    self._guards_of(node)

    def _guards_of(self, node: object) -> set[Point | None]:
        if isinstance(node, Value) or (isinstance(node, steps.Step) and not node.implied):
            return self._guards.setdefault(node.span.source, {}).setdefault(node.span, set())
        return set()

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
            self._guards_of(node).add(guard)
            waiting += [(point or guard, part) for point, part in watch.guarded(node)]

    def ways_to(self, text: Span) -> frozenset[Point | None] | None:
        """The points of which any one leads to this text. None if it is nothing that runs."""
        guards = self._guards.get(text.source, {})
        around = [span for span in guards if span.start <= text.start and text.end <= span.end]
        if around:
            return frozenset(guards[min(around, key=lambda span: span.end - span.start)])
        inside = [span for span in guards if text.start <= span.start < span.end <= text.end]
        return frozenset(each for span in inside for each in guards[span]) if inside else None

    def has_run(self, text: Span) -> bool:
        ways = self.ways_to(text)
        return any(self.counts[point] for point in ([None] if ways is None else ways))

    def goals(self, texts: Iterable[Span]) -> set[Point]:
        return {point for text in texts for point in self.ways_to(text) or () if point}
