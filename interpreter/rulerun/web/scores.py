"""The score sheet: the public numbers that last a match, as they stood after each deal."""

from collections.abc import Mapping, Sequence
from itertools import groupby

from rulerun.model.setup import Setup
from rulerun.model.types import NUMBER
from rulerun.model.values import Variable, VariableValue
from rulerun.narration.wording import title
from rulerun.views.happenings import Json, Reading
from rulerun.views.pieces import Seats
from rulerun.web import limits


def score_title(setup: Setup) -> str:
    """What a final score is a count of."""
    score = setup.program.win.score
    return title(score.variable.name) if isinstance(score, VariableValue) else "score"


def is_scored(variable: Variable) -> bool:
    is_lasting = not (variable.per_deal or variable.is_built_in or variable.by)
    return is_lasting and variable.seen_by == "everyone" and variable.type == NUMBER


def score_sheets(
    setup: Setup, standings: Mapping[int, Sequence[Reading]], names: Sequence[str]
) -> list[Json]:
    """One for each variable of the players'. Those of the table are more columns of the first."""
    deals = list(standings)[-limits.SCORED_DEALS :]
    rows = [[r for r in standings[deal] if is_scored(r.variable)] for deal in deals]
    columns = list(zip(*rows, strict=True))
    shared = [column for column in columns if not column[0].variable.per]
    owned = (column for column in columns if column[0].variable.per)
    groups = [list(group) for _, group in groupby(owned, lambda column: column[0].variable)]
    groups = [[*groups[0], *shared], *groups[1:]] if groups else [shared]
    return [
        {
            "title": title(group[0][0].variable.name) if group[0][0].variable.per else "",
            "deals": deals,
            "columns": [_column(column, setup, names) for column in group],
        }
        for group in groups
        if group
    ]


def _column(readings: Sequence[Reading], setup: Setup, names: Sequence[str]) -> Json:
    variable, owner = readings[0].variable, readings[0].owner
    head = title(variable.name)
    if owner is not None:
        step = setup.teams if variable.per == "team" else setup.players
        head = Seats.of(*range(owner, setup.players, step)).named(names)
    # As text, because JavaScript's numbers have only 53 bits.
    return {"head": head, "totals": [str(reading.value) for reading in readings]}
