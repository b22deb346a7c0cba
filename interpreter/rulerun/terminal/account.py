"""The account of a game, as styled text."""

from collections.abc import Callable, Sequence

from rich.text import Text

from rulerun.api.state import State
from rulerun.engine.rules import Rules
from rulerun.narration.account import Account, Line, final_scores, verdict
from rulerun.terminal.pen import Pen
from rulerun.views.happenings import Happening, Picture


class Narrator:
    def __init__(self, rules: Rules, pen: Pen) -> None:
        self.pen = pen
        self._account = Account(rules)

    def lines(self, happenings: Sequence[Happening]) -> list[Text]:
        return [self._styled(line) for line in self._account.lines(happenings)]

    def told(self, happenings: Sequence[Happening], table: Callable[[], Picture]) -> list[Text]:
        return [self._styled(line) for line in self._account.told(happenings, table)]

    def _styled(self, line: Line) -> Text:
        text = self.pen.phrase(line.phrase)
        text.rstrip()
        text.style = "bold" * line.is_heading
        return text


def result_lines(state: State) -> list[Text]:
    lines = [Text(f"Result: {verdict(state)}", "bold"), Text(f"Seed: {state.seed}")]
    if state.is_over:
        lines.insert(0, Text(f"Scores: {', '.join(final_scores(state))}"))
    return lines
